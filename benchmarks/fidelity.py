"""Gymnasium's heuristic pilot and a random one, on this lander and on LunarLander-v3."""

import gymnasium as gym
import numpy as np
from gymnasium.envs.box2d.lunar_lander import heuristic

from game.worlds.lander.env import LanderEnv

EPISODES, SEED = 1000, 500_000


def scores(env, pilot):
    env.action_space.seed(SEED)
    for episode in range(EPISODES):
        (observation, _), total, ended = env.reset(seed=SEED + episode), 0.0, False
        while not ended:
            observation, reward, terminated, truncated, _ = env.step(pilot(env, observation))
            total, ended = total + reward, terminated or truncated
        yield total


for continuous in (False, True):
    for name, pilot in (("heuristic", heuristic), ("random", lambda env, _: env.action_space.sample())):
        worlds = LanderEnv(continuous), gym.make("LunarLander-v3", continuous=continuous)
        ours, theirs = (np.mean(list(scores(env, pilot))) for env in worlds)
        kind = "continuous" if continuous else "discrete"
        print(f"{kind} {name}: ours {ours:.1f}, theirs {theirs:.1f}, apart by {abs(ours - theirs):.1f}", flush=True)
