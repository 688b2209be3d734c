"""What learns and how: the method, presets, sliders, and starting over."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from game.labs.frame.agent_menu import agent_menu, agents_on_offer, title_of
from game.labs.frame.card import CardDialog
from game.labs.frame.controls import complain_about, draw_knobs, preset_menu, restart_buttons, source_button
from game.labs.frame.desk import Desk
from game.runs.client import RunClient
from game.runs.presets import presets_of
from game.runs.record import SEED
from game.ui import knobs, widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from learners.settings import Knob
from learners.wording import N_, InputError


class AgentKnobs:
    """An agent's main settings, a box to tick for each of its ideas, and the rest one click away."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self.expanded = desk, False

    def draw(self, gui: Gui, rest: Box, all_knobs: Iterable[Knob], values: Mapping[str, float]) -> dict[str, float]:
        """Returns the settings that were changed."""
        groups: defaultdict[str, list[Knob]] = defaultdict(list)
        for knob in all_knobs:
            featured = not knob.group and knob.key in self._desk.featured
            groups["featured" if featured else knob.group if knob.matters(values) else "moot"].append(knob)
        changes = draw_knobs(gui, rest, self._desk, groups["featured"], values)
        changes |= self._draw_ideas(gui, rest, groups["idea"], values)
        changes |= draw_knobs(gui, rest, self._desk, groups["agent"] + groups[""] * self.expanded, values)
        label = _("Fewer settings") if self.expanded else _("All settings…")
        if groups[""] and widgets.link(gui, "all settings", rest.cut_top(18, 2), label):
            self.expanded = not self.expanded
        return changes

    @staticmethod
    def _draw_ideas(gui: Gui, rest: Box, ideas: list[Knob], values: Mapping[str, float]) -> dict[str, float]:
        changes, across = dict[str, float](), 2 if len(ideas) > 3 else 1
        cells = [cell for _row in range(0, len(ideas), across) for cell in rest.cut_top(22).columns([1] * across)]
        for knob, cell in zip(ideas, cells, strict=False):
            on = bool(values.get(knob.key, knob.default))
            if widgets.checkbox(gui, f"knob/{knob.key}", cell, _(knob.title), on, knobs.hint_of(knob)):
                changes[knob.key] = 1 - on
        rest.cut_top(6 * bool(ideas))
        return changes


class SettingsPanel:
    def __init__(self, run: RunClient, desk: Desk, lab: str) -> None:
        self._run, self._desk = run, desk
        self._presets = presets_of(lab)
        self._knobs = AgentKnobs(desk)

    def draw_method(self, gui: Gui, rest: Box, brief: bool, cure: str = "") -> None:
        """`cure` says how to make the world fit an agent that is greyed out."""
        run, card = self._run, self._run.card
        assert card
        offered, label = agents_on_offer(run.objections), title_of(run.record.recipe.agent)
        row = rest.cut_top(widgets.ROW, 6)
        source_button(gui, row.cut_right(widgets.ROW, 4), self._desk, run.record.recipe.agent, "outline")
        if widgets.button(gui, "card", row.cut_right(widgets.ROW, 6), "?", hint=_("How it works")):
            self._desk.dialog = CardDialog(self._desk, run.record.recipe.agent, card)
        if agent := agent_menu(gui, "agent", row, label, offered, run.objections, cure):
            run.change_agent(agent)
        if not brief:
            gui.canvas.paragraph(_(card.summary), rest, gui.colours.muted, gap=6)
        if self._presets:
            self.draw_presets(gui, rest)

    def draw_presets(self, gui: Gui, rest: Box) -> None:
        current = self._presets.get(self.preset_in_use() or "")
        if chosen := preset_menu(gui, rest, self._presets, current, N_("Your own settings")):
            self.start_preset(chosen)

    def draw_agent_settings(self, gui: Gui, rest: Box) -> None:
        if changes := self._knobs.draw(gui, rest, self._run.knobs, self._run.settings):
            self._run.change(changes)
        if self._knobs.expanded:
            self._draw_seed(gui, rest.cut_top(18, 4))

    def draw_restarts(self, gui: Gui, room: Box) -> None:
        start_over, reset = restart_buttons(gui, room, self._desk)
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
