"""Drawing on a plot: the tools, and what each does with the mouse."""

import numpy as np

from game.labs.data.markers import marker
from game.labs.data.plot import is_fruit
from game.labs.data.sheet import Sheet
from game.ui import widgets
from game.ui.axes import Axes
from game.ui.canvas import SMALL
from game.ui.gui import Gui, Touch
from game.ui.language import _
from game.ui.layout import Box
from learners.tabular.problem import label
from learners.tabular.question import Question
from learners.wording import N_

TOOLS = {
    "point": (N_("Point"), N_("Click to add a point. Drag one to move it.")),
    "spray": (N_("Spray"), N_("Hold to spray points.")),
    "erase": (N_("Erase"), N_("Drag to erase points.")),
}
GRAB, BRUSH, SPRAY_RATE = 8, 16, 40
BUTTON, CHIP_ICON, MOST_CHIPS, ROOM_FOR_TOOL_NAMES = 28, 22, 6, 420


class Pen:
    def __init__(self) -> None:
        self.tool, self.kind, self.test = "point", 0, False
        self._sheet: Sheet | None = None
        self._row: int | None = None
        self._last, self._sprayed_at = np.zeros(2), 0.0
        self._rng = np.random.default_rng(0)

    def use(self, gui: Gui, touch: Touch, axes: Axes, sheet: Sheet, question: Question) -> None:
        mouse = np.array(gui.mouse)
        if not touch.held:
            return
        if touch.pressed:
            sheet.mark()
            self._last, self._sprayed_at = mouse, gui.now - 3 / SPRAY_RATE
        moved, table = not np.array_equal(mouse, self._last), sheet.table
        if self.tool == "spray" and (count := int((gui.now - self._sprayed_at) * SPRAY_RATE)):
            centres = np.linspace(mouse, self._last, count, endpoint=False)
            self._add(sheet, axes.data_at(self._rng.normal(centres, BRUSH / 2)), question)
            self._sprayed_at += count / SPRAY_RATE
        elif self.tool == "erase" and (moved or touch.pressed):
            sheet.erase(_distances(axes.place(table.values[:, question.axes]), self._last, mouse) < BRUSH)
        elif self.tool == "point" and touch.pressed:
            distances = _distances(axes.place(table.values[:, question.axes]), mouse, mouse)
            self._row = int(distances.argmin()) if (distances < GRAB).any() else len(table)
            if self._row == len(table):
                self._add(sheet, axes.data_at(mouse[None]), question)
        elif self.tool == "point" and moved and self._row is not None and self._row < len(table):
            sheet.move(self._row, axes.data_at(mouse), question.axes)
        self._last = mouse

    def draw_brush(self, gui: Gui, touch: Touch) -> None:
        if self.tool != "point" and (touch.hovered or touch.held):
            gui.canvas.outline(Box(np.round(gui.mouse).tolist(), (0, 0)).inset(-BRUSH), gui.colours.muted, BRUSH)

    def _add(self, sheet: Sheet, places: np.ndarray, question: Question) -> None:
        classes = sheet.table.classes(sheet.state.target) if question.classify else np.zeros(0)
        sheet.add(places, question.axes, classes[self.kind % len(classes)] if len(classes) else None, self.test)

    def draw_tools(self, gui: Gui, name: str, row: Box, sheet: Sheet, question: Question) -> None:
        """Names are shown where there is room for them."""
        if sheet is not self._sheet:
            self._sheet, self.kind = sheet, 0
        has_classes = question.classify and question.target not in question.axes
        names = self._class_names(sheet) if has_classes else []
        widths = [CHIP_ICON + min(gui.canvas.measure(words, SMALL), 90) + 6 for words in names]
        roomy, size = row.w - sum(widths) > ROOM_FOR_TOOL_NAMES, BUTTON if row.w > 400 else BUTTON - 8

        def pressed(key: str, title: str, hint: str, chosen: bool = False, named: bool = False) -> bool:
            words = title if named and roomy else ""
            box = row.cut_right(size + (gui.canvas.measure(words, SMALL) + 6) * bool(words), 1)
            clicked = widgets.button(
                gui, f"{name}/{key}", box, style="chosen" if chosen else "flat", hint=hint or title
            )
            ink = (
                gui.colours.faint
                if {"undo": not sheet.can_undo, "redo": not sheet.can_redo}.get(key)
                else gui.colours.text
                if chosen
                else gui.colours.muted
            )
            gui.canvas.icon(key, box.cut_left(size).center, ink)
            gui.canvas.text(words, box, ink, SMALL)
            return clicked

        if pressed("clear", _("Clear all the points. Undo brings them back."), ""):
            sheet.mark()
            sheet.erase(np.ones(len(sheet.table), bool))
        if pressed("redo", _("Redo"), ""):
            sheet.redo()
        if pressed("undo", _("Undo"), ""):
            sheet.undo()
        hint = _("Draw test points. They are hollow, and the model never learns from them.")
        self.test ^= pressed("test", _("Test"), hint, self.test, named=True)
        for tool, (title, about) in reversed(TOOLS.items()):
            if pressed(tool, _(title), _(about), self.tool == tool, named=True):
                self.tool = tool
        if has_classes:
            self._draw_classes(gui, name, row, sheet, dict(enumerate(zip(names, widths, strict=True))))

    def _class_names(self, sheet: Sheet) -> list[str]:
        """Those in use, and the one in hand."""
        table, target = sheet.table, sheet.state.target
        classes, cells = table.classes(target)[:MOST_CHIPS], table.values[:, target]
        used = max((index + 1 for index, value in enumerate(classes) if (cells == value).any()), default=0)
        return [label(table.columns[target], value) for value in classes[: max(2, used, self.kind + 1)]]

    def _draw_classes(self, gui: Gui, name: str, row: Box, sheet: Sheet, chips: dict[int, tuple[str, float]]) -> None:
        """In a tight row only the class in hand keeps its name, and in a tighter one none does."""
        canvas, table, target, count = gui.canvas, sheet.table, sheet.state.target, len(chips)
        more = count < min(len(table.classes(target)), MOST_CHIPS)
        ways = (
            [width for _words, width in chips.values()],
            [width if kind == self.kind else CHIP_ICON for kind, (_words, width) in chips.items()],
        )
        bare = [min(CHIP_ICON, row.w / max(count + more, 1))] * count
        widths = next((way for way in ways if sum(way) + more * (BUTTON - 10) <= row.w), bare)
        for (kind, (words, _width)), width in zip(chips.items(), widths, strict=True):
            box, chosen = row.cut_left(width), kind == self.kind
            if widgets.button(gui, f"{name}/class/{kind}", box, style="chosen" if chosen else "flat", hint=words):
                self._take(kind)
            sprite = marker(
                kind, is_fruit(table, target), round(14 * canvas.scale), gui.colours.tone(kind), False, gui.colours
            )
            canvas.stamp(np.array([box.cut_left(min(width, CHIP_ICON)).center]), sprite)
            if box.w:
                canvas.text(words, box, gui.colours.text if chosen else gui.colours.muted, SMALL)
        if more and widgets.button(
            gui, f"{name}/class/more", row.cut_left(min(BUTTON - 6, row.w)), "", "flat", _("Add a class"), "plus"
        ):
            self._take(count)

    def _take(self, kind: int) -> None:
        self.kind, self.tool = kind, "point" if self.tool == "erase" else self.tool


def undo_keys(gui: Gui, sheet: Sheet) -> None:
    if way := gui.history_key():
        sheet.undo() if way == "undo" else sheet.redo()


def _distances(points: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """From each point to a stretch of the mouse's path. A point with a gap is infinitely far."""
    along = end - start
    shares = ((points - start) @ along / max(along @ along, 1e-9)).clip(0, 1)
    return np.nan_to_num(np.hypot(*(points - start - shares[:, None] * along).T), nan=np.inf)
