"""A level of named places: as a floor plan if it has doors, or else as boxes and arrows."""

from collections import defaultdict

import numpy as np

from game.labs.classroom.board import Board, Look, heat, short, span_of
from game.runs.marks import Marksheet
from game.ui import numbers
from game.ui.canvas import HEADING, SMALL, TINY
from game.ui.language import _
from game.ui.layout import Box
from game.worlds.classroom.level import END, Link


def draw_plan(board: Board, sheet: Marksheet, look: Look) -> None:
    canvas, colours, level = board.canvas, board.canvas.colours, board.level
    values = sheet.exact if "exact" in look.layers and sheet.exact is not None else sheet.survey.values
    span = span_of(np.append(values, 0))  # or a few near-equal values would look far apart
    doors = [link.door for link in level.links if link.door]
    if doors:  # all that is outside is the last place
        canvas.rect(board.floor, heat(colours, colours.plot, 0.5, (-1, 1)), 8)
    for index, place in enumerate(level.places):
        box = board.box(index)
        if not doors or index < len(level.places) - 1:
            canvas.rect(box.inset(-2), colours.room_wall, 3 if doors else 12)
            canvas.rect(
                box.inset(2), heat(colours, colours.floor, np.nan_to_num(values[index]), span), 1 if doors else 9
            )
        canvas.text(place.name, box.inset(10, 4).cut_top(22), size=HEADING, bold=True)
        if np.isfinite(values[index]):
            canvas.text(f"V {short(values[index])}", box.inset(2, 6).cut_bottom(16), size=SMALL, align="centre")
    for x, y in doors:
        upright = any(
            abs(x - edge) < 1e-6
            for left, _top, width, _height in (place.box for place in level.places)
            for edge in (left, left + width)
        )
        gap = Box(np.array(board.floor.topleft) + board.unit * np.array((x, y)), (0, 0))
        canvas.rect(gap.inset(*((-4, -0.45 * board.unit) if upright else (-0.45 * board.unit, -4))), colours.wood, 3)
    if not doors:
        _draw_links(board)


def _draw_links(board: Board) -> None:
    canvas, colours, level = board.canvas, board.canvas.colours, board.level
    bundles: defaultdict[tuple[int, int], list[Link]] = defaultdict(list)
    for link in level.links:
        bundles[link.source, link.target].append(link)
    for (source, target), links in bundles.items():
        box = board.box(source)
        if target == END:  # on whichever side has no other place
            crowded = any(board.box(other).x > box.x and board.box(other).y == box.y for other in range(level.cells))
            goal = Box(box.centerx + (-3.2 if crowded else 3.6) * board.unit, box.centery, 0, 0).inset(
                -0.4 * board.unit
            )
            canvas.rect(goal, colours.faint, 4)
            canvas.label(_("end"), (goal.centerx, goal.bottom + 10), colours.muted, TINY + 1)
        else:
            goal = board.box(target)
        way = 1 if goal.centerx > box.centerx else -1
        start, tip = (
            np.array(box.midright if way > 0 else box.midleft),
            np.array(goal.midleft if way > 0 else goal.midright) - (4 * way, 0),
        )
        canvas.line(np.array([start, tip - (8 * way, 0)]), colours.muted, 2)
        canvas.polygon(tip - np.array([(0, 0), (9 * way, 5), (9 * way, -5)]), colours.muted)
        pays = dict.fromkeys(
            numbers.plain(link.reward)
            + f" ± {link.noise:g}" * bool(link.noise)
            + f" ({link.chance:.0%})" * (link.chance < 1)
            for link in links
        )
        for line, words in enumerate(pays):
            canvas.label(words, tuple((start + tip) / 2 + (0, -12 + 24 * line)), colours.text, TINY + 1)
