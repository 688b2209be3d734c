"""Deep deterministic policy gradient (Lillicrap et al., 2016), with multi-step targets as in D4PG (2018)."""

from typing import Annotated, Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from agents.cards import ddpg as cards
from agents.parts import knobs
from agents.parts.actions import throttles_of
from agents.parts.base import UNDECIDED, DeepAgent, Envs
from agents.parts.critics import CRITIC_GAIN, ActionCritic, RewardUnit
from agents.parts.policies import HeldNoise
from agents.parts.promises import Promises
from agents.parts.replay import Replay
from agents.parts.rollout import Rollout
from agents.protocol import Cues, Masks
from learners.adam import Adam
from learners.networks import MLP, gather_weights
from learners.pictures import Figure
from learners.protocol import Arrays, Explanation, Metrics
from learners.scaling import Floats
from learners.settings import Settings, setting
from learners.wording import N_

WARM_UP = 1000  # steps in the memory before it starts to learn
RESTRAINT = 1e-4  # keeps the actor out of the flat ends of tanh, where it would stop learning
GRID = 17  # places along each throttle at which the critic is asked, for its picture


class DDPGSettings(Settings, frozen=True):
    learning_rate: Annotated[float, knobs.LEARNING_RATE] = 0.001
    gamma: Annotated[float, knobs.discount()] = 0.99
    noise: Annotated[
        float,
        setting(N_("Exploration noise"), N_("The spread of the noise on each throttle, once it has fallen from 1."),
                0, 1, symbol="σ", scale="square", group="agent"),
    ] = 0.1  # fmt: skip
    tau: Annotated[
        float,
        setting(N_("Target drift"), N_("How far the target networks move toward the live ones in each update."),
                0.001, 1, symbol="τ", scale="log", group="agent"),
    ] = 0.3  # fmt: skip
    critic_rate: Annotated[float, knobs.CRITIC_RATE] = 0.003
    n_steps: Annotated[int, knobs.look_ahead()] = 3
    explore_steps: Annotated[
        int,
        setting(N_("Steps to calm down"), N_("How long the exploration noise takes to fall."),
                100, 1_000_000, scale="log"),
    ] = 30_000  # fmt: skip
    noise_hold: Annotated[int, knobs.noise_hold()] = 10
    memory: Annotated[int, knobs.MEMORY] = 100_000
    rollout: Annotated[int, knobs.ROLLOUT] = 16
    gradient_steps: Annotated[int, knobs.GRADIENT_STEPS] = 16
    minibatch: Annotated[int, knobs.MINIBATCH] = 128
    width: Annotated[int, knobs.WIDTH] = 64


def actor_loss(actor: MLP, critic: ActionCritic, inputs: Tensor) -> Tensor:
    """The gradient reaches the actor through the critic, by way of the action."""
    urges = actor.forward(inputs)
    return RESTRAINT * urges.square().mean() - critic.forward(inputs, urges.tanh()).mean()


