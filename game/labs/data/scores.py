"""How well a model does: its scores with their counts, and its confusion matrix or its residuals."""

import numpy as np

from game.colours import mix
from game.labs.frame.panels import draw_graph
from game.runs.tables.messages import View
from game.ui import numbers
from game.ui.canvas import SMALL, TINY
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.pictures import Graph, Mark, Scores
from learners.wording import N_, figure

MEASURES = {
    "accuracy": N_("Answers that are right"),
    "r2": N_("R²: the share of the variation explained"),
    "squared_distance": N_("Mean squared distance"),
    "log_likelihood": N_("Log-likelihood: higher is better"),
}


def measure_of(scores: Scores) -> str | None:
    return next((name for name in MEASURES if name in scores.metrics), None)


def reading(scores: Scores, held_out: bool) -> str:
    """A score in brief, such as "13 of 14"."""
    name = measure_of(scores)
    value, count = scores.metrics.get(f"{name}" if held_out else f"train_{name}"), scores.counts[held_out]
    if value is None:
        return "–"
    if name == "accuracy":
        return _("{right} of {count}").format(right=f"{round(value * count):,}", count=f"{count:,}")
    return f"R² {numbers.plain(value, '.2f') if value > -100 else figure(value, 2)}" if name == "r2" else figure(value)


def brief(scores: Scores) -> str:
    """The held-out score or, failing that, the training one."""
    held_out = scores.metrics.get(measure_of(scores) or "") is not None
    return (_("{score} on unseen") if held_out else _("{score} on training")).format(score=reading(scores, held_out))


def draw_scores(gui: Gui, rest: Box, view: View) -> None:
    canvas, colours, scores = gui.canvas, gui.colours, view.scores
    name = measure_of(scores)
    if name is None:
        return
    canvas.text(_(MEASURES[name]), rest.cut_top(18, 4), colours.muted, SMALL)
    if view.skipped:
        words = _("Rows skipped for gaps, or as totals: {count}").format(count=f"{view.skipped:,}")
        canvas.text(words, rest.cut_bottom(18), colours.warm, SMALL)
    detailed = scores.confusion is not None or scores.residuals is not None
    column = rest.cut_left(min(140, 0.4 * rest.w), 8) if detailed else rest
    cells = [column.cut_top(64, 4), column.cut_top(64)] if detailed else column.columns((1, 1))
    for held_out, cell in zip((False, True), cells, strict=True):
        value = scores.metrics.get(name if held_out else f"train_{name}")
        heading, tone = cell.cut_top(18), colours.warm if held_out else colours.accent
        key = heading.cut_left(10, 5).center  # as the points are drawn
        canvas.circle(key, 5, tone)
        if held_out:
            canvas.circle(key, 3, colours.panel)
        canvas.text(_("Held out") if held_out else _("Training"), heading, tone, SMALL)
        words = reading(scores, held_out)
        size = min(19, int(19 * cell.w / (canvas.measure(words, 19, bold=True) + 6)))
        canvas.text(words, cell.cut_top(26), size=size, bold=True)
        if held_out and scores.sealed:
            note = _("sealed until the search ends")
        elif name == "accuracy" and value is not None:
            note = f"{value:.1%}"
        else:
            note = _("{count} points").format(count=f"{scores.counts[held_out]:,}")
        canvas.text(note, cell.cut_top(16), colours.muted, TINY + 1)

    if scores.confusion is not None:
        _draw_confusion(gui, rest, scores.confusion, view.classes, bool(scores.counts[1]))
    elif scores.residuals is not None:
        guesses = scores.residuals[:, 0]
        zero = Mark("thin", np.array([(guesses.min(), 0), (guesses.max(), 0)]), "muted")
        dots = Mark("dots", scores.residuals, "warm" if scores.counts[1] else "accent")
        draw_graph(canvas, rest, Graph(_("Residuals"), _("prediction"), [zero, dots]))


def _draw_confusion(gui: Gui, rest: Box, counts: np.ndarray, classes: list[tuple[str, int]], held_out: bool) -> None:
    canvas, colours = gui.canvas, gui.colours
    title = _("Held out: true ↓, guessed →") if held_out else _("Training: true ↓, guessed →")
    title = title if canvas.measure(title, TINY + 1) <= rest.w else _("true ↓, guessed →")
    canvas.text(title, rest.cut_top(16), colours.muted, TINY + 1, "centre")
    top = rest.cut_top(16)
    names = rest.cut_left(min(64, max(canvas.measure(name, TINY) for name, _tone in classes) + 2), 4)
    width, height = rest.w / len(counts), min(rest.h / len(counts), 46)
    for row, (name, tone) in enumerate(classes):
        if height >= 11:
            canvas.text(name, Box(names.x, rest.y + row * height, names.w, height), colours.tone(tone), TINY, "right")
            initial = name if width > 36 else name[:1]
            canvas.text(initial, Box(rest.x + row * width, top.y, width, top.h), colours.tone(tone), TINY, "centre")
        for column, count in enumerate(counts[row].tolist()):
            cell = Box(rest.x + column * width, rest.y + row * height, width - 1, height - 1)
            hue = colours.accent if row == column else colours.bad
            canvas.rect(
                cell, mix(colours.control, hue, 0.12 * bool(count) + 0.35 * count / max(counts[row].sum(), 1)), 3
            )
            if height >= 11:
                canvas.text(
                    numbers.count(count),
                    cell,
                    colours.text if count else colours.muted,
                    SMALL if height > 18 else TINY,
                    "centre",
                )
