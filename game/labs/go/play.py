"""The Play screen: who plays, and under which rules."""

from collections.abc import Callable

import pygame
from msgspec.structs import replace

from game.labs.frame.controls import draw_knobs
from game.labs.frame.desk import Desk, Notice
from game.labs.frame.trophies import Trophies
from game.labs.go.ladder import Ladder, Rung
from game.labs.go.match import Match
from game.labs.go.primer import draw_primer
from game.labs.go.seats import PERSON, PUPIL, PUPIL_TITLE, SEATS
from game.labs.go.stage import Stage
from game.labs.go.timeline import draw_chances, draw_transport
from game.labs.go.walk import BACK_UP
from game.runs.go.messages import Trained
from game.runs.school.standing import Standing
from game.ui import containers, menus, widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from game.worlds.go.game import Game
from game.worlds.go.points import BLACK, COLOUR_NAMES, LARGEST, PASS, WHITE, most_handicap
from learners.settings import Knob
from learners.wording import N_

REMATCH_SECONDS = 8
RULES = (
    Knob("size", N_("Board"), N_("Its lines along each side."), 5, LARGEST, 9, True, live=False),
    Knob(
        "handicap",
        N_("Handicap"),
        N_("Stones that Black starts with, on a board of 7 or more."),
        0,
        9,
        0,
        True,
        live=False,
    ),
    Knob("komi", N_("Komi"), N_("Points that White gets for going second."), -10, 10, 7.5, False),
)
LAYERS = {
    "search": (N_("Show the search"), N_("Win rates and visits on the board, and the tree.")),
    "always": (N_("In my turn too"), N_("Otherwise it keeps its answer until you ask for a hint.")),
    "owners": (N_("Show who owns what"), N_("How often each point ends as Black's or White's in the playouts.")),
}
SWITCHES = {
    "rave": ("RAVE", N_("Credit a move for the playouts in which it came later, too. Far stronger.")),
    "informed": (N_("Informed playouts"), N_("Answer atari and follow good shapes, in playouts and in the tree.")),
}


