"""One moment of the first copy of a classroom."""

from dataclasses import dataclass

from game.worlds.classroom.level import Level


@dataclass(frozen=True)
class Snapshot:
    level: Level
    state: int
    action: int | None  # that led here; none at the start of an episode
    reward: float
    path: tuple[int, ...]  # the latest states of this episode
    age: int
    score: float

    @property
    def cell(self) -> int:
        return self.state % self.level.cells

    @property
    def phase(self) -> int:
        return self.state // self.level.cells
