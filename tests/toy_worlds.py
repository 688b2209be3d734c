"""Tiny environments whose values and best actions are known exactly."""

from functools import partial

import gymnasium as gym
import numpy as np
from gymnasium import spaces


class Toy(gym.Env):
    observation_space = spaces.Box(0, 1, (1,))
    action_space = spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.time = 0
        return self.observe(), {}

    def observe(self):
        return np.ones(1, np.float32)


class Drip(Toy):
    """Pays 1 a step and looks the same throughout. After `length` steps it ends, or is only cut short."""

    def __init__(self, length, cut):
        self.length, self.cut = length, cut

    def step(self, action):
        self.time += 1
        over = self.time == self.length
        return self.observe(), 1.0, over and not self.cut, over and self.cut, {}


class Patience(Toy):
    """Action 0 takes 1 now. Action 1 waits a step, and gets 2."""

    observation_space = spaces.Discrete(2)

    def observe(self):
        return self.time

    def step(self, action):
        if self.time == 0 and action == 1:
            self.time = 1
            return 1, 0.0, False, False, {}
        return self.time, 1.0 + self.time, True, False, {}


class Target(Toy):
    """One step, which pays more the nearer the action is to the one that the observation calls for."""

    observation_space = spaces.Dict({"which": spaces.Discrete(2)})

    def __init__(self, action_space, targets):
        self.action_space, self.targets = action_space, targets

    def observe(self):
        self.which = int(self.np_random.integers(2))
        return {"which": self.which}

    def step(self, action):
        assert self.action_space.contains(action)
        miss = np.abs(np.subtract(action, self.targets[self.which])).sum()
        return {"which": self.which}, -float(miss), True, False, {}


class Barred(Toy):
    """The higher the action, the more it pays, but in state 1 the highest is not allowed."""

    observation_space, action_space = spaces.Discrete(2), spaces.Discrete(3)
    masks = np.array([[1, 1, 1], [1, 1, 0]], np.int8)

    def reset(self, *, seed=None, options=None):
        return super().reset(seed=seed)[0], {"action_mask": self.masks[0]}

    def observe(self):
        return self.time % 2

    def step(self, action):
        assert self.masks[self.time % 2, action], "a barred action was taken"
        self.time += 1
        return self.observe(), float(action), self.time == 2, False, {"action_mask": self.masks[self.time % 2]}


class Recall(Toy):
    """It shows a cue, then two blanks, and pays for repeating the cue at the end."""

    observation_space = spaces.Discrete(3)

    def observe(self):
        self.cue = int(self.np_random.integers(2)) if self.time == 0 else self.cue
        return self.cue if self.time == 0 else 2

    def step(self, action):
        self.time += 1
        return self.observe(), float(self.time == 3 and action == self.cue), self.time == 3, False, {}


class Lamp(Toy):
    """One pixel of a picture is lit. It pays for saying which half that is in."""

    observation_space = spaces.Box(0, 255, (4, 6, 3), np.uint8)

    def observe(self):
        self.column, picture = self.np_random.integers(6), np.zeros((4, 6, 3), np.uint8)
        picture[self.np_random.integers(4), self.column] = 255
        return picture

    def step(self, action):
        return np.zeros((4, 6, 3), np.uint8), float(action == (self.column > 2)), True, False, {}


class Lottery(Toy):
    """Whatever is done, it pays 0 or 4 with equal chances."""

    def step(self, action):
        return self.observe(), 4.0 * self.np_random.integers(2), True, False, {}


class Poison(Toy):
    def step(self, action):
        self.time += 1
        return self.observe(), np.nan if self.time == 150 else 0.0, False, False, {}


def fleet(kind, *arguments, copies=16):
    return gym.vector.SyncVectorEnv([partial(kind, *arguments)] * copies)
