"""The worker for one runner of a race. It trains each seed in turn, and between bursts plays the newest policy."""

import time
from collections.abc import Iterator
from contextlib import closing
from multiprocessing.connection import Connection

import numpy as np
from msgspec.structs import replace

from game.runs.catalogue import Pairing
from game.runs.divergence import DivergenceError
from game.runs.loop import Run
from game.runs.messages import Command, Refused, Watch
from game.runs.player import Player
from game.runs.races import STEPS, Course, Enter, Lap
from game.runs.record import MAX_SEED, Recipe, Record, Report
from game.runs.trainer import started
from learners.wording import InputError

BURST_SECONDS, LAP_SECONDS = 0.008, 0.2
MOST_POINTS, COPIES = 300, 12


def run_lap(recipe: Recipe, course: Course, number: int, revision: int = 0) -> Iterator[tuple[Run, Lap | None]]:
    """Trains one seed, and stops for breath after each burst. Now and then, and at the end, it gives the lap so far."""
    with closing(Run(replace(recipe, seed=(recipe.seed + number) % (MAX_SEED + 1)))) as run:
        record, clock, told_at, finished, diverged = Record(run.recipe), [(0, 0.0)], 0.0, False, False
        while not finished:
            until = time.perf_counter() + BURST_SECONDS
            try:
                while not finished and time.perf_counter() < until:
                    run.step()
                    finished = (run.world.steps if course.unit == STEPS else run.cpu_seconds) >= course.length
            except DivergenceError:
                finished = diverged = True
            clock.append((run.world.steps, run.cpu_seconds))
            if not finished and time.perf_counter() < told_at + LAP_SECONDS:
                yield run, None
                continue
            report, told_at, times = run.report(), time.perf_counter(), np.array(clock).T
            record.add(Report(report.progress, report.curves, []))
            kept = {key: curve[:: -1 - len(curve) // MOST_POINTS][::-1] for key, curve in record.curves.items()}
            curves = {key: np.insert(curve, 1, np.interp(curve[:, 0], *times), axis=1) for key, curve in kept.items()}
            solved_at = None if run.solved_at is None else (run.solved_at, float(np.interp(run.solved_at, *times)))
            yield run, Lap(revision, number, clock[-1], curves, solved_at, finished, diverged)


class Racer(Player):
    copies = COPIES

    def __init__(self, pipe: Connection) -> None:
        super().__init__(pipe)
        self._training: Iterator[None] = iter(())

    def obey(self, command: Command | Enter) -> None:
        if isinstance(command, Enter):
            self._training, self.worlds = self._race(command), []
            next(self._training, None)
        else:
            super().obey(command)

    def spend(self, seconds: float | None) -> float | None:
        """Train until the next frame is due, but always a little, however slow the frames are."""
        if seconds is None:
            return None
        until = time.perf_counter() + seconds
        for _ in self._training:
            if time.perf_counter() >= until:
                break
        return max(0.0, until - time.perf_counter())

    def _race(self, enter: Enter) -> Iterator[None]:
        try:
            recipe = enter.recipe
            recipe = replace(recipe, settings=Pairing(recipe.world, recipe.agent).known(recipe.settings))
            for number in range(enter.course.seeds):
                for run, lap in run_lap(recipe, enter.course, number, enter.revision):
                    if not self.worlds:
                        self.pipe.send(started(enter.revision, run, Report(run.progress(), {}, [])))
                        self.obey(
                            Watch(
                                enter.revision,
                                replace(run.recipe, seed=MAX_SEED - recipe.seed),
                                run.agent.state(),
                                False,
                            )
                        )
                    if lap:
                        self.pipe.send(lap)
                    if lap and not lap.diverged:
                        self.agent.load(run.agent.state())
                    yield
        except InputError as error:
            self.pipe.send(Refused(enter.revision, error.phrase))
