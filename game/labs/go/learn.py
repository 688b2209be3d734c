"""The Learn screen: an agent learns Go, and plays real games against fixed opponents."""

from collections.abc import Callable

import numpy as np

from game.labs.data.studio import Studio
from game.labs.frame import transport
from game.labs.frame.curves import draw_curves
from game.labs.frame.game_lab import GameLab
from game.labs.frame.settings import SettingsPanel
from game.labs.frame.trouble import draw_trouble
from game.labs.go.goban import Goban
from game.labs.go.stage import draw_setting_out
from game.runs.client import RunClient
from game.runs.go.messages import Trained
from game.runs.messages import FLAT_OUT, Frame
from game.runs.record import Recipe
from game.ui import containers, widgets
from game.ui.canvas import HEADING, SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from game.worlds.go.game import Records
from game.worlds.go.points import COLOUR_NAMES, board_points, name_of
from learners.wording import N_

PACES = {0.5: "½×", 1.0: "1×", 4.0: "4×", FLAT_OUT: N_("Max")}
STAGES = (N_("Imitate records"), N_("Improve by self-play"), N_("Learn who wins"), N_("Search with both"))
LEAST_COLUMN, USUAL_SIZE = 250, 5


def draw_game(gui: Gui, goban: Goban, frame: Frame) -> None:
    """With what the agent thinks of each move, unless the game is over."""
    now, insight = frame.snapshots[0], frame.insight
    goban.draw(now.colours, now.last)
    if insight and now.result is None:
        shares = insight.outputs
        if insight.kind == "values":  # they are close together, so the best few are picked out
            shares = np.exp(40 * (shares - shares.max()))
        goban.draw_shares(np.nan_to_num(shares / shares.sum()), insight.prior)


class LearnScreen(GameLab):
    def __init__(self, studio: Studio, seed: int, challenge: Callable[[Trained], None]) -> None:
        run = RunClient(Recipe("go", "alphazero", seed))
        super().__init__(studio, run, "go")
        run.speed, self._challenge = FLAT_OUT, challenge
        self._settings = SettingsPanel(run, self.desk, "go")

    @property
    def action_names(self) -> list[str]:
        return [*map(name_of, board_points(int(self.run.settings.get("world.size", 0)))), _("Pass")]

    def study(self, records: Records) -> None:
        self.run.start_over(agent="alphago", settings={"world.size": records.size}, records=records.games)

    def draw_in(self, gui: Gui, left: Box, stage: Box, below: Box) -> None:
        run, rest = self.run, containers.panel(gui, stage)
        run.playback.advance(gui.now)
        board = rest.cut_left(min(rest.h, rest.w - LEAST_COLUMN), 14)
        if run.ready and (frame := run.playback.current):
            goban = Goban(gui.canvas, board, frame.snapshots[0].size)
            gui.kept("learn/goban", goban.box, (frame,), lambda: draw_game(gui, goban, frame))
            self._draw_column(gui, rest, frame)
        else:
            draw_setting_out(gui, Goban(gui.canvas, board, int(run.settings.get("world.size", USUAL_SIZE))), rest)
        if run.ready:
            self._draw_left(gui, left)
            transport.draw_transport(gui, below.cut_top(transport.HEIGHT, 8), self.runs, PACES)
            draw_curves(gui, below, run, _("Share of games won"), (0, 1), ".2f")
        draw_trouble(gui, stage, run)

    def _draw_left(self, gui: Gui, room: Box) -> None:
        settings = self._settings
        settings.draw_restarts(gui, room)
        self.draw_explain_button(gui, room.cut_bottom(widgets.ROW, 8))
        with containers.scrolling(gui, "learn/left", room) as rest:
            settings.draw_method(gui, rest, brief=False)
            settings.draw_knobs(gui, rest, settings.group("go"))
            settings.draw_agent_settings(gui, rest)

    def _draw_column(self, gui: Gui, rest: Box, frame: Frame) -> None:
        run, canvas, now = self.run, gui.canvas, frame.snapshots[0]
        row = rest.cut_bottom(widgets.ROW, 6)
        self.draw_race_button(gui, row)
        hint = _("As it is now or, if you have dragged the timeline back, as it was then.")
        if widgets.button(gui, "challenge", row, _("Play against it"), "primary", hint):
            self._challenge(Trained(run.record.recipe, (run.rewound or run.record.checkpoints[-1]).state))
        if run.rewound:
            self.draw_rewound_buttons(gui, rest.cut_bottom(widgets.ROW, 6))
        title = {None: _("It plays {colour}"), 1: _("It won, as {colour}"), 0: _("It lost, as {colour}")}.get(
            now.result, _("A draw")
        )
        canvas.text(title.format(colour=_(COLOUR_NAMES[now.agent])), rest.cut_top(24), size=HEADING - 1, bold=True)
        canvas.text(_("Opponent: {name}").format(name=_(now.opponent)), rest.cut_top(18, 4), size=SMALL)
        searched = frame.insight is not None and frame.insight.prior is not None
        words = (
            _("Rings are its network's prior, and discs its search's visits.")
            if searched
            else _("The larger the disc, the more it likes the move.")
        )
        canvas.paragraph(words, rest, gui.colours.muted, gap=8)
        if run.record.recipe.agent == "alphago":
            self._draw_stages(gui, rest)
        if self.gallery.figures(gui) and rest.h > 110:
            self.gallery.draw(gui, rest.cut_top(min(rest.h, rest.w + 20)), self.action_names)

    def _draw_stages(self, gui: Gui, rest: Box) -> None:
        run, colours = self.run, gui.colours
        stage = int((run.rewound or run.record.checkpoints[-1]).state["counts"][0])
        for index, title in enumerate(STAGES):
            row = rest.cut_top(22)
            badge = row.cut_left(18, 8).center
            gui.canvas.circle(badge, 9, colours.accent if index == stage else colours.control)
            if index < stage:
                gui.canvas.icon("tick", badge, colours.good, 12)
            else:
                gui.canvas.label(
                    str(index + 1), badge, colours.on_accent if index == stage else colours.muted, SMALL - 2, bold=True
                )
            gui.canvas.text(
                _(title), row, colours.text if index == stage else colours.muted, SMALL, bold=index == stage
            )
        count = len(run.record.recipe.records)
        words = (
            _("Its records are {count} games of yours.")
            if count
            else _("Its records are games that the search played. Drop a folder of SGF files to use yours.")
        )
        gui.canvas.paragraph(words.format(count=count), rest, colours.muted, SMALL - 1, gap=6)
