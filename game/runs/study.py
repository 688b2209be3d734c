"""Many seeds of a tabular agent at once: each copy of the world has its own learner."""

import time
from collections.abc import Iterator
from multiprocessing.connection import Connection
from typing import Any

import numpy as np
from gymnasium.vector import VectorWrapper

from agents.tabular.mdp import Array
from agents.tabular.table import TabularAgent
from game.runs.bands import Band, Enquiry
from game.runs.catalogue import Envs, Pairing
from game.runs.exam import Exam, exam_for
from game.runs.presets import Entrant
from learners.wording import N_, InputError

MOST_SECONDS = 15


class _Tap(VectorWrapper[Any, Any, Any]):
    """Keeps each step's result, for reading after the agent has had it."""

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        self.last = self.env.step(actions)
        return self.last


def bands(enquiry: Enquiry) -> Iterator[Band]:
    recipe, study = enquiry.recipe, enquiry.study
    for entrant in study.entrants:
        pairing = Pairing(recipe.world, entrant.agent)
        settings = pairing.complete(pairing.known(recipe.settings) | entrant.settings)
        envs = _Tap(pairing.make_envs(settings, study.runs, recipe.level))
        agent = pairing.make_agent(envs, settings, recipe.seed)
        if not isinstance(agent, TabularAgent):
            raise InputError(N_("Many seeds at once need an agent that learns a table from experience."))
        pulls = recipe.world == "bandit"
        found = (
            _by_pull(envs, agent, study.episodes)
            if pulls
            else _by_episode(envs, agent, study.episodes, study.measure == "error")
        )
        shown = found[study.measure]
        figure = _figure(entrant, found[entrant.judged or study.measure].mean(axis=1))
        yield Band(entrant, agent.card.name, shown.mean(axis=1), np.quantile(shown, (0.25, 0.75), axis=1), figure)


def _by_pull(envs: _Tap, agent: TabularAgent, pulls: int) -> dict[str, Array]:
    rewards, best = np.zeros((2, pulls, envs.num_envs), np.float32)
    for pull in range(pulls):
        agent.step()
        rewards[pull], best[pull] = envs.last[1], envs.last[4]["success"]
    return {"reward": rewards, "best": best}


def _by_episode(envs: _Tap, agent: TabularAgent, episodes: int, with_errors: bool) -> dict[str, Array]:
    """A row for each episode that every copy has finished, when all have or the time is up."""
    exam = _exam(envs, agent) if with_errors else None
    totals, ticks, errors = np.zeros((3, episodes + 2, envs.num_envs))  # as each episode ends; the last row is spare
    total, done, tick, deadline = (
        np.zeros(envs.num_envs),
        np.zeros(envs.num_envs, int),
        0,
        time.perf_counter() + MOST_SECONDS,
    )
    ticks[0] = -1
    while tick % 64 or (done.min() < episodes and time.perf_counter() < deadline):
        agent.step()
        _, rewards, terminated, truncated, _ = envs.last
        total += rewards
        tick += 1
        if len(copies := (terminated | truncated).nonzero()[0]):
            done[copies] = rows = np.minimum(done[copies] + 1, episodes + 1)
            totals[rows, copies], ticks[rows, copies] = total[copies], tick
            if exam:
                errors[rows, copies] = exam.errors(agent.q.max(axis=1).reshape(envs.num_envs, -1)[copies][:, exam.seen])
    if not done.min():
        raise InputError(N_("In {seconds} seconds some of the seeds never finished an episode."), seconds=MOST_SECONDS)
    kept = slice(0, min(done.min(), episodes) + 1)
    lengths = np.diff(ticks[kept], axis=0) - 1  # less the step that resets
    return {
        "score": np.diff(totals[kept], axis=0),
        "length": lengths,
        "error": errors[kept][1:],
        "detour": 1.0 * (lengths > 1),
    }


def _exam(envs: Envs, agent: TabularAgent) -> Exam:
    exam = exam_for(envs, agent)
    assert isinstance(exam, Exam)
    return exam


def _figure(entrant: Entrant, mean: Array) -> float | None:
    if entrant.below is not None:
        return float(np.argmax(mean < entrant.below) + 1) if (mean < entrant.below).any() else None
    return float(mean.max() if entrant.peak else mean[entrant.after :].mean()) if len(mean) > entrant.after else None


class Student:
    """The worker: it sends each band as it has it, and then None or the cause of stopping."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe

    def serve(self) -> None:
        try:
            for band in bands(self._pipe.recv()):
                self._pipe.send(band)
            self._pipe.send(None)
        except InputError as error:
            self._pipe.send(error.phrase)
