"""The game on the board, as the window holds it. Only the thinker knows the rules."""

from collections.abc import Callable
from dataclasses import replace as with_changes

import numpy as np
from msgspec.structs import replace

from game.labs.go.seats import ANALYST, PERSON, PUPIL, PUPIL_SIMULATIONS, SEATS
from game.runs.go import messages as say
from game.runs.messages import Died, Refused
from game.runs.process import Worker
from game.worlds.go.analysis import Analysis
from game.worlds.go.game import Game
from game.worlds.go.points import BLACK, WHITE
from learners.wording import N_, Phrase

FIRST_SECONDS = 0.2  # nobody wants to wait over an empty board
TRUSTED = 500  # simulations, from which a player's own win rate goes on the graph


class Match:
    def __init__(self, seed: int, complain: Callable[[Phrase], None]) -> None:
        self.game, self.cursor = Game(), 0
        self.seats = {BLACK: "strong", WHITE: "strong"}
        self.pupil: say.Trained | None = None
        self.rave = self.informed = True
        self.seconds, self.paused = 1.5, False
        self.compiled = 0.0
        self.seen: say.Seen | None = None
        self.shown = self.game  # as far as `seen` has it
        self.analysis: Analysis | None = None
        self.walked: say.Walked | None = None
        self.rates: dict[int, float] = {}
        self.own_work = False  # a person has moved in it

        self._seed, self._complain, self._revision = seed, complain, 0
        self._worker: Worker | None = None
        self._dead: frozenset[int] | None = None
        self._accepted = self.game, self.cursor
        self._held = False
        self.ask()

    @property
    def mover(self) -> int:
        return self.game.turns[self.cursor].colour if self.reviewing else self.game.mover

    @property
    def reviewing(self) -> bool:
        return self.cursor < len(self.game.turns)

    @property
    def current(self) -> bool:
        """Whether what is on view is what was last asked for."""
        return self.seen is not None and self.seen.revision == self._revision

    @property
    def ending(self) -> say.Ending | None:
        return self.seen.ending if self.seen else None

    @property
    def over(self) -> bool:
        return not self.reviewing and (bool(self.game.result) or (self.current and self.ending is not None))

    @property
    def agents_turn(self) -> bool:
        return self.seats[self.mover] != PERSON and not (self.reviewing or self.game.result)

    def load(self, game: Game, cursor: int | None = None) -> None:
        same = next(
            (index for index, (old, new) in enumerate(zip(self.game.turns, game.turns, strict=False)) if old != new),
            len(game.turns),
        )
        alike = replace(game, turns=(), result="") == replace(self.game, turns=(), result="")
        self.rates = {at: rate for at, rate in self.rates.items() if alike and at <= same}
        self.game, self._dead = game, None
        self.go_to(len(game.turns) if cursor is None else cursor)

    def recount(self, komi: float) -> None:
        counted = self.ending is not None and not self.reviewing
        self.game, self.rates = replace(self.game, komi=komi, result="" if counted else self.game.result), {}
        self.ask()

    def go_to(self, cursor: int) -> None:
        self.cursor = min(max(cursor, 0), len(self.game.turns))
        self.ask()

    def play(self, at: int) -> None:
        """From the position on view."""
        self.own_work |= not self.agents_turn
        self.load(self.game.up_to(self.cursor).after(at, self.mover))

    def resign(self) -> None:
        self.game = replace(self.game.up_to(self.cursor), result="W+R" if self.mover == BLACK else "B+R")
        self.ask()

    def undo(self) -> None:
        """Back to before the last move that a person made or, if none is playing, before the last move."""
        turns = self.game.turns[: self.cursor]
        theirs = [
            index
            for index, turn in enumerate(turns)
            if self.seats[turn.colour] == PERSON or PERSON not in self.seats.values()
        ]
        if self.game.result.endswith("+R") and not self.reviewing and self.seats[self.mover] == PERSON:
            self.load(replace(self.game, result=""))
        elif theirs:
            self.load(self.game.up_to(theirs[-1]))

    def toggle_dead(self, at: int) -> None:
        if self.seen and self.seen.ending:
            chain = (self.seen.chains == self.seen.chains[at]) & (self.seen.colours == self.seen.colours[at])
            self._dead = self.seen.ending.dead ^ frozenset(np.flatnonzero(chain).tolist())
            self.ask()

    def ask(self) -> None:
        if self._worker is None:
            self._worker, self._held = Worker("game.runs.go.thinker:Thinker"), False
            self._worker.send(self._seed)
        self._revision, self.walked = self._revision + 1, None
        unrated = tuple(at for at in range(len(self.game.turns), -1, -1) if at not in self.rates)
        seconds = (self.seconds if self.cursor else FIRST_SECONDS) if self.agents_turn else None
        self._worker.send(
            say.Ponder(self._revision, self.game, self.cursor, self._brain(), seconds, unrated, self._dead)
        )

    def walk(self) -> None:
        if self._worker:
            self._worker.send(say.Walk())

    def poll(self, visible: bool) -> None:
        if self._worker and self._held != (self.paused or not visible):
            self._held = not self._held
            self._worker.send(say.Hold(self._held))
        for answer in self._worker.answers() if self._worker else ():
            if isinstance(answer, Died):
                self._complain(
                    Phrase(
                        N_("The search has stopped: {cause}. The game is safe: go on with any move or button."),
                        cause=answer.cause,
                    )
                )
                self.close()
                return
            if isinstance(answer, say.Compiling):
                self.compiled = answer.share
            elif answer.revision == self._revision:
                self._hear(answer)

    def close(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None

    def _brain(self) -> say.Brain:
        seat = self.seats[self.mover]
        brain = say.Brain(PUPIL_SIMULATIONS, network=self.pupil) if seat == PUPIL else SEATS[seat].brain
        brain = brain if brain and self.agents_turn else ANALYST
        return with_changes(brain, rave=brain.rave and self.rave, informed=brain.informed and self.informed)

    def _hear(self, answer: object) -> None:
        match answer:
            case say.Seen():
                self.seen, self.shown, self.analysis = answer, self.game.up_to(self.cursor), None
                self._accepted = self.game, self.cursor
                if answer.ending and not self.reviewing:
                    self.rates = self.rates | {self.cursor: {"B": 1, "W": 0}.get(answer.ending.result[:1], 0.5)}
                if answer.ending and not self.reviewing and (self._dead is not None or not self.game.result):
                    self.game = replace(self.game, result=answer.ending.result)
            case say.Thought(_revision, analysis, move):
                self.analysis = analysis
                if analysis.simulations >= TRUSTED and not self.over:
                    self.rates = self.rates | {self.cursor: analysis.win_rate}
                if move == say.RESIGN:
                    self.resign()
                elif move is not None:
                    self.play(move)
            case say.Walked():
                self.walked = answer
            case say.Rated(_revision, cursor, rate):
                self.rates = {cursor: rate} | self.rates
            case Refused(_revision, cause):
                self._complain(cause)
                if self.current:  # the position was sound, so the fault is the agent's
                    self.seats[self.mover] = PERSON
                self.load(*self._accepted)
