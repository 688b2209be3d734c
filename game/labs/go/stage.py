"""The board in play, with the search on it, and the column beside it."""

from game.labs.frame.desk import Desk, Notice
from game.labs.go.goban import Goban, shown_options
from game.labs.go.match import Match
from game.labs.go.seats import PERSON
from game.labs.go.tree_view import draw_tree
from game.labs.go.walk import PHASES, Walk
from game.ui import numbers, widgets
from game.ui.canvas import HEADING, SMALL, TINY
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from game.worlds.go import points
from game.worlds.go.analysis import Analysis
from game.worlds.go.points import BLACK, COLOUR_NAMES, EMPTY, PASS, WHITE
from learners.wording import N_

LEAST_COLUMN = 190
WHY_NOT = {
    points.OCCUPIED: N_("There is a stone there already."),
    points.KO: N_("That is a ko: play somewhere else before you take it back."),
    points.SUICIDE: N_("Your stones would have no liberty there, and it captures nothing."),
    points.REPEATS: N_("That would bring back an earlier position, which superko forbids."),
}


def result_in_words(result: str) -> str:
    winner, _plus, margin = result.partition("+")
    if winner not in ("B", "W"):
        return _("A draw") if result in ("0", "Draw") else _("The game is over")
    name = _(COLOUR_NAMES[BLACK if winner == "B" else WHITE])
    if margin.startswith("R"):
        return _("{colour} wins by resignation").format(colour=name)
    return (_("{colour} wins by {margin}") if margin[:1].isdigit() else _("{colour} wins")).format(
        colour=name, margin=margin
    )


def draw_setting_out(gui: Gui, goban: Goban, rest: Box, done: float | None = None) -> None:
    """If the share that is `done` is not known, the bar only shows that work goes on."""
    goban.draw(points.no_stones())
    gui.canvas.text(_("Setting out the stones…"), rest.cut_top(26), size=HEADING, bold=True)
    bar = rest.cut_top(20, 4).inset(0, 7)
    gui.canvas.rect(bar, gui.colours.control, 3)
    bar.cut_left(0.75 * bar.w * abs(gui.now % 2 - 1) * (done is None))
    gui.canvas.rect(bar.cut_left(rest.w * (0.25 if done is None else done)), gui.colours.accent, 3)
    gui.canvas.paragraph(_("The first time, the search is compiled for this computer."), rest, gui.colours.muted)


