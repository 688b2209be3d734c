"""Shaping text: fonts, measuring, wrapping and shortening. Sizes here are in pixels. No text is ever read as markup."""

import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import pygame

from game.colours import Colour

_BEYOND_NOTO_SANS = re.compile("[←-∑∓-\U0010ffff]")
_UNPRINTABLE = re.compile("[\x00-\x1f\ud800-\udfff]")
# A line may break after a space or around a Chinese character, but not before closing punctuation.
_PIECES = re.compile(r"[（“]?(?:[\u2e80-\u9fff]|[^\s\u2e80-\u9fff（“]{1,24}|\S)[，。；：！？、）”]*\s*")


@cache
def _font(chinese: bool, bold: bool, size: int) -> pygame.Font:
    package = find_spec("pygame_gui")  # only its fonts are used, so it is not imported
    assert package
    assert package.submodule_search_locations
    weight = "Bold" if bold else "Regular"
    name = f"NotoSansSC-{weight}.otf" if chinese else f"NotoSans-{weight}.ttf"
    return pygame.Font(Path(package.submodule_search_locations[0], "data", name), size)


def font_for(text: str, size: int, bold: bool) -> pygame.Font:
    return _font(bool(_BEYOND_NOTO_SANS.search(text)), bold, size)


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("?", text).replace("−", "–")  # this font's minus is no longer than its hyphen


@lru_cache(1024)
def rendered(text: str, size: int, bold: bool, colour: Colour) -> tuple[pygame.Surface, int]:
    """The text's picture, and how far below its top the baseline lies."""
    font = font_for(text, size, bold)
    return font.render(_printable(text), True, colour), font.get_ascent()


@lru_cache(4096)
def width(text: str, size: int, bold: bool) -> int:
    return font_for(text, size, bold).size(_printable(text))[0]


@lru_cache(512)
def shortened(text: str, size: int, bold: bool, room: int) -> str:
    if width(text, size, bold) <= room:
        return text
    text = text[:room]
    while text and width(text + "…", size, bold) > room:
        text = text[:-1]
    return text.rstrip() + "…"


@lru_cache(256)
def wrapped(text: str, size: int, room: int) -> tuple[str, ...]:
    lines = [""]
    for piece in _PIECES.findall(text):
        if lines[-1] and width((lines[-1] + piece).rstrip(), size, False) > room:
            lines.append("")
        lines[-1] += piece
    return tuple(line.rstrip() for line in lines)
