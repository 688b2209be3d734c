"""The Data lab and the side panels, through the real window. It needs a display."""

import os
import random
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import numpy as np
import pygame

from benchmarks.window import summary
from game.labs.app import App
from game.runs.presets import presets
from game.runs.tables.catalogue import LEARNERS
from game.runs.tables.datasets import DATASETS
from learners.tabular.table import Table

CLICKS, PATIENCE = 40, 90


def until(app, condition):
    """Returns how long it took."""
    began = time.perf_counter()
    while True:
        app.frame()
        if condition():
            return time.perf_counter() - began
        if time.perf_counter() - began > PATIENCE:
            app.close(keep=False)
            raise TimeoutError
        app.rest()


def answered(bench):
    return bench.view is not None and bench.slot.answered[0] is bench.sheet.table


def fill(bench, count):
    """Fresh points of the same kind, which nothing was tuned on."""
    dataset, rng = DATASETS[bench.dataset], np.random.default_rng(500_000)
    rows = np.concatenate([dataset.rows(rng, 0.2) for _ in range(1 + count // 25)])[:count]
    bench.sheet.do(bench.sheet.state._replace(table=Table.of(dataset.columns, rows)).split(0.2))


def mouse(kind, easel):
    box = easel.axes.box
    pygame.event.post(
        pygame.Event(
            kind,
            pos=(random.uniform(box.left + 2, box.right - 2), random.uniform(box.top + 2, box.bottom - 2)),
            button=1,
        )
    )


def latencies(app, easel):
    """From a drag's event to the end of the first frame that shows a fit of the moved point.

    The event is timed from the end of a frame, so it waits as long as one ever can to be noticed.
    """
    bench = easel.bench
    fill(bench, 300)
    until(app, lambda: answered(bench))
    mouse(pygame.MOUSEBUTTONDOWN, easel)
    until(app, lambda: answered(bench))
    for _ in range(CLICKS):
        before, began = bench.sheet.table, time.perf_counter()
        mouse(pygame.MOUSEMOTION, easel)
        app.rest()
        until(app, lambda before=before: bench.sheet.table is not before and answered(bench))
        yield 1000 * (time.perf_counter() - began)
    mouse(pygame.MOUSEBUTTONUP, easel)
    app.frame()


def show(app, dataset, learner):
    app.studio.expanded, app.desk.lab = (dataset, learner), "data"
    until(app, lambda: app.lab.bench.learner == learner and answered(app.lab.bench))
    return app.lab.easel


def frame_times(app, seconds, each_frame):
    times, end = [], time.perf_counter() + seconds
    while time.perf_counter() < end:
        each_frame()
        times.append(until(app, lambda: True))
        app.rest()
    return times


def main(folder):
    app = App("lander", 0)
    easels = app.lab.side.easels
    until(app, lambda: app.lab.run.staged and len(app.studio.fits.described) == len(LEARNERS) - 1)
    frame_times(app, 3, lambda: None)
    for name, easel in easels.items():
        for learner in easel.bench.learners:
            easel.bench.choose(learner=learner)
            print(
                f"side panel, {name}, {learner}: 95% under {quantiles(latencies(app, easel), n=20)[-1]:.0f} ms",
                flush=True,
            )
    for learner in ("knn", "tree", "svm", "forest", "network", "k-means", "kde", "polynomial"):
        easel = show(app, "fruit" if LEARNERS[learner].classes else "height", learner)
        print(f"Data lab, {learner}: 95% under {quantiles(latencies(app, easel), n=20)[-1]:.0f} ms", flush=True)

    easel = show(app, "fruit", "knn")
    fill(easel.bench, 10_000)
    easel.pen.tool = "spray"
    mouse(pygame.MOUSEBUTTONDOWN, easel)
    print("spraying on 10,000 points:", summary(frame_times(app, 8, lambda: mouse(pygame.MOUSEMOTION, easel))))
    mouse(pygame.MOUSEBUTTONUP, easel)

    bench, seconds = show(app, "spirals", "network").bench, []
    bench.change(presets()["two-spirals"].settings)
    for seed in range(500_000, 500_005):
        bench.seed = seed
        bench.start_over()
        seconds.append(
            until(
                app,
                lambda: (
                    bench.view
                    and bench.slot.answered[1].question == bench.question()
                    and bench.view.scores.metrics["accuracy"] >= 0.95
                ),
            )
        )
    print(f"two spirals to 95% held out, at the lab's pace: median {median(seconds):.2f} s, worst {max(seconds):.2f} s")

    rows = np.random.default_rng(0).normal(size=(100_000, 20))
    np.savetxt(folder / "big.csv", rows, "%.6f", ",", header=",".join(f"c{index}" for index in range(20)), comments="")
    began, times = time.perf_counter(), []
    pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(folder / "big.csv")))
    while not (len(app.lab.bench.sheet.table) == len(rows) and answered(app.lab.bench)):
        times += frame_times(app, 0.01, lambda: None)
    print(f"100,000 × 20, opened, shown and fitted: {time.perf_counter() - began:.1f} s; frames {summary(times)}")
    app.close(keep=False)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["LEARNARIUM_HOME"] = home
        main(Path(home))
