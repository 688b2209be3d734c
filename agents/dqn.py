"""Deep Q-learning (Mnih et al., 2015), with a switch for each of the ideas that Rainbow joins (Hessel et al., 2018)."""

from typing import Annotated, Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from agents.cards import dqn as cards
from agents.parts import knobs
from agents.parts.actions import choices_of
from agents.parts.base import DeepAgent, Envs
from agents.parts.critics import CRITIC_GAIN, RewardUnit
from agents.parts.policies import HeldNoise, masked
from agents.parts.promises import Promises
from agents.parts.q_network import NoisyLinear, QNetwork
from agents.parts.replay import Places, Replay
from agents.parts.rollout import Rollout
from agents.protocol import Cues, Masks
from learners.adam import Adam
from learners.networks import MLP, gather_weights
from learners.pictures import Figure
from learners.protocol import Arrays, Explanation, Metrics
from learners.scaling import Floats
from learners.settings import Settings, setting, switch
from learners.wording import N_

QUANTILES = 12
LEVELS = (torch.arange(QUANTILES) + 0.5) / QUANTILES
SMOOTHED = 0.1  # of a reward unit: the quantile loss is rounded off this near to zero
WARM_UP = 1000  # steps in the memory before it starts to learn

REPLAY = switch(N_("Replay"), N_("Learn from steps drawn at random from a memory, not only from the newest."), "idea")
TARGET = switch(N_("Fixed target"), N_("Take targets from a copy of the network that is held still."), "idea")
DOUBLE = switch(N_("Double"), N_("The live network picks the next action, and the copy says what it is worth."), "idea")
DUELING = switch(
    N_("Dueling"), N_("Learn the state's value V and each action's advantage A, and add them."), "idea", live=False
)
MULTI_STEP = switch(N_("Multi-step"), N_("Add up several real rewards before trusting a guess."), "idea")
PRIORITISED = switch(N_("Prioritised"), N_("Replay the steps that surprised it more often."), "idea")
NOISY = switch(N_("NoisyNet"), N_("Explore by shaking the weights, in place of random actions."), "idea", live=False)
DISTRIBUTIONAL = switch(
    N_("Distributional"), N_("Learn the whole spread of returns, not only their mean."), "idea", live=False
)


class DQNSettings(Settings, frozen=True):
    learning_rate: Annotated[float, knobs.LEARNING_RATE] = 0.001
    gamma: Annotated[float, knobs.discount()] = 0.99
    epsilon: Annotated[
        float,
        setting(N_("Final exploration"), N_("The chance of a random action, once it has fallen from 1."),
                0, 1, symbol="ε", scale="square", group="agent", when=("noisy", (0,))),
    ] = 0.01  # fmt: skip
    replay: Annotated[int, REPLAY] = 1
    target: Annotated[int, TARGET] = 1
    double: Annotated[int, DOUBLE] = 0
    dueling: Annotated[int, DUELING] = 0
    multi_step: Annotated[int, MULTI_STEP] = 0
    prioritised: Annotated[int, PRIORITISED] = 0
    noisy: Annotated[int, NOISY] = 0
    distributional: Annotated[int, DISTRIBUTIONAL] = 0
    n_steps: Annotated[int, knobs.look_ahead(when=("multi_step", (1,)))] = 3
    repeat: Annotated[
        int,
        setting(N_("Steps for each action"), N_("In training it holds each action this long, as the Atari player did."),
                1, 8, symbol="k", live=False),
    ] = 1  # fmt: skip
    explore_steps: Annotated[
        int,
        setting(N_("Steps to calm down"), N_("How long the chance of a random action takes to fall."),
                100, 1_000_000, scale="log"),
    ] = 60_000  # fmt: skip
    noise_hold: Annotated[int, knobs.noise_hold()] = 6
    target_period: Annotated[
        int,
        setting(N_("Updates between copies"), N_("How long the target network is held still."),
                1, 100, symbol="C", scale="log", when=("target", (1,))),
    ] = 6  # fmt: skip
    memory: Annotated[int, knobs.MEMORY] = 200_000
    rollout: Annotated[int, knobs.ROLLOUT] = 16
    gradient_steps: Annotated[int, knobs.GRADIENT_STEPS] = 16
    minibatch: Annotated[int, knobs.MINIBATCH] = 128
    width: Annotated[int, knobs.WIDTH] = 64


