"""A trained agent, as something that a search can use."""

import math
from importlib.resources import as_file
from typing import Any

import numpy as np

import assets
from game.runs import files
from game.runs.catalogue import Pairing
from game.runs.go.messages import Trained
from game.runs.record import Record
from game.worlds.go.search import Guide
from learners.wording import N_, InputError

SHIPPED = ("alphazero-5", "alphago-9")


def trained_in(document: files.Document) -> Trained:
    if not isinstance(document, Record) or document.recipe.world != "go":
        raise InputError(N_("that file holds no agent that has learned Go"))
    return Trained(document.recipe, document.checkpoints[-1].state)


def shipped(name: str) -> Trained:
    with as_file(assets.FILES.joinpath("agents", name + files.SUFFIX)) as path:
        return trained_in(files.load(path))


def guide_of(trained: Trained) -> Guide | None:
    """None for MCTS, which has no network."""
    recipe = trained.recipe
    pairing = Pairing(recipe.world, recipe.agent, recipe.plugins)
    settings = pairing.complete(recipe.settings)
    agent: Any = pairing.make_agent(pairing.make_envs(settings, 1), settings, recipe.seed)
    agent.load(trained.state)
    if pairing.entry.family == "board":
        return Guide(agent.judge, agent.rollouts, math.inf if agent.searches else 2)
    if pairing.entry.family == "search":
        return None

    def judge(planes: Any) -> tuple[Any, Any]:
        survey = agent.survey(planes)
        return np.log(survey.policy + 1e-6) if survey.q is None else survey.q, np.full(len(planes), 0.5)

    return Guide(judge, 0, 2, int(settings["world.size"]))
