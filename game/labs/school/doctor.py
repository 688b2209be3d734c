"""“Why isn't it learning?”"""

from game.labs.frame.desk import Desk
from game.labs.frame.lab import Lab
from game.runs.presets import Preset
from game.runs.school.diagnosis import Finding, diagnose
from game.runs.school.methods import title_of
from game.runs.school.scene import Scene
from game.runs.school.standing import Standing
from game.ui import containers, widgets
from game.ui.canvas import BODY
from game.ui.gui import Gui
from game.ui.knobs import value_in_words
from game.ui.language import _, said

WIDTH = 560


def _changes(finding: Finding, standing: Standing) -> list[str]:
    knobs, lines = {knob.key: knob for knob in standing.knobs}, []
    for key, value in finding.cure.items():
        knob = knobs[key]
        old, new = (value_in_words(knob, one) for one in (standing.settings[key], value))
        lines.append(f"{_(knob.title)}:  {old} → {new}")
    if finding.instead:
        lines.append(f"{_(title_of(standing.method))} → {_(title_of(finding.instead))}")
    return lines


class Doctor:
    """A dialog. It reads the run once, so that its words hold still."""

    def __init__(self, desk: Desk, lab: Lab) -> None:
        self._desk, self._lab = desk, lab
        self._standing: Standing | None = None
        self.finding: Finding | None = None

    def __call__(self, gui: Gui) -> bool:
        if self._standing is None:
            self._standing = self._lab.standing()
            self.finding = diagnose(self._standing) if self._standing else None
        canvas, finding, standing = gui.canvas, self.finding, self._standing
        sentence = said(finding.sentence) if finding else _("It has not started yet, so there is nothing to read.")
        changes = _changes(finding, standing) if finding and standing else []
        height = 84 + canvas.height_of(sentence, WIDTH - 44, BODY) + 22 * len(changes) + 46 * bool(changes)
        room = containers.dialog(gui, "doctor", (WIDTH, height), _("Why isn't it learning?"))
        if room is None:
            return False
        canvas.paragraph(sentence, room, size=BODY, gap=8)
        for change in changes:
            canvas.text(change, room.cut_top(22), gui.colours.warm, bold=True)
        if not (finding and standing and changes):
            return True
        controls = [f"knob/{key}" for key in finding.cure] + ["model"] * bool(finding.instead)
        row = room.cut_bottom(widgets.ROW)
        if any(map(gui.is_locked, controls)):
            canvas.text(_("This lesson has locked that."), row, gui.colours.muted, align="right")
        elif widgets.button_from_right(gui, "doctor/cure", row, _("Start over with this change"), "primary"):
            if finding.instead:
                start = Preset(learner=finding.instead, data=standing.source)
                self._desk.wish = Scene(self._desk.lab, start, standing.seed)
            else:
                self._lab.retry(finding.cure)
            return False
        return True
