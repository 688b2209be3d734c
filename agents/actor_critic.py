"""One-step actor-critic (Sutton and Barto, section 13.5), whose critic learns either V or Q."""

from typing import Annotated

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from agents.cards import actor_critic as cards
from agents.parts import knobs
from agents.parts.base import Envs, PolicyAgent
from agents.parts.critics import CRITIC_GAIN, ActionCritic, RewardUnit
from agents.parts.rollout import Rollout
from agents.protocol import Masks
from learners.adam import Adam
from learners.protocol import Arrays, Explanation, Metrics
from learners.scaling import Floats
from learners.settings import Settings, choice
from learners.wording import N_


class ActorCriticSettings(Settings, frozen=True):
    critic: Annotated[
        int,
        choice(N_("The critic learns"), N_("V judges a step by its TD error. Q judges it by the action's whole value."),
               {"v": "V(s)", "q": "Q(s, a)"}, "agent", live=False),
    ] = 0  # fmt: skip
    learning_rate: Annotated[float, knobs.LEARNING_RATE] = 0.001
    gamma: Annotated[float, knobs.discount()] = 0.99
    entropy_bonus: Annotated[float, knobs.ENTROPY_BONUS] = 0.01
    critic_rate: Annotated[float, knobs.CRITIC_RATE] = 0.005
    entropy_fade: Annotated[int, knobs.ENTROPY_FADE] = 0
    noise_hold: Annotated[int, knobs.noise_hold(when=("critic", (0,)))] = 3
    rollout: Annotated[int, knobs.ROLLOUT] = 4
    width: Annotated[int, knobs.WIDTH] = 64


class ActorCritic(PolicyAgent):
    settings: ActorCriticSettings
    card = cards.CARD

    def __init__(self, envs: Envs, settings: ActorCriticSettings, seed: int) -> None:
        super().__init__(envs, settings, seed)
        self._critics_layers = self.make_network(1, CRITIC_GAIN)
        self._critic: nn.Module = self._critics_layers
        if settings.critic:
            self._critic = ActionCritic(self._critics_layers, self.actions.count, settings.width, self.generator)
        self._adam = Adam(nn.ModuleDict({"actor": self.actor}))
        self._critics_adam = Adam(nn.ModuleDict({"critic": self._critic}))
        self._unit = RewardUnit(self.copies)
        self._last: cards.Update | None = None

    @property
    def hold(self) -> float:
        """As in REINFORCE, noise is held only if the pushes are centred on zero."""
        return 1 if self.settings.critic else self.settings.noise_hold

    def _guess(self, inputs: Tensor, actions: Tensor) -> Tensor:
        """Q(s, a) or V(s), in reward units."""
        return (
            self._critic.forward(inputs, actions) if self.settings.critic else self._critic.forward(inputs).squeeze(1)
        )

    def learn(self, rollout: Rollout) -> Metrics:
        settings, real = self.settings, rollout.real
        states, actions, masks = (
            rollout.states[:-1][real],
            torch.from_numpy(rollout.actions[real]),
            rollout.masks_at(real),
        )
        self.encoder.absorb(states)
        self._unit.absorb(rollout, settings.gamma, self._critics_layers)
        inputs, unit = self.encoder.inputs(states), self._unit.size
        with torch.no_grad():
            next_inputs, next_actions = self.encoder.inputs(rollout.states[1:][real]), actions
            if settings.critic:  # as in Sarsa, with a fresh draw from the actor
                noise, allowed = self.actor.noise(self.rng, len(actions)), rollout.masks_at(real, ahead=1)
                next_actions = torch.from_numpy(self.actor.choose(self.network.forward(next_inputs), noise, allowed))
            following = unit * self._guess(next_inputs, next_actions).numpy() * ~rollout.terminated[real]
        targets = torch.from_numpy((rollout.rewards[real] + settings.gamma * following) / unit)

        guesses = self._guess(inputs, actions)
        value_loss = functional.mse_loss(guesses, targets)
        weights = guesses.detach() if settings.critic else targets - guesses.detach()
        log_probs, entropy = self.actor.judge(inputs, actions, masks)
        size = weights.square().mean().sqrt() + 1e-8  # so that the entropy bonus means the same in any world
        bonus = knobs.faded(settings.entropy_bonus, settings.entropy_fade, int(self._unit.scale.count))
        self._adam.descend(-(log_probs * (weights / size)).mean() - bonus * entropy, settings.learning_rate)
        self._critics_adam.descend(value_loss, settings.critic_rate)

        self._last = cards.Update(
            settings, inputs, actions, masks, rollout.rewards[real], unit * guesses.detach().numpy(), following,
            log_probs.detach().numpy(),
        )  # fmt: skip
        return {"entropy": entropy.item(), "value_loss": value_loss.item(), "weight": unit * size.item()}

    @torch.no_grad()
    def values(self, inputs: Tensor, masks: Masks = None) -> Floats:
        best = torch.from_numpy(self.actor.choose(self.network.forward(inputs), 0.0, masks))
        return self._unit.size * self._guess(inputs, best).numpy()

    @torch.no_grad()
    def explain(self) -> Explanation | None:
        if (last := self._last) is None:
            return None
        return cards.explain(last, np.asarray(self.actor.judge(last.inputs, last.actions, last.masks)[0]))

    def arrays(self) -> Arrays:
        return self._adam.arrays() | self._critics_adam.arrays() | self._unit.arrays()
