"""Many seeds as bands, and the book's figures beside them."""

import numpy as np

from game.colours import Colour, mix
from game.runs.bands import Band, Enquiry
from game.runs.messages import Died
from game.runs.process import Worker
from game.ui import containers, numbers
from game.ui.axes import Axes, rounded_range
from game.ui.canvas import SMALL, TINY, Canvas
from game.ui.gui import Gui
from game.ui.language import _, said
from game.ui.layout import Box
from learners.pictures import LINE_TONES
from learners.wording import N_, Phrase, figure

MEASURES = {
    "score": N_("Score in each episode"),
    "length": N_("Steps in each episode"),
    "error": N_("Distance from the exact values"),
    "detour": N_("Share that go to B"),
    "reward": N_("Reward of each pull"),
    "best": N_("Share of pulls of the best machine"),
}
SHARES = ("detour", "best")


class Seeds:
    def __init__(self) -> None:
        self.enquiry: Enquiry | None = None
        self.bands: list[Band] = []
        self.worker: Worker | None = None
        self._trouble: Phrase | None = None

    def ask(self, enquiry: Enquiry | None) -> None:
        if enquiry != self.enquiry:
            self.stop()
            self.enquiry, self.bands, self._trouble = enquiry, [], None
            if enquiry:
                self.worker = Worker("game.runs.study:Student")
                self.worker.send(enquiry)

    def poll(self) -> None:
        for answer in self.worker.answers() if self.worker else ():
            if not isinstance(answer, Band):
                self._trouble = (
                    Phrase(N_("The seeds stopped: {cause}"), cause=answer.cause) if isinstance(answer, Died) else answer
                )
                self.stop()
                return
            self.bands = [*self.bands, answer]

    def stop(self) -> None:
        if self.worker:
            self.worker.stop()
        self.worker = None

    @property
    def title(self) -> str:
        assert self.enquiry
        study = self.enquiry.study
        return _("{measure}, over {runs} seeds").format(measure=_(MEASURES[study.measure]), runs=study.runs)

    def verdicts(self) -> list[tuple[str, bool]]:
        """For each band that a book has a figure for, the two figures, and whether they agree."""
        words = _("{agent}: {ours} (book {book})")
        return [
            (
                words.format(
                    agent=_name(band),
                    ours="–" if band.figure is None else self._amount(band, band.figure),
                    book=self._amount(band, band.entrant.book),
                ),
                band.agrees,
            )
            for band in self.bands
            if band.entrant.book is not None
        ]

    def _amount(self, band: Band, value: float) -> str:
        assert self.enquiry
        return f"{value:.0%}" if (band.entrant.judged or self.enquiry.study.measure) in SHARES else figure(value)

    def draw_legend(self, canvas: Canvas, row: Box) -> None:
        for index, band in enumerate(self.bands):
            if canvas.measure(_name(band), TINY) > row.w:
                canvas.text("…", row, canvas.colours.muted, TINY)
                return
            row.cut_left(canvas.text(_name(band), row, _colour(canvas, index), TINY), 8)

    def draw_dialog(self, gui: Gui) -> bool:
        room = containers.dialog(gui, "seeds", (900, 560), self.title) if self.enquiry else None
        if room is None:
            return False
        note = _("Each line is the mean. With up to three, a band holds the middle half of the seeds.")
        gui.canvas.text(_("Running…") if self.worker else note, room.cut_bottom(20), gui.colours.muted, SMALL)
        legend = room.cut_right(230, 16)
        for index, band in enumerate(self.bands):
            row = legend.cut_top(22)
            gui.canvas.rect(row.cut_left(16, 6).centred(16, 3), _colour(gui.canvas, index))
            gui.canvas.text(_name(band), row, size=SMALL, bold=True)
            if band.entrant.book is not None and band.figure is not None:
                gui.canvas.paragraph(_reading(band), legend, gui.colours.good if band.agrees else gui.colours.bad)
            legend.cut_top(8)
        self.draw_chart(gui, "seeds/large", room)
        return True

    def draw_chart(self, gui: Gui, name: str, box: Box) -> None:
        if self.bands:
            gui.kept(name, box, (self.bands,), lambda: self._draw_bands(gui.canvas, box))
        else:
            gui.canvas.paragraph(
                said(self._trouble) if self._trouble else _("Running…"), box.inset(0, 8), gui.colours.muted
            )

    def _draw_bands(self, canvas: Canvas, box: Box) -> None:
        assert self.enquiry
        study, means = self.enquiry.study, np.concatenate([band.mean for band in self.bands])
        low = means.min() if study.floor is None else max(means.min(), study.floor)
        high = means.max() if study.ceiling is None else min(means.max(), study.ceiling)
        margin = 0.1 * (high - low)
        axes = Axes(
            canvas,
            box,
            (0, max(len(band.mean) for band in self.bands)),
            rounded_range(low, high + margin, box.h),
            numbers.count,
        )
        with canvas.clipped(axes.box):
            for shaded in (True, False):
                for index, band in enumerate(self.bands):
                    width = 1 + int(3 * len(band.mean) / axes.box.w)  # episodes to a point of the line
                    count = len(band.mean) // width
                    rows = np.vstack((np.arange(len(band.mean)) + 1, band.mean, band.quartiles))[:, : count * width]
                    x, mean, lower, upper = rows.reshape(4, count, width).mean(axis=2)
                    if not shaded:
                        canvas.line(axes.place(np.column_stack((x, mean))), _colour(canvas, index), 2)
                    elif count > 1 and len(self.bands) <= 3 and study.measure != "detour":  # more would hide each other
                        outline = np.column_stack((np.append(x, x[::-1]), np.append(lower, upper[::-1])))
                        canvas.polygon(axes.place(outline), mix(canvas.colours.panel, _colour(canvas, index), 0.2))


def _colour(canvas: Canvas, index: int) -> Colour:
    return canvas.colours.tone(LINE_TONES[index % len(LINE_TONES)])


def _name(band: Band) -> str:
    planning = band.entrant.settings.get("planning")
    return _(band.name) + ("" if planning is None else f" n={planning:g}")


def _reading(band: Band) -> str:
    entrant = band.entrant
    if entrant.below is not None:
        what = _("First below {steps} steps in episode").format(steps=figure(entrant.below))
    else:
        what = _("At its peak") if entrant.peak else _(MEASURES[entrant.judged]) if entrant.judged else _("At the end")
    return _("{what}: {ours}. The book has about {book}.").format(
        what=what, ours=figure(band.figure or 0), book=figure(entrant.book or 0)
    )
