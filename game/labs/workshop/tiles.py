"""Laying tiles out, and drawing each by its kind."""

from collections.abc import Sequence

from game.labs.frame import panels
from game.labs.workshop.pictures import draw_contact, draw_plane
from game.labs.workshop.slide import draw_slide
from game.labs.workshop.spots import Spot
from game.labs.workshop.writing import draw_matrix, draw_passage
from game.ui.canvas import SMALL, Canvas
from game.ui.containers import GAP
from game.ui.language import said
from game.ui.layout import Box
from learners.pictures import Bars, Graph
from learners.tiles import Contact, Matrix, Passage, Plane, Slide, Tile


def lay_out(box: Box, rows: Sequence[Sequence[Tile]]) -> list[tuple[Tile, Box]]:
    rest, rows = Box(box), [row for row in rows if row]
    shares = [max(tile.tall for tile in row) for row in rows]
    unit = (box.h - GAP * (len(rows) - 1)) / (sum(shares) or 1)
    return [
        pair
        for row, share in zip(rows, shares, strict=True)
        for pair in zip(row, rest.cut_top(share * unit, GAP).columns([tile.share for tile in row], GAP), strict=True)
    ]


def draw_tile(canvas: Canvas, box: Box, tile: Tile, titled: bool = True) -> list[Spot]:
    rest = Box(box)
    if titled:
        canvas.text(said(tile.title), rest.cut_top(18, 6).cut_left(box.w - 22), size=SMALL, bold=True)
    if caption := said(tile.caption):
        size = SMALL - titled
        canvas.paragraph(
            caption, rest.cut_bottom(canvas.height_of(caption, rest.w, size), 5), canvas.colours.muted, size
        )
    match tile.body:
        case Contact():
            return draw_contact(canvas, rest, tile.body)
        case Plane():
            return draw_plane(canvas, rest, tile.body)
        case Slide():
            return draw_slide(canvas, rest, tile.body)
        case Passage():
            draw_passage(canvas, rest, tile.body)
        case Matrix():
            return draw_matrix(canvas, rest, tile.body)
        case Bars():
            panels.draw_bars(canvas, rest, tile.body)
        case Graph():
            panels.draw_graph(canvas, rest, tile.body)
    return []
