"""Bands against a plain loop, and the classroom through the real window. It needs a display."""

import os
import random
import tempfile
import time
from statistics import fmean, median

import gymnasium as gym
import numpy as np
from msgspec.structs import replace

from benchmarks.drawing import until
from game.labs.app import App
from game.runs.bands import Enquiry
from game.runs.messages import FLAT_OUT, TIME_LAPSE
from game.runs.presets import level_of, presets
from game.runs.record import Recipe
from game.runs.study import bands
from game.worlds.classroom import editing

SEED = 500_000


def plain_q_learning(seed, episodes=500):
    """As fast as plain Python goes: lists for the table, and no wrappers on the environment."""
    env, rng, q = gym.make("CliffWalking-v1").unwrapped, random.Random(seed), [[0.0] * 4 for _ in range(48)]
    env.reset(seed=seed)
    for _ in range(episodes):
        (state, _), total, ended = env.reset(), 0, False
        while not ended:
            row, best = q[state], max(q[state])
            action = rng.randrange(4) if rng.random() < 0.1 else rng.choice([a for a in range(4) if row[a] == best])
            state, reward, ended, _, _ = env.step(action)
            row[action] += 0.5 * (reward + (0 if ended else max(q[state])) - row[action])
            total += reward
        yield total


def timed_band(name, agent):
    preset = presets()[name]
    study = replace(preset.study, entrants=tuple(one for one in preset.study.entrants if one.agent == agent))
    began = time.process_time()
    (band,) = bands(Enquiry(Recipe(preset.world, agent, SEED, preset.settings, level_of(preset)), study))
    return time.process_time() - began, band.figure


def through_the_window():
    app = App("classroom", SEED)
    run = app.lab.run
    until(app, lambda: run.staged)
    for name, pace, seeds in (("the default pace", TIME_LAPSE, 3), ("Max", FLAT_OUT, 5)):
        seconds = []
        for seed in range(SEED, SEED + seeds):
            run.set_pace(pace, paused=False)
            run.start_over(seed=seed)
            seconds.append(until(app, lambda: not run.starting and run.record.progress.solved_at))
        print(f"95% of the way at {name}: median {median(seconds):.1f} s, worst {max(seconds):.1f} s", flush=True)

    def is_exact(level):
        frame = run.playback.current
        return frame.snapshots[0].level == level and np.allclose(
            frame.sheet.survey.values, frame.sheet.exact, atol=1e-3
        )

    for kind, level in (
        ("maze", editing.maze(40, SEED)),
        ("open", replace(editing.maze(40, SEED), tiles=("S" + "." * 39, *["." * 40] * 38, "." * 39 + "G"))),
    ):
        run.start_over(agent="value-iteration", level=level, settings={"gamma": 0.99, "world.step": -0.1})
        run.set_pace(FLAT_OUT, paused=False)
        until(app, lambda level=level: is_exact(level))
        run.set_pace(1.0, paused=False)
        rng, seconds = random.Random(SEED), []
        for _ in range(20):
            level = editing.painted(level, (rng.randrange(1, 39), rng.randrange(1, 39)), rng.choice(".*O"))
            app.lab.edit(level)
            seconds.append(until(app, lambda level=level: is_exact(level)))
        times = f"median {1000 * median(seconds):.0f} ms, worst {1000 * max(seconds):.0f} ms"
        print(f"value iteration after an edit, 40 × 40, {kind}: {times}", flush=True)
    app.close(keep=False)


def timed_loop():
    began = time.process_time()
    score = fmean(fmean(list(plain_q_learning(seed))[200:]) for seed in range(SEED, SEED + 100))
    return time.process_time() - began, score


if __name__ == "__main__":
    rounds = [(*timed_band("cliff", "q-learning"), *timed_loop()) for _ in range(5)]
    ours, figure, loop, theirs = map(median, zip(*rounds, strict=True))
    print(f"the cliff's band: {ours:.2f} s, scoring {figure:.1f}")
    print(f"the plain loop: {loop:.1f} s, scoring {theirs:.1f}; {loop / ours:.1f}× as long")
    print(f"the ten-armed testbed, ε-greedy: {timed_band('ten-armed', 'epsilon-greedy')[0]:.2f} s", flush=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["LEARNARIUM_HOME"] = home
        through_the_window()