class RainbowSettings(DQNSettings, frozen=True):
    double: Annotated[int, DOUBLE] = 1
    dueling: Annotated[int, DUELING] = 1
    multi_step: Annotated[int, MULTI_STEP] = 1
    prioritised: Annotated[int, PRIORITISED] = 1
    noisy: Annotated[int, NOISY] = 1
    distributional: Annotated[int, DISTRIBUTIONAL] = 1


def best_next(judged: Tensor, picking: Tensor, masks: Masks) -> Tensor:
    """What `judged` says of the action that `picking` likes best. They differ only in Double DQN."""
    return of_actions(judged, masked(means(picking), masks).argmax(dim=1))


def means(q: Tensor) -> Tensor:
    return q.squeeze(-1) if q.shape[-1] == 1 else q.mean(dim=-1)


def of_actions(q: Tensor, actions: Tensor) -> Tensor:
    return q.gather(1, actions[:, None, None].expand(-1, 1, q.shape[2])).squeeze(1)


def huber_loss(q: Tensor, targets: Tensor) -> Tensor:
    return functional.huber_loss(q, targets, reduction="none").squeeze(1)


def quantile_loss(q: Tensor, targets: Tensor) -> Tensor:
    """Each quantile is fined more for targets on one side than on the other (Dabney et al., 2018, equation 10)."""
    # Rows go last: torch is several times slower along a short last axis.
    pairs = (QUANTILES, QUANTILES, len(q))
    guesses, samples = q.T.contiguous()[:, None].expand(pairs), targets.T.contiguous().expand(pairs)
    sides = (LEVELS[:, None, None] - (samples < guesses).float()).abs()
    return (sides * functional.smooth_l1_loss(guesses, samples, reduction="none", beta=SMOOTHED)).mean(dim=(0, 1))


