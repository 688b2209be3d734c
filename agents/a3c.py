"""Asynchronous advantage actor-critic (Mnih et al., 2016).

An instance is one worker. Instances in other processes `join` the first one's hub, and then each steps at its own pace.
Nothing is locked: a worker pushes its gradient onto whatever the shared weights have become since it pulled them.
"""

from typing import Annotated, NamedTuple

import torch
from torch import Tensor, nn

from agents.cards import a3c as cards
from agents.parts import knobs
from agents.parts.base import Envs, PolicyAgent
from agents.parts.critics import CRITIC_GAIN, StateCritic
from agents.parts.rollout import Rollout, generalised_advantages, standardised
from agents.protocol import Masks
from learners.adam import Adam
from learners.protocol import Arrays, Explanation, Metrics
from learners.scaling import Floats
from learners.settings import Settings, setting
from learners.wording import N_

ADAM_BETAS, LONGEST_GRADIENT = (0.8, 0.99), 1.0
PUSHES_KEPT = 32  # of each worker, for its picture


class A3CSettings(Settings, frozen=True):
    workers: Annotated[
        int,
        setting(N_("Workers"), N_("Each is a process with worlds of its own. More than there are cores gains nothing."),
                1, 6, group="agent", live=False),
    ] = 2  # fmt: skip
    learning_rate: Annotated[float, knobs.LEARNING_RATE] = 0.002
    gamma: Annotated[float, knobs.discount()] = 0.99
    entropy_bonus: Annotated[float, knobs.ENTROPY_BONUS] = 0.01
    entropy_fade: Annotated[int, knobs.ENTROPY_FADE] = 0
    noise_hold: Annotated[int, knobs.noise_hold()] = 3
    rollout: Annotated[int, knobs.ROLLOUT] = 32
    width: Annotated[int, knobs.WIDTH] = 64


class Hub(NamedTuple):
    """All that the workers share."""

    weights: Tensor
    moments: tuple[Tensor, Tensor, Tensor]  # Adam's, and its count of steps
    scales: list[Tensor]  # of observations and returns. The first worker keeps them up to date.
    pushes: Tensor  # by worker, its latest: the count of steps when it pulled, and when it pushed


class A3C(PolicyAgent):
    settings: A3CSettings
    card = cards.CARD

    def __init__(self, envs: Envs, settings: A3CSettings, seed: int) -> None:
        super().__init__(envs, settings, seed)
        self.critic = StateCritic(self.make_network(1, CRITIC_GAIN))
        self._adam = adam = Adam(nn.ModuleDict({"actor": self.actor, "critic": self.critic.network}), ADAM_BETAS)
        self._scales = [
            torch.from_numpy(part) for one in (self.encoder.scale, self.critic.scale) for part in (one.mean, one.spread)
        ]
        scales, pushes = [scale.clone() for scale in self._scales], torch.zeros(settings.workers, PUSHES_KEPT, 2)
        self.hub = Hub(adam.weights.clone(), (adam.means, adam.squares, adam.count), scales, pushes)
        self._worker, self._pushes, self._pulled_at = 0, 0, 0.0
        self._last: cards.Update | None = None

    def join(self, hub: Hub, worker: int) -> None:
        """Sending a hub through a multiprocessing pipe moves it into shared memory."""
        self.hub, self._worker = hub, worker
        self._adam.means, self._adam.squares, self._adam.count = hub.moments
        self._pull()

    def _pull(self) -> None:
        self._pulled_at = self._adam.count.item()
        self._adam.weights.copy_(self.hub.weights)
        for own, shared in zip(self._scales, self.hub.scales, strict=True) if self._worker else ():
            own.copy_(shared)

    def _share_scales(self) -> None:
        for own, shared in zip(self._scales, self.hub.scales, strict=True):
            shared.copy_(own)

    def learn(self, rollout: Rollout) -> Metrics:
        settings, real = self.settings, rollout.real
        states, actions = rollout.states[:-1][real], torch.from_numpy(rollout.actions[real])
        values = self.critic.values(self.encoder.inputs(rollout.states))
        advantages = generalised_advantages(rollout, values, settings.gamma, lam=1)[1][real]  # the n-step R − V
        returns = advantages + values[:-1][real]
        if self._worker == 0:
            self.encoder.absorb(states)
            self.critic.scale.absorb(returns)
            self._share_scales()

        steps = int(self._pulled_at) * real.size  # of all the workers
        inputs, bonus = self.encoder.inputs(states), knobs.faded(settings.entropy_bonus, settings.entropy_fade, steps)
        log_probs, entropy = self.actor.judge(inputs, actions, rollout.masks_at(real))
        policy_loss = -(log_probs * torch.from_numpy(standardised(advantages))).mean()
        value_loss = self.critic.loss(inputs, torch.from_numpy(self.critic.scale.standardise(returns)))
        gradient = self._adam.gradient(policy_loss + value_loss - bonus * entropy, LONGEST_GRADIENT)

        versions = self._pulled_at, self._adam.count.item()
        self._adam.apply(gradient, settings.learning_rate, to=self.hub.weights)
        self._pull()
        self.hub.pushes.numpy()[self._worker, self._pushes % PUSHES_KEPT] = versions[0], versions[1] + 1
        self._pushes += 1
        losses = {"policy_loss": policy_loss.item(), "value_loss": value_loss.item(), "entropy": entropy.item()}
        self._last = cards.Update(settings, bonus, rollout, values, advantages, losses, versions)
        return losses

    def values(self, inputs: Tensor, masks: Masks = None) -> Floats:
        return self.critic.values(inputs)

    def explain(self) -> Explanation | None:
        return self._last and cards.explain(self._last, self.hub.pushes.numpy().copy())

    def arrays(self) -> Arrays:
        return self._adam.arrays() | self.critic.scale.arrays("returns")

    def load(self, state: Arrays) -> None:
        super().load(state)
        self.hub.weights.copy_(self._adam.weights)
        self._share_scales()
        self._pull()
