"""When learning blows up."""

from collections.abc import Iterable, Mapping

from game.runs.messages import Diverged
from learners.settings import Knob


class DivergenceError(Exception):
    def __init__(self, diverged: Diverged) -> None:
        self.diverged = diverged


def divergence(knobs: Iterable[Knob], settings: Mapping[str, float]) -> DivergenceError:
    """Blame the risky setting that is the largest multiple of its default."""
    excess = {knob: settings[knob.key] / (knob.default or 1e-9) for knob in knobs if knob.risky}
    suspects = [knob for knob in excess if excess[knob] > 1]
    return DivergenceError(Diverged(max(suspects, key=excess.__getitem__, default=None)))
