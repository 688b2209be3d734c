"""REINFORCE (Williams, 1992), with a switch for each of three ways to steady its gradient."""

from itertools import accumulate
from typing import Annotated

import numpy as np
import torch
from torch import Tensor, nn

from agents.cards import reinforce as cards
from agents.parts import knobs
from agents.parts.base import Envs, PolicyAgent
from agents.parts.critics import CRITIC_GAIN, StateCritic
from agents.parts.episodes import Episode, Episodes
from agents.parts.rollout import Rollout
from agents.protocol import Masks
from learners.adam import Adam
from learners.protocol import Arrays, Explanation, Metrics
from learners.scaling import Floats
from learners.settings import Settings, setting, switch
from learners.wording import N_

GROUPS = 6  # of episodes. Each gives a gradient of its own, so that their variance can be measured.
CRITIC_STEPS, CRITIC_BATCH = 8, 256


class ReinforceSettings(Settings, frozen=True):
    learning_rate: Annotated[float, knobs.LEARNING_RATE] = 0.005
    gamma: Annotated[float, knobs.discount(when=("discount", (1,)))] = 0.99
    entropy_bonus: Annotated[float, knobs.ENTROPY_BONUS] = 0.003
    reward_to_go: Annotated[
        int, switch(N_("Reward-to-go"), N_("Credit an action only with the rewards that came after it."), "idea")
    ] = 1
    discount: Annotated[int, switch(N_("Discount"), N_("Count distant rewards for less."), "idea")] = 1
    baseline: Annotated[
        int, switch(N_("Baseline"), N_("Subtract what was expected, so that only a surprise moves it."), "idea")
    ] = 1
    episodes: Annotated[
        int,
        setting(N_("Episodes in an update"), N_("It waits for this many to end before it learns."),
                2, 256, symbol="N", scale="log"),
    ] = 12  # fmt: skip
    critic_rate: Annotated[float, knobs.CRITIC_RATE] = 0.005
    entropy_fade: Annotated[int, knobs.ENTROPY_FADE] = 0
    noise_hold: Annotated[int, knobs.noise_hold(when=("baseline", (1,)))] = 3
    width: Annotated[int, knobs.WIDTH] = 32

    @property
    def rollout(self) -> int:
        """How often it looks for episodes that have ended."""
        return 25


def returns_to_go(rewards: Floats, gamma: float, last_value: float) -> Floats:
    """G = r + γ · G′ for each step."""
    returns = accumulate(reversed(rewards.tolist()), lambda later, reward: reward + gamma * later, initial=last_value)
    return np.array([*returns][:0:-1], np.float32)


class Reinforce(PolicyAgent):
    settings: ReinforceSettings
    card = cards.CARD

    def __init__(self, envs: Envs, settings: ReinforceSettings, seed: int) -> None:
        super().__init__(envs, settings, seed)
        self.critic = StateCritic(self.make_network(1, CRITIC_GAIN))
        self._adam = Adam(nn.ModuleDict({"actor": self.actor}))
        self._critics_adam = Adam(nn.ModuleDict({"critic": self.critic.network}))
        self._episodes = Episodes(self.copies)
        self._waiting: list[Episode] = []
        self._last: cards.Update | None = None

    @property
    def hold(self) -> float:
        """Held noise biases each push a little. That cancels only if the pushes are centred on zero."""
        return self.settings.noise_hold if self.settings.baseline else 1

    def learn(self, rollout: Rollout) -> Metrics | None:
        settings = self.settings
        self._waiting += self._episodes.finished_in(rollout)
        if len(self._waiting) < settings.episodes:
            return None
        episodes, self._waiting = self._waiting, []
        returns = np.concatenate([self._returns(episode) for episode in episodes])
        states = np.concatenate([episode.states for episode in episodes])
        actions = torch.from_numpy(np.concatenate([episode.actions for episode in episodes]))
        given = [episode.masks for episode in episodes if episode.masks is not None]
        masks = np.concatenate(given) if len(given) == len(episodes) else None
        inputs = self.encoder.inputs(states)
        baselines = self.critic.values(inputs) * settings.baseline
        weights = returns - baselines

        size = float(np.sqrt((weights**2).mean())) or 1.0  # so that the entropy bonus means the same in any world
        price = size * knobs.faded(settings.entropy_bonus, settings.entropy_fade, int(self.critic.scale.count))
        starts = np.cumsum([0, *(len(episode.rewards) for episode in episodes)])
        groups = np.array_split(np.arange(len(episodes)), min(GROUPS, len(episodes)))
        gradients, entropies = [], []
        for group in groups:
            steps = slice(starts[group[0]], starts[group[-1] + 1])
            log_probs, entropy = self.actor.judge(
                inputs[steps], actions[steps], None if masks is None else masks[steps]
            )
            bonus = price * entropy * len(log_probs)
            gradients.append(self._adam.gradient(-(log_probs @ torch.from_numpy(weights[steps]) + bonus) / len(group)))
            entropies.append(entropy.item())
        spread = torch.stack(gradients)
        self._adam.apply(spread.mean(dim=0) * len(episodes) / (size * len(weights)), settings.learning_rate)

        self.encoder.absorb(states)
        value_loss = self._fit_baseline(self.encoder.inputs(states), self.critic.targets(returns))
        self._last = cards.Update(settings, episodes, returns, baselines, -spread.numpy())
        variance = float(spread.var(dim=0).sum()) / len(groups)
        return {
            "variance": float(np.log10(variance + 1e-12)),
            "entropy": float(np.mean(entropies)),
            "value_loss": value_loss,
        }

    def _returns(self, episode: Episode) -> Floats:
        """A time limit is no real end, so with a discount the rest is taken from the baseline's guess."""
        settings, rest = self.settings, 0.0
        gamma = settings.gamma if settings.discount else 1.0
        if episode.cut_at is not None and gamma < 1 and settings.reward_to_go:
            rest = float(self.critic.values(self.encoder.inputs(np.asarray(episode.cut_at)[None]))[0])
        returns = returns_to_go(episode.rewards, gamma, rest)
        return returns if settings.reward_to_go else np.full_like(returns, returns[0])

    def _fit_baseline(self, inputs: Tensor, targets: Tensor) -> float:
        for rows in torch.from_numpy(self.rng.integers(len(targets), size=(CRITIC_STEPS, CRITIC_BATCH))):
            loss = self.critic.loss(inputs.index_select(0, rows), targets[rows])
            self._critics_adam.descend(loss, self.settings.critic_rate)
        return loss.item()

    def values(self, inputs: Tensor, masks: Masks = None) -> Floats:
        return self.critic.values(inputs)

    def explain(self) -> Explanation | None:
        return self._last and cards.explain(self._last)

    def arrays(self) -> Arrays:
        return self._adam.arrays() | self._critics_adam.arrays() | self.critic.scale.arrays("returns")
