"""Ship-steps a CPU second under random actions, against EnvPool, each on one thread."""

import time
from statistics import median

import numpy as np

from benchmarks.sb3_peer import pool
from game.worlds.lander.env import LanderVectorEnv

SHIP_STEPS, ROUNDS = 200_000, 5


def rate(env, ships):
    actions = np.random.default_rng(0).integers(4, size=(SHIP_STEPS // ships, ships))
    env.reset()
    began = time.process_time()
    for row in actions:
        env.step(row)
    return actions.size / (time.process_time() - began)


rates = {}
for ships in (16, 96, 256):
    rounds = [(rate(LanderVectorEnv(ships), ships), rate(pool(ships), ships)) for _ in range(ROUNDS)]
    ours, theirs = rates[ships] = [median(column) for column in zip(*rounds, strict=True)]
    print(f"{ships} ships: ours {ours:,.0f}, EnvPool {theirs:,.0f}, {ours / theirs:.1f}×")
ours, theirs = (max(column) for column in zip(*rates.values(), strict=True))
print(f"each at its best: {ours / theirs:.1f}×")
