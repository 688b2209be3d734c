"""Counts steps and scores episodes as an agent plays, without the agent's knowing."""

import math
from collections import deque
from typing import Any

import numpy as np
from gymnasium.vector import VectorWrapper

from agents.protocol import Cues
from game.runs.catalogue import Envs
from game.runs.record import WINDOW, Episode, Progress


class Scoreboard(VectorWrapper[Any, Any, Any]):
    """A world may give `standard_reward` and `success` in its info. Without the first, the score is the reward."""

    def __init__(self, envs: Envs, so_far: Progress) -> None:
        super().__init__(envs)
        self.steps, self.episodes = so_far.steps, so_far.episodes
        self.recent = deque(so_far.recent, WINDOW)
        self.just_ended: dict[int, Episode] = {}  # by the copy of the world
        self.newly_counted: list[Episode] = []  # since the last step began
        self.observations: Any = None
        self.bare: Any = envs  # the world itself, with its snapshots
        self._heard: tuple[dict[str, Any], Any, dict[int, Episode] | None] = {}, None, None
        self._copies = envs.num_envs
        self._tick = self._reset_at = 0
        self._score, self._reward = np.zeros((2, self._copies))
        self._began = [0] * self._copies

    def reset(self, **keywords: Any) -> tuple[Any, dict[str, Any]]:
        """A copy that has not ended an episode since the last reset is scored as it stands, and not left out."""
        for copy in range(self._copies) if self._tick > self._reset_at else ():
            if self._began[copy] == self._reset_at:
                self._finish(copy, {})
        self.observations, info = self.env.reset(**keywords)
        self._reset_at = self._tick
        self.just_ended, self._began, self._heard = {}, [self._tick] * self._copies, (info, None, None)
        self._score[:] = self._reward[:] = 0
        return self.observations, info

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        self.observations, rewards, terminated, truncated, info = result = self.env.step(actions)
        self._tick, self._heard = self._tick + 1, (info, rewards, self.just_ended)
        self.steps += self._copies - len(self.just_ended)  # a step that only resets a world is no experience
        self.newly_counted = []
        self._reward += rewards
        self._score += info.get("standard_reward", rewards)
        self.just_ended = {copy: self._finish(copy, info) for copy in (terminated | truncated).nonzero()[0].tolist()}
        return result

    @property
    def cues(self) -> Cues:
        info, rewards, restarted = self._heard
        return Cues.of(info, rewards, None if restarted is None else np.isin(np.arange(self._copies), [*restarted]))

    def add(self, steps: int, episodes: list[Episode]) -> None:
        """Count these too, which were played in other copies of the world."""
        self.steps, self.episodes = self.steps + steps, self.episodes + len(episodes)
        self.newly_counted += episodes
        # The run stops at one that is not finite, and must still save.
        self.recent += [episode for episode in episodes if math.isfinite(episode.score + episode.reward)]

    def score_so_far(self, copy: int) -> float:
        return self._score.item(copy)

    def _finish(self, copy: int, info: dict[str, Any]) -> Episode:
        success = "success" in info and bool(info["success"][copy])
        episode = Episode(self._score.item(copy), self._reward.item(copy), self._tick - self._began[copy], success)
        self._score[copy] = self._reward[copy] = 0
        self._began[copy] = self._tick + 1
        self.add(0, [episode])
        return episode
