"""Everything, on usual input and on ten times that: `pairs`, `train`, `fit`, `window` or `idle`.

The inputs are made here, from a seed that nothing was tuned on. The last two need a display.
`train` and `fit` go through the command line, or through a packaged program that is named after them.
"""

import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import psutil

from benchmarks.stress import megabytes
from game.cli import BAD_INPUT, ENVIRONMENT
from learners.wording import InputError

SEED, ROWS, PICTURES, CHARACTERS, LINES = 930_000, 2000, 300, 300_000, 4000
PAIR_SECONDS, NETWORK_STEPS, WATCHED_SECONDS, PATIENCE = 0.6, 30, 1.2, 60
TEXTS = {
    "prose": ("gpt", "rnn", "lstm", "gru", "lda", "bert"),
    "pairs": ("seq2seq", "transformer"),
    "labelled": ("word-order", "spam-filter"),
}


def make_inputs(folder, times):
    from PIL import Image, ImageDraw

    rng = np.random.default_rng(SEED)
    x = rng.normal(size=(times * ROWS, 8))
    y = np.sin(2 * x[:, 0]) + x[:, 1] * x[:, 2] + 0.2 * rng.normal(size=len(x))
    for name, last in (("numbers", y), ("classes", y > 0)):
        np.savetxt(folder / f"{name}{times}.csv", np.c_[x, last], "%.4g", ",", header="a,b,c,d,e,f,g,h,y", comments="")
    words = ["".join(rng.choice([*"etaoinshrdlucmfwyp"], rng.integers(2, 9))) for _ in range(5000)]
    lines = [" ".join(words[at % 5000] for at in rng.zipf(1.3, 9)) for _ in range(times * CHARACTERS // 50)]
    texts = {
        "prose": [f"{line}." for line in lines],
        "pairs": [f"{line}\t{' '.join(line.split()[::-1])}" for line in lines[: times * LINES]],
        "labelled": [f"{line}\t{'ab'[len(line) % 2]}" for line in lines[: times * LINES]],
    }
    for name, text in texts.items():
        (folder / f"{name}{times}.txt").write_text("\n".join(text))
    for number in range(times * PICTURES):
        picture, shape = Image.new("RGB", (640, 480), "white"), ("ellipse", "rectangle")[number % 2]
        getattr(ImageDraw.Draw(picture), shape)([*rng.integers(20, 200, 2), *rng.integers(300, 460, 2)], None, 0, 9)
        (place := folder / f"pictures{times}" / shape).mkdir(parents=True, exist_ok=True)
        picture.save(place / f"{number}.jpg")


def inputs(folder):
    """For each learner, its files. One that takes none has only its ready-made material."""
    from game.runs.tables.catalogue import LEARNERS
    from game.runs.workshop.catalogue import MODELS

    kinds = {name: "classes{}.csv" if entry.classes else "numbers{}.csv" for name, entry in LEARNERS.items()}
    kinds |= {name: "pictures{}" if "folder" in entry.sources else "" for name, entry in MODELS.items()}
    kinds |= {name: kind + "{}.txt" for kind, names in TEXTS.items() for name in names}
    for times in (1, 10):
        make_inputs(folder, times)
    return {
        name: [folder / kind.format(times) for times in (1, 10)] if kind else [None] for name, kind in kinds.items()
    }


def pairings(worlds=()):
    """Each world with each agent that can learn it, as a recipe of the usual size and a larger one."""
    from game.runs.agents import AGENTS
    from game.runs.catalogue import Pairing, objections
    from game.runs.record import Recipe
    from game.worlds.classroom.editing import maze

    fleet = ({"envs": 48}, None), ({"envs": 480}, None)
    sizes = {
        "lander": fleet,
        "lander-continuous": fleet,
        "classroom": (({}, maze(12, SEED)), ({}, maze(39, SEED))),
        "bandit": (({"world.arms": 4}, None), ({"world.arms": 12}, None)),
        "go": (({"world.size": 5}, None), ({"world.size": 15}, None)),
    }
    found = []
    for world in worlds or sizes:
        pairing = Pairing(world, "ppo")
        barred = objections(pairing.make_envs(pairing.complete({}), 1, None))
        for agent in (name for name in AGENTS if name not in barred):
            known = Pairing(world, agent).known
            found.append([Recipe(world, agent, SEED, known(settings), level) for settings, level in sizes[world]])
    return found


def pairs(_folder, *worlds):
    """Steps a CPU second in the loop that `train` and the window share."""
    from game.runs.loop import Run

    def speed(recipe):
        try:
            run = Run(recipe)
        except InputError:
            return "refused"
        with closing(run):
            run.step()
            steps, seconds = run.world.steps, run.cpu_seconds
            while run.cpu_seconds < seconds + PAIR_SECONDS:
                run.step()
            return f"{(run.world.steps - steps) / (run.cpu_seconds - seconds):,.0f}"

    for recipes in pairings(worlds):
        print(recipes[0].world, recipes[0].agent, *map(speed, recipes), flush=True)


def launched(program, *words):
    """Seconds by the clock from launch to exit, and the answer."""
    began = time.perf_counter()
    done = subprocess.run([*(program or (sys.executable, "main.py")), *words, "--json"], capture_output=True)
    assert done.returncode in (0, BAD_INPUT), done.stderr.decode()
    return time.perf_counter() - began, None if done.returncode else json.loads(done.stdout)


def train(folder, *program):
    """Seconds from launch to exit that were not spent learning, and steps a CPU second."""
    from game.runs import files
    from game.runs.record import SavedLevel

    def timed(recipe):
        options = [f"--set={key}={value}" for key, value in recipe.settings.items()]
        if recipe.level:
            files.save(SavedLevel(recipe.level, {}), path := folder / "level.learnarium")
            options.append(f"--level={path}")
        seconds, answer = launched(
            program, "train", recipe.world, recipe.agent, f"--seconds={PAIR_SECONDS}", f"--seed={SEED}", *options
        )
        if answer is None:
            return "refused;"
        learning = answer["cpu_seconds"]
        return f"{seconds - min(learning, PAIR_SECONDS):.1f} s, {answer['steps'] / learning:,.0f};"

    for recipes in pairings():
        print(recipes[0].world, recipes[0].agent, *map(timed, recipes), flush=True)


def fit(folder, *program):
    """Seconds from launch to exit. Networks take a few steps, since their input sets only their start."""
    from game.runs.workshop.catalogue import MODELS

    for name, paths in inputs(folder).items():
        options = ("--set", f"steps={NETWORK_STEPS}") * (name in MODELS)
        runs = (launched(program, "fit", name, *filter(None, [path]), *options) for path in paths)
        print(name, *(f"{seconds:.1f}" if answer else "refused" for seconds, answer in runs), flush=True)


def window(folder):
    """Seconds from asking to the first result, and then the 99th percentile of a frame's cost in ms, flat out."""
    from game.labs.app import App
    from game.runs.importer import read_document
    from game.runs.messages import FLAT_OUT
    from game.runs.record import Record
    from game.runs.school.field import start_for
    from game.runs.school.scene import Scene

    def frames(until):
        began, costs = time.perf_counter(), []
        while not costs or not (until(began) or time.perf_counter() > began + PATIENCE):
            started = time.perf_counter()
            app.frame()
            costs.append(time.perf_counter() - started)
            app.rest()
        return time.perf_counter() - began, 1000 * np.quantile(costs, 0.99)

    def timed(method, path):
        start = start_for(method)
        app.open(Scene(start.lab, start, SEED))
        if path:
            frames(lambda _: app.lab.standing())
            app.open(read_document(path, "text" if path.suffix == ".txt" else None))
            if path.suffix == ".csv":
                app.lab._show("own", method)
        return watched()

    def opened(recipe):
        app.open(Record(recipe))
        return watched()

    def watched():
        first, _cost = frames(lambda _: app.lab.standing())
        lab = getattr(app.lab, "workshop", None) or (app.lab.learn if getattr(app.lab, "learning", 0) else app.lab)
        if hasattr(lab, "run"):
            lab.run.set_pace(FLAT_OUT, paused=False)
        return f"{first:.2f} s, {frames(lambda began: time.perf_counter() > began + WATCHED_SECONDS)[1]:.0f} ms;"

    # Listing these loads torch, which must stay out of the window's process.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        every_pairing = pool.submit(pairings).result()
    files, app = inputs(folder), App("data", SEED)
    for recipes in every_pairing:
        print(recipes[0].world, recipes[0].agent, *map(opened, recipes), flush=True)
    for method, paths in files.items():
        print(method, *(timed(method, path) for path in paths), flush=True)
    app.close(keep=False)


def idle(_folder):
    """Each lab from a fresh start: the memory of all its processes, and their share of a core once it is paused."""
    from game.labs import LABS
    from game.labs.app import App

    def run(seconds):
        end = time.perf_counter() + seconds
        while time.perf_counter() < end:
            app.frame()
            app.rest()
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        return processes, sum(sum(one.cpu_times()[:2]) for one in processes)

    for lab in LABS:
        app = App(lab, SEED)
        processes, _used = run(10)
        memory = megabytes(processes), sum(one.memory_info().rss for one in processes) >> 20
        app.lab.hold()
        before, after = run(3)[1], run(5)[1]
        print(f"{lab}: PSS and RSS {memory} MB; paused, {(after - before) / 5:.1%} of a core", flush=True)
        app.close(keep=False)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ENVIRONMENT, LEARNARIUM_HOME=home)
        {one.__name__: one for one in (pairs, train, fit, window, idle)}[sys.argv[1]](Path(home), *sys.argv[2:])