class DQN(DeepAgent):
    settings: DQNSettings
    card, kind = cards.CARD, "values"

    def __init__(self, envs: Envs, settings: DQNSettings, seed: int) -> None:
        super().__init__(envs, settings, seed)
        self.actions = choices_of(envs.single_action_space)
        self._online, self._target = self._make_q_network(), self._make_q_network()
        self.network, self._adam = self._online.body, Adam(self._online)
        self._target_weights = gather_weights(self._target).copy_(self._adam.weights)
        self.memory = Replay(settings.memory, self.copies, self.rng)
        self._unit, self._promises = RewardUnit(self.copies), Promises(self.copies)
        self._dice = HeldNoise(lambda rng, rows: rng.random((rows, 1 + self.actions.count)), self.rng, self.copies)
        self._steps, self._updates = np.zeros((), np.int64), np.zeros((), np.int64)
        self._repeat = settings.repeat if self.collector.cues.masks is None else 1  # or it might repeat a barred one
        self._ticks, self._held = 0, np.zeros(0, np.int64)
        self._last: cards.Update | None = None

    def _make_q_network(self) -> QNetwork:
        settings = self.settings
        quantiles = QUANTILES if settings.distributional else 1
        first, *rest = self.make_network((self.actions.count + settings.dueling) * quantiles, CRITIC_GAIN).layers
        if settings.noisy:
            rest = [NoisyLinear(layer, self.generator) for layer in rest]
        return QNetwork(MLP([first, *rest]), quantiles, bool(settings.dueling))

    @property
    def epsilon(self) -> float:
        """With noisy weights, random actions only fill the memory at the start."""
        return max(
            0 if self.settings.noisy else self.settings.epsilon, 1 - int(self._steps) / self.settings.explore_steps
        )

    def choose(self, inputs: Tensor, cues: Cues, best: bool) -> NDArray[Any]:
        """In training it repeats its last actions between decisions."""
        if best:
            return self._decide(inputs, cues.masks, best)
        self._ticks = 0 if cues.fresh is None else self._ticks + 1
        if self._ticks % self._repeat == 0:
            self._held = self._decide(inputs, cues.masks, best)
        return self._held

    def _decide(self, inputs: Tensor, masks: Masks, best: bool) -> NDArray[Any]:
        scores = means(self._online.forward(inputs, noisy=not best)).numpy()
        if not best and (epsilon := self.epsilon):
            dice = self._dice.draw(1 + (self.settings.noise_hold - 1) * epsilon)  # whims shorten as they get rarer
            scores = np.where(dice[:, :1] < epsilon, dice[:, 1:], scores)
        return (scores if masks is None else np.where(masks, scores, -np.inf)).argmax(axis=1)

    def learn(self, rollout: Rollout) -> Metrics | None:
        settings = self.settings
        self._remember(rollout)
        if self.memory.written < WARM_UP or not self.memory.can_be_drawn_from:
            return None
        places, weights = self._recall(rollout)
        if not len(places):
            return None
        if self._updates % settings.target_period == 0:
            self._target_weights.copy_(self._adam.weights)
        self._updates += 1
        steps, unit = self._repeat * (settings.n_steps if settings.multi_step else 1), self._unit.size
        batch = self.memory.transitions(places, settings.gamma, steps)
        inputs, next_inputs = self.encoder.inputs(batch.states), self.encoder.inputs(batch.next_states)
        actions, returns, discounts = map(torch.from_numpy, (batch.actions, batch.returns / unit, batch.discounts))
        with torch.no_grad():
            held = self._target.forward(next_inputs) if settings.target else None

        losses, errors, size = [], np.zeros(len(places), np.float32), -(-len(places) // settings.gradient_steps)
        for rows in (slice(start, start + size) for start in range(0, len(places), size)):
            with torch.no_grad():
                picking = self._online.forward(next_inputs[rows]) if held is None or settings.double else held[rows]
                masks = None if batch.next_masks is None else batch.next_masks[rows]
                following = best_next(picking if held is None else held[rows], picking, masks)
                targets = returns[rows, None].addcmul(discounts[rows, None], following)
            q = of_actions(self._online.forward(inputs[rows], noisy=True), actions[rows])
            each = (quantile_loss if settings.distributional else huber_loss)(q, targets)
            loss = (each if weights is None else torch.from_numpy(weights[rows]) * each).mean()
            self._adam.descend(loss, settings.learning_rate)
            errors[rows] = means(targets - q.detach()).numpy()
            losses.append(loss.item())
        self.memory.reprioritise(places, errors)
        highest = following if held is None else best_next(held[rows], held[rows], masks)
        self._last = cards.Update(
            settings, steps, places, inputs[rows], batch.actions[rows], batch.returns[rows], batch.discounts[rows],
            unit * means(following).numpy(), unit * means(q.detach()).numpy(),
            None if weights is None else weights[rows], unit * means(highest).numpy(),
        )  # fmt: skip
        return {"loss": float(np.mean(losses)), "epsilon": self.epsilon} | self._promises.gauge()

    @torch.no_grad()
    def _remember(self, rollout: Rollout) -> None:
        q = self.outputs(self.encoder.inputs(rollout.states), rollout.masks).numpy()
        q_taken = np.take_along_axis(q[:-1], rollout.actions[..., None], axis=2)[..., 0]
        self._promises.follow(rollout, q_taken, q[1:].max(axis=2), self.settings.gamma)
        decided = (self._ticks - np.arange(len(rollout.real))[::-1]) % self._repeat == 0
        self.memory.add(rollout, rollout.real & decided[:, None])
        self.encoder.absorb(rollout.states[:-1][rollout.real])
        self._unit.absorb(rollout, self.settings.gamma, self._online.body, self._target.body)
        self._steps += rollout.real.sum()

    def _recall(self, rollout: Rollout) -> tuple[Places, Floats | None]:
        """The steps for all of an update's minibatches, and perhaps how much each should count."""
        settings = self.settings
        if not settings.replay:
            return self.memory.newest(rollout.real.size), None
        count = settings.gradient_steps * settings.minibatch
        return self.memory.by_priority(count) if settings.prioritised else (self.memory.at_random(count), None)

    def outputs(self, inputs: Tensor, masks: Masks = None) -> Tensor:
        return masked(self._unit.size * means(self._online.forward(inputs)), masks, -np.inf)

    def values(self, inputs: Tensor, masks: Masks = None) -> Floats:
        return self.outputs(inputs, masks).numpy().max(axis=-1)

    def figures(self, inputs: Tensor, masks: Masks) -> tuple[Figure, ...]:
        q = masked(self._unit.size * self._online.forward(inputs)[0].T, masks, np.nan).T.numpy()
        value = float(self._unit.size * self._online.heads(inputs)[0, 0].mean()) if self.settings.dueling else None
        return cards.views(q, value)

    @torch.no_grad()
    def explain(self) -> Explanation | None:
        if self._last is None:
            return None
        now = self.outputs(self._last.inputs).numpy()[np.arange(len(self._last.actions)), self._last.actions]
        return cards.explain(self._last, now, self.memory, self._promises)

    def arrays(self) -> Arrays:
        counts: Arrays = {"steps": self._steps, "updates": self._updates}
        return self._adam.arrays() | self._unit.arrays() | counts | {"target": self._target_weights.numpy()}


class Rainbow(DQN):
    settings: RainbowSettings
    card = cards.RAINBOW
