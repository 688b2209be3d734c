"""Anyone's Gymnasium environment. Whatever it raises becomes a message that names it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import SyncVectorEnv, VectorWrapper

from game.worlds.picture import Picture
from learners.wording import N_, InputError, Phrase

MOST_NAMED, LONGEST_SIDE = 12, 1000


@contextmanager
def _blamed(template: str, name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise InputError(template, name=name, cause=f"{type(error).__name__}: {error}") from None


class Foreign(VectorWrapper[Any, Any, Any]):
    """If it is `filmed`, its first copy draws itself."""

    def __init__(self, name: str, copies: int, filmed: bool) -> None:
        self._name, self._star = name, None
        with _blamed(N_("cannot start the world '{name}': {cause}"), name):
            if gym.spec(name).entry_point is None:
                super().__init__(gym.make_vec(name, copies))
                return
            makers = [partial(gym.make, name, disable_env_checker=True)] * copies
            if filmed:
                os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")  # it must open no window of its own
                with makers[0]() as probe:
                    filmed = "rgb_array" in probe.metadata.get("render_modes", ())
            makers[0] = partial(makers[0], render_mode="rgb_array") if filmed else makers[0]
            super().__init__(envs := SyncVectorEnv(makers))
            self._star = envs.envs[0] if filmed else None

    def reset(self, **keywords: Any) -> tuple[Any, dict[str, Any]]:
        with _blamed(N_("the world '{name}' failed: {cause}"), self._name):
            return self._checked(self.env.reset(**keywords))

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        with _blamed(N_("the world '{name}' failed: {cause}"), self._name):
            return self._checked(self.env.step(actions))

    def _checked(self, result: Any) -> Any:
        space = self.single_observation_space
        if isinstance(space, gym.spaces.Discrete) and not self.observation_space.contains(result[0]):
            raise ValueError(f"an observation is outside {space}")
        return result

    def snapshot(self) -> Picture:
        space = self.single_action_space
        names = (
            range(space.start, space.start + space.n) if isinstance(space, gym.spaces.Discrete) else range(MOST_NAMED)
        )
        return Picture(self._pixels(), tuple(map(str, names[:MOST_NAMED])))

    def _pixels(self) -> Any:
        if self._star is None:
            return Phrase(N_("This world has no rgb_array picture, but it is being learned all the same."))
        try:
            with _blamed(N_("the world '{name}' cannot draw itself: {cause}"), self._name):
                pixels = np.asarray(self._star.render(), np.uint8)
                stride = 1 + max(pixels.shape[:2]) // LONGEST_SIDE
                return np.ascontiguousarray(pixels[::stride, ::stride, :3]).reshape(
                    *pixels[::stride, ::stride].shape[:2], 3
                )
        except InputError as error:
            return error.phrase
