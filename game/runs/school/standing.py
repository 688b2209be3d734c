"""Where a lab's learning stands, in one shape for every lab. Goals, hand-ins and the diagnosis all read this."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from game.runs import marks
from game.runs.record import Curves, Record
from learners.protocol import Card
from learners.settings import Knob
from learners.wording import N_, Phrase, figure

TITLES = {
    "score": N_("Score per episode"),
    "success": N_("Share of episodes that succeed"),
    "length": N_("Steps in an episode"),
    "accuracy": N_("Accuracy, held out"),
    "train_accuracy": N_("Accuracy, in training"),
    "r2": N_("R², held out"),
    "train_r2": N_("R², in training"),
    "train_squared_distance": N_("Mean squared distance"),
    "steps": N_("Steps"),
}


@dataclass(frozen=True)
class Standing:
    method: str
    source: str  # the world, or the data
    seed: int
    knobs: Sequence[Knob]
    settings: Mapping[str, float]
    results: Mapping[str, float]  # the latest of each measure
    curves: Curves = field(default_factory=dict)
    card: Card | None = None
    diverged: bool = False

    @property
    def readings(self) -> dict[str, float]:
        """The results, with `set.KEY` for each setting, and `is.NAME` for the method and for the source."""
        chosen = {f"set.{key}": value for key, value in self.settings.items()}
        return {**self.results, **chosen, f"is.{self.method}": 1, f"is.{self.source}": 1}

    @property
    def titles(self) -> dict[str, Phrase]:
        """For the results that a person would know by a name."""
        gauges = [*marks.GAUGES.values(), *(self.card.gauges if self.card else ())]
        titles = {key: Phrase(title) for key, title in (TITLES | {one.key: one.title for one in gauges}).items()}
        for gauge in gauges:
            titles |= {
                key: Phrase(N_("{gauge}: {line}"), gauge=Phrase(gauge.title), line=Phrase(line))
                for key, line in gauge.lines
            }
        return {key: title for key, title in titles.items() if key in self.results}


def is_share(key: str) -> bool:
    return key.endswith("accuracy") or key in ("success", "coverage", "precision")


def worded(key: str, value: float | None) -> str:
    return "–" if value is None else f"{figure(100 * value)}%" if is_share(key) else figure(value)


def last_values(curves: Curves) -> dict[str, float]:
    return {key: float(curve[-1, -1]) for key, curve in curves.items() if len(curve)}


def results_of(record: Record) -> dict[str, float]:
    progress = record.progress
    means = {key: mean for key in ("success", "length") if (mean := progress.mean(key)) is not None}
    counts = {"steps": progress.steps, "episodes": progress.episodes, "solved": progress.solved_at is not None}
    return last_values(record.curves) | means | {key: float(count) for key, count in counts.items()}


def with_defaults(knobs: Iterable[Knob], settings: Mapping[str, float]) -> dict[str, float]:
    return {knob.key: settings.get(knob.key, knob.default) for knob in knobs}
