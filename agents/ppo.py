"""Proximal policy optimisation (Schulman et al., 2017), with generalised advantage estimation (2016)."""

from typing import Annotated, Any, NamedTuple

import numpy as np
import torch
from gymnasium.vector import VectorEnv
from numpy.typing import NDArray
from torch import Tensor

from agents.observations import Encoder
from agents.policies import HeldNoise, policy_for
from agents.ppo_card import CARD, Example, explain_example
from agents.protocol import NEURONS_SHOWN, Insight, Survey
from agents.rollout import Collector, Rollout
from learners.adam import Adam
from learners.networks import MLP
from learners.protocol import Arrays, Explanation, Metrics, restore
from learners.scaling import Floats, Standardiser
from learners.settings import Settings, setting
from learners.wording import N_

ADAM_BETAS = (0.8, 0.99)  # a short memory, because every update brings new data


class PPOSettings(Settings, frozen=True):
    learning_rate: Annotated[
        float,
        setting(N_("Learning rate"), N_("How far each step moves the weights. Too high, and it forgets what it knew."),
                1e-5, 1, symbol="α", scale="log", group="agent", risky=True),
    ] = 0.002  # fmt: skip
    gamma: Annotated[
        float,
        setting(N_("Discount"), N_("How much a reward one step later is worth. Nearer 1 looks further ahead."),
                0, 1, symbol="γ", scale="near-one", group="agent"),
    ] = 0.99  # fmt: skip
    clip: Annotated[
        float,
        setting(N_("Clip range"), N_("How much one update may gain from changing an action's probability."),
                0.01, 1, symbol="ε", group="agent", risky=True),
    ] = 0.2  # fmt: skip
    entropy_bonus: Annotated[
        float,
        setting(N_("Entropy bonus"), N_("A payment for staying undecided, which keeps it exploring."),
                0, 1, symbol="β", scale="square", group="agent", risky=True),
    ] = 0.003  # fmt: skip
    gae_lambda: Annotated[
        float,
        setting(N_("Advantage smoothing"), N_("0 trusts the critic's next guess. 1 waits for the real rewards."),
                0, 1, symbol="λ", scale="near-one"),
    ] = 0.95  # fmt: skip
    noise_hold: Annotated[
        int,
        setting(N_("Steps to hold a whim"), N_("How long its random choice lasts, on average. 1 is the paper's PPO."),
                1, 50, scale="log"),
    ] = 1  # fmt: skip
    rollout: Annotated[
        int,
        setting(N_("Steps between updates"), N_("How long each copy of the world runs before the agent learns."),
                4, 512, symbol="T", scale="log"),
    ] = 64  # fmt: skip
    epochs: Annotated[
        int,
        setting(N_("Passes over each batch"), N_("How often the same experience is used before it is thrown away."),
                1, 20, symbol="K", risky=True),
    ] = 8  # fmt: skip
    minibatch: Annotated[
        int,
        setting(N_("Minibatch size"), N_("How many steps of experience go into one gradient step."),
                32, 8192, symbol="M", scale="log"),
    ] = 256  # fmt: skip
    width: Annotated[
        int,
        setting(N_("Neurons in a layer"), N_("The size of the two hidden layers, in the actor and in the critic."),
                2, 256, scale="log", live=False),
    ] = 64  # fmt: skip


def generalised_advantages(rollout: Rollout, values: Floats, gamma: float, lam: float) -> tuple[Floats, Floats]:
    """The TD errors δ, and the advantages A = δ + γλ·A′. An episode that was only cut short keeps its next value."""
    errors = rollout.rewards + gamma * values[1:] * ~rollout.terminated - values[:-1]
    carried = np.float32(gamma * lam) * ~rollout.ended
    advantages = errors.copy()
    for t in reversed(range(len(errors) - 1)):
        advantages[t] += carried[t] * advantages[t + 1]
    return errors, advantages


