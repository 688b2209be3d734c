"""An agent of your own: the cross-entropy method. It plays some episodes, and imitates the best of them."""

from typing import Annotated

import numpy as np
import torch

from agents.parts import knobs
from agents.parts.base import PolicyAgent
from agents.parts.episodes import Episodes
from game.runs.plugins import register_agent
from learners.adam import Adam
from learners.protocol import Card, Gauge
from learners.settings import Settings, setting


class CrossEntropySettings(Settings, frozen=True):
    learning_rate: Annotated[float, knobs.LEARNING_RATE] = 0.01
    elite: Annotated[int, setting("Elite", "How many of 30 episodes it imitates.", 1, 30, group="agent")] = 8
    rollout: Annotated[int, knobs.ROLLOUT] = 16
    width: Annotated[int, knobs.WIDTH] = 32


class CrossEntropy(PolicyAgent):
    settings: CrossEntropySettings
    card = Card(
        "Cross-entropy", "Imitates its own best episodes.", gauges=(Gauge("bar", "Bar", "The least elite score."),)
    )

    def __init__(self, envs, settings, seed):
        super().__init__(envs, settings, seed)
        self.adam, self.episodes, self.played = Adam(self.actor), Episodes(envs.num_envs), []

    def learn(self, rollout):
        self.played += self.episodes.finished_in(rollout)
        if len(self.played) < 30:
            return None
        best, self.played = sorted(self.played, key=lambda episode: -episode.score)[: self.settings.elite], []
        inputs = self.encoder.inputs(np.concatenate([episode.states for episode in best]))
        actions = torch.from_numpy(np.concatenate([episode.actions for episode in best]))
        log_probs, _entropy = self.actor.judge(inputs, actions)
        self.adam.descend(-log_probs.mean(), self.settings.learning_rate)
        return {"bar": best[-1].score}

    def arrays(self):
        return self.adam.arrays()


register_agent("cross-entropy", CrossEntropy)
