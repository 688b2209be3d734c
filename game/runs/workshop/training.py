"""A network's training loop. The window's worker and the command line both step this one."""

import time
from collections import defaultdict
from functools import cache
from pkgutil import resolve_name
from statistics import fmean
from typing import get_type_hints

import numpy as np
from msgspec.structs import replace

from game.runs.divergence import divergence
from game.runs.record import Checkpoint, Progress, Recipe, Report
from game.runs.workshop.catalogue import MODELS, SOURCES
from learners.material import Material
from learners.settings import Knob, describe, pick, validate
from learners.trainee import Trainee
from learners.wording import N_, InputError

MARKS, EARLY_SHARE = 60, 0.2  # it is tested this many times in a run, and at first after each such share of its steps


def model_class(name: str) -> type[Trainee]:
    return resolve_name(f"learners.{MODELS[name].model}")


def knobs_of(name: str) -> tuple[Knob, ...]:
    return describe(get_type_hints(model_class(name))["settings"])


@cache
def ready_made(source: str) -> Material:
    return resolve_name(f"learners.{SOURCES[source].maker}")()


def completed(recipe: Recipe) -> Recipe:
    """With every setting, and with its material, so that a saved run does not depend on how that is made."""
    source = SOURCES[recipe.world] if recipe.world in MODELS[recipe.agent].sources else None
    material = ready_made(recipe.world) if source and source.maker and recipe.material is None else recipe.material
    if source is None or not isinstance(material, source.kind):
        raise InputError(N_("{model} cannot learn from '{name}'"), model=recipe.agent, name=recipe.world)
    return replace(recipe, settings=validate(knobs_of(recipe.agent), recipe.settings), material=material)


def build(recipe: Recipe) -> Trainee:
    kind = model_class(recipe.agent)
    return kind(recipe.material, pick(get_type_hints(kind)["settings"], recipe.settings), recipe.seed)


class Training:
    def __init__(self, recipe: Recipe, start: Checkpoint | None = None, watched: bool = True) -> None:
        """Unless it is `watched`, it keeps no curves, and no checkpoint until it is asked."""
        self.recipe, self._watched = completed(recipe), watched
        self.model, self.cpu_seconds = build(self.recipe), 0.0
        self._points: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
        self._since_mark: defaultdict[str, list[float]] = defaultdict(list)
        self._checkpoints: list[Checkpoint] = []
        self._kept_at = -1
        if start and start.state:
            self.model.load(start.state)
            self.cpu_seconds, self._kept_at = start.progress.cpu_seconds, self.model.steps
        else:
            self._mark()
        self._marked_at = self.model.steps

    def tune(self, settings: dict[str, float]) -> None:
        self.recipe = completed(replace(self.recipe, settings=settings))
        self.model.settings = pick(type(self.model.settings), self.recipe.settings)

    def step(self) -> None:
        began, model = time.process_time(), self.model
        try:
            for key, value in model.step().items():
                self._since_mark[key].append(value)
            gap = min(EARLY_SHARE * model.steps, model.settings.steps / MARKS)
            if model.finished or model.steps - self._marked_at >= gap:
                self._mark()
        except FloatingPointError:
            raise divergence(knobs_of(self.recipe.agent), self.recipe.settings) from None
        self.cpu_seconds += time.process_time() - began

    def measure(self, thorough: bool = True) -> dict[str, float]:
        """Every gauge as it stands."""
        with self.model.looking():
            return {key: fmean(values) for key, values in self._since_mark.items()} | (
                self.model.examine if thorough else self.model.measure
            )()

    def keep(self) -> None:
        """Take a checkpoint, unless the last is of this step or the weights are unsound."""
        if self._kept_at != self.model.steps:
            state, self._kept_at = self.model.state(), self.model.steps
            if all(np.isfinite(array).all() for array in state.values()):
                self._checkpoints.append(Checkpoint(self.progress(), self.recipe.settings, state))

    def progress(self) -> Progress:
        return Progress(self.model.steps, updates=self.model.steps, cpu_seconds=self.cpu_seconds)

    def report(self) -> Report:
        curves = {key: np.array(points, np.float64) for key, points in self._points.items()}
        report = Report(self.progress(), curves, self._checkpoints)
        self._points, self._checkpoints = defaultdict(list), []
        return report

    def _mark(self) -> None:
        self._marked_at = self.model.steps
        if self._watched:
            for key, value in self.measure(thorough=False).items():
                self._points[key] += [(self.model.steps, value)] * bool(np.isfinite(value))
            self.keep()
        if not self.model.finished:
            self._since_mark.clear()
