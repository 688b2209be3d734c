"""The Words lab's screen."""

from dataclasses import replace
from functools import partial

import numpy as np

from game.labs.data.studio import Studio
from game.labs.frame.desk import Notice
from game.labs.workshop.lab import WorkshopLab
from game.labs.workshop.pad import draw_lines
from game.runs.workshop.catalogue import CURVES, MODELS
from game.ui import containers, widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from game.ui.text_field import text_field
from learners.material import Corpus, Spray
from learners.pictures import Array
from learners.wording import N_

LONGEST_PROMPT, LONGEST_TYPED, PAUSE_SECONDS, EXAMPLES, EXAMPLE_LENGTH = 1000, 20_000, 1.0, 12, 110
NO_CURVE = Spray(np.zeros((0, 2), np.float32))
PROMPTS = {
    "bert": N_("Type a sentence, with _ for a blank. ▶ and ■ mark the start and the end."),
    "memory-race": N_("Type a row of the letters A to F."),
    "seq2seq": N_("Type something like the lines below. ▶ and ■ mark the start and the end."),
    "transformer": N_("Type something like the lines below. ▶ and ■ mark the start and the end."),
    "gpt": N_("Type the start of a text."),
    **dict.fromkeys(("rnn", "lstm", "gru"), N_("Type the start of a text.")),
}
IN_PAIRS = ("seq2seq", "transformer", "word-order", "spam-filter")


def _examples(text: str) -> list[tuple[str, str]]:
    """Some lines from all through a text, each with what of it a person might try."""
    starts = dict.fromkeys(
        text.rfind("\n", max(0, at - 1000), at) + 1 or at for at in range(0, len(text), len(text) // EXAMPLES + 1)
    )
    lines = [line for start in starts if (line := text[start : start + EXAMPLE_LENGTH].partition("\n")[0].strip())]
    tries = [" ".join(line.split("\t")[:-1]) if "\t" in line else "".join(line.partition("=")[:2]) for line in lines]
    return [
        *zip(
            (line.replace("\t", " → ") + "…" * (len(line) >= EXAMPLE_LENGTH - 1) for line in lines), tries, strict=True
        )
    ]


class WordsLab(WorkshopLab):
    def __init__(self, studio: Studio, seed: int) -> None:
        super().__init__(studio, seed, "words", {"typed": Corpus(""), "curve": NO_CURVE})
        self._typed: tuple[str, float] | None = None  # text that it has not been given yet, and when that last changed
        self._stroke: tuple[Array, ...] = ()

    def choose(
        self, model: str = "", source: str = "", settings: dict[str, float] | None = None, seed: int | None = None
    ) -> None:
        self._hand_over()
        before = self.source
        super().choose(model, source, settings, seed)
        if self.source != before:
            self.run.ask(replace(self.run.probe, text=""))

    def close(self, keep: bool) -> None:
        self._hand_over()
        super().close(keep)

    def poll(self, visible: bool) -> None:
        if not visible:
            self._hand_over()
        super().poll(visible)

    def _hand_over(self) -> None:
        if self._typed:
            (text, _when), self._typed = self._typed, None
            self.shelf.put("typed", Corpus(text))
            if self.source == "typed":
                self.learn_again("typed")

    def draw_input(self, gui: Gui, rest: Box) -> None:
        if self.source in CURVES:
            self._draw_curve(gui, rest)
            return
        run, model = self.run, self.run.wanted.agent
        gui.canvas.text(_("Try it"), rest.cut_top(22, 4), size=SMALL, bold=True)
        text = text_field(
            gui, "prompt", rest.cut_top(94, 12), run.probe.text, _(PROMPTS.get(model, N_("Type a sentence.")))
        )
        if "typed" in MODELS[model].sources:
            hint = _("You can also drop one on the window.")
            if widgets.button(gui, "open text", rest.cut_bottom(widgets.ROW, 6), _("Open a text file…"), hint=hint):
                self.documents.ask_to_open()
            if self.source != "typed" and widgets.button(
                gui, "teach", rest.cut_bottom(widgets.ROW, 8), _("Teach it your own text")
            ):
                self.choose(source="typed")
                return
            gui.canvas.text(_("What it learns from"), rest.cut_top(22, 4), size=SMALL, bold=True)
            if self.source == "typed":
                self._draw_typed(gui, rest)
            elif isinstance(self.material, Corpus):
                text = self._draw_examples(gui, rest, self.material) or text
        if text[:LONGEST_PROMPT] != run.probe.text:
            run.ask(replace(run.probe, text=text[:LONGEST_PROMPT]))

    def _draw_examples(self, gui: Gui, room: Box, corpus: Corpus) -> str | None:
        gui.canvas.text(
            _("{count:,} characters. Click a line to try it.").format(count=len(corpus)),
            room.cut_top(16, 6),
            gui.colours.muted,
            SMALL - 2,
        )
        chosen = None
        with containers.scrolling(gui, "examples", room) as rest:
            for index, (line, tried) in enumerate(
                gui.kept("examples", Box(rest.topleft, (1, 1)), (corpus,), partial(_examples, corpus.text))
            ):
                row = rest.cut_top(gui.canvas.height_of(line, rest.w, SMALL - 1) + 8, 2)
                touch = gui.touch(f"example/{index}", row)
                if touch.hovered:
                    gui.canvas.rect(row.inset(-4, 0), gui.colours.hover, 5)
                gui.canvas.paragraph(
                    line, row.inset(0, 4), gui.colours.text if touch.hovered else gui.colours.muted, SMALL - 1
                )
                chosen = tried if touch.clicked else chosen
        return chosen

    def _draw_typed(self, gui: Gui, rest: Box) -> None:
        held = self.shelf.held["typed"]
        assert isinstance(held, Corpus)
        old = self._typed[0] if self._typed else held.text
        pairs, prose = (
            _("One example on each line, such as: good morning = 早上好"),
            _("Type or paste here. It starts again whenever you pause."),
        )
        new = text_field(gui, "typed", rest, old, pairs if self.run.wanted.agent in IN_PAIRS else prose, lines=True)
        if len(new) > max(LONGEST_TYPED, len(old)):
            words = _("This box holds {limit:,} characters. Open a longer text as a file.")
            self.desk.notice = Notice(words.format(limit=LONGEST_TYPED), bad=True)
        elif new != old:
            self._typed = new, gui.now
        elif self._typed and gui.now > self._typed[1] + PAUSE_SECONDS:
            self._hand_over()

    def _draw_curve(self, gui: Gui, rest: Box) -> None:
        gui.canvas.text(_("Draw here"), rest.cut_top(22, 4), size=SMALL, bold=True)
        old = (self.material.points,) if isinstance(self.material, Spray) and len(self.material) else ()
        drawing = (gui.hot == "pad" and gui.pressed) or self._stroke
        strokes = draw_lines(
            gui, rest.cut_top(min(rest.w, rest.h / 2), 10), self._stroke if drawing else old, "", nib=0.012
        )
        self._stroke = strokes if drawing else ()
        if self._stroke and gui.released:
            self.edit("curve", Spray(self._stroke[-1].astype(np.float32)))
            self._stroke = ()
        gui.canvas.paragraph(
            _("Draw a curve on the pad, from left to right. One that repeats works best."), rest, gui.colours.muted
        )
