"""The few choices that are remembered from one launch to the next."""

import os
from contextlib import suppress
from typing import Annotated, Literal

import msgspec
import pygame

from game.folders import home


def _system_language() -> Literal["en", "zh_CN"]:
    return "zh_CN" if any(locale["language"] == "zh" for locale in pygame.system.get_pref_locales()[:1]) else "en"


class Preferences(msgspec.Struct):
    language: Literal["en", "zh_CN"] = msgspec.field(default_factory=_system_language)
    theme: Literal["dark", "light"] = "dark"
    zoom: Annotated[float, msgspec.Meta(ge=1, le=2)] = 1.0
    pointers_seen: bool = False
    side_folded: bool = False
    muted: bool = False
    assist: bool = False
    student: str = ""

    @classmethod
    def load(cls) -> "Preferences":
        try:
            return msgspec.json.decode((home() / "preferences.json").read_bytes(), type=cls)
        except (OSError, ValueError):
            return cls()

    def save(self) -> None:
        with suppress(OSError):  # on a locked-down school machine the choice simply lasts until closing
            home().mkdir(parents=True, exist_ok=True)
            draft = home() / f".preferences-{os.getpid()}.tmp"
            draft.write_bytes(msgspec.json.encode(self))
            draft.replace(home() / "preferences.json")
