"""Scoring a saved agent's best play."""

from collections.abc import Iterator

import numpy as np

from game.runs.catalogue import Pairing
from game.runs.record import WORLD_PREFIX, Progress, Record
from game.runs.scoreboard import Scoreboard
from learners.wording import N_, InputError

MAX_COPIES = 100
MAX_EPISODE_STEPS = 10_000  # some worlds have no time limit, and a poor agent may never reach their end


def evaluate(record: Record, episodes: int, seed: int, world: str | None = None) -> Iterator[float]:
    """The standard score of each episode: in the run's own world and weather, or in a named world as it comes."""
    if (world or record.recipe.world) == "bandit":
        raise InputError(N_("a bandit has other machines each time, so there is nothing to evaluate"))
    settings = record.recipe.settings
    if world is not None:
        settings = {key: value for key, value in settings.items() if not key.startswith(WORLD_PREFIX)}
    pairing = Pairing(world or record.recipe.world, record.recipe.agent, record.recipe.plugins)
    settings = pairing.complete(pairing.known(settings))
    board = Scoreboard(
        pairing.make_envs(
            settings, min(episodes, 1 if pairing.entry.family == "search" else MAX_COPIES), record.recipe.level
        ),
        Progress(),
    )
    agent = pairing.make_agent(board, settings, seed)
    try:
        agent.load(record.checkpoints[-1].state)
    except InputError:
        if world is None:
            raise
        mismatch = N_("this agent learned in {own}, whose observations or actions differ from those of {other}")
        raise InputError(mismatch, own=record.recipe.world, other=world) from None

    # Each copy plays one episode a round. Taking the first episodes to end would favour the short ones.
    seeds = np.random.default_rng(seed)
    for played in range(0, episodes, board.num_envs):
        board.reset(seed=int(seeds.integers(2**31)))
        first: dict[int, float] = {}
        for _ in range(MAX_EPISODE_STEPS):
            board.step(agent.act(board.observations, True, board.cues))
            first = {copy: episode.score for copy, episode in board.just_ended.items()} | first
            if len(first) == board.num_envs:
                break
        for copy in range(min(board.num_envs, episodes - played)):
            yield first.get(copy, board.score_so_far(copy))
    board.close()
