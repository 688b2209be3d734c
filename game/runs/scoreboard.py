"""Counts steps and scores episodes as an agent plays, without the agent's knowing."""

import math
from collections import deque
from typing import Any

import numpy as np
from gymnasium.vector import VectorWrapper

from game.runs.catalogue import Envs
from game.runs.record import WINDOW, Episode, Progress


class Scoreboard(VectorWrapper[Any, Any, Any]):
    """A world may give `standard_reward` and `success` in its info. Without the first, the score is the reward."""

    def __init__(self, envs: Envs, so_far: Progress) -> None:
        super().__init__(envs)
        self.steps, self.episodes = so_far.steps, so_far.episodes
        self.recent = deque(so_far.recent, WINDOW)
        self.just_ended: dict[int, Episode] = {}  # by the copy of the world
        self.observations: Any = None
        self._copies = envs.num_envs
        self._tick = 0
        self._score, self._reward = np.zeros((2, self._copies))
        self._began = [0] * self._copies

    def reset(self, **keywords: Any) -> tuple[Any, dict[str, Any]]:
        self.observations, info = self.env.reset(**keywords)
        self.just_ended, self._began = {}, [self._tick] * self._copies
        self._score[:] = self._reward[:] = 0
        return self.observations, info

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        self.observations, rewards, terminated, truncated, info = result = self.env.step(actions)
        self._tick += 1
        self.steps += self._copies - len(self.just_ended)  # a step that only resets a world is no experience
        self._reward += rewards
        self._score += info.get("standard_reward", rewards)
        self.just_ended = {copy: self._finish(copy, info) for copy in (terminated | truncated).nonzero()[0].tolist()}
        return result

    def score_so_far(self, copy: int) -> float:
        return self._score.item(copy)

    def _finish(self, copy: int, info: dict[str, Any]) -> Episode:
        success = "success" in info and bool(info["success"][copy])
        episode = Episode(self._score.item(copy), self._reward.item(copy), self._tick - self._began[copy], success)
        self._score[copy] = self._reward[copy] = 0
        self._began[copy] = self._tick + 1
        self.episodes += 1
        if math.isfinite(episode.score + episode.reward):  # the run stops at one that is not, and must still save
            self.recent.append(episode)
        return episode
