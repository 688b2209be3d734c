"""What AlphaGo and AlphaZero share: games against themselves to learn from, and real ones that rate them."""

import math
from abc import ABC, abstractmethod
from collections import deque
from typing import Annotated, Any, ClassVar

import numpy as np
import torch

from agents.cards import boards as cards
from agents.parts import knobs
from agents.parts.base import Envs
from agents.protocol import NO_CUES, Cues, Insight
from agents.search.board_network import BoardNetwork, Positions
from agents.search.simulators import Array, Found, Table
from learners.protocol import Arrays, Card, Metrics, restore
from learners.settings import Settings, setting
from learners.wording import N_

RATED_GAMES, OPENING = 64, 3  # the games in a rating; the most random moves that a practice game opens with


class BoardSettings(Settings, frozen=True):
    simulations: Annotated[
        int,
        setting(N_("Simulations in a real game"), N_("How long it searches for each move against its opponent."),
                2, 2000, scale="log", group="agent"),
    ] = 100  # fmt: skip
    learning_rate: Annotated[float, knobs.LEARNING_RATE] = 0.003
    games: Annotated[
        int,
        setting(N_("Practice games at once"), N_("Their positions are judged together, which is quicker."),
                8, 256, scale="log", live=False),
    ] = 96  # fmt: skip
    gradient_steps: Annotated[int, knobs.GRADIENT_STEPS] = 4
    minibatch: Annotated[int, knobs.MINIBATCH] = 128
    channels: Annotated[
        int, setting(N_("Channels"), N_("The kernels in each convolution."), 4, 64, scale="log", live=False)
    ] = 16
    layers: Annotated[int, setting(N_("Convolutions"), N_("Each lets it see one line further."), 1, 8, live=False)] = 4


class BoardAgent(ABC):
    """It never learns from its games in `envs`."""

    card: ClassVar[Card]
    settings: Any
    rollouts = 0.0  # their share in the value of a leaf

    def __init__(self, envs: Envs, settings: BoardSettings, seed: int) -> None:
        self.settings, self._envs = settings, envs
        self.rng, self._generator = np.random.default_rng(seed), torch.Generator().manual_seed(seed)
        self._observations = envs.reset(seed=int(self.rng.integers(2**31)))[0]
        self.practice = self._table.like(settings.games, int(self.rng.integers(2**31)))
        self._played: list[list[tuple[Array, Array, int]]] = [[] for _ in range(settings.games)]
        self._results = deque[float](maxlen=RATED_GAMES)

    @property
    def _table(self) -> Table:
        world: Any = self._envs.unwrapped
        return world.table

    @property
    def searches(self) -> bool:
        return True

    @abstractmethod
    def judge(self, planes: Array) -> tuple[Array, Array]: ...

    @abstractmethod
    def learn(self) -> Metrics | None:
        """Make a move in each practice game, and train a little."""

    @abstractmethod
    def arrays(self) -> Arrays: ...

    def make_network(self) -> BoardNetwork:
        return BoardNetwork(self._observations.shape[1], self.settings.channels, self.settings.layers, self._generator)

    def step(self) -> Metrics | None:
        metrics = self.learn()
        self._observations, rewards, ended, *_ = self._envs.step(self.act(self._observations, best=True))
        self._results += rewards[ended].tolist()
        if metrics is None or len(self._results) < RATED_GAMES // 8:
            return metrics
        won = sum(self._results) + 0.5  # half a game each way keeps it finite
        return metrics | {"rating": 400 * math.log10(won / (len(self._results) + 1 - won))}

    def practise(self, actions: Array, shares: Array, memory: Positions) -> int:
        """Play on. The positions of each game that ends go into the memory, and this says how many that was."""
        table, count = self.practice, 0
        for played, *position in zip(self._played, table.planes(), shares, table.movers.tolist(), strict=True):
            played.append(tuple(position))
        results = table.play(actions)
        for game in (ended := ~np.isnan(results)).nonzero()[0].tolist():
            planes, targets, movers = map(np.array, zip(*self._played[game], strict=True))
            memory.add(planes, targets, abs(movers - results[game]))
            self._played[game], count = [], count + len(movers)
        self.open_afresh(ended)
        return count

    def open_afresh(self, games: Array) -> None:
        """A few random moves give either side good and bad starts, even where one of them should always win."""
        table, moves = self.practice, games * self.rng.integers(OPENING + 1, size=len(games))
        table.restart(games)
        for game in games.nonzero()[0].tolist():
            self._played[game] = []
        for turn in range(moves.max()):
            at_random = (self.rng.random(table.masks.shape) * table.masks)[:, :-1].argmax(axis=1)
            table.restart(~np.isnan(table.play(np.where(moves > turn, at_random, -1))))  # a capture can end one

    def sample(self, weights: Array) -> Array:
        return (weights / self.rng.exponential(size=weights.shape)).argmax(axis=1)

    def _consider(self, table: Table) -> Found:
        return table.search_with(self.judge, self.settings.simulations if self.searches else 2, None, self.rollouts)

    def act(self, observations: Any, best: bool, cues: Cues = NO_CUES) -> Array:
        """It searches the games of `envs`, which must be what these are observations of."""
        return self._consider(self._table).best

    def inspect(self, observations: Any, row: int, cues: Cues = NO_CUES) -> Insight:
        table = self._table.copy_of(row)
        found = self._consider(table)
        visits, priors = found.visits[0] / max(1, found.visits.sum()), found.priors[0]
        value, figures = (
            float(self.judge(table.planes())[1][0]),
            (cards.prior_against_visits(priors, visits),) * self.searches,
        )
        return Insight(
            "chances", visits if self.searches else priors, value, [], [], figures, priors if self.searches else None
        )

    def state(self) -> Arrays:
        return {name: array.copy() for name, array in self.arrays().items()}

    def load(self, state: Arrays) -> None:
        restore(self.arrays(), state)
