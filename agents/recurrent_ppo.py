"""PPO with a memory: a GRU reads each observation, and the action and the reward before it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from agents.cards import ppo as cards
from agents.parts.actions import Choices
from agents.parts.base import Envs
from agents.parts.rollout import Rollout
from agents.ppo import PPO, Batch, PPOSettings
from agents.protocol import Cues, Masks
from learners.networks import MLP, dense
from learners.pictures import Figure


class Memory(nn.Module):
    def __init__(self, eye: nn.Module, extras: int, width: int, generator: torch.Generator) -> None:
        super().__init__()
        self.eye, self.ear, self.cell = eye, dense(extras, width, generator), nn.GRUCell(width, width)
        for parameter in self.cell.parameters():
            nn.init.uniform_(parameter, -(width**-0.5), width**-0.5, generator)

    def forward(self, inputs: Tensor, extras: Tensor, kept: Tensor, hidden: Tensor) -> Tensor:
        """The hidden state after each step. `kept` is zero where an episode begins, which wipes it."""
        states = []
        for sensed, keep in zip(functional.silu(self.eye(inputs) + self.ear(extras * kept)), kept, strict=True):
            states.append(hidden := self.cell(sensed, hidden * keep))
        return torch.stack(states)


class Tape(NamedTuple):
    """The last rollout, as the memory reads it."""

    states: NDArray[Any]
    extras: Tensor
    kept: Tensor
    real: Tensor
    hidden: Tensor  # before its first step


class RecurrentPPO(PPO):
    """A minibatch is a few whole copies of the world, so that the gradient can flow back through time."""

    remembers = True

    def __init__(self, envs: Envs, settings: PPOSettings, seed: int) -> None:
        super().__init__(envs, settings, seed)
        self._forget(self.copies)
        self._at_start = self._hidden, self._done, torch.zeros(self.copies, 2)

    def make_network(self, outputs: int, gain: float) -> MLP:
        width = self.settings.width
        return MLP([dense(width, width, self.generator), dense(width, outputs, self.generator, gain)])

    def _networks(self) -> dict[str, nn.Module]:
        eye = self.encoder.first_layer(self.settings.width, self.generator)
        self.memory = Memory(eye, self.actions.count + 1, self.settings.width, self.generator)
        return super()._networks() | {"memory": self.memory}

    def _forget(self, rows: int) -> None:
        self._hidden, self._done = torch.zeros(rows, self.settings.width), torch.zeros(rows, self.actions.count)

    def _as_numbers(self, actions: NDArray[Any]) -> Tensor:
        given = torch.from_numpy(actions)
        return (
            functional.one_hot(given, self.actions.count).float()
            if isinstance(self.actions, Choices)
            else given.float()
        )

    @staticmethod
    def _extras(done: Tensor, rewards: Tensor) -> Tensor:
        return torch.cat((done, rewards[..., None].asinh()), dim=-1)  # asinh tames any size of reward

    def _heard(self, cues: Cues) -> Tensor:
        """For each copy, its last reward, and whether its episode goes on."""
        if cues.rewards is None or cues.fresh is None:
            return torch.zeros(len(self._hidden), 2)
        return torch.tensor(np.column_stack((cues.rewards, ~cues.fresh)), dtype=torch.float32)

    def choose(self, inputs: Tensor, cues: Cues, best: bool) -> NDArray[Any]:
        if cues.fresh is None:
            self._forget(len(inputs))
        heard = self._heard(cues)
        if not len(self.collector):
            self._at_start = self._hidden, self._done, heard
        extras = self._extras(self._done, heard[:, 0])
        self._hidden = self.memory(inputs[None], extras[None], heard[None, :, 1:], self._hidden)[0]
        actions = super().choose(self._hidden, cues, best)
        self._done = self._as_numbers(actions)
        return actions

    def _inputs_of(self, rollout: Rollout) -> Tensor:
        hidden, done, heard = self._at_start
        done = torch.cat((done[None], self._as_numbers(rollout.actions)))
        rewards, real = (
            torch.cat((heard[None, :, 0], torch.from_numpy(rollout.rewards))),
            torch.from_numpy(rollout.real),
        )
        kept = torch.cat((heard[None, :, 1], real))[..., None]
        self._tape = Tape(rollout.states, self._extras(done, rewards), kept, real, hidden.clone())
        return self._replay(torch.arange(self.copies))

    def _replay(self, copies: Tensor) -> Tensor:
        tape, inputs = self._tape, self.encoder.inputs(self._tape.states[:, copies.numpy()])
        return self.memory(inputs, tape.extras[:, copies], tape.kept[:, copies], tape.hidden[copies])

    def _of_copies(self, batch: Batch, copies: Tensor) -> Batch:
        real = self._tape.real
        rows = (real.flatten().cumsum(0) - 1).view_as(real)[:, copies][real[:, copies]]
        return batch.rows(rows)._replace(inputs=self._replay(copies)[:-1][real[:, copies]])

    def _minibatches(self, batch: Batch, count: int) -> Iterator[Batch]:
        for copies in torch.from_numpy(self.rng.permutation(self.copies)).tensor_split(min(count, self.copies)):
            yield self._of_copies(batch, copies)

    def _whole(self, batch: Batch) -> Batch:
        return self._of_copies(batch, torch.arange(self.copies))

    def perceive(self, states: NDArray[Any], copy: int, cues: Cues) -> Tensor:
        """With what that copy remembers now, and the reward that it has just had."""
        rows, (reward, goes_on) = len(states), self._heard(cues)[copy]
        extras, kept = self._extras(self._done[copy], reward).expand(1, rows, -1), goes_on.expand(1, rows, 1)
        return self.memory(self.encoder.inputs(states)[None], extras, kept, self._hidden[copy].expand(rows, -1))[0]

    def figures(self, inputs: Tensor, masks: Masks) -> tuple[Figure, ...]:
        return (cards.hidden_state(inputs[0].numpy()),)