class Stage:
    def __init__(self, match: Match, desk: Desk) -> None:
        self._match, self._desk, self.walk = match, desk, Walk(match)
        self.layers, self._hinted = {"search"}, -1
        self.goban: Goban | None = None

    def hint(self) -> None:
        """Show the search for this one position."""
        self._hinted = self._match.seen.revision if self._match.seen else -1

    @property
    def _tells(self) -> bool:
        """In a person's own turn the search keeps its answer to itself, unless it is asked."""
        match = self._match
        asked = match.seen is not None and match.seen.revision == self._hinted
        return asked or (
            "search" in self.layers
            and (match.seats[match.mover] != PERSON or match.reviewing or "always" in self.layers)
        )

    def draw(self, gui: Gui, rest: Box) -> Box:
        """Returns the room for buttons."""
        match = self._match
        room = rest.cut_left(min(rest.h, rest.w - LEAST_COLUMN), 14)
        self.goban = goban = Goban(gui.canvas, room, match.shown.size)
        buttons = rest.cut_bottom(2 * widgets.ROW + 6, 8)
        if match.seen is None:
            draw_setting_out(gui, goban, rest, match.compiled)
        elif match.walked and match.paused:
            self.walk.draw(goban, match.walked, gui.now)
            self._draw_walk(gui, rest)
            if gui.touch("goban", goban.box, focusable=False).clicked:
                match.walked = None
        else:
            self._draw_board(gui, goban)
            self._draw_column(gui, rest)
        return buttons

    def _draw_board(self, gui: Gui, goban: Goban) -> None:
        match, seen, analysis = self._match, self._match.seen, self._match.analysis
        assert seen
        touch = gui.touch("goban", goban.box, focusable=False)
        at = goban.point_at(gui.mouse) if touch.hovered else None
        options = analysis.options if analysis and self._tells else ()
        line = next((option.line for option in shown_options(options) if option.move == at), ())

        def draw() -> None:
            stones, dead = seen.colours.copy(), [*(seen.ending.dead if seen.ending else ())]
            stones[dead] = EMPTY
            goban.draw(stones, match.shown.turns[-1].at if match.shown.turns else PASS)
            for stone in dead:
                goban.ghost(stone, int(seen.colours[stone]), 0.4)
            if seen.ending:
                goban.draw_owners(0.8 * seen.ending.owners, stones)
            elif analysis and "owners" in self.layers:
                goban.draw_owners(analysis.ownership, stones)
            goban.number(line, match.mover)
            goban.draw_options(() if line else options)

        gui.kept("goban", goban.box, (seen, analysis, line, bool(options), "owners" in self.layers), draw)
        if at is None or not match.current:
            return
        if not (line or seen.faults[at] or match.agents_turn or match.over):
            goban.ghost(at, match.mover)
        if touch.clicked:
            self._click(at, int(seen.faults[at]))

    def _click(self, at: int, fault: int) -> None:
        match = self._match
        if match.ending and fault == points.OCCUPIED:
            match.toggle_dead(at)
        elif match.over:
            self._desk.notice = Notice(_("The game is over. Undo, or start a new one."))
        elif match.agents_turn:
            self._desk.notice = Notice(_("It is an agent's turn. To play this colour, choose You on the left."))
        elif fault:
            self._desk.notice = Notice(_(WHY_NOT[fault]))
        else:
            self.play(at)

    def play(self, at: int) -> None:
        match, before = self._match, self._match.game
        if match.reviewing:
            way_back = _("Bring it back"), lambda: match.load(before)
            self._desk.notice = Notice(_("This replaces the rest of the game."), action=way_back)
        else:
            self._desk.notice = None
        match.play(at)
        match.paused = False

    def _draw_column(self, gui: Gui, rest: Box) -> None:
        canvas, match, seen = gui.canvas, self._match, self._match.seen
        assert seen
        title, words = self._story()
        canvas.text(title, rest.cut_top(24), size=HEADING - 1, bold=True)
        canvas.paragraph(words, rest.cut_top(40), gui.colours.muted)
        for colour, taken, name in zip((BLACK, WHITE), seen.prisoners, match.game.players, strict=True):
            tally = _("{count} captured").format(count=taken)
            if seen.ending and seen.ending.owners.any():
                area = int((seen.ending.owners == (1 if colour == BLACK else -1)).sum())
                tally = "{count}" if colour == BLACK else _("{count} + komi {komi}")
                tally = tally.format(count=area, komi=numbers.plain(match.game.komi))
            row = rest.cut_top(20)
            dot = row.cut_left(14, 6).center
            canvas.circle(dot, 7, gui.colours.muted)
            canvas.circle(dot, 6, gui.colours.black_stone if colour == BLACK else gui.colours.white_stone)
            row.cut_right(canvas.text(tally, row, gui.colours.muted, SMALL, "right"), 6)
            canvas.text(name or _(COLOUR_NAMES[colour]), row, size=SMALL, bold=colour == match.mover and not match.over)
        if match.analysis and self._tells:
            self._draw_tree(gui, rest, match.analysis, match.analysis, lit=False)

    def _story(self) -> tuple[str, str]:
        match, colour = self._match, _(COLOUR_NAMES[self._match.mover])
        if match.over:
            if match.ending and match.ending.result != match.game.result:
                words = _("So the record says. Counted by area: {result}.")
                return result_in_words(match.game.result), words.format(result=result_in_words(match.ending.result))
            words = ""
            if match.ending and match.ending.owners.any():
                uncaptured, dead = (
                    _("Nothing was captured, so the board is counted."),
                    _("Faded stones are dead. Click a chain to change that."),
                )
                words = uncaptured if match.game.first_capture_wins else dead
            return result_in_words(match.game.result), words
        passed = _("The last move was a pass. ") if match.shown.turns and match.shown.turns[-1].at == PASS else ""
        if match.reviewing:
            return _("{colour} to play").format(colour=colour), passed + _("Point at a circle to see its best line.")
        if match.agents_turn:
            words = (
                _("Paused. Step walks through one simulation.")
                if match.paused
                else _("Each circle has a move's chance of winning, and its visits.")
            )
            return _("{colour} is thinking").format(colour=colour), passed or words
        goal = (
            _("The first capture wins.")
            if match.game.first_capture_wins
            else _("Click a crossing, or pass when all is settled.")
        )
        return _("Your move, {colour}").format(colour=colour), passed + (_("Pass too, to count.") if passed else goal)

    def _draw_walk(self, gui: Gui, rest: Box) -> None:
        walked, walk = self._match.walked, self.walk
        assert walked
        gui.canvas.text(
            f"{walk.phase + 1}/4  {_(PHASES[walk.phase])}", rest.cut_top(24), gui.colours.warm, HEADING - 1, bold=True
        )
        gui.canvas.paragraph(walk.words(walked), rest.cut_top(80))
        gui.canvas.paragraph(_("Click the board to see the real game again."), rest, gui.colours.muted)
        self._draw_tree(gui, rest, walked.analysis, walk.analysis(walked), lit=True)

    def _draw_tree(self, gui: Gui, rest: Box, shape: Analysis, counts: Analysis, lit: bool) -> None:
        rest.cut_top(8)
        widgets.caption(gui, rest.cut_top(18), _("The tree"))
        words = _("{simulations} simulations, {nodes} nodes")
        gui.canvas.text(
            words.format(simulations=numbers.count(counts.simulations), nodes=numbers.count(counts.nodes)),
            rest.cut_top(16, 8),
            gui.colours.muted,
            TINY + 1,
        )
        gui.touch(
            "tree",
            rest,
            _("The most visited part. Each level is one move deeper, and thick branches have had most visits."),
            False,
        )
        gui.kept("tree", rest, (shape, lit), lambda: draw_tree(gui.canvas, rest, shape.twigs, self._match.mover, lit))
