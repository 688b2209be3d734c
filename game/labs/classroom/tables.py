"""The agent's table, beside the map."""

import numpy as np

from game.labs.classroom.board import Look, heat, short, span_of
from game.runs.marks import Marksheet
from game.ui.canvas import SMALL, TINY, Canvas
from game.ui.language import _
from game.ui.layout import Box
from game.worlds.classroom import level as tiles
from game.worlds.classroom.level import ACTION_NAMES, MOVES, Level
from game.worlds.classroom.snapshot import Snapshot

ROW, COLUMN, LABEL = 19, 33, 30


def width_for(level: Level) -> float:
    return LABEL + (COLUMN if len(level.actions) > 2 else 2 * COLUMN) * max(2, len(level.actions)) + 14 * _sits(level)


def _sits(level: Level) -> bool:
    return bool(level.tiles) and MOVES.keys().isdisjoint(level.actions)


def _rows(level: Level, now: Snapshot, phase: int) -> dict[int, str]:
    """The states to list, with their names."""
    if level.places:
        return {index: place.name for index, place in enumerate(level.places)}
    if _sits(level) and level.route:
        arrows = {way: ACTION_NAMES[name] for name, way in MOVES.items()}
        return {
            index * level.cells + now.cell: f"{cell[1] + 1} {arrows.get(way, '')}"
            for index, (cell, way) in enumerate(level.patrol())
        }
    kinds, columns, first = "".join(level.tiles), level.shape[1], phase * level.cells
    return {
        first + cell: f"{cell // columns + 1},{cell % columns + 1}"
        for cell, kind in enumerate(kinds)
        if kind not in tiles.NEVER_ACTED_IN
    }


def draw_tables(canvas: Canvas, rest: Box, now: Snapshot, sheet: Marksheet, phase: int, look: Look) -> None:
    level, survey = now.level, sheet.survey
    wrote = (sheet.explanation.picture if sheet.explanation else {}).get("wrote", np.zeros(0))
    by_phase = bool(level.route) and not _sits(level) and sheet.seen.max() >= level.cells
    on_the_map = phase
    if by_phase and look.pinned is None and len(wrote) == 1:  # she has walked on since that number was written
        phase = int(wrote[0]) // level.cells
    rows, headings = _rows(level, now, phase), list(level.actions)
    by = _("the teacher's place") if _sits(level) else _("place") if level.places else _("row, column")
    if phase != on_the_map:
        by = _("row, column, when he last learned")
    if look.book and look.book.q and sheet.rewards is not None:
        _draw_table(canvas, rest.cut_top(rest.h / 2), _("R, the rewards"), rows, headings, sheet.rewards, None)
    if survey.q is not None:
        _draw_table(canvas, rest, _("Q, by {what}").format(what=by), rows, headings, survey.q, sheet)
    else:
        exact = np.full(len(survey.values), np.nan) if sheet.exact is None else sheet.exact
        _draw_table(
            canvas,
            rest,
            _("V, by {what}").format(what=by),
            rows,
            [_("his"), _("exact")],
            np.column_stack((survey.values, exact)),
            sheet,
        )


def _draw_table(
    canvas: Canvas,
    rest: Box,
    title: str,
    rows: dict[int, str],
    headings: list[str],
    table: np.ndarray,
    sheet: Marksheet | None,
) -> None:
    """As many rows as fit, around the one that was last written."""
    colours, picture = canvas.colours, sheet.explanation.picture if sheet and sheet.explanation else {}
    wrote, read = (picture.get(key, np.zeros(0)).tolist() for key in ("wrote", "read"))
    canvas.text(title, rest.cut_top(18), colours.muted, SMALL - 1)
    states, height = (
        [state for state in rows if state < len(table)],
        min(max(rest.h / (len(rows) + 1), 16), 28 if len(rows) < 9 else ROW),
    )
    labels, top = rest.cut_left(LABEL + 14 * (len(headings) < 3)), rest.cut_top(height)
    labels.cut_top(height)
    for heading, cell in zip(headings, top.columns([1] * len(headings)), strict=True):
        if heading in ACTION_NAMES and cell.w < 50:
            canvas.icon(heading, cell.center, colours.muted, 13)
        else:
            canvas.text(
                _(ACTION_NAMES[heading]) if heading in ACTION_NAMES else heading,
                cell,
                colours.muted,
                TINY + 1,
                "centre",
            )
    seen, room = sheet.seen if sheet else np.arange(len(table)), max(1, int(rest.h / height + 0.01))
    middle = next((at for touched in (wrote, read) for at, state in enumerate(states) if seen[state] in touched), 0)
    first, span = min(middle // room * room, max(0, len(states) - room)), span_of(table[states])
    for state in states[first : first + room]:
        canvas.text(rows[state], labels.cut_top(height), colours.muted, TINY)
        line = rest.cut_top(height)
        cells, best = line.columns([1] * len(headings)), np.nanmax(table[state], initial=-np.inf)
        for value, cell in zip(table[state].tolist(), cells, strict=True):
            known = np.isfinite(value)
            canvas.rect(cell.inset(0.5), heat(colours, colours.control, value, span) if known else colours.plot, 2)
            canvas.label(
                short(value) if known else "–",
                cell.center,
                colours.text if known else colours.faint,
                TINY - (cell.w < 40),
                bold=value == best,
            )
        if seen[state] in read:
            canvas.outline(line, colours.accent, 3)
        if seen[state] in wrote:
            action = int(picture["action"])
            canvas.outline(cells[action] if 0 <= action < len(cells) else line, colours.warm, 3)
