"""Things on the large plot that can be dragged and are no points: a model's centres, and a person's own line."""

import numpy as np

from game.labs.data.bench import Bench
from game.labs.frame.marks import draw_marks
from game.ui.axes import Axes
from game.ui.gui import Gui, Touch
from game.ui.language import _
from learners.pictures import MAX_SQUARES, Array, Mark
from learners.wording import figure

GRAB = 12
ENDS = (0.15, 0.85)  # where the line's handles start, as shares of the plot


class Handles:
    def __init__(self) -> None:
        self.line: Array | None = None  # two places, as shares of the plot
        self._held: int | None = None
        self._centres = np.zeros((0, 2))

    def toggle_line(self) -> None:
        self.line = np.column_stack((ENDS, (0.5, 0.5))) if self.line is None else None

    def grab(self, gui: Gui, bench: Bench, touch: Touch, axes: Axes) -> bool:
        mouse, line = np.array(gui.mouse), self._line_ends(bench, axes)
        if touch.pressed:
            marks = bench.view.picture.marks if bench.view and bench.task == "unlabelled" else []
            self._centres = np.array([mark.points[0] for mark in marks if mark.kind == "handles"]).reshape(-1, 2)
            distances = np.hypot(*(axes.place(self._centres if line is None else line) - mouse).T)
            self._held = int(distances.argmin()) if (distances < GRAB).any() else None
        if not touch.held or self._held is None:
            return False
        if line is not None and self.line is not None:
            self.line[self._held, 1] = np.clip((axes.box.bottom - mouse[1]) / axes.box.h, 0, 1)
        else:
            self._centres[self._held] = axes.data_at(mouse)
            bench.starts = tuple((x, y) for x, y in self._centres.tolist())
            bench.go_to(1, playing=bench.playing)
        return True

    def draw_line(self, gui: Gui, bench: Bench, axes: Axes) -> str:
        """Draws the person's line with its squares, and says how it compares. Says nothing if there is none."""
        ends, table, view = self._line_ends(bench, axes), bench.sheet.table, bench.view
        if ends is None or view is None:
            return ""
        points = table.values[:, bench.question().axes][~table.test]
        points = points[~np.isnan(points).any(axis=1)]
        line = np.polynomial.Polynomial.fit(ends[:, 0], ends[:, 1], 1)
        on_line = np.column_stack((points[:, 0], line(points[:, 0])))
        across = np.linspace(*axes.x, 20)
        marks = [
            Mark("squares", np.stack((points, on_line), axis=1)[:: max(1, -(-len(points) // MAX_SQUARES))], "pink"),
            Mark("line", np.column_stack((across, line(across))), "pink"),
            Mark("handles", ends, "pink"),
        ]
        with gui.canvas.clipped(axes.box):
            draw_marks(gui.canvas, axes, marks)
        yours, best = (
            ((points - on_line) ** 2).sum(),
            (view.scores.metrics["train_rmse"] or 0) ** 2 * view.scores.counts[0],
        )
        return _("Total area of the squares: yours {yours}, the model's {best}").format(
            yours=figure(yours, 4), best=figure(best, 4)
        )

    def _line_ends(self, bench: Bench, axes: Axes) -> Array | None:
        if self.line is None or bench.learner != "linear":
            return None
        return axes.data_at(axes.box.bottomleft + self.line * (axes.box.w, -axes.box.h))
