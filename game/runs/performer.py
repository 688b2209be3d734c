"""What the trainer and the player share: obeying commands between steps, and sending frames at a pace."""

import time
from abc import ABC, abstractmethod
from multiprocessing.connection import Connection
from typing import Any

from agents.protocol import Agent, Cues, Insight
from game.runs.exam import BanditExam, Exam
from game.runs.messages import FLAT_OUT, PAUSED, Command, Focus, Frame, Pace, Shove, Step
from game.runs.metronome import Metronome
from game.runs.scoreboard import Scoreboard
from game.worlds.foreign import Foreign

USUAL_FPS, FASTEST_FILM = 30, 1 / 65


class Performer(ABC):
    """Its worlds have `snapshot()` and perhaps `shove(copy, velocity)` or `steer(action)`."""

    agent: Any
    exam: Exam | BanditExam | None = None

    def __init__(self, pipe: Connection) -> None:
        self.pipe = pipe
        self.worlds: list[Scoreboard] = []  # the agent's first
        self.speed = PAUSED
        self._revision = self._tick = self._focus = 0
        self._metronome, self._shown_due = Metronome(), 0.0

    @abstractmethod
    def advance(self) -> object:
        """Do one step, or at FLAT_OUT a short burst of them."""

    def skip(self) -> None:  # noqa: B027 - only the trainer does
        """Between two steps that are shown, perhaps do some that are not."""

    def spend(self, seconds: float | None) -> float | None:
        """Use some of the time until the next step, and say how much is left."""
        return seconds

    def serve(self) -> None:
        while True:
            if self.pipe.poll(self.spend(self._wait())):
                self.obey(self.pipe.recv())
            elif self.speed == FLAT_OUT:
                self.advance()
                if self.exam:  # a table is worth watching even as it races
                    self.show(ticks=1)
            else:
                self.skip()
                began, period = time.perf_counter(), self._period()
                self.advance()
                due = self._metronome.beat(began, time.perf_counter(), period)
                if isinstance(self.worlds[0].bare, Foreign) and due < self._shown_due + FASTEST_FILM:
                    continue  # its pictures are dear, and this one would never be seen
                self._shown_due = due
                self.show(due, ticks=1)

    def obey(self, command: Command) -> None:
        match command:
            case Pace(speed):
                self.speed = speed
            case Focus(copy):
                self._focus = copy
                if self.worlds and self.speed == PAUSED:
                    self.show()
            case Step(action=action) if self.worlds:
                if self.exam and self.worlds[0].just_ended:
                    self.advance()  # this one only resets the world
                if action is not None:
                    self.worlds[0].bare.steer(action)
                self.advance()
                self.show(ticks=1)
            case Shove(copy, velocity) if self.worlds and copy < self.worlds[0].num_envs:
                self.worlds[0].bare.shove(copy, velocity)

    def raise_curtain(
        self, revision: int, agent: Agent, worlds: list[Scoreboard], exam: Exam | BanditExam | None
    ) -> None:
        self.exam = None if isinstance(worlds[0].bare, Foreign) else exam
        self._revision, self.agent, self.worlds = revision, agent, worlds
        self._metronome = Metronome()
        self.show(ticks=1)

    def show(self, due: float | None = None, ticks: int = 0) -> None:
        self._tick += ticks
        snapshots, observations, cues = self.view()
        insight, sheet = self._insight(observations, cues), self.exam.sheet() if self.exam else None
        self.pipe.send(Frame(self._revision, self._tick, due or time.perf_counter(), snapshots, insight, sheet))

    def view(self) -> tuple[tuple[Any, ...], Any, Cues]:
        """A snapshot of each world, and what the agent sees in the first."""
        return tuple(world.bare.snapshot() for world in self.worlds), self.worlds[0].observations, self.worlds[0].cues

    def _insight(self, observations: Any, cues: Cues) -> Insight | None:
        if hasattr(self.agent, "inspect"):
            row = self._focus % len(observations) if hasattr(self.worlds[0].bare, "shove") else 0
            return self.agent.inspect(observations, row, cues)
        if self.exam or not hasattr(self.agent, "survey") or (survey := self.agent.survey(observations)).q is None:
            return None
        return Insight("values", survey.q[0], float(survey.values[0]), [], [])

    def _period(self) -> float:
        return 1 / (float(self.worlds[0].metadata.get("render_fps") or USUAL_FPS) * abs(self.speed))

    def _wait(self) -> float | None:
        if not self.worlds or self.speed == PAUSED:
            return None
        return 0 if self.speed == FLAT_OUT else self._metronome.wait(time.perf_counter(), self._period())
