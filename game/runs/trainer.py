"""The worker that learns."""

import time
from multiprocessing.connection import Connection

from game.runs.loop import DivergenceError, Run
from game.runs.messages import FLAT_OUT, PAUSED, Command, Learned, Refused, Start, Started, Step, Tune
from game.runs.performer import Performer
from learners.wording import InputError

BURST_SECONDS = 0.04


class Trainer(Performer):
    def __init__(self, pipe: Connection) -> None:
        super().__init__(pipe)
        self._run: Run | None = None
        self._diverged = False

    def obey(self, command: Command) -> None:
        match command:
            case Start():
                self._start(command)
            case Tune(settings) if self._run:
                self._run.tune(settings)
            case Step(to_update=True) if self._run:
                while not (self.advance() or self._diverged):
                    pass
                self.show(ticks=1)
            case _:
                super().obey(command)

    def advance(self) -> bool:
        """Says whether the agent updated."""
        run = self._run
        if run is None or self._diverged:
            self.speed = PAUSED
            return False
        until = time.perf_counter() + (BURST_SECONDS if self.speed == FLAT_OUT else 0)
        try:
            updated = run.step()
            while time.perf_counter() < until:
                updated |= run.step()
        except DivergenceError as error:
            self._diverged = True
            self.pipe.send(Learned(run.report(), None))
            self.pipe.send(error.diverged)
            return False
        self.pipe.send(Learned(run.report(), run.agent.explain() if updated else None))
        return updated

    def _start(self, start: Start) -> None:
        try:
            run = Run(start.recipe, start.checkpoint)
        except InputError as error:
            self.pipe.send(Refused(start.revision, error.phrase))
            return
        self._run, self._diverged, pairing = run, False, run.pairing
        self.pipe.send(
            Started(start.revision, run.recipe, pairing.knobs, run.agent.card, pairing.solved_score, run.report())
        )
        self.raise_curtain(start.revision, run.agent, [run.world])