def clipped_objective(ratios: Tensor, advantages: Tensor, clip: float) -> Tensor:
    """Equation 7 of the paper, before the mean."""
    return torch.minimum(ratios * advantages, ratios.clamp(1 - clip, 1 + clip) * advantages)


class Batch(NamedTuple):
    inputs: Tensor
    actions: Tensor
    old_log_probs: Tensor
    advantages: Tensor  # standardised over the batch
    returns: Tensor  # in the critic's units


class Losses(NamedTuple):
    policy_loss: Tensor
    value_loss: Tensor
    entropy: Tensor
    ratios: Tensor


class Update(NamedTuple):
    """What is kept of the last update in order to explain it. Each array has an entry for each row of the batch."""

    settings: PPOSettings
    batch: Batch
    rewards: Floats
    values: Floats
    next_values: Floats
    errors: Floats
    advantages: Floats


class PPO:
    settings: PPOSettings
    card = CARD

    def __init__(self, envs: VectorEnv[Any, Any, Any], settings: PPOSettings, seed: int) -> None:
        self.settings = settings
        self._rng, generator = np.random.default_rng(seed), torch.Generator().manual_seed(seed)
        self._encoder = Encoder(envs.single_observation_space)
        sizes = [self._encoder.size, settings.width, settings.width]
        self.actor = policy_for(envs.single_action_space, sizes, generator)
        self.critic = MLP([*sizes, 1], 0.1, generator)
        self._return_scale = Standardiser((), floor=1e-8)
        self._adam = Adam(torch.nn.ModuleDict({"actor": self.actor, "critic": self.critic}), ADAM_BETAS)
        self._collector = Collector(envs, self._encoder.flatten, seed=int(self._rng.integers(2**31)))
        self._noise = HeldNoise(self.actor, self._rng, envs.num_envs)
        self._last: Update | None = None

    def step(self) -> Metrics | None:
        """Act once in every copy of the world, and learn when enough has been collected."""
        with torch.inference_mode():
            inputs = self._encoder.inputs(self._collector.states)
            actions = self.actor.choose(inputs, self._noise.draw(self.settings.noise_hold))
        self._collector.step(actions, self.actor.for_world(actions))
        if len(self._collector) < self.settings.rollout:
            return None
        self._last = self._prepare(self._collector.take())
        return self._learn(self._last.batch)

    @torch.no_grad()
    def _prepare(self, rollout: Rollout) -> Update:
        """Judge the experience with the networks as they were when it was collected."""
        real, inputs = rollout.real, self._encoder.inputs(rollout.states)
        values = self._values(inputs)
        errors, advantages = generalised_advantages(rollout, values, self.settings.gamma, self.settings.gae_lambda)
        states, actions = rollout.states[:-1][real], torch.from_numpy(rollout.actions[real])
        old_log_probs, _ = self.actor.judge(self._encoder.inputs(states), actions)
        advantages, values_now, values_next = advantages[real], values[:-1][real], values[1:] * ~rollout.terminated

        returns = advantages + values_now
        self._encoder.scale.absorb(states)
        self._return_scale.absorb(returns)
        batch = Batch(
            inputs=self._encoder.inputs(states),
            actions=actions,
            old_log_probs=old_log_probs,
            advantages=torch.from_numpy((advantages - advantages.mean()) / (advantages.std() + 1e-8)),
            returns=torch.from_numpy(self._return_scale.standardise(returns)),
        )
        return Update(
            self.settings, batch, rollout.rewards[real], values_now, values_next[real], errors[real], advantages
        )

    def _learn(self, batch: Batch) -> Metrics:
        settings, rows = self.settings, len(batch.inputs)
        minibatches = max(1, round(rows / settings.minibatch))
        history = []
        for _ in range(settings.epochs):
            for chosen in torch.from_numpy(self._rng.permutation(rows)).tensor_split(minibatches):
                losses = self._losses(Batch(*(column.index_select(0, chosen) for column in batch)), settings.clip)
                total = losses.policy_loss + losses.value_loss - settings.entropy_bonus * losses.entropy
                self._adam.descend(total, settings.learning_rate)
                history.append([losses.policy_loss.item(), losses.value_loss.item(), losses.entropy.item()])
        return dict(zip(("policy_loss", "value_loss", "entropy"), np.mean(history, axis=0).tolist(), strict=True))

    def _losses(self, batch: Batch, clip: float) -> Losses:
        log_probs, entropy = self.actor.judge(batch.inputs, batch.actions)
        ratios = (log_probs - batch.old_log_probs).exp()
        policy_loss = -clipped_objective(ratios, batch.advantages, clip).mean()
        value_loss = torch.nn.functional.mse_loss(self.critic.forward(batch.inputs).squeeze(1), batch.returns)
        return Losses(policy_loss, value_loss, entropy, ratios)

    def _values(self, inputs: Tensor) -> Floats:
        return self._return_scale.restore(self.critic.forward(inputs).squeeze(-1).numpy())

    @torch.inference_mode()
    def act(self, observations: Any, best: bool) -> NDArray[Any]:
        inputs = self._encoder.inputs(self._encoder.flatten(observations))
        noise = 0.0 if best else self._noise.draw(self.settings.noise_hold)
        return self.actor.for_world(self.actor.choose(inputs, noise))

    @torch.inference_mode()
    def inspect(self, observations: Any, row: int) -> Insight:
        inputs = self._encoder.inputs(self._encoder.flatten(observations)[row])
        *hidden, outputs = self.actor.network.activations(inputs)
        outputs = self.actor.readable(outputs)
        return Insight(
            outputs=outputs.numpy(),
            value=float(self._values(inputs)),
            activations=[layer.numpy()[:NEURONS_SHOWN] for layer in (*hidden, outputs)],
            weights=[
                layer.weight.detach().numpy()[:NEURONS_SHOWN, :NEURONS_SHOWN].copy()
                for layer in self.actor.network.layers
            ],
        )

    @torch.inference_mode()
    def survey(self, observations: Any) -> Survey:
        inputs = self._encoder.inputs(self._encoder.flatten(observations))
        return Survey(self._values(inputs), self.actor.readable(self.actor.network.forward(inputs)).numpy())

    @torch.no_grad()
    def explain(self) -> Explanation | None:
        if self._last is None:
            return None
        last, batch = self._last, self._last.batch
        losses = self._losses(batch, last.settings.clip)
        moved = ((losses.ratios - 1) * batch.advantages).abs()
        row = int(moved.argsort()[len(moved) * 19 // 20])  # one that shows something, but no freak
        example = Example(
            reward=float(last.rewards[row]),
            value=float(last.values[row]),
            next_value=float(last.next_values[row]),
            error=float(last.errors[row]),
            advantage=float(last.advantages[row]),
            advantage_mean=float(last.advantages.mean()),
            advantage_spread=float(last.advantages.std()),
            standardised=float(batch.advantages[row]),
            old_probability=float(batch.old_log_probs[row].exp()),
            ratio=float(losses.ratios[row]),
            objective=float(clipped_objective(losses.ratios[row], batch.advantages[row], last.settings.clip)),
            policy_loss=float(losses.policy_loss),
            value_loss=float(losses.value_loss),
            entropy=float(losses.entropy),
            gamma=last.settings.gamma,
            gae_lambda=last.settings.gae_lambda,
            clip=last.settings.clip,
            entropy_bonus=last.settings.entropy_bonus,
        )
        return explain_example(example, losses.ratios.numpy(), batch.advantages.numpy())

    def state(self) -> Arrays:
        return {name: array.copy() for name, array in self._arrays().items()}

    def load(self, state: Arrays) -> None:
        restore(self._arrays(), state)

    def _arrays(self) -> Arrays:
        return self._adam.arrays() | self._encoder.scale.arrays("observations") | self._return_scale.arrays("returns")
