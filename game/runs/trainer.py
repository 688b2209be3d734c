"""The worker that learns."""

import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

import numpy as np
from msgspec.structs import replace

from agents.protocol import NO_CUES, Cues
from agents.tabular.planning import Planner
from game.runs.catalogue import Pairing, objections, other_worlds
from game.runs.divergence import DivergenceError
from game.runs.loop import Run
from game.runs.messages import (
    FLAT_OUT,
    PAUSED,
    TIME_LAPSE,
    Command,
    Learned,
    Refused,
    Shove,
    Start,
    Started,
    Step,
    Teach,
    Tune,
)
from game.runs.performer import Performer
from game.runs.record import Demonstration, Report
from learners.wording import InputError

BURST_SECONDS = 0.04
LAPSE_SHOWN, LAPSE_SECONDS = 40, 0.5  # the steps in a stretch, and the longest wait between two
REPLAN_SECONDS = 0.15


def started(revision: int, run: Run, report: Report) -> Started:
    pairing, others = run.pairing, objections(run.world)
    if "network" in run.recipe.settings:  # the others would not be shown this agent's picture
        others = objections(pairing.make_envs(run.recipe.settings | {"network": 0}, 1, run.recipe.level))
    return Started(
        revision, run.recipe, pairing.knobs, run.agent.card, pairing.solved_score, report, others, *other_worlds()
    )


class Trainer(Performer):
    def __init__(self, pipe: Connection) -> None:
        super().__init__(pipe)
        self._run: Run | None = None
        self._diverged, self._shown = False, 0

    def obey(self, command: Command) -> None:
        match command:
            case Start():
                self._start(command)
            case Tune() if self._run:
                self._tune(self._run, command)
            case Teach(shown) if self._run:
                self._run.teach(shown)
            case Shove(copy) if self._run and self._run.crew and copy >= self._run.world.num_envs:
                self._run.crew.shove(command)
            case Step(action=int(action)) if self._run and self._run.pairing.entry.taught:
                super().obey(command)
                state = np.array(self._run.world.bare.snapshot().path[-2:-1])
                self.pipe.send(Demonstration(self._run.recipe.stage, state, np.array([action])))
            case Step(to_update=True) if self._run:
                while not (self.advance() or self._diverged):
                    pass
                self.show(ticks=1)
            case _:
                super().obey(command)

    def advance(self) -> bool:
        """Says whether the agent updated."""
        if self._run is None or self._diverged:
            self.speed = PAUSED
            return False
        return self._train(lambda: True, time.perf_counter() + (BURST_SECONDS if self.speed == FLAT_OUT else 0))

    def _train(self, wanted: Callable[[], bool], until: float) -> bool:
        """At least one step, and more while they are wanted and there is time."""
        run = self._run
        assert run
        try:
            updated = run.step(flat_out=until > time.perf_counter())
            while wanted() and time.perf_counter() < until:
                updated |= run.step()
        except DivergenceError as error:
            self._diverged = True
            self.pipe.send(Learned(run.report(), None))
            self.pipe.send(error.diverged)
            return False
        changed = updated or (getattr(run.agent, "learns_each_step", False) and not self.exam)  # a sheet has it too
        self.pipe.send(Learned(run.report(), run.agent.explain() if changed else None))
        return updated

    def view(self) -> tuple[tuple[Any, ...], Any, Cues]:
        """A3C's fleets fly together."""
        (own,), observations, cues = super().view()
        views = self._run.crew.views if self._run and self._run.crew else []
        if not (views and hasattr(own, "joined")):
            return (own,), observations, cues
        fleets, seen = zip(*views, strict=True)
        return (own.joined(fleets),), np.concatenate((observations, *seen)), NO_CUES

    def skip(self) -> None:
        """In a time-lapse, after each stretch, run twice as many steps as so far, up to the start of an episode."""
        self._shown += 1
        run = self._run
        if self.speed == TIME_LAPSE and run and self._shown > LAPSE_SHOWN and not self._diverged:
            target, until, self._shown = 3 * run.world.steps, time.perf_counter() + LAPSE_SECONDS, 0
            self._train(lambda: not (run.world.steps >= target and run.world.just_ended), until)

    def _tune(self, run: Run, tune: Tune) -> None:
        planner = run.agent if isinstance(run.agent, Planner) else None
        had_converged = planner and planner.converged
        try:
            run.tune(tune.settings, tune.level)
        except InputError as error:
            self.pipe.send(Refused(0, error.phrase))
        self.exam, until = self.exam and run.exam, time.perf_counter() + REPLAN_SECONDS
        while planner and had_converged and not planner.converged and time.perf_counter() < until:
            planner.sweep()  # an answer that was on view is kept up to date
        if self.exam:
            self.show()

    def _start(self, start: Start) -> None:
        try:
            recipe = start.recipe
            if start.lenient:
                recipe = replace(recipe, settings=Pairing(recipe.world, recipe.agent).known(recipe.settings))
            crew = self._run and self._run.crew
            run = Run(recipe, start.checkpoint, filmed=True, hired=crew.hands if crew else None)
        except InputError as error:
            self.pipe.send(Refused(start.revision, error.phrase))
            return
        if self._run:
            self._run.close()
        self._run, self._diverged, self._shown = run, False, 0
        self.pipe.send(started(start.revision, run, run.report()))
        self.raise_curtain(start.revision, run.agent, [run.world], run.exam)
