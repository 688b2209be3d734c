"""The examples that cloning learns from: what a person has shown or, until they have, the autopilot's play."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.runs.catalogue import Envs, Pairing
from game.runs.record import Recipe
from learners.wording import N_, InputError

COPIES, STEPS = 12, 320  # of the autopilot


def examples(pairing: Pairing, recipe: Recipe, world: Envs) -> tuple[NDArray[Any], NDArray[Any]]:
    """Observations, and the action that was taken on each."""
    shown = recipe.to_copy()
    if not shown:
        return _autopilots(pairing.make_envs(recipe.settings, COPIES, recipe.level), recipe.seed)
    try:
        states, actions = np.concatenate([one.states for one in shown]), np.concatenate([one.actions for one in shown])
        observations = getattr(world.unwrapped, "observe", np.asarray)(states)
        if (
            observations.shape[1:] == world.single_observation_space.shape
            and actions.shape[1:] == world.single_action_space.shape
        ):
            return observations, actions
    except (ValueError, IndexError):
        pass
    raise InputError(N_("the saved examples do not fit this world"))


def _autopilots(envs: Any, seed: int) -> tuple[NDArray[Any], NDArray[Any]]:
    seen, done = [envs.reset(seed=seed + 1)[0]], []
    for _ in range(STEPS):
        done.append(envs.autopilot(seen[-1]))
        seen.append(envs.step(done[-1])[0])
    observations, actions = (np.concatenate(np.stack(rows, axis=1)) for rows in (seen[:-1], done))  # copy by copy
    return observations, actions
