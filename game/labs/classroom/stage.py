"""The middle of the classroom's screen: each agent's map, its table, and its last update."""

from dataclasses import replace
from functools import partial

from game.labs.classroom import tables
from game.labs.classroom.board import LAYERS, Board, Look
from game.labs.classroom.editor import Editor
from game.labs.classroom.machines import draw_machines
from game.labs.classroom.plans import draw_plan
from game.runs.agents import AGENTS
from game.runs.client import RunClient
from game.runs.marks import Marksheet
from game.runs.messages import FLAT_OUT, Frame
from game.ui import menus, widgets
from game.ui.canvas import SMALL, TINY
from game.ui.gui import Gui
from game.ui.language import _, said
from game.ui.layout import Box
from game.worlds.classroom.snapshot import Snapshot
from learners.protocol import Explanation

FOLLOW = -1
ROOM_FOR_TABLE = 2.4  # times its own width


class Stage:
    def __init__(self) -> None:
        self.look = Look()
        self.board: Board | None = None  # the first agent's

    def draw_layers(self, gui: Gui, row: Box, frame: Frame) -> None:
        """The switches that mean something for this agent and this world."""
        survey, snapshot = frame.sheet.survey, frame.snapshots[0]
        grid = isinstance(snapshot, Snapshot) and bool(snapshot.level.tiles)
        has = {"q": survey.q is not None, "visits": survey.visits is not None, "model": survey.model is not None}
        if survey.local:
            has |= {"values": False, "q": False, "policy": False}
        for layer, (title, hint) in LAYERS.items():
            if (grid and has.get(layer, True)) or layer == "exact":
                style: widgets.Style = "chosen" if layer in self.look.layers else "flat" if grid else "outline"
                if widgets.button(
                    gui,
                    f"layer/{layer}",
                    row.cut_left(widgets.button_width(gui, _(title)) - 6, 2),
                    _(title),
                    style,
                    _(hint),
                ):
                    self.look = replace(self.look, layers=self.look.layers ^ {layer})
        if grid and (phases := len(snapshot.level.patrol())):
            options = {FOLLOW: _("Follow the teacher")}
            options |= {
                phase: _("Pin to the teacher's step {step} of {steps}").format(step=phase + 1, steps=phases)
                for phase in range(phases)
            }
            words = (
                _("Teacher at step {step} of {steps}")
                if self.look.pinned is None
                else _("Teacher pinned at step {step} of {steps}")
            )
            label = words.format(step=self.phase(snapshot) + 1, steps=phases)
            if (choice := menus.dropdown(gui, "pin", row.cut_right(min(row.w, 226)), label, options)) is not None:
                self.look = replace(self.look, pinned=None if choice == FOLLOW else choice)

    def phase(self, snapshot: Snapshot) -> int:
        return snapshot.phase if self.look.pinned is None else self.look.pinned % max(1, len(snapshot.level.patrol()))

    def draw_agent(
        self, gui: Gui, name: str, rest: Box, run: RunClient, alone: bool, editor: Editor | None
    ) -> int | None:
        """Returns the slot machine that was clicked, if one was."""
        frame = run.playback.current
        if frame is None:
            return None
        canvas, sheet, now = gui.canvas, frame.sheet, frame.snapshots[0]
        if not alone:
            tone = gui.colours.accent if name == "first" else gui.colours.bad
            canvas.text(_(AGENTS[run.record.recipe.agent].title), rest.cut_top(18), tone, SMALL, "centre", bold=True)
        _draw_update(gui, rest.cut_bottom(40, 4), sheet, sheet.explanation or run.explanation, alone)
        if not isinstance(now, Snapshot):
            return draw_machines(gui, f"{name}/machine", rest, now, sheet, "exact" in self.look.layers)

        level, phase, look = run.record.recipe.level, self.phase(now), self.look
        level = (
            level if level and level.spaces == now.level.spaces and level.shape == now.level.shape else now.level
        )  # edits show at once
        has_table = AGENTS[run.record.recipe.agent].family != "search"
        if (
            alone
            and has_table
            and rest.w > ROOM_FOR_TABLE * (width := tables.width_for(level)) - 60 * bool(level.places)
        ):
            table = rest.cut_right(width, 12)
            gui.kept(
                f"{name}/table",
                Box(table),
                (frame, look),
                partial(tables.draw_tables, canvas, table, now, sheet, phase, look),
            )
        board = Board(canvas, rest, level)
        self.board = board if name == "first" else self.board
        still = (
            partial(board.draw_numbers, sheet, phase, look) if level.tiles else partial(draw_plan, board, sheet, look)
        )
        gui.kept(f"{name}/board", rest, (frame, look, level), still)
        with canvas.clipped(rest):
            if run.paused or run.speed != FLAT_OUT:
                board.draw_update(sheet, phase)
            if frame.insight and frame.insight.futures:
                board.draw_futures(frame.insight.futures)
            following, share = run.playback.upcoming(gui.now) or (frame, 0.0)
            board.draw_people(
                now, following.snapshots[0], share, look if level.tiles else replace(look, layers=frozenset())
            )
            if editor and level.tiles:
                editor.paint(gui, gui.touch(f"{name}/board", board.floor, focusable=False), board, level)
        return None


def _draw_update(gui: Gui, box: Box, sheet: Marksheet, told: Explanation | None, alone: bool) -> None:
    canvas, colours = gui.canvas, gui.colours
    canvas.rect(box, colours.control, 7)
    rest = box.inset(10, 2)
    if told is None or not told.workings:
        canvas.text(_("No update yet"), rest, colours.muted, SMALL)
        return
    working = told.workings[0]
    first = rest.cut_top(rest.h / 2)
    if alone and rest.w > 620 and "wrote" in told.picture and sheet.rewards is not None:
        for words, colour in ((_("read"), colours.accent), (_("written"), colours.warm)):
            first.cut_right(canvas.text(words, first, colour, TINY + 1, "right"), 4)
            canvas.outline(first.cut_right(12, 10).centred(12, 12), colour, 3)
    size = SMALL if alone else TINY + 1
    canvas.formula(working.formula, first, colours.muted, size)
    canvas.text(said(working.numbers), rest, colours.text, size)
