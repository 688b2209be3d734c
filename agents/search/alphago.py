"""AlphaGo (Silver et al., 2016), in its four stages: imitate, improve by self-play, learn values, and search."""

from typing import Annotated

import numpy as np
import torch
from torch import nn

from agents.cards import boards as cards
from agents.parts.base import Envs
from agents.search.board_agent import BoardAgent, BoardSettings
from agents.search.board_network import Positions, value_loss
from agents.search.simulators import FIRST_PLAYER, Array
from learners.adam import Adam
from learners.protocol import Arrays, Explanation, Metrics
from learners.settings import setting
from learners.wording import N_

IMITATE, SELF_PLAY, VALUE, SEARCH = range(4)
TEACHERS_SIMULATIONS, MEMORY, WARM_UP = 150, 60_000, 200
SELF_PLAY_RATE, SELF_PLAY_MOVES = 0.07, 8  # a share of the learning rate; the moves between two of its updates


class AlphaGoSettings(BoardSettings, frozen=True):
    stage_length: Annotated[
        int,
        setting(N_("Updates in a stage"), N_("How long each of the first three stages lasts."),
                10, 10_000, scale="log", group="agent"),
    ] = 250  # fmt: skip
    rollouts: Annotated[
        float,
        setting(N_("Trust in playouts"), N_("Their share in the value of a leaf. The value network has the rest."),
                0, 1, symbol="λ", group="agent"),
    ] = 0.5  # fmt: skip


class AlphaGo(BoardAgent):
    """As in the paper, the search takes its priors from the imitating policy, whose moves are the more varied."""

    settings: AlphaGoSettings
    card = cards.ALPHAGO

    def __init__(self, envs: Envs, settings: AlphaGoSettings, seed: int) -> None:
        super().__init__(envs, settings, seed)
        self._networks = imitator, player, valuer = [self.make_network() for _ in range(SEARCH)]
        self._adams = [
            Adam(nn.ModuleDict({name: one}))
            for name, one in (("imitator", imitator), ("player", player), ("valuer", valuer))
        ]
        self._counts = np.zeros(2, np.int64)  # the stage, and its updates so far
        self._memory, self._has_records = Positions(MEMORY, self.rng), False
        self._last: tuple[int, cards.Example] | None = None

    @property
    def stage(self) -> int:
        return int(self._counts[0])

    @property
    def searches(self) -> bool:
        return self.stage == SEARCH

    @property
    def rollouts(self) -> float:  # type: ignore[override]
        return self.settings.rollouts * self.searches

    def study(self, planes: Array, actions: Array) -> None:
        """Imitate these, in place of games that a search plays."""
        if self.stage == IMITATE:
            self._memory.add(
                planes, np.arange(self.practice.masks.shape[1]) == actions[:, None], np.zeros(len(actions))
            )
            self._has_records = True

    def judge(self, planes: Array) -> tuple[Array, Array]:
        logits = self._networks[IMITATE if self.stage in (IMITATE, SEARCH) else SELF_PLAY].judge(planes)[0]
        return logits, self._networks[VALUE].judge(planes)[1] if self.stage >= VALUE else np.full(len(planes), 0.5)

    def learn(self) -> Metrics | None:
        stage = self.stage
        metrics = {} if self.searches else (self._imitate, self._reinforce, self._learn_values)[stage]()
        if metrics is None:
            return None
        self._counts[1] += 1
        if not self.searches and self._counts[1] >= self.settings.stage_length:
            self._memory = Positions(MEMORY, self.rng)
            if stage < VALUE:  # each network starts from what the one before has learned to see
                self._adams[stage + 1].weights.copy_(self._adams[stage].weights)
            self._counts[:], self._has_records = (stage + 1, 0), False
            self.open_afresh(np.ones(self.practice.count, bool))
        return metrics | {"stage": self.stage + 1}

    def _imitate(self) -> Metrics | None:
        if not self._has_records:
            actions = self.practice.search(TEACHERS_SIMULATIONS).best
            self.practise(actions, np.arange(self.practice.masks.shape[1]) == actions[:, None], self._memory)
        if len(self._memory) < (1 if self._has_records else WARM_UP):
            return None
        for _ in range(self.settings.gradient_steps):
            planes, played, results = self._memory.draw(self.settings.minibatch)
            logits, values = self._networks[IMITATE](planes)
            self._adams[IMITATE].descend(nn.functional.cross_entropy(logits, played), self.settings.learning_rate)
        self._last = IMITATE, cards.Example.of(planes, logits, played, values, results)
        return {"agreement": (logits.argmax(dim=1) == played.argmax(dim=1)).float().mean().item()}

    def _play(self, rival: int) -> int:
        """The player against one of the networks. Its own positions keep 1 for its action, and −1 for barred ones."""
        table, count = self.practice, 0
        for _ in range(SELF_PLAY_MOVES):
            planes, masks, own = table.planes(), table.masks, table.movers == np.arange(table.count) % 2
            logits = np.zeros(masks.shape)
            for games, network in ((own, SELF_PLAY), (~own, rival)):
                logits[games] = self._networks[network].judge(planes[games])[0]
            logits[~masks] = -np.inf
            actions = self.sample(np.exp(logits - logits.max(axis=1, keepdims=True)))
            taken = (np.arange(masks.shape[1]) == actions[:, None]) & own[:, None]
            count += self.practise(actions, taken - 1.0 * ~masks, self._memory)
        return count

    def _reinforce(self) -> Metrics | None:
        """REINFORCE on the games that have just ended. As in the paper, the rival is an earlier self."""
        if not (fresh := self._play(rival=IMITATE)):
            return None
        planes, marks, results = self._memory.newest(fresh)
        if not (own := marks.amax(dim=1) > 0).any():
            return None
        planes, marks, results = planes[own], marks[own], results[own]
        logits, values = self._networks[SELF_PLAY](planes)
        logits, played = logits.masked_fill(marks < 0, -1e9), marks.clamp(min=0)
        first = planes[:, FIRST_PLAYER, 0, 0] > 0  # one side may win most games, which says nothing about its moves
        baselines = torch.where(first, results[first].mean(), results[~first].mean())
        loss = ((results - baselines) * nn.functional.cross_entropy(logits, played, reduction="none")).mean()
        self._adams[SELF_PLAY].descend(loss, SELF_PLAY_RATE * self.settings.learning_rate)
        self._last = (
            SELF_PLAY,
            cards.Example.of(planes, logits, played, values, results)._replace(baseline=float(baselines[0])),
        )
        return {"beats_imitator": results.mean().item()}

    def _learn_values(self) -> Metrics | None:
        self._play(rival=SELF_PLAY)
        if len(self._memory) < WARM_UP:
            return None
        for _ in range(self.settings.gradient_steps):
            planes, marks, results = self._memory.draw(self.settings.minibatch)
            logits, values = self._networks[VALUE](planes)
            self._adams[VALUE].descend(loss := value_loss(values, results), self.settings.learning_rate)
        self._last = VALUE, cards.Example.of(planes, logits, marks.clamp(min=0), values, results)
        return {"value_loss": loss.item()}

    def explain(self) -> Explanation | None:
        return self._last and cards.explain_alphago(*self._last)

    def arrays(self) -> Arrays:
        return {name: array for adam in self._adams for name, array in adam.arrays().items()} | {"counts": self._counts}
