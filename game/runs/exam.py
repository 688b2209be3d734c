"""Marking an agent against the exact solution, in a world that is small enough to have one."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from agents.protocol import NO_CUES, Survey
from agents.tabular.mdp import ENDLESS, FAR_SIGHTED, Array, Mdp, greedy
from agents.tabular.planning import Planner, table_of
from game.runs import marks
from game.runs.catalogue import Envs
from game.runs.marks import Marksheet
from learners.protocol import Explanation, Metrics
from learners.wording import N_

LONGEST_PATH = 200
ENDLESS_GAIN = N_("With γ = 1, a loop that pays can be run for ever, so the values have no limit. Lower the discount.")
ENDLESS_LOSS = N_("With γ = 1 and no way to finish, the values fall without limit. Open a way, or lower the discount.")


def exam_for(envs: Envs, agent: Any) -> "Exam | BanditExam | None":
    if not hasattr(agent, "survey"):
        return None
    if hasattr(envs.unwrapped, "means"):
        return BanditExam(envs.unwrapped, agent)
    mdp = table_of(envs)
    return Exam(envs, agent, mdp) if mdp else None


def _each_step(agent: Any) -> Explanation | None:
    """A network's explanation is dearer, and changes seldom, so it comes with the reports."""
    return None if hasattr(agent, "inspect") else agent.explain()


class Exam:
    """Make a new one whenever the world or the agent's settings change."""

    def __init__(self, envs: Envs, agent: Any, mdp: Mdp) -> None:
        world: Any = envs.unwrapped
        self._envs, self._world, self._agent, self._mdp = envs, world, agent, mdp
        self._gamma: float = getattr(agent.settings, "gamma", FAR_SIGHTED)
        if self._gamma == 1 and getattr(agent, "searches", False):  # it looks only so far, so no loop is endless to it
            self._gamma = FAR_SIGHTED
        self._by_score = getattr(agent, "remembers", False) or getattr(agent, "searches", False)
        self.seen = getattr(world, "seen", np.arange(len(mdp.starts)))
        self._shown = getattr(world, "observe", np.asarray)(np.arange(len(mdp.starts)))
        self._predicts = getattr(agent, "predicts", False)
        self._is_lesson = hasattr(world, "level") and world.level.is_lesson and not self._predicts
        self._optimality = 0.0

    @cached_property
    def _solution(self) -> Array:
        mdp, gamma = self._mdp, self._gamma
        return mdp.evaluate(mdp.uniform, gamma) if self._predicts else mdp.solve(gamma)

    @cached_property
    def endless(self) -> str | None:
        """Why there is no exact solution, if there is none."""
        reached = self._solution[self._mdp.reachable] if self._gamma == 1 else np.zeros(1)
        return ENDLESS_GAIN if reached.max() > ENDLESS else ENDLESS_LOSS if reached.min() < -ENDLESS else None

    @cached_property
    def _yardsticks(self) -> tuple[float, float]:
        """What always listening scores, and what the best policy for a pupil who sees everything does."""
        mdp, actions = self._mdp, self._world.level.actions
        listening = np.tile(np.array(actions) == "listen", (len(mdp.starts), 1))
        best = greedy(mdp.look_ahead(mdp.solve(FAR_SIGHTED), FAR_SIGHTED))
        return mdp.play(listening, self._steps)[0], mdp.play(best, self._steps)[0]

    @property
    def _steps(self) -> int:
        longest = LONGEST_PATH if self._is_lesson else max(LONGEST_PATH, int(self._mdp.reachable.sum()))
        return min(self._world.settings.limit, longest) if hasattr(self._world, "level") else longest

    def _survey(self) -> Survey:
        cues, allowed = getattr(self._envs, "cues", NO_CUES), self._mdp.allowed
        return self._agent.survey(self._shown, cues._replace(masks=None if allowed.all() else allowed))

    def metrics(self) -> Metrics:
        if self._by_score:  # it has no policy for each state, so only its real episodes can be marked
            scores = [episode.score for episode in getattr(self._envs, "recent", ())]
            return self._mark(float(np.mean(scores))) if scores and self._is_lesson else {}
        mdp, survey, found = self._mdp, self._survey(), {}
        if not self.endless and np.isfinite(survey.values[mdp.reachable]).all():
            found[marks.VALUE_ERROR.key] = float(self.errors(survey.values))
        if not self._predicts:
            score, length = mdp.play(greedy(np.where(mdp.allowed, survey.policy, -1)), self._steps)
            if self._is_lesson:
                found |= self._mark(score)
            else:
                found[marks.PATH.key] = length
        return found

    def _mark(self, score: float) -> Metrics:
        listening, best = self._yardsticks
        gap = best - listening
        self._optimality = (score - listening) / gap if gap > 1e-6 else 1 + (score - best) / max(abs(best), 1)
        return {marks.OPTIMALITY.key: self._optimality}

    def errors(self, values: Array) -> Array:
        """The distance from the exact values of each row of values."""
        return np.sqrt(((values - self._solution)[..., self._mdp.reachable] ** 2).mean(axis=-1))

    @property
    def passed(self) -> bool | None:
        """None where there is no mark to pass."""
        if isinstance(self._agent, Planner):
            return self._agent.converged
        return self._optimality >= marks.PASS_MARK if self._is_lesson and not self._by_score else None

    def sheet(self) -> Marksheet:
        mdp, hints = self._mdp, (*getattr(self._world, "hints", ()), *filter(None, [self.endless]))
        exact = None if self.endless else np.where(abs(self._solution) < ENDLESS, self._solution, np.nan)
        rewards = np.where(mdp.allowed, mdp.mean_rewards, np.nan)
        survey = self._survey()
        if survey.q is not None:  # it learns what is barred only where it has been
            survey = replace(survey, q=np.where(mdp.allowed, survey.q, -np.inf))
        return Marksheet(survey, _each_step(self._agent), self.seen, exact, rewards, mdp.reachable, hints)


class BanditExam:
    passed = endless = None
    seen = np.zeros(1, int)

    def __init__(self, world: Any, agent: Any) -> None:
        self._world, self._agent = world, agent

    def metrics(self) -> Metrics:
        means, survey = self._world.means[0], self._agent.survey(self.seen)
        found = {marks.REGRET.key: float(means.max() - greedy(survey.policy[0]) @ means)}
        if survey.q is not None:
            found[marks.VALUE_ERROR.key] = float(np.sqrt(((survey.q[0] - means) ** 2).mean()))
        return found

    def sheet(self) -> Marksheet:
        return Marksheet(self._agent.survey(self.seen), _each_step(self._agent), self.seen)
