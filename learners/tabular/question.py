"""What is asked of a table: which columns, which learner, and how far it has got."""

from typing import Annotated

from msgspec import Meta, Struct, field

from learners.settings import Settings, choice, switch
from learners.wording import N_

Index = Annotated[int, Meta(ge=0, le=2**32 - 1)]


class Question(Struct, frozen=True):
    """With the table and a count of steps, this fixes a fit exactly."""

    learner: str
    features: tuple[Index, ...]  # the first ones are shown
    target: Index | None
    classify: bool = False
    settings: dict[str, float] = field(default_factory=dict)
    seed: Index = 0
    starts: tuple[tuple[float, float], ...] = ()  # centres, or a ball, that a person has placed

    @property
    def columns(self) -> tuple[tuple[int, ...], int | None, bool]:
        return self.features, self.target, self.classify

    @property
    def axes(self) -> tuple[int, ...]:
        """The columns across and up a plot: two features, or else a feature and the target."""
        if self.target is None or (self.classify and len(self.features) > 1):
            return self.features[:2]
        return (*self.features[:1], self.target)


def _extra(title: str) -> Meta:
    return switch(title, N_("An extra feature, made from the first two: x and y."), group="extras")


class FeatureSettings(Settings, frozen=True):
    x2: Annotated[int, _extra("x²")] = 0
    y2: Annotated[int, _extra("y²")] = 0
    xy: Annotated[int, _extra("xy")] = 0
    gaps: Annotated[
        int,
        choice(N_("Rows with gaps"), N_("Leave them out, or fill each gap with the mean of the training rows."),
               {"skip": N_("Skip"), "fill": N_("Fill")}, group="gaps"),
    ] = 0  # fmt: skip
