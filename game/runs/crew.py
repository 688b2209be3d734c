"""A3C's other workers: each is a process with worlds of its own, which steps only while the run gives it leave to."""

import time
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, cast

import numpy as np

from game.runs.catalogue import Pairing
from game.runs.messages import Died, Shove, Tune
from game.runs.process import Worker
from game.runs.record import Episode, Progress, Recipe
from game.runs.scoreboard import Scoreboard
from learners.wording import N_, InputError

LEAVE_SECONDS, RENEW_SECONDS = 0.08, 0.02
STINT = 16  # steps between looks at the pipe


@dataclass(frozen=True)
class Join:
    recipe: Recipe
    seed: int
    hub: Any
    worker: int


@dataclass(frozen=True)
class Work:
    seconds: float  # for which it may run free. With none, it takes one step, in time with the film.


@dataclass(frozen=True)
class Shift:
    """What a worker has done since its last."""

    steps: int
    episodes: list[Episode]
    cpu_seconds: float
    view: tuple[Any, Any] | None  # after a single step: its snapshot if its world has a fleet, and its observations
    first: bool  # since it joined


def hire() -> Worker:
    return Worker("game.runs.crew:Hand", daemon=True)


class Crew:
    """The run's own agent is the first worker. It takes what it can from `hired`: workers that are loaded already."""

    def __init__(self, recipe: Recipe, seed: int, agent: Any, world: Scoreboard, hired: list[Worker]) -> None:
        self._world, self._renew_at = world, 0.0
        self.hands = [hired.pop() if hired else hire() for _ in range(1, agent.settings.workers)]
        self.views: list[Any] = [None] * len(self.hands)
        self.cpu_seconds = 0.0
        for worker, hand in enumerate(self.hands, 1):
            hand.send(Join(recipe, seed + (worker << 20), agent.hub, worker))
        try:
            for index, hand in enumerate(self.hands):
                while isinstance(answer := hand.next_answer(), Shift) and not answer.first:
                    pass  # work for an earlier run
                self.views[index] = self._count(answer).view
        except BaseException:
            self.close()
            raise

    def step(self, flat_out: bool) -> None:
        """Let them work, and put what they have done on the run's scoreboard."""
        if not flat_out:
            self.tell(Work(0))
            self._wait_for_views()
        elif (now := time.perf_counter()) > self._renew_at:
            self._renew_at = now + RENEW_SECONDS
            self.tell(Work(LEAVE_SECONDS))
            for answer in (answer for hand in self.hands for answer in hand.answers()):
                self._count(answer)

    def tell(self, command: Work | Tune) -> None:
        for hand in self.hands:
            hand.send(command)

    def shove(self, shove: Shove) -> None:
        worker, copy = divmod(shove.copy, self._world.num_envs)
        for hand in self.hands[worker - 1 : worker]:
            hand.send(Shove(copy, shove.velocity))

    def close(self) -> None:
        while self.hands:
            self.hands.pop().stop()

    def _wait_for_views(self) -> None:
        for index, hand in enumerate(self.hands):
            self.views[index] = None
            while self.views[index] is None:
                self.views[index] = self._count(hand.next_answer()).view

    def _count(self, answer: Shift | Died) -> Shift:
        if isinstance(answer, Died):
            raise InputError(N_("one of A3C's workers has stopped: {cause}"), cause=answer.cause)
        self._world.add(answer.steps, answer.episodes)
        self.cpu_seconds += answer.cpu_seconds
        return answer


class Hand:
    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        Pairing("lander", "a3c")  # loads the libraries before they are waited for

    def _join(self, join: Join) -> None:
        self._pairing = pairing = Pairing(join.recipe.world, join.recipe.agent)
        settings = join.recipe.settings
        self._world = Scoreboard(pairing.make_envs(settings, int(settings["envs"]), join.recipe.level), Progress())
        self._agent = cast(Any, pairing.make_agent(self._world, settings, join.seed))
        self._agent.join(join.hub, join.worker)
        self._cpu_seconds = time.process_time()
        self._work(0, with_view=True)

    def serve(self) -> None:
        until = 0.0
        while True:
            if not self._pipe.poll(0 if time.perf_counter() < until else None):
                self._work(STINT, with_view=False)
                continue
            match self._pipe.recv():
                case Join() as join:
                    until = 0.0
                    self._join(join)
                case Work(seconds):
                    until = time.perf_counter() + seconds
                    if not seconds:
                        self._work(1, with_view=True)
                case Tune(settings, level):
                    self._agent.settings = self._pairing.agent_settings(settings)
                    self._pairing.configure(self._world, settings, level)
                case Shove(copy, velocity):
                    self._world.bare.shove(copy, velocity)

    def _work(self, steps: int, with_view: bool) -> None:
        world, before, episodes = self._world, self._world.steps, list[Episode]()
        with np.errstate(all="ignore"):  # the first worker meets the same overflow, and explains it
            for _ in range(steps):
                self._agent.step()
                episodes += world.newly_counted
        view = (
            (world.bare.snapshot() if hasattr(world.bare, "shove") else None, world.observations) if with_view else None
        )
        began, self._cpu_seconds = self._cpu_seconds, time.process_time()
        self._pipe.send(Shift(world.steps - before, episodes, self._cpu_seconds - began, view, steps == 0))
