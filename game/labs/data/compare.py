"""Every model on the same points at once."""

import math
from functools import partial

from game.labs.data import scores
from game.labs.data.bench import Bench
from game.labs.data.plot import draw_plot
from game.runs.tables.messages import TO_THE_END, Job
from game.ui import widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _, said
from game.ui.layout import Box

FINENESS = 44


def draw_comparison(gui: Gui, rest: Box, bench: Bench) -> str | None:
    """Returns the learner whose picture was clicked."""
    canvas, colours, fits, table, clicked = gui.canvas, gui.colours, bench.studio.fits, bench.sheet.table, None
    heading = rest.cut_top(26, 4)
    if fits.slow and widgets.button(gui, "compare/cancel", heading.cut_right(90, 8), _("Cancel")):
        fits.cancel()
    canvas.text(
        _("Each model, with its own settings, on the same points. Click one to open it."), heading, colours.muted, SMALL
    )
    rows = 2 if rest.w > 1.3 * rest.h else 3
    across, height = math.ceil(len(bench.learners) / rows), (rest.h - 10 * (rows - 1)) / rows
    cells = [cell for _ in range(rows) for cell in rest.cut_top(height, 10).columns([1] * across, 12)]
    for (learner, entry), cell in zip(bench.learners.items(), cells, strict=False):
        name, question = f"compare/{learner}", bench.question(learner)
        slot, touch = fits.slot(name), gui.touch(name, cell)
        fits.want(name, table, Job(question, TO_THE_END, FINENESS))
        current = slot.answered is not None and slot.answered[0] is table and slot.answered[1].question == question
        view = (
            slot.view
            if slot.answered
            and slot.answered[1].question.axes == question.axes
            and slot.answered[0].columns == table.columns
            else None
        )
        canvas.text(
            _(entry.title), cell.cut_top(22), colours.accent if touch.hovered else colours.text, SMALL, bold=True
        )
        below = cell.cut_bottom(40).inset(0, 2)
        gui.kept(
            name, cell, (bench.sheet.state, view), partial(draw_plot, canvas, cell, table, question, view, "thumbnail")
        )
        hint = slot.halted[2] if slot.halted else slot.fitted.hint if current and slot.fitted else None
        if hint:
            with canvas.clipped(below):
                canvas.paragraph(said(hint), below, colours.warm, SMALL - 1)
        elif view and current:
            for held_out, title in ((True, _("Held out")), (False, _("Training"))):
                row, ink = below.cut_top(18), colours.text if held_out else colours.muted
                row.cut_right(
                    canvas.text(scores.reading(view.scores, held_out), row, ink, SMALL, "right", bold=held_out), 4
                )
                canvas.text(title, row, ink, SMALL)
        else:
            canvas.text(_("Fitting…"), below.cut_top(18), colours.muted, SMALL)
        clicked = learner if touch.clicked else clicked
    return clicked
