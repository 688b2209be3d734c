"""What the trainer and the player share: obeying commands between steps, and sending frames at a pace."""

import time
from abc import ABC, abstractmethod
from multiprocessing.connection import Connection
from typing import Any

from agents.protocol import Agent
from game.runs.exam import BanditExam, Exam
from game.runs.messages import FLAT_OUT, PAUSED, Command, Focus, Frame, Pace, Shove, Step
from game.runs.metronome import Metronome
from game.runs.scoreboard import Scoreboard


class Performer(ABC):
    """Its worlds have `snapshot()` and perhaps `shove(copy, velocity)` or `steer(action)`."""

    agent: Any
    exam: Exam | BanditExam | None = None

    def __init__(self, pipe: Connection) -> None:
        self.pipe = pipe
        self.worlds: list[Scoreboard] = []  # the agent's first
        self.speed = PAUSED
        self._revision = self._tick = self._focus = 0
        self._metronome = Metronome()

    @abstractmethod
    def advance(self) -> object:
        """Do one step, or at FLAT_OUT a short burst of them."""

    def skip(self) -> None:  # noqa: B027 - only the trainer does
        """Between two steps that are shown, perhaps do some that are not."""

    def serve(self) -> None:
        while True:
            if self.pipe.poll(self._wait()):
                self.obey(self.pipe.recv())
            elif self.speed == FLAT_OUT:
                self.advance()
                if self.exam:  # a table is worth watching even as it races
                    self.show(ticks=1)
            else:
                self.skip()
                began, period = time.perf_counter(), self._period()
                self.advance()
                self.show(self._metronome.beat(began, time.perf_counter(), period), ticks=1)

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
                    self._bare(self.worlds[0]).steer(action)
                self.advance()
                self.show(ticks=1)
            case Shove(copy, velocity) if self.worlds and copy < self.worlds[0].num_envs:
                self._bare(self.worlds[0]).shove(copy, velocity)

    def raise_curtain(self, revision: int, agent: Agent, worlds: list[Scoreboard]) -> None:
        self._revision, self.agent, self.worlds = revision, agent, worlds
        self._metronome = Metronome()
        self.show(ticks=1)

    def show(self, due: float | None = None, ticks: int = 0) -> None:
        self._tick += ticks
        world = self.worlds[0]
        insight = (
            self.exam.sheet() if self.exam else self.agent.inspect(world.observations, self._focus % world.num_envs)
        )
        snapshots = tuple(self._bare(world).snapshot() for world in self.worlds)
        self.pipe.send(Frame(self._revision, self._tick, due or time.perf_counter(), snapshots, insight))

    def _period(self) -> float:
        return 1 / (float(self.worlds[0].metadata["render_fps"]) * abs(self.speed))

    def _wait(self) -> float | None:
        if not self.worlds or self.speed == PAUSED:
            return None
        return 0 if self.speed == FLAT_OUT else self._metronome.wait(time.perf_counter(), self._period())

    @staticmethod
    def _bare(world: Scoreboard) -> Any:
        return world.unwrapped
