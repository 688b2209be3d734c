"""A world of your own: walk to the lit end of a corridor."""

import gymnasium as gym
import numpy as np

LENGTH = 9


class Corridor(gym.Env):
    metadata = {"render_modes": ["rgb_array"], "render_fps": 8}  # noqa: RUF012 - as Gymnasium declares it
    observation_space, action_space = gym.spaces.Discrete(LENGTH), gym.spaces.Discrete(2)

    def __init__(self, render_mode=None):
        self.render_mode = render_mode

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.place = 0
        return self.place, {}

    def step(self, action):
        self.place = max(0, self.place + (1 if action else -1))
        return self.place, -1.0, self.place == LENGTH - 1, False, {}

    def render(self):
        pixels = np.full((1, LENGTH, 3), 40, np.uint8)
        pixels[0, -1], pixels[0, self.place] = (240, 200, 60), (80, 180, 230)
        return pixels


gym.register("Corridor-v0", Corridor, max_episode_steps=100, reward_threshold=-9)
