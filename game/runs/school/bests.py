"""What a person has achieved: lessons finished, missions flown and opponents beaten."""

from msgspec import Struct


class Bests(Struct, frozen=True, tag="bests", tag_field="kind"):
    scores: dict[str, float]

    def is_sound(self) -> bool:
        return True

    def joined(self, other: "Bests") -> "Bests":
        better = {key: max(score, self.scores.get(key, score)) for key, score in other.scores.items()}
        return Bests(self.scores | better)
