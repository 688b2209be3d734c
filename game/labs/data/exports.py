"""Taking work out of the Data lab: the points, the picture, or a script."""

from collections.abc import Callable

import pygame

from game.colours import colours_of
from game.labs.data.bench import Bench
from game.labs.data.plot import draw_plot
from game.runs.tables.messages import View
from game.runs.tables.writer import to_csv
from game.ui.canvas import Canvas
from game.ui.language import _, said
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


def exports_of(bench: Bench) -> list[tuple[str, Callable[[], None]]]:
    documents, table, name = bench.studio.documents, bench.sheet.table, bench.sheet.name

    def picture() -> None:
        content = picture_png(table, bench.question(), bench.view, bench.studio.desk.preferences.theme)
        documents.ask_to_export(f"{name}-{bench.learner}.png", lambda: content)

    def script() -> None:
        bench.wants_script = True

    return [
        (_("The points, as CSV…"), lambda: documents.ask_to_export(f"{name}-points.csv", lambda: to_csv(table))),
        (_("The picture, as PNG…"), picture),
        (_("The fit, as a scikit-learn script…"), script),
    ]


def export_script(bench: Bench) -> None:
    """Once the fitter has written the one that was asked for."""
    if bench.wants_script and bench.fitted and bench.slot.answered and bench.slot.answered[1].script:
        script, bench.wants_script = bench.fitted.script, False
        if isinstance(script, str):
            name = f"{bench.sheet.name}-{bench.learner}.py".replace("-", "_")
            bench.studio.documents.ask_to_export(name, script.encode)
        elif script:
            bench.studio.desk.complain(script)
