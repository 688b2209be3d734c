"""Each network through the window: `times SEED [MODEL…]`. Also what sketch.py and words.py share."""

import sys
import time
from statistics import median

import numpy as np

from game.runs.record import Recipe
from game.runs.workshop.catalogue import MODELS
from game.runs.workshop.training import Training

SEEDS = 3


def trained(model, seed, source=None, material=None, **settings):
    training = Training(
        Recipe(source or MODELS[model].sources[0], model, seed, settings, material=material), watched=False
    )
    while not training.model.finished:
        training.step()
    return training


def summary(name, rows):
    print(
        name,
        *(f"{key} {median(row[key] for row in rows):.3g} {[round(row[key], 3) for row in rows]};" for key in rows[0]),
        flush=True,
    )


def gauges(model, first, source=None, **settings):
    runs = [trained(model, seed, source, **settings) for seed in range(first, first + SEEDS)]
    summary(f"{model} on {runs[0].recipe.world}", [run.measure() | {"seconds": run.cpu_seconds} for run in runs])


def times(first, *models):
    """Through the window, from choosing a model until its last step."""
    from game.labs.app import App

    app = App("sketch", first)
    for name in models or [name for name, entry in MODELS.items() if entry.lab in ("sketch", "words")]:
        app.desk.lab = MODELS[name].lab
        while not app.lab.run.answer:
            app.frame()
        app.lab.choose(name, MODELS[name].sources[0])
        began, costs = time.perf_counter(), []
        while app.lab.run.starting or not app.lab.run.finished:
            started = time.perf_counter()
            app.frame()
            costs.append(time.perf_counter() - started)
            app.rest()
        print(
            f"{name}: {time.perf_counter() - began:.1f} s; frame p99 {1000 * np.quantile(costs, 0.99):.1f} ms",
            flush=True,
        )
    app.close(keep=False)


def run_named(*figures):
    """The command line names one, then perhaps the first seed, and then its own words or KEY=VALUE settings."""
    name, first, *rest = sys.argv[1:] + ["900000"] * (len(sys.argv) < 3)
    changes = dict(word.split("=") for word in rest if "=" in word)
    {one.__name__: one for one in figures}[name](int(first), *(word for word in rest if "=" not in word), **changes)


if __name__ == "__main__":
    run_named(times)
