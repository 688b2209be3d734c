"""AlphaZero (Silver et al., 2018): a search improves on a network, and the network learns to be that search."""

from typing import Annotated

import numpy as np
import torch

from agents.cards import boards as cards
from agents.parts.base import Envs
from agents.search.board_agent import BoardAgent, BoardSettings
from agents.search.board_network import Positions, value_loss
from agents.search.simulators import Array
from learners.adam import Adam
from learners.protocol import Arrays, Explanation, Metrics
from learners.settings import setting
from learners.wording import N_

CONCENTRATION = 10  # of the Dirichlet noise at the root, shared out among the actions
BOLD_SHARE = 0.25  # until this share of the board is filled, moves are drawn in proportion to their visits
WARM_UP = 500


class AlphaZeroSettings(BoardSettings, frozen=True):
    practice_simulations: Annotated[
        int,
        setting(N_("Simulations in practice"), N_("More make better examples, and fewer make more of them."),
                4, 400, scale="log", group="agent"),
    ] = 24  # fmt: skip
    memory: Annotated[
        int,
        setting(N_("Positions remembered"), N_("It trains on the newest so many."),
                1000, 100_000, scale="log", live=False),
    ] = 15_000  # fmt: skip


class AlphaZero(BoardAgent):
    settings: AlphaZeroSettings
    card = cards.ALPHAZERO

    def __init__(self, envs: Envs, settings: AlphaZeroSettings, seed: int) -> None:
        super().__init__(envs, settings, seed)
        self.network = self.make_network()
        self._adam, self._memory = Adam(self.network), Positions(settings.memory, self.rng)
        self._last: cards.Example | None = None

    def judge(self, planes: Array) -> tuple[Array, Array]:
        return self.network.judge(planes)

    def learn(self) -> Metrics | None:
        settings, table = self.settings, self.practice
        noise = self.rng.gamma(CONCENTRATION / table.masks.shape[1], size=table.masks.shape)
        found = table.search_with(self.judge, settings.practice_simulations, noise)
        early = table.planes()[:, :2].sum(axis=1).mean(axis=(1, 2)) < BOLD_SHARE
        shares = found.visits / found.visits.sum(axis=1, keepdims=True)
        self.practise(np.where(early, self.sample(shares), found.best), shares, self._memory)
        if len(self._memory) < WARM_UP:
            return None

        history = []
        for _ in range(settings.gradient_steps):
            planes, targets, results = self._memory.draw(settings.minibatch)
            logits, values = self.network(planes)
            losses = torch.nn.functional.cross_entropy(logits, targets), value_loss(values, results)
            self._adam.descend(losses[0] + losses[1], settings.learning_rate)
            history.append([loss.item() for loss in losses])
        self._last = cards.Example.of(planes, logits, targets, values, results)
        return dict(zip(("policy_loss", "value_loss"), np.mean(history, axis=0).tolist(), strict=True))

    def explain(self) -> Explanation | None:
        return self._last and cards.explain_alphazero(self._last)

    def arrays(self) -> Arrays:
        return self._adam.arrays()
