"""A person's material, on its way from a file to a lab."""

from msgspec import Struct

from game.runs.workshop.catalogue import SOURCES
from learners.material import Material


class Supply(Struct, frozen=True, tag="material", tag_field="kind"):
    source: str
    material: Material
    skipped: tuple[str, ...] = ()  # the names of files

    def is_sound(self) -> bool:
        return (
            self.source in SOURCES and isinstance(self.material, SOURCES[self.source].kind) and self.material.is_sound()
        )