class PlayScreen:
    def __init__(self, desk: Desk, trophies: Trophies, seed: int) -> None:
        self._desk, self.match = desk, Match(seed, desk.complain)
        self.stage, self._rules = Stage(self.match, desk), {knob.key: knob.default for knob in RULES}
        self.replaced: Game | None = None  # the last of a person's games that another took the place of
        self._ladder, self._seed, self._heard = Ladder(desk, trophies, self.match, self._climb), seed, self.match.shown
        self._ended_at, self._exhibition = 0.0, True  # agents who are left to themselves play game after game

    @property
    def moving(self) -> bool:
        match = self.match
        return (
            not (match.current and (match.over or match.paused))
            or match.walked is not None
            or (self._exhibition and not match.paused)
        )

    def poll(self, visible: bool) -> None:
        match = self.match
        match.poll(visible)
        self._ladder.judge()
        heard, self._heard = self._heard, match.shown
        if PERSON in match.seats.values() and len(match.shown.turns) == len(heard.turns) + 1:
            self._desk.speaker.play("pass" if match.shown.turns[-1].at == PASS else "stone")

    def standing(self) -> Standing:
        match = self.match
        walking = {"backed_up": float(match.walked is not None and self.stage.walk.phase == BACK_UP)}
        searched = {"simulations": float(match.analysis.simulations)} if match.analysis else {}
        results = {"moves": float(len(match.game.turns))} | walking | searched
        return Standing("mcts", "go", self._seed, (), {"rave": match.rave, "informed": match.informed}, results)

    def exhibit(self) -> None:
        """Two searches play each other, as when the lab opens."""
        self._put_aside()
        self.match.seats, self._rules = dict.fromkeys((BLACK, WHITE), "strong"), {one.key: one.default for one in RULES}
        self.new_game(capture=False)

    def _climb(self, rung: Rung) -> None:
        self._put_aside()
        self.match.seats = {BLACK: PERSON, WHITE: rung.seat}
        self.match.rave = self.match.informed = True
        self._rules = {"size": rung.size, "handicap": 0, "komi": rung.komi}
        self.new_game(rung.capture)

    def open(self, game: Game) -> None:
        """A game that was played here gets its players back."""
        known = {self._title(seat): seat for seat in SEATS}
        resumed = all(name in known for name in game.players)
        self._put_aside()
        self._take_up(replace(game, players=("", "")) if resumed else game)
        seats = [known[name] if resumed else PERSON for name in game.players]
        self.match.seats, self._exhibition = dict(zip((BLACK, WHITE), seats, strict=True)), PERSON not in seats
        self.stage.layers |= set() if resumed else {"always"}
        self.match.ask()

    def challenge(self, trained: Trained) -> None:
        self._put_aside()
        settings = trained.recipe.settings
        self._rules = {"size": settings["world.size"], "handicap": 0, "komi": settings["world.komi"]}
        self.match.pupil, self.match.seats = trained, {BLACK: PERSON, WHITE: PUPIL}
        self.new_game(bool(settings["world.capture"]))

    def new_game(self, capture: bool | None = None) -> None:
        self._put_aside()
        match, size = self.match, int(self._rules["size"])
        capture = match.game.first_capture_wins if capture is None else capture
        self._rules["handicap"] = min(self._rules["handicap"], most_handicap(size))
        game = Game.with_handicap(size, self._rules["komi"], int(self._rules["handicap"]))
        outgrown = match.pupil and match.pupil.recipe.settings["world.size"] != size and PUPIL in match.seats.values()
        if outgrown:
            match.seats = {colour: "club" if seat == PUPIL else seat for colour, seat in match.seats.items()}
        match.load(replace(game, first_capture_wins=capture))
        if outgrown:
            self._desk.notice = Notice(_("The one you trained knows only its own board, so a club player sits in."))
        self._exhibition = True

    def named_game(self) -> Game:
        match = self.match
        black, white = (
            name or self._title(match.seats[colour])
            for colour, name in zip((BLACK, WHITE), match.game.players, strict=True)
        )
        return replace(match.game, players=(black, white))

    def _take_up(self, game: Game) -> None:
        for knob, value in zip(RULES, (game.size, 0, game.komi), strict=True):
            self._rules[knob.key] = min(max(value, knob.low), knob.high)
        self.match.load(game)

    def _put_aside(self) -> None:
        """Before the game or its players change."""
        match = self.match
        game, seats, pupil = match.game, dict(match.seats), match.pupil
        if match.own_work:
            self.replaced = self.named_game()

            def bring_back() -> None:
                match.seats, match.pupil = seats, pupil
                self._take_up(game)
                match.own_work, self._exhibition = True, False

            self._desk.notice = Notice(
                _("This replaces the game that you had."), action=(_("Bring it back"), bring_back)
            )
        match.own_work = match.paused = False

    @staticmethod
    def _title(seat: str) -> str:
        return _(PUPIL_TITLE if seat == PUPIL else SEATS[seat].title)

    def draw(self, gui: Gui, left: Box, stage: Box, below: Box) -> None:
        match = self.match
        self._draw_buttons(gui, self.stage.draw(gui, containers.panel(gui, stage)))
        self._draw_left(gui, left)
        draw_transport(gui, below.cut_top(32, 4), match, self.stage.walk)
        draw_chances(gui, below, match)
        if not (match.over and self._exhibition) or match.paused or match.own_work or PERSON in match.seats.values():
            self._ended_at = gui.now
        elif gui.now > self._ended_at + REMATCH_SECONDS:
            self.new_game()

    def _draw_buttons(self, gui: Gui, rest: Box) -> None:
        match = self.match
        if PERSON not in match.seats.values():
            rest.cut_top(widgets.ROW, 6)
            if widgets.button(
                gui, "sit down", rest, _("Play it yourself"), "primary", _("A game of Capture Go against a beginner.")
            ):
                self._ladder.begin(0)
            return
        to_move = match.current and not (match.agents_turn or match.over)
        deeds: list[tuple[str, str, int, Callable[[], None], bool]] = [
            ("pass", _("Pass"), pygame.K_p, lambda: self.stage.play(PASS), to_move),
            ("undo", _("Undo"), pygame.K_u, match.undo, True),
            ("hint", _("Hint"), pygame.K_h, self.stage.hint, to_move),
            ("resign", _("Resign"), pygame.K_UNKNOWN, match.resign, to_move and not match.reviewing),
        ]
        cells = [*rest.cut_top(widgets.ROW, 6).columns([1, 1], 6), *rest.columns([1, 1], 6)]
        for (name, label, key, deed, allowed), cell in zip(deeds, cells, strict=True):
            if not allowed:
                gui.canvas.text(label, cell, gui.colours.faint, SMALL, "centre")
            elif widgets.button(gui, name, cell, label) or (key and gui.key(key)):
                deed()

    def _draw_left(self, gui: Gui, room: Box) -> None:
        match = self.match
        new, rules = room.cut_bottom(widgets.ROW, 8).columns([1, 1], 6)
        if widgets.button(gui, "new game", new, _("New game")) or gui.key(pygame.K_n):
            self.new_game()
        if widgets.button(gui, "rules", rules, _("The rules")):
            self._desk.dialog = draw_primer
        if widgets.button(gui, "ladder", room.cut_bottom(widgets.ROW, 8), self._ladder.label):
            self._desk.dialog = self._ladder.draw
        with containers.scrolling(gui, "go/left", room) as rest:
            self._draw_seats(gui, rest)
            kinds = {False: _("Go"), True: _("Capture Go")}
            kind = widgets.segmented(
                gui,
                "kind",
                rest.cut_top(26, 8),
                kinds,
                match.game.first_capture_wins,
                {True: _("The first capture wins.")},
            )
            if kind is not None and kind != match.game.first_capture_wins:
                self.new_game(kind)
            if changes := draw_knobs(gui, rest, self._desk, RULES, self._rules):
                self._rules |= (
                    {"komi": 0.5 if changes["handicap"] else RULES[2].default} if "handicap" in changes else {}
                )
                self._rules |= changes | ({"komi": round(2 * changes["komi"]) / 2} if "komi" in changes else {})
                if "komi" in changes:
                    match.recount(self._rules["komi"])
                else:
                    self.new_game()
            gui.canvas.rect(rest.cut_top(13).centred(rest.w, 1), gui.colours.line)
            widgets.caption(gui, rest.cut_top(20, 2), _("Monte Carlo tree search"))
            for name, (title, hint) in SWITCHES.items():
                if widgets.checkbox(gui, f"switch/{name}", rest.cut_top(24), _(title), getattr(match, name), _(hint)):
                    setattr(match, name, not getattr(match, name))
                    match.ask()
            for name, (title, hint) in LAYERS.items():
                if widgets.checkbox(
                    gui, f"layer/{name}", rest.cut_top(24), _(title), name in self.stage.layers, _(hint)
                ):
                    self.stage.layers ^= {name}

    def _draw_seats(self, gui: Gui, rest: Box) -> None:
        match = self.match
        has_pupil = match.pupil is not None and match.pupil.recipe.settings["world.size"] == match.game.size
        titles = {seat: self._title(seat) for seat in (*SEATS, *[PUPIL] * has_pupil)}
        hints = {name: _(seat.hint) for name, seat in SEATS.items()}
        for colour, name in COLOUR_NAMES.items():
            row = rest.cut_top(widgets.ROW, 6)
            gui.canvas.text(_(name), row.cut_left(44), size=SMALL)
            if seat := menus.dropdown(gui, f"seat/{colour}", row, self._title(match.seats[colour]), titles, hints):
                match.seats[colour] = seat
                match.ask()
        rest.cut_top(2)
