"""What learns and how: the method, presets, sliders, and starting over."""

from collections.abc import Iterable

from game.labs.frame.controls import card_link, complain_about, draw_knobs, restart_buttons
from game.labs.frame.desk import Desk
from game.runs.client import RunClient
from game.runs.presets import presets_of
from game.runs.record import SEED
from game.ui import knobs, menus, widgets
from game.ui.canvas import HEADING, SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.settings import Knob
from learners.wording import InputError


class SettingsPanel:
    def __init__(self, run: RunClient, desk: Desk, lab: str) -> None:
        self._run, self._desk = run, desk
        self._presets = presets_of(lab)
        self._expanded = False

    def draw_method(self, gui: Gui, rest: Box, brief: bool) -> None:
        card = self._run.card
        assert card
        row = rest.cut_top(22, 2)
        card_link(gui, row, self._desk, card)
        gui.canvas.text(card.name, row, size=HEADING, bold=True)
        if not brief:
            gui.canvas.paragraph(_(card.summary), rest, gui.colours.muted)
        rest.cut_top(6)
        self.draw_presets(gui, rest)

    def draw_presets(self, gui: Gui, rest: Box) -> None:
        current = self._presets.get(self.preset_in_use() or "")
        titles = {name: _(preset.title) for name, preset in self._presets.items()}
        blurbs = {name: _(preset.blurb) for name, preset in self._presets.items()}
        label = _(current.title) if current else _("Your own settings")
        if chosen := menus.dropdown(gui, "preset", rest.cut_top(widgets.ROW, 10), label, titles, blurbs):
            self.start_preset(chosen)

    def draw_agent_settings(self, gui: Gui, rest: Box) -> None:
        self.draw_knobs(gui, rest, self.group("agent"))
        if self._expanded:
            self.draw_knobs(gui, rest, self.group(""))
            self._draw_seed(gui, rest.cut_top(18, 10))
        if widgets.link(
            gui, "all settings", rest.cut_top(18), _("Fewer settings") if self._expanded else _("All settings…")
        ):
            self._expanded = not self._expanded

    def draw_restarts(self, gui: Gui, box: Box) -> None:
        start_over, reset = restart_buttons(gui, box)
        if start_over:
            self._run.start_over()
        if reset:
            self._run.change(self._defaults())

    def group(self, name: str) -> list[Knob]:
        return [knob for knob in self._run.knobs if knob.group == name]

    def draw_knobs(self, gui: Gui, rest: Box, group: Iterable[Knob], height: float | None = None) -> None:
        if changes := draw_knobs(gui, rest, self._desk, group, self._run.settings, height):
            self._run.change(changes)

    def start_preset(self, name: str) -> None:
        self._run.start_over(settings=self._presets[name].settings)

    def preset_in_use(self) -> str | None:
        defaults = self._defaults()
        return next((name for name, it in self._presets.items() if defaults | it.settings == self._run.settings), None)

    def _defaults(self) -> dict[str, float]:
        return {knob.key: knob.default for knob in self._run.knobs}

    def _draw_seed(self, gui: Gui, row: Box) -> None:
        typed = knobs.number_field(gui, "seed", row.cut_right(90), str(self._run.record.recipe.seed))
        gui.touch("seed/title", row, _(SEED.hint), focusable=False)
        gui.canvas.text(_(SEED.title), row, size=SMALL)
        try:
            if typed is not None:
                self._run.start_over(seed=SEED.checked(typed))
        except InputError as error:
            complain_about(self._desk, error, SEED)
