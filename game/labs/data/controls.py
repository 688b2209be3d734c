"""The left of the Data lab: the model and its settings, the points, and the columns."""

from collections.abc import Sequence

import numpy as np

from game.labs.data.bench import Bench
from game.labs.data.plot import MAX_SHOWN
from game.labs.data.sheet import aimed_at
from game.labs.frame.controls import card_link, draw_knobs
from game.runs.tables.datasets import DATASETS, HOLDOUT, NOISE
from game.runs.tables.saved import OWN
from game.ui import menus, widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.settings import Knob


def _section(gui: Gui, rest: Box, title: str) -> Box:
    """Returns its heading's row."""
    gui.canvas.rect(rest.cut_top(1, 7), gui.colours.line)
    row = rest.cut_top(18, 4)
    widgets.caption(gui, row, title)
    return row


def knobs_in(bench: Bench, group: str) -> list[Knob]:
    knobs = bench.about.knobs if bench.about else ()
    return [knob for knob in knobs if knob.group == group and knob.matters(bench.settings[bench.learner])]


def draw_model(gui: Gui, rest: Box, bench: Bench) -> None:
    desk, heading = bench.studio.desk, _section(gui, rest, _("Model"))
    titles = {name: _(entry.title) for name, entry in bench.learners.items()}
    if learner := menus.dropdown(gui, "model", rest.cut_top(widgets.ROW, 6), _(bench.title), titles):
        bench.choose(learner=learner)
    if bench.about:
        card_link(gui, heading, desk, bench.learner, bench.about.card)
        gui.canvas.paragraph(_(bench.about.card.summary), rest, gui.colours.muted, gap=8)
        bench.change(draw_knobs(gui, rest, desk, knobs_in(bench, ""), bench.settings[bench.learner]))


def draw_data(gui: Gui, rest: Box, bench: Bench, datasets: Sequence[str]) -> None:
    studio, sheet, heading = bench.studio, bench.sheet, _section(gui, rest, _("Points"))
    table, label = sheet.table, _("Open a table…")
    hint = _("CSV, TSV or Excel. You can also drop one on the window, or paste from a spreadsheet.")
    if widgets.link(gui, "open table", heading.cut_right(gui.canvas.measure(label, SMALL)), label, hint):
        studio.documents.ask_to_open()
    titles = {name: _(DATASETS[name].title) for name in datasets} | ({OWN: _("Your table")} if studio.has_own else {})
    if dataset := menus.dropdown(gui, "dataset", rest.cut_top(widgets.ROW, 4), sheet.title, titles):
        bench.choose(dataset)

    row, count = rest.cut_top(18, 6), f"{len(table):,}"
    if sheet.name != OWN:
        label, hint = _("Restore"), _("Bring back the ready-made points. Points that you drew stay.")
        if widgets.link(gui, "restore", row.cut_right(gui.canvas.measure(label, SMALL), 6), label, hint):
            sheet.mark()
            sheet.regenerate(sheet.state.noise)
    given = len(table) - int(table.drawn.sum())
    words = _("{count} rows") if sheet.name == OWN else _("{given} simulated, {drawn} drawn")
    words = _("{count} rows; a sample is shown") if len(table) > MAX_SHOWN else words
    gui.canvas.text(words.format(count=count, given=given, drawn=len(table) - given), row, gui.colours.muted, SMALL - 1)

    knobs = [HOLDOUT] * bool(given) + [NOISE] * (sheet.name != OWN and DATASETS[sheet.name].noisy)
    values = {"holdout": min(round(sheet.holdout, 2), HOLDOUT.high), "noise": sheet.state.noise}
    if gui.pressed or gui.keys:
        sheet.mark()  # so that one drag of a slider is one step to undo
    changes = draw_knobs(gui, rest, studio.desk, knobs, values)
    if "holdout" in changes and round(changes["holdout"] * given) != round(sheet.holdout * given):
        sheet.split(changes["holdout"])
    if "noise" in changes:
        sheet.regenerate(changes["noise"])


def draw_columns(gui: Gui, rest: Box, bench: Bench) -> None:
    _section(gui, rest, _("Columns to learn from"))
    sheet, desk = bench.sheet, bench.studio.desk
    table, state = sheet.table, sheet.state
    if bench.task != "descent":
        extras = knobs_in(bench, "extras")[: None if len(bench.question().features) > 1 else 1]  # the others need a y
        for knob, cell in zip(extras, rest.cut_top(24, 2).columns([1, 1, 1]), strict=False):
            on = bool(bench.feature_settings.get(knob.key))
            if widgets.checkbox(gui, f"knob/{knob.key}", cell, knob.title, on, _(knob.hint)):
                bench.feature_settings[knob.key] = int(not on)
    for index, column in enumerate(table.columns):
        if index == state.target:
            continue
        if not ((row := rest.cut_top(23)).colliderect(gui.canvas.visible) or gui.sought == f"column/{index}"):
            continue
        on = index in bench.question().features
        if widgets.checkbox(gui, f"column/{index}", row, column.name, on):
            others = tuple(other for other in state.features if other != index)
            features = (index, *others) if bench.task == "descent" else others if on else (*others, index)
            sheet.do(state._replace(features=features or state.features))
    rest.cut_top(6)
    if sheet.name == OWN and gui.kept(
        "gaps", Box(rest.topleft, (1, 1)), (table,), lambda: bool(np.isnan(table.values).any())
    ):
        bench.feature_settings |= draw_knobs(gui, rest, desk, knobs_in(bench, "gaps"), bench.feature_settings)


def draw_target(gui: Gui, rest: Box, bench: Bench) -> None:
    """Only a person's own table has a choice of target."""
    sheet = bench.sheet
    if sheet.name != OWN or bench.task == "unlabelled":
        return
    _section(gui, rest, _("Column to predict"))
    columns, state = sheet.table.columns, sheet.state
    names = {index: column.name for index, column in enumerate(columns)}
    if (target := menus.dropdown(gui, "target", rest.cut_top(widgets.ROW, 6), names[state.target], names)) is not None:
        sheet.do(aimed_at(state, target))
    elif not columns[state.target].levels:
        kinds = {False: _("As a number"), True: _("As classes")}
        if (classify := widgets.segmented(gui, "target kind", rest.cut_top(26, 8), kinds, state.classify)) is not None:
            sheet.do(state._replace(classify=classify))


def draw_axis_menus(gui: Gui, labels: tuple[Box, Box], bench: Bench) -> None:
    """Clicking an axis's name picks another column for it, where there is one."""
    sheet, question = bench.sheet, bench.question()
    names = {index: column.name for index, column in enumerate(sheet.table.columns) if index != sheet.state.target}
    for place, (axis, label) in enumerate(zip(question.axes, labels, strict=True)):
        if axis != sheet.state.target and len(names) > len(set(question.axes) - {sheet.state.target}):
            touch = gui.touch(f"axis/{place}", label, _("Click to show another column on this axis."))
            along = gui.canvas.measure(names[axis], SMALL) / 2 + 12
            centre = (label.centerx, label.centery - along) if place else (label.centerx + along, label.centery + 1)
            gui.canvas.icon("chevron", centre, gui.colours.text if touch.hovered else gui.colours.accent, 14)
            if (
                chosen := menus.menu(gui, f"axis/{place}", Box(label.center, (0, 0)), touch.clicked, names)
            ) is not None:
                order = list(dict.fromkeys((*sheet.state.features, chosen)))
                order[order.index(chosen)], order[place] = order[place], chosen
                sheet.do(sheet.state._replace(features=tuple(order)))
