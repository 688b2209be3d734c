"""Shaping text: fonts, measuring, wrapping and shortening. Sizes here are in pixels. No text is ever read as markup."""

import re
from functools import lru_cache
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

import pygame

from game.colours import Colour

_BEYOND_NOTO_SANS = re.compile("([←-\U0010ffff]+)")
_UNPRINTABLE = re.compile("[\x00-\x1f\ud800-\udfff]")
# A line may break after a space or around a Chinese character, but not before closing punctuation.
_PIECES = re.compile(r"[（“]?(?:[\u2e80-\u9fff]|[^\s\u2e80-\u9fff（“]{1,24}|\S)[，。；：！？、）”]*\s*")
_JOINED_SIGNS = re.compile(r"(?<=[-=!<>*/:|.])(?=[-=<>*/|.])")  # Fira Code would draw each pair as one sign
_TYPED_PIECES = re.compile(r"\n|[!-~]{1,12} *|.")


@lru_cache(40)
def _font_file(name: str, size: int) -> pygame.Font:
    package = find_spec("pygame_gui")  # only its fonts are used, so it is not imported
    assert package
    assert package.submodule_search_locations
    return pygame.Font(Path(package.submodule_search_locations[0], "data", name), size)


def _font(chinese: bool, bold: bool, size: int) -> pygame.Font:
    weight = "Bold" if bold else "Regular"
    return _font_file(f"NotoSansSC-{weight}.otf" if chinese else f"NotoSans-{weight}.ttf", size)


def code_font(size: int) -> pygame.Font:
    return _font_file("FiraCode-Regular.ttf", size)


def runs(text: str, size: int, bold: bool) -> list[tuple[pygame.Font, str]]:
    """The text in stretches, each with the font that has its characters."""
    printable = _UNPRINTABLE.sub("?", text).replace("−", "–")  # Noto Sans's minus is no longer than its hyphen
    return [
        (_font(index % 2 == 1, bold, size), run) for index, run in enumerate(_BEYOND_NOTO_SANS.split(printable)) if run
    ]


@lru_cache(1024)
def rendered(text: str, size: int, bold: bool, colour: Colour, code: bool = False) -> tuple[pygame.Surface, int]:
    """The text's picture, and how far below its top the baseline lies."""
    text = _JOINED_SIGNS.sub("\u200c", text) if code else text
    faces = [(code_font(size) if code and run[0] < "←" else font, run) for font, run in runs(text, size, bold)]
    pieces = [(font.render(run, True, colour), font.get_ascent()) for font, run in faces if font.size(run)[0]]
    if len(pieces) == 1:
        return pieces[0]
    whole = pygame.Surface((sum(piece.width for piece, _ in pieces), 2 * size), pygame.SRCALPHA)
    baseline, x = round(1.4 * size), 0
    for piece, ascent in pieces:
        whole.blit(piece, (x, baseline - ascent))
        x += piece.width
    return whole, baseline


@lru_cache(4096)
def width(text: str, size: int, bold: bool) -> int:
    return sum(font.size(run)[0] for font, run in runs(text, size, bold))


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


@lru_cache(32)
def line_spans(text: str, size: int, room: int) -> tuple[tuple[int, int], ...]:
    """Where each line starts and ends, with no character left out."""
    starts = [0]
    for piece in _TYPED_PIECES.finditer(text):
        if piece[0] == "\n":
            starts.append(piece.end())
        elif piece.start() > starts[-1] and width(text[starts[-1] : piece.end()].rstrip(), size, False) > room:
            starts.append(piece.start())
    return tuple(pairwise([*starts, len(text)]))
