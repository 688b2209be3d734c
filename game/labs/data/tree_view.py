"""A decision tree, with its root on the left."""

from collections.abc import Iterator

import numpy as np

from game.colours import mix
from game.labs.data.plot import brief_name
from game.labs.frame.panels import draw_title
from game.ui.canvas import TINY, Canvas
from game.ui.language import said
from game.ui.layout import Box
from learners.pictures import Branch, TreeDiagram

GAP, NODE_HEIGHT, WIDEST = 11, 52, 150


def _leaves(branch: Branch, levels: int) -> int:
    return sum(_leaves(child, levels - 1) for child in branch.children) if branch.children and levels else 1


def _depth(branch: Branch) -> int:
    return 1 + max(map(_depth, branch.children)) if branch.children else 0


def _laid_out(
    branch: Branch, box: Box, width: float, row: float, levels: int
) -> Iterator[tuple[Branch, Box, Box | None]]:
    """Each node with its box and its parent's, parents first. A node is level with the middle of its leaves."""
    rest = Box(box)
    own = rest.cut_left(width, GAP).centred(width, NODE_HEIGHT)
    if not (branch.children and levels):
        own = own.centred(width, row - 2)
    yield branch, own, None
    for child in branch.children if levels else ():
        band = rest.cut_top(row * _leaves(child, levels - 1))
        for node, place, parent in _laid_out(child, band, width, row, levels - 1):
            yield node, place, parent or own


def draw_tree(canvas: Canvas, rest: Box, diagram: TreeDiagram, path: tuple[int, ...]) -> None:
    """It shows as many levels as there is room to read."""
    draw_title(canvas, rest, diagram.title)
    colours, root = canvas.colours, diagram.root
    readable = (
        levels
        for levels in range(_depth(root), 0, -1)
        if rest.w / (levels + 1) >= 80 and rest.h / _leaves(root, levels) >= 30
    )
    levels = next(readable, min(1, _depth(root)))
    width, row = min((rest.w + GAP) / (levels + 1) - GAP, WIDEST), min(rest.h / _leaves(root, levels), 64)
    nodes = list(_laid_out(root, rest.centred(rest.w, row * _leaves(root, levels)), width, row, levels))
    for node, box, parent in nodes:
        if parent:
            bend, lit = parent.right + GAP / 2, node.number in path
            corners = [parent.midright, (bend, parent.centery), (bend, box.centery), box.midleft]
            canvas.line(corners, colours.text if lit else colours.faint, 2 if lit else 1, dashed=node.pruned)
    for node, box, _parent in nodes:
        if node.words.count(" ≤ ") and not any(parent is box for *_, parent in nodes):
            canvas.label("…", (box.right + 6, box.centery - 3), colours.muted, TINY)  # it goes on, out of view
        ink = colours.faint if node.pruned else colours.text
        canvas.rect(
            box,
            colours.panel if node.pruned else colours.control,
            4,
            colours.text if node.number in path else colours.line,
        )
        inside = box.inset(3, 2)
        if len(node.shares):
            bar = inside.cut_bottom(3)
            for kind, part in zip(
                np.flatnonzero(node.shares).tolist(), bar.columns(node.shares[node.shares > 0].tolist()), strict=True
            ):
                canvas.rect(part, mix(colours.panel, colours.tone(kind), 0.35 if node.pruned else 1))
        # A question keeps its number when the column's name has to be cut short.
        name, sign, number = node.words.rpartition(" ≤ ")
        name = brief_name(canvas, name, inside.w)
        lines = [name, f"≤ {number}"] if sign and inside.h > 36 else [node.words]
        height = inside.h / (len(lines) + 1)
        for line in lines:
            words = inside.cut_top(height)
            if sign and len(lines) == 1:
                words.cut_right(canvas.text(f"≤{number}", words, ink, TINY, "right"), 1)
                line = name
            canvas.text(line, words, ink, TINY, "centre", bold=not sign)
        canvas.text(said(node.impurity), inside, colours.faint if node.pruned else colours.muted, TINY - 1, "centre")
