"""Taking work out of the Data lab: the points, the picture, or a script."""

import pygame

from game.colours import colours_of
from game.labs.data.bench import Bench
from game.labs.data.plot import draw_plot
from game.runs.tables.messages import View
from game.runs.tables.writer import to_csv
from game.ui import menus, widgets
from game.ui.canvas import Canvas
from game.ui.gui import Gui
from game.ui.language import _, said
from game.ui.layout import Box
from game.ui.shapes import png_bytes
from learners.tabular.question import Question
from learners.tabular.table import Table

SIZE, SCALE, FINENESS = (1600, 1280), 2, 160


def picture_png(table: Table, question: Question, view: View | None, theme: str) -> bytes:
    pygame.font.init()
    canvas = Canvas(pygame.Surface(SIZE, depth=32), SCALE, colours_of(theme))
    canvas.surface.fill(canvas.colours.panel)
    rest = canvas.box.inset(16)
    canvas.text(said(view.picture.caption) if view else "", rest.cut_top(22), align="centre")
    draw_plot(canvas, rest, table, question, view, "large")
    return png_bytes(canvas.surface)


def draw_export(gui: Gui, box: Box, bench: Bench) -> None:
    documents, desk, table, name = (
        bench.studio.documents,
        bench.studio.desk,
        bench.sheet.table,
        f"{bench.sheet.name}-{bench.learner}",
    )
    kinds = {
        "csv": _("The points, as CSV…"),
        "png": _("The picture, as PNG…"),
        "py": _("The fit, as a scikit-learn script…"),
    }
    kind = menus.menu(gui, "export", box, widgets.button(gui, "export", box, _("Export")), kinds)
    if kind == "csv":
        documents.ask_to_export(f"{bench.sheet.name}-points.csv", lambda: to_csv(table))
    elif kind == "png":
        picture = picture_png(table, bench.question(), bench.view, desk.preferences.theme)
        documents.ask_to_export(f"{name}.png", lambda: picture)
    elif kind == "py":
        bench.wants_script = True
    elif bench.wants_script and bench.fitted and bench.slot.answered and bench.slot.answered[1].script:
        script, bench.wants_script = bench.fitted.script, False
        if isinstance(script, str):
            documents.ask_to_export(f"{name}.py".replace("-", "_"), script.encode)
        elif script:
            desk.complain(script)
