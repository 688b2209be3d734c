"""Icons as (filled polygons, stroked lines) on a grid of 16."""

import math

from game.ui.shapes import Outline


def _arc(start: int, end: int) -> Outline:
    angles = map(math.radians, range(start, end + 1, 15))
    return tuple((8 + 6 * math.cos(angle), 8 + 6 * math.sin(angle)) for angle in angles)


ICONS: dict[str, tuple[tuple[Outline, ...], tuple[Outline, ...]]] = {
    "play": ((((4.5, 2), (14, 8), (4.5, 14)),), ()),
    "pause": ((((3, 2), (6.6, 2), (6.6, 14), (3, 14)), ((9.4, 2), (13, 2), (13, 14), (9.4, 14))), ()),
    "chevron": ((), (((4, 6), (8, 10), (12, 6)),)),
    "close": ((), (((4, 4), (12, 12)), ((12, 4), (4, 12)))),
    "tick": ((), (((3, 8.5), (6.5, 12), (13, 4.5)),)),
    "theme": ((_arc(-90, 90),), (_arc(0, 360),)),
    "up": ((), (((8, 13), (8, 3)), ((4, 7), (8, 3), (12, 7)))),
    "left": ((), (((13, 8), (3, 8)), ((7, 4), (3, 8), (7, 12)))),
    "right": ((), (((3, 8), (13, 8)), ((9, 4), (13, 8), (9, 12)))),
}
