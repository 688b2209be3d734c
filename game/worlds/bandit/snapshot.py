"""One moment of the first row of slot machines."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Snapshot:
    means: tuple[float, ...]
    action: int | None
    reward: float
    age: int
    score: float
