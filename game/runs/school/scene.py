"""A lab at one moment: all that it needs to show the same again."""

from typing import Annotated

from msgspec import Meta, Struct

from game.runs.presets import Preset
from game.runs.record import MAX_SEED, Record
from game.runs.tables.saved import SavedFit
from game.worlds.go.game import Game


class Scene(Struct, frozen=True, tag="scene", tag_field="kind", forbid_unknown_fields=True):
    """One of `preset`, `run`, `fit` and `game` says what is in the lab. With none, the lab is left as it is."""

    lab: str = ""
    preset: Preset | None = None
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)] = 0  # for the preset
    run: Record | None = None
    fit: SavedFit | None = None
    game: Game | None = None

    def is_sound(self) -> bool:
        parts = [part for part in (self.preset, self.run, self.fit, self.game) if part]
        return len(parts) < 2 and all(part.is_sound() for part in parts) and (not self.preset or self.lab == "race")
