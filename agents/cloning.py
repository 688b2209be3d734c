"""Behavioural cloning: supervised learning of what a teacher did. It never looks at a reward."""

from typing import Annotated, Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from agents.cards import cloning as cards
from agents.parts import knobs
from agents.parts.actions import Choices
from agents.parts.base import Envs, PolicyAgent
from agents.parts.rollout import Rollout
from agents.protocol import Cues
from learners.adam import Adam
from learners.protocol import Arrays, Explanation, Metrics
from learners.settings import Settings

STRETCH, EVERY = 20, 5  # of every five stretches of steps, one is held out
CLOSE_ENOUGH = 0.25  # for a throttle to count as agreeing


class CloningSettings(Settings, frozen=True):
    learning_rate: Annotated[float, knobs.LEARNING_RATE] = 0.003
    gradient_steps: Annotated[int, knobs.GRADIENT_STEPS] = 20
    minibatch: Annotated[int, knobs.MINIBATCH] = 128
    rollout: Annotated[int, knobs.ROLLOUT] = 25
    width: Annotated[int, knobs.WIDTH] = 64


class Cloning(PolicyAgent):
    """It plays in the world only to show what it has learned."""

    settings: CloningSettings
    card = cards.CARD

    def __init__(self, envs: Envs, settings: CloningSettings, seed: int) -> None:
        super().__init__(envs, settings, seed)
        self._adam = Adam(nn.ModuleDict({"actor": self.actor}))
        self._blank = self.state()
        self._states, self._actions = np.zeros(0), np.zeros(0)
        self._input_names = getattr(envs.unwrapped, "first_inputs", cards.INPUT_NAMES)
        self._last: cards.Update | None = None

    def study(self, observations: Any, actions: NDArray[Any], afresh: bool = False) -> None:
        """Take these as all that the teacher has shown. Actions are as the world takes them."""
        if afresh:
            self.load(self._blank)
        self._states = self.encoder.states(observations)
        if isinstance(own := self.actions, Choices):
            self._actions = (actions.reshape(len(actions), 1, -1) == own.table.reshape(own.count, -1)).all(2).argmax(1)
        else:
            self._actions = ((actions - own.middle) / own.reach).reshape(len(actions), -1).astype(np.float32)

    def choose(self, inputs: Tensor, cues: Cues, best: bool) -> NDArray[Any]:
        return super().choose(inputs, cues, best=True)

    def learn(self, rollout: Rollout) -> Metrics | None:
        if not len(self._actions):
            return None
        settings = self.settings
        if not self.encoder.scale.count:
            self.encoder.absorb(self._states)
        held_out = np.arange(len(self._actions)) // STRETCH % EVERY == EVERY - 1
        inputs, actions = self.encoder.inputs(self._states), torch.from_numpy(self._actions)
        for rows in self.rng.choice((~held_out).nonzero()[0], (settings.gradient_steps, settings.minibatch)):
            log_probs, _entropy = self.actor.judge(inputs[rows], actions[rows])
            self._adam.descend(loss := -log_probs.mean(), settings.learning_rate)

        with torch.no_grad():
            misses = abs(self.choose(inputs, Cues(), best=True) - self._actions).reshape(len(actions), -1)
            after = self.actor.judge(inputs[rows], actions[rows])[0].numpy()
        agrees = misses.max(axis=1) < CLOSE_ENOUGH
        self._last = cards.Update(self._states, rollout.states, log_probs.detach().numpy(), after, self._input_names)
        unseen = {"unseen": float(agrees[held_out].mean())} if held_out.any() else {}
        return {"agreement": float(agrees[~held_out].mean()), "loss": loss.item()} | unseen

    def explain(self) -> Explanation | None:
        return self._last and cards.explain(self._last)

    def arrays(self) -> Arrays:
        return self._adam.arrays()