class DDPG(DeepAgent):
    settings: DDPGSettings
    card, kind = cards.CARD, "throttles"

    def __init__(self, envs: Envs, settings: DDPGSettings, seed: int) -> None:
        super().__init__(envs, settings, seed)
        self.actions = throttles_of(envs.single_action_space)
        (self.network, self._critic), (self._target_actor, self._target_critic) = self._make_pair(), self._make_pair()
        self._adams = Adam(nn.ModuleDict({"actor": self.network})), Adam(nn.ModuleDict({"critic": self._critic}))
        self._targets = [
            gather_weights(target).copy_(adam.weights)
            for target, adam in zip((self._target_actor, self._target_critic), self._adams, strict=True)
        ]
        self.memory = Replay(settings.memory, self.copies, self.rng)
        self._unit, self._promises = RewardUnit(self.copies), Promises(self.copies)
        self._noise = HeldNoise(
            lambda rng, rows: rng.standard_normal((rows, self.actions.count), np.float32), self.rng, self.copies
        )
        self._steps = np.zeros((), np.int64)
        self._last: cards.Update | None = None

    def _make_pair(self) -> tuple[MLP, ActionCritic]:
        count = self.actions.count
        critic = ActionCritic(self.make_network(1, CRITIC_GAIN), count, self.settings.width, self.generator)
        return self.make_network(count, UNDECIDED), critic

    def choose(self, inputs: Tensor, cues: Cues, best: bool) -> NDArray[Any]:
        throttles, settings = self.outputs(inputs).numpy(), self.settings
        if best:
            return throttles
        spread = max(settings.noise, 1 - int(self._steps) / settings.explore_steps)
        return (throttles + spread * self._noise.draw(settings.noise_hold)).clip(-1, 1)

    def learn(self, rollout: Rollout) -> Metrics | None:
        settings, (actors_adam, critics_adam) = self.settings, self._adams
        self._remember(rollout)
        if self.memory.written < WARM_UP or not self.memory.can_be_drawn_from:
            return None
        places, unit = self.memory.at_random(settings.gradient_steps * settings.minibatch), self._unit.size
        batch = self.memory.transitions(places, settings.gamma, settings.n_steps)
        with torch.no_grad():
            next_inputs = self.encoder.inputs(batch.next_states)
            following = unit * self._target_critic(next_inputs, self._target_actor(next_inputs).tanh()).numpy()
        all_targets = torch.from_numpy((batch.returns + batch.discounts * following) / unit)
        columns, history = (self.encoder.inputs(batch.states), torch.from_numpy(batch.actions), all_targets), []
        for inputs, actions, targets in zip(
            *(torch.split(column, settings.minibatch) for column in columns), strict=True
        ):
            q = self._critic.forward(inputs, actions)
            critics_adam.descend(miss := functional.mse_loss(q, targets), settings.critic_rate)
            actors_adam.descend(loss := actor_loss(self.network, self._critic, inputs), settings.learning_rate)
            history.append((miss.item(), -unit * loss.item()))
        for target, adam in zip(self._targets, self._adams, strict=True):
            target.lerp_(adam.weights, settings.tau)
        rows = slice(-settings.minibatch, None)
        self._last = cards.Update(
            places, inputs, batch.returns[rows], batch.discounts[rows], following[rows],
            unit * q.detach().numpy(),
        )  # fmt: skip
        return dict(zip(("value_loss", "q"), np.mean(history, axis=0).tolist(), strict=True)) | self._promises.gauge()

    @torch.no_grad()
    def _remember(self, rollout: Rollout) -> None:
        inputs = self.encoder.inputs(rollout.states)
        q_taken = self._q(inputs[:-1], torch.from_numpy(rollout.actions))
        self._promises.follow(rollout, q_taken, self.values(inputs[1:]), self.settings.gamma)
        self.memory.add(rollout, rollout.real)
        self.encoder.absorb(rollout.states[:-1][rollout.real])
        self._unit.absorb(rollout, self.settings.gamma, self._critic.rest, self._target_critic.rest)
        self._steps += rollout.real.sum()

    def _q(self, inputs: Tensor, actions: Tensor) -> Floats:
        return self._unit.size * self._critic.forward(inputs, actions).numpy()

    def outputs(self, inputs: Tensor, masks: Masks = None) -> Tensor:
        return self.network.forward(inputs).tanh()

    def values(self, inputs: Tensor, masks: Masks = None) -> Floats:
        return self._q(inputs, self.outputs(inputs))

    def figures(self, inputs: Tensor, masks: Masks) -> tuple[Figure, ...]:
        """The critic's surface over the first two throttles. Any others stay where the actor has them."""
        chosen, sides = self.outputs(inputs), min(2, self.actions.count)
        grid = torch.cartesian_prod(*[torch.linspace(-1, 1, GRID)] * sides).reshape(-1, sides)
        tried = torch.cat((grid, chosen[:, sides:].expand(len(grid), -1)), dim=1)
        return (cards.surface(self._q(inputs, tried).reshape((GRID,) * sides), chosen[0, :sides].numpy()),)

    def explain(self) -> Explanation | None:
        if self._last is None:
            return None
        throttles = self.outputs(self._last.inputs).detach().requires_grad_()
        slopes = torch.autograd.grad(self._unit.size * self._critic(self._last.inputs, throttles).sum(), throttles)[0]
        return cards.explain(self._last, slopes.numpy(), self.memory, self._promises)

    def arrays(self) -> Arrays:
        targets: Arrays = {"actor.target": self._targets[0].numpy(), "critic.target": self._targets[1].numpy()}
        return (
            self._adams[0].arrays() | self._adams[1].arrays() | self._unit.arrays() | targets | {"steps": self._steps}
        )
