"""All that is kept of a run: its recipe, its curves and its timeline of checkpoints, in bounded memory."""

from copy import copy
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, Struct, field
from numpy.typing import NDArray

from game.worlds.classroom.level import Level
from game.worlds.go.game import Game
from learners.material import Material
from learners.protocol import Arrays
from learners.settings import Knob
from learners.wording import N_

WINDOW = 100  # a score is the mean of this many episodes
MAX_SEED = 2**32 - 1
WORLD_PREFIX = "world."
SEED = Knob("seed", N_("Seed"), N_("The same seed and settings repeat a run exactly."), 0, MAX_SEED, 0, whole=True)
MAX_POINTS = 3000
MAX_CHECKPOINTS, MAX_CHECKPOINT_BYTES = 80, 64 * 2**20
MAX_CHANGES = 40
MAX_EARLIER = 3
OF_ANY_AGENT = {"score", "optimality", "value_error", "path", "regret", "rating"}  # curves
MAX_SHOWN, MAX_SHOWN_STEPS = 100, 1000

Count = Annotated[int, Meta(ge=0, le=2**53)]
Curve = NDArray[np.float64]  # a row of (steps, value) for each point
Curves = dict[str, Curve]
NO_POINTS = np.zeros((0, 2))


def world_part(settings: dict[str, float]) -> dict[str, float]:
    return {key: value for key, value in settings.items() if key.startswith(WORLD_PREFIX)}


class Demonstration(Struct, frozen=True, eq=False):
    """Some steps that a person played: a flight, or all their steering in a classroom."""

    stage: str  # the recipe's
    states: NDArray[Any]  # observations or, in the classroom, true states
    actions: NDArray[Any]
    success: bool = False


class Recipe(Struct, frozen=True):
    """Enough to repeat a run. Settings that are left out take their defaults."""

    world: str
    agent: str
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)] = 0
    settings: dict[str, float] = field(default_factory=dict)
    level: Level | None = None
    shown: tuple[Demonstration, ...] = ()
    records: tuple[Game, ...] = ()  # of Go, for AlphaGo to imitate
    plugins: tuple[str, ...] = ()  # the names of those that it needs, only ever shown
    material: Material | None = None  # for a network that learns from that; `world` then says where it came from

    @property
    def stage(self) -> str:
        """Names all that a demonstration must match."""
        return f"{self.world} {self.level.spaces}" if self.level else self.world

    def to_copy(self) -> list[Demonstration]:
        """The demonstrations that fit and, if any of them succeeded, only those."""
        fitting = [one for one in self.shown if one.stage == self.stage]
        return [one for one in fitting if one.success] or fitting

    def with_shown(self, new: Demonstration) -> "Recipe":
        """A single step joins the ones before it. Past the limit, the oldest failure goes first."""
        shown = [*self.shown]
        if (
            len(new.actions) == 1
            and shown
            and (last := shown[-1]).stage == new.stage
            and len(last.actions) < MAX_SHOWN_STEPS
        ):
            shown[-1] = Demonstration(
                new.stage, np.concatenate((last.states, new.states)), np.concatenate((last.actions, new.actions))
            )
        else:
            shown.append(new)
        if len(shown) > MAX_SHOWN:
            shown.remove(min(shown[:-1], key=lambda one: one.success))
        return msgspec.structs.replace(self, shown=tuple(shown))


class Episode(Struct, frozen=True, array_like=True):
    score: float  # under the world's standard reward
    reward: float  # under the reward that the agent is paid
    length: Count
    success: bool


class Progress(Struct, frozen=True):
    steps: Count = 0
    episodes: Count = 0
    updates: Count = 0
    cpu_seconds: float = 0.0
    solved_at: Count | None = None  # the steps it took
    recent: Annotated[tuple[Episode, ...], Meta(max_length=WINDOW)] = ()

    def mean(self, of: str = "score") -> float | None:
        """The mean of one of Episode's fields over the recent episodes."""
        return sum(getattr(episode, of) for episode in self.recent) / len(self.recent) if self.recent else None


class Checkpoint(Struct, frozen=True):
    progress: Progress
    settings: dict[str, float]
    state: Arrays


class Change(Struct, frozen=True):
    """A setting that was changed during the run."""

    steps: Count
    key: str
    value: float


class Report(Struct, frozen=True):
    """What a run has done since its last report."""

    progress: Progress
    curves: Curves
    checkpoints: list[Checkpoint]


