"""The worker that plays copies of an agent, in worlds of its own, so that watching never changes a result."""

from itertools import cycle
from multiprocessing.connection import Connection
from typing import Any

import numpy as np

from game.runs.catalogue import Pairing
from game.runs.exam import exam_for
from game.runs.messages import Command, Steer, Swap, Tune, Watch
from game.runs.performer import Performer
from game.runs.record import Demonstration, Progress
from game.runs.scoreboard import Scoreboard


class Player(Performer):
    copies = 32  # of a fleet

    def __init__(self, pipe: Connection) -> None:
        super().__init__(pipe)
        self._steering, self._assisted = cycle([0]), False
        self._stage, self._flown = "", list[tuple[Any, Any]]()

    def obey(self, command: Command) -> None:
        match command:
            case Watch():
                self._watch(command)
            case Swap(state):
                self.agent.load(state)
            case Tune(settings) if not self.exam:
                for world in self.worlds:
                    self._pairing.configure(world, settings)
            case Steer(actions, assisted):
                self._steering, self._assisted = cycle(actions), assisted
            case _:
                super().obey(command)

    def advance(self) -> None:
        agents_world, *persons = self.worlds
        duel = bool(persons)
        if not (duel and agents_world.episodes):
            agents_world.step(self.agent.act(agents_world.observations, duel, agents_world.cues))
        for world in persons:
            if not world.episodes:
                seen, action = world.observations[0], next(self._steering)
                self._flown.append((seen, world.bare.assisted(seen, action) if self._assisted else action))
                world.step(np.array([self._flown[-1][1]]))
                for episode in world.just_ended.values():
                    states, actions = map(np.array, zip(*self._flown, strict=True))
                    self.pipe.send(Demonstration(self._stage, states, actions, episode.success))

    def _watch(self, watch: Watch) -> None:
        recipe = watch.recipe
        self._pairing = pairing = Pairing(recipe.world, recipe.agent)
        settings = pairing.complete(recipe.settings)
        self._stage, self._flown = recipe.stage, []
        sizes = (
            (1, 1) if watch.duel else (self.copies if recipe.world.startswith("lander") and "envs" in settings else 1,)
        )
        worlds = [
            Scoreboard(pairing.make_envs(settings, copies, recipe.level, filmed=True), Progress()) for copies in sizes
        ]
        agent = pairing.make_agent(worlds[0], settings, recipe.seed)
        agent.load(watch.state)
        exam = exam_for(worlds[0], agent)
        for world in () if exam else worlds:  # a bandit's machines are set by its agent's seed
            world.reset(seed=recipe.seed)
        self.raise_curtain(watch.revision, agent, worlds, exam)
