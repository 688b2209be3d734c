"""The top of the search's tree."""

from collections.abc import Sequence

import numpy as np

from game.colours import mix
from game.ui.canvas import TINY, Canvas
from game.ui.language import _
from game.ui.layout import Box
from game.worlds.go.analysis import Twig
from game.worlds.go.points import BLACK, PASS, name_of

FEWEST_LEVELS = 4


def draw_tree(canvas: Canvas, box: Box, twigs: Sequence[Twig], mover: int, lit: bool) -> None:
    """It grows to the right. A branch is as thick as its visits. If `lit`, the last simulation's path is marked."""
    colours, children = canvas.colours, [list[int]() for _twig in twigs]
    for index in sorted(
        range(1, len(twigs)), key=lambda index: twigs[index].move
    ):  # by place, so that branches stay put
        children[twigs[index].parent].append(index)
    places, leaves = np.zeros((len(twigs), 2)), 0

    def lay_out(index: int, depth: int) -> None:
        nonlocal leaves
        for child in children[index]:
            lay_out(child, depth + 1)
        places[index] = depth, places[children[index], 1].mean() if children[index] else leaves + 0.5
        leaves += not children[index]

    lay_out(0, 0)
    depths, box = places[:, 0].astype(int), box.inset(8, 4)
    places = places / (max(FEWEST_LEVELS, depths.max()), leaves) * box.size + box.topleft
    shares = [(twig.visits / max(1, twigs[0].visits)) ** 0.5 for twig in twigs]
    bend = np.linspace(0, 1, 9)
    for twig, place, share in zip(twigs[1:], places[1:], shares[1:], strict=True):
        start, on_path = places[twig.parent], lit and twig.on_path
        curve = start + np.column_stack((bend, bend**2 * (3 - 2 * bend))) * (place - start)
        canvas.line(
            curve,
            colours.warm if on_path else mix(colours.faint, colours.accent, round(share, 1)),
            max(1 + on_path, round(5 * share)),
        )
    named: list[tuple[str, Box]] = []
    for index, (twig, (x, y), share) in enumerate(zip(twigs, places.tolist(), shares, strict=True)):
        black, radius = (mover == BLACK) == (depths[index] % 2 == 1), round(2.5 + 4 * share)
        canvas.circle((x, y), radius + 1, colours.warm if lit and twig.on_path else colours.muted)
        canvas.circle(
            (x, y), radius, colours.accent if index == 0 else colours.black_stone if black else colours.white_stone
        )
        if depths[index] == 1 and (share > 0.33 or (lit and twig.on_path)):
            named.append((_("Pass") if twig.move == PASS else name_of(twig.move), Box(x + radius + 2, y - 6, 0, 12)))
    for name, tag in named:
        tag.w = canvas.measure(name, TINY, bold=True) + 4
        canvas.rect(tag, colours.panel, 3)
        canvas.text(name, tag, colours.text, TINY, "centre", bold=True)