class Record(Struct, tag="run", tag_field="kind"):
    recipe: Recipe
    progress: Progress = field(default_factory=Progress)
    curves: Curves = field(default_factory=dict)
    checkpoints: list[Checkpoint] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    earlier: list[Curves] = field(default_factory=list)  # of the runs that this one replaced, oldest first

    def add(self, report: Report) -> None:
        self.progress = report.progress
        for key, points in report.curves.items():
            self.curves[key] = _thinned(np.concatenate((self.curves.get(key, NO_POINTS), points)))
        for checkpoint in report.checkpoints:
            self.checkpoints.append(checkpoint)
            _thin_timeline(self.checkpoints)

    def tune(self, settings: dict[str, float]) -> None:
        """Note new settings. A slider's whole drag counts as one change."""
        steps = self.progress.steps
        for key, value in settings.items():
            if value != self.recipe.settings.get(key):
                self.changes = [old for old in self.changes if old.key != key or old.steps < 0.9 * steps]
                self.changes = [*self.changes, Change(steps, key, value)][-MAX_CHANGES:]
        self.recipe = msgspec.structs.replace(self.recipe, settings=dict(settings))

    def newest(self) -> Checkpoint | None:
        """The run as it stands: every report that follows a change to the agent brings a checkpoint."""
        return Checkpoint(self.progress, self.recipe.settings, self.checkpoints[-1].state) if self.checkpoints else None

    def is_sound(self) -> bool:
        curves = [curve for group in (self.curves, *self.earlier) for curve in group.values()]
        arrays = [*curves, *(array for checkpoint in self.checkpoints for array in checkpoint.state.values())]
        arrays += [array for one in self.recipe.shown for array in (one.states, one.actions)]
        shaped = bool(self.checkpoints) and all(curve.shape[1:] == (2,) for curve in curves)
        shaped &= all(len(one.states) == len(one.actions) > 0 for one in self.recipe.shown)
        shaped &= all(game.is_sound() for game in self.recipe.records)
        shaped &= self.recipe.material is None or self.recipe.material.is_sound()
        if self.recipe.level:
            self.recipe.level.check()
        return shaped and all(np.isfinite(array).all() for array in arrays)

    def frozen(self) -> "Record":
        """A copy that later reports leave alone. Arrays are never changed in place, so they are shared."""
        return Record(*map(copy, msgspec.structs.astuple(self)))

    def started_over(self, recipe: Recipe) -> "Record":
        """An empty record that keeps this one's curves, as far as they can be compared with the new ones."""
        earlier = [*self.earlier, *[dict(self.curves)] * bool(self.progress.updates)][-MAX_EARLIER:]
        if recipe.agent != self.recipe.agent:
            earlier = [{key: curves[key] for key in curves.keys() & OF_ANY_AGENT} for curves in earlier]
        same_task = recipe.world.removesuffix("-continuous") == self.recipe.world.removesuffix("-continuous")
        return Record(recipe, earlier=earlier * same_task)

    def branched(self, checkpoint: Checkpoint, settings: dict[str, float]) -> "Record":
        """A record that goes on from one of this one's checkpoints."""
        steps = checkpoint.progress.steps
        branch = self.started_over(msgspec.structs.replace(self.recipe, settings=checkpoint.settings))
        branch.progress = checkpoint.progress
        branch.curves = {key: curve[curve[:, 0] <= steps] for key, curve in self.curves.items()}
        branch.checkpoints = [*(kept for kept in self.checkpoints if kept.progress.steps < steps), checkpoint]
        branch.changes = [change for change in self.changes if change.steps < steps]
        branch.tune(settings)
        return branch


class SavedLevel(Struct, frozen=True, tag="level", tag_field="kind"):
    level: Level
    settings: dict[str, float]  # the world's

    def is_sound(self) -> bool:
        self.level.check()
        return True


def _thinned(curve: Curve) -> Curve:
    """Past the limit, keep real points only, more densely at the start where most of the learning is."""
    if len(curve) <= MAX_POINTS:
        return curve
    bins = (np.sqrt(curve[:, 0] / max(curve[-1, 0], 1)) * (MAX_POINTS * 2 // 3)).astype(int)
    return curve[np.union1d(np.unique(bins, return_index=True)[1], [len(curve) - 1])]


def _thin_timeline(checkpoints: list[Checkpoint]) -> None:
    """Drop the checkpoint that is missed least, so that those left are spaced by a constant ratio of steps."""
    size = sum(array.nbytes for array in checkpoints[-1].state.values())
    while len(checkpoints) > max(3, min(MAX_CHECKPOINTS, MAX_CHECKPOINT_BYTES // max(size, 1))):
        ages = np.log1p([checkpoint.progress.steps for checkpoint in checkpoints])
        del checkpoints[1 + int(np.argmin(ages[2:] - ages[:-2]))]
