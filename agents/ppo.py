"""Proximal policy optimisation (Schulman et al., 2017), with generalised advantage estimation (2016)."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from agents.cards import ppo as cards
from agents.parts import knobs
from agents.parts.base import Envs, PolicyAgent
from agents.parts.critics import CRITIC_GAIN, StateCritic
from agents.parts.rollout import Rollout, generalised_advantages, standardised
from agents.protocol import Masks
from learners.adam import Adam
from learners.protocol import Arrays, Explanation, Metrics
from learners.scaling import Floats
from learners.settings import Settings, choice, setting, switch
from learners.wording import N_

ADAM_BETAS = (0.8, 0.99)  # a short memory, because every update brings new data
PENALTY_RANGE = (1e-3, 1e3)


class PPOSettings(Settings, frozen=True):
    learning_rate: Annotated[float, knobs.LEARNING_RATE] = 0.002
    gamma: Annotated[float, knobs.discount()] = 0.99
    clip: Annotated[
        float,
        setting(N_("Clip range"), N_("How much one update may gain from changing an action's probability."),
                0.01, 1, symbol="ε", group="agent", risky=True, when=("form", (0,))),
    ] = 0.2  # fmt: skip
    kl_target: Annotated[
        float,
        setting(N_("KL target"), N_("How far an update should move the policy. The penalty adapts to keep it there."),
                0.001, 1, symbol="d", scale="log", group="agent", when=("form", (1,))),
    ] = 0.02  # fmt: skip
    entropy_bonus: Annotated[float, knobs.ENTROPY_BONUS] = 0.003
    fresh: Annotated[
        int,
        switch(N_("Fresh experience"), N_("Without it, every update goes over the same old batch again.")),
    ] = 1
    form: Annotated[
        int,
        choice(N_("What keeps a step small"), N_("Clip the gain, or pay a penalty for the distance moved."),
               {"clip": N_("Clip"), "kl": N_("KL penalty")}),
    ] = 0  # fmt: skip
    gae_lambda: Annotated[
        float,
        setting(N_("Advantage smoothing"), N_("0 trusts the critic's next guess. 1 waits for the real rewards."),
                0, 1, symbol="λ", scale="near-one"),
    ] = 0.95  # fmt: skip
    entropy_fade: Annotated[int, knobs.ENTROPY_FADE] = 0
    noise_hold: Annotated[int, knobs.noise_hold()] = 2
    rollout: Annotated[int, knobs.ROLLOUT] = 64
    epochs: Annotated[
        int,
        setting(N_("Passes over each batch"), N_("How often the same experience is used before it is thrown away."),
                1, 20, symbol="K", risky=True),
    ] = 8  # fmt: skip
    minibatch: Annotated[int, knobs.MINIBATCH] = 256
    width: Annotated[int, knobs.WIDTH] = 64


def clipped_objective(ratios: Tensor, advantages: Tensor, clip: float) -> Tensor:
    """Equation 7 of the paper, before the mean."""
    return torch.minimum(ratios * advantages, ratios.clamp(1 - clip, 1 + clip) * advantages)


def divergences(log_ratios: Tensor) -> Tensor:
    """Their mean is an unbiased estimate of KL(π_old, π_new), and none is negative."""
    return log_ratios.expm1() - log_ratios


def adapted(penalty: float, distance: float, target: float) -> float:
    """Section 4 of the paper."""
    factor = 2 if distance > 1.5 * target else 0.5 if distance < target / 1.5 else 1
    return float(np.clip(penalty * factor, *PENALTY_RANGE))


class Batch(NamedTuple):
    inputs: Tensor
    actions: Tensor
    old_log_probs: Tensor
    advantages: Tensor  # standardised over the batch
    returns: Tensor  # in the critic's units
    masks: Tensor | None

    def rows(self, chosen: Tensor) -> "Batch":
        columns: list[Any] = [None if column is None else column.index_select(0, chosen) for column in self]
        return Batch(*columns)


class Losses(NamedTuple):
    policy_loss: Tensor
    value_loss: Tensor
    entropy: Tensor
    log_ratios: Tensor
    objectives: Tensor


class PPO(PolicyAgent):
    settings: PPOSettings
    card = cards.CARD

    def __init__(self, envs: Envs, settings: PPOSettings, seed: int) -> None:
        super().__init__(envs, settings, seed)
        self.critic = StateCritic(self.make_network(1, CRITIC_GAIN))
        self._adam = Adam(nn.ModuleDict(self._networks()), ADAM_BETAS)
        self._penalty = 1.0  # it adapts within a few updates, so it is not saved
        self._last: tuple[Batch, cards.Update] | None = None

    def _networks(self) -> dict[str, nn.Module]:
        return {"actor": self.actor, "critic": self.critic.network}

    def learn(self, rollout: Rollout) -> Metrics:
        settings, history = self.settings, []
        bonus = knobs.faded(settings.entropy_bonus, settings.entropy_fade, int(self.critic.scale.count))
        if settings.fresh or self._last is None:
            self._last = self._prepare(rollout, bonus)
        batch, _ = self._last
        for _epoch in range(settings.epochs):
            for minibatch in self._minibatches(batch, max(1, round(len(batch.actions) / settings.minibatch))):
                losses = self._losses(minibatch, settings, self._penalty)
                total = losses.policy_loss + losses.value_loss - bonus * losses.entropy
                self._adam.descend(total, settings.learning_rate)
                history.append([losses.policy_loss.item(), losses.value_loss.item(), losses.entropy.item()])
        if settings.form:
            with torch.no_grad():
                distance = divergences(self._losses(self._whole(batch), settings, 0).log_ratios).mean().item()
            self._penalty = adapted(self._penalty, distance, settings.kl_target)
        return dict(zip(("policy_loss", "value_loss", "entropy"), np.mean(history, axis=0).tolist(), strict=True))

    @torch.no_grad()
    def _prepare(self, rollout: Rollout, bonus: float) -> tuple[Batch, cards.Update]:
        """Judge the experience with the networks as they were when it was collected."""
        real, inputs = rollout.real, self._inputs_of(rollout)
        values = self.critic.values(inputs)
        errors, advantages = generalised_advantages(rollout, values, self.settings.gamma, self.settings.gae_lambda)
        states, actions, masks = (
            rollout.states[:-1][real],
            torch.from_numpy(rollout.actions[real]),
            rollout.masks_at(real),
        )
        old_log_probs, _ = self.actor.judge(torch.from_numpy(inputs.numpy()[:-1][real]), actions, masks)
        advantages, values_now, values_next = advantages[real], values[:-1][real], values[1:] * ~rollout.terminated

        self.encoder.absorb(states)
        batch = Batch(
            inputs=self.encoder.inputs(states),
            actions=actions,
            old_log_probs=old_log_probs,
            advantages=torch.from_numpy(standardised(advantages)),
            returns=self.critic.targets(advantages + values_now),
            masks=None if masks is None else torch.from_numpy(masks),
        )
        numbers = rollout.rewards[real], values_now, values_next[real], errors[real], advantages, old_log_probs.numpy()
        return batch, cards.Update(self.settings, self._penalty, bonus, *numbers)

    def _inputs_of(self, rollout: Rollout) -> Tensor:
        return self.encoder.inputs(rollout.states)

    def _minibatches(self, batch: Batch, count: int) -> Iterator[Batch]:
        for chosen in torch.from_numpy(self.rng.permutation(len(batch.actions))).tensor_split(count):
            yield batch.rows(chosen)

    def _whole(self, batch: Batch) -> Batch:
        return batch

    def _losses(self, batch: Batch, settings: Any, penalty: float) -> Losses:
        log_probs, entropy = self.actor.judge(batch.inputs, batch.actions, batch.masks)
        log_ratios = log_probs - batch.old_log_probs
        if settings.form:
            objectives = log_ratios.exp() * batch.advantages - penalty * divergences(log_ratios)
        else:
            objectives = clipped_objective(log_ratios.exp(), batch.advantages, settings.clip)
        return Losses(
            -objectives.mean(), self.critic.loss(batch.inputs, batch.returns), entropy, log_ratios, objectives
        )

    def values(self, inputs: Tensor, masks: Masks = None) -> Floats:
        return self.critic.values(inputs)

    @torch.no_grad()
    def explain(self) -> Explanation | None:
        if self._last is None:
            return None
        batch, update = self._last
        *totals, log_ratios, objectives = self._losses(self._whole(batch), update.settings, update.penalty)
        return cards.explain(update, log_ratios.exp().numpy(), objectives.numpy(), [float(one) for one in totals])

    def arrays(self) -> Arrays:
        return self._adam.arrays() | self.critic.scale.arrays("returns")
