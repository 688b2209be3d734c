"""Each deep agent's time to its target, under its defaults, on five seeds. Give some rows' names to run only those."""

import math
import sys
import time
from contextlib import closing
from statistics import median

from game.runs.loop import Run
from game.runs.record import Recipe

CAP_SECONDS = 180
ROWS = {
    "dqn": ("lander", "dqn", 200, {}),
    "dqn-every-step": (
        "lander",
        "dqn",
        200,
        {"repeat": 1, "gamma": 0.985, "noise_hold": 9, "rollout": 12, "learning_rate": 0.0025},
    ),
    "rainbow": ("lander", "rainbow", 200, {}),
    "a3c": ("lander", "a3c", 200, {}),
    "a3c-one-worker": ("lander", "a3c", 200, {"workers": 1}),
    "ddpg": ("lander-continuous", "ddpg", 200, {}),
    "genetic": ("lander", "genetic", 200, {}),
    "reinforce": ("lander", "reinforce", 200, {}),
    "actor-critic": ("lander", "actor-critic", 200, {}),
    **{f"classroom-{agent}": ("classroom", agent, 0.99, {}) for agent in ("dqn", "ppo", "a3c")},
    **{f"cartpole-{agent}": ("CartPole-v1", agent, 475, {}) for agent in ("dqn", "ppo", "a3c")},
    **{f"pendulum-{agent}": ("Pendulum-v1", agent, -250, {}) for agent in ("ddpg", "ppo")},
}


def to_target(world, agent, target, settings, seed):
    """CPU seconds, seconds by the clock, and thousands of steps. All are infinite if it does not get there."""
    with closing(Run(Recipe(world, agent, seed, settings))) as run:
        began, reached = time.perf_counter(), -math.inf
        while reached < target:
            if run.cpu_seconds > CAP_SECONDS:
                return (math.inf,) * 3
            if run.step():
                curves = run.report().curves
                reached = curves["optimality"][-1, 1] if "optimality" in curves else reached
            if world != "classroom" and run.full_score is not None:
                reached = run.full_score
        return run.cpu_seconds, time.perf_counter() - began, run.world.steps / 1000


def peer(name, seed):
    from benchmarks import sb3_peer

    return (sb3_peer.seconds_to_solve("baseline", seed) if name == "peer-ppo" else sb3_peer.dqn_seconds(name, seed),)


if __name__ == "__main__":
    first, names = int(sys.argv[1]), sys.argv[2:] or [*ROWS, "peer-ppo", "peer-dqn", "peer-dqn-repeating"]
    for name in names:
        runs = [to_target(*ROWS[name], seed) if name in ROWS else peer(name, seed) for seed in range(first, first + 5)]
        columns = zip(("CPU s", "clock s", "k steps"), zip(*runs, strict=True), strict=False)
        print(
            name,
            *(f"{unit} {median(of):.2f} ({min(of):.2f} to {max(of):.2f})" for unit, of in columns),
            sep="; ",
            flush=True,
        )
