"""The two themes, from the one table in assets/colours.toml."""

from functools import cache

import assets

Colour = tuple[int, ...]  # red, green, blue, and perhaps opacity
THEMES = ("dark", "light")
CLASS_COLOURS = 10


class Colours:
    """Each name in the table is an attribute."""

    def __init__(self, theme: str) -> None:
        column = THEMES.index(theme)
        vars(self).update(
            {name: tuple(bytes.fromhex(pair[column][1:])) for name, pair in assets.table("colours").items()}
        )

    def tone(self, tone: str | int) -> Colour:
        """A colour by its name, or a class's by its index."""
        return getattr(self, tone if isinstance(tone, str) else f"class_{tone % CLASS_COLOURS}")

    def __getattr__(self, name: str) -> Colour:
        raise AttributeError(f"assets/colours.toml has no colour '{name}'")


colours_of = cache(Colours)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(start, end, strict=True))


def faded(colour: Colour, opacity: float) -> Colour:
    return (*colour[:3], round(255 * min(max(opacity, 0), 1)))
