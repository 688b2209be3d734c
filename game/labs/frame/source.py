"""A method's source file, to read in the window."""

import io
import keyword
import tokenize
from collections import defaultdict

from game.labs.frame.desk import Desk
from game.runs.school.methods import source_of
from game.ui import containers
from game.ui.gui import Gui
from game.ui.layout import Box
from learners.wording import N_, Phrase

LINE, SIZE, MARGIN = 19, 13, 44
TONES = {tokenize.COMMENT: "muted", tokenize.STRING: "good", tokenize.NUMBER: "warm"}
Span = tuple[int, int | None, str]  # columns, and a tone


def coloured(code: str) -> dict[int, list[Span]]:
    """For each line's number, the stretches that are not plain."""
    spans, before = defaultdict[int, list[Span]](list), ""
    for kind, word, (first, start), (last, end), _line in tokenize.generate_tokens(io.StringIO(code).readline):
        tone = "pink" if keyword.iskeyword(word) else "accent" if before in ("def", "class") else TONES.get(kind)
        for number in range(first, last + 1) if tone else ():
            spans[number].append((start if number == first else 0, end if number == last else None, str(tone)))
        before = word
    return spans


def show_source(desk: Desk, method: str) -> None:
    try:
        desk.dialog = SourceDialog(*source_of(method))
    except (OSError, TypeError) as error:  # a plugin's file may have gone
        desk.complain(Phrase(N_("cannot read {path}: {cause}"), path=method, cause=error))


class SourceDialog:
    def __init__(self, path: str, code: str, name: str) -> None:
        self.path, self._lines, self._spans = path, code.split("\n"), coloured(code)
        heads = (f"class {name}(", f"class {name}:")
        self._opens_at: int | None = next((at for at, line in enumerate(self._lines) if line.startswith(heads)), 0)

    def __call__(self, gui: Gui) -> bool:
        room = containers.dialog(gui, "source file", (1080, gui.canvas.box.h - 40), self.path)
        if room is None:
            return False
        if self._opens_at is not None:
            gui.memory["source file/scroll"], self._opens_at = (LINE * self._opens_at, LINE * len(self._lines)), None
        with containers.scrolling(gui, "source file/scroll", room, keys=True) as rest:
            for number, line in enumerate(self._lines, 1):
                if (row := rest.cut_top(LINE)).colliderect(room):
                    self._draw_line(gui, row, number, line)
        return True

    def _draw_line(self, gui: Gui, row: Box, number: int, line: str) -> None:
        canvas, colours, at = gui.canvas, gui.colours, 0
        canvas.text(str(number), row.cut_left(MARGIN - 14, 14), colours.muted, SIZE - 2, "right")
        for start, end, tone in [*self._spans.get(number, ()), (len(line), None, "text")]:
            for piece, colour in ((line[at:start], colours.text), (line[start:end], colours.tone(tone))):
                row.cut_left(canvas.code(piece, row, colour, SIZE))
            at = len(line) if end is None else end
