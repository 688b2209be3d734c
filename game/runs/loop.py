"""The training loop. The window's worker and the command line both step this one."""

import math
import time
from collections import defaultdict
from typing import Any, cast

import msgspec
import numpy as np

from agents.tabular.planning import Planner
from game.runs import teaching
from game.runs.catalogue import Pairing
from game.runs.crew import Crew
from game.runs.divergence import DivergenceError, divergence
from game.runs.exam import exam_for
from game.runs.messages import Tune
from game.runs.process import Worker
from game.runs.record import WINDOW, Checkpoint, Demonstration, Episode, Progress, Recipe, Report
from game.runs.scoreboard import Scoreboard
from game.worlds.classroom.level import Level
from learners.protocol import Metrics

# A network may update every few steps, so it is marked and kept only after this share of its steps, or this many.
MARKED_SHARE, MARKED_STEPS = 0.04, 3000


class Run:
    """Going on from a checkpoint starts new episodes, on a seed that follows from the run's and the checkpoint's."""

    def __init__(
        self, recipe: Recipe, start: Checkpoint | None = None, filmed: bool = False, hired: list[Worker] | None = None
    ) -> None:
        self.pairing = pairing = Pairing(recipe.world, recipe.agent, recipe.plugins)
        settings = pairing.complete(recipe.settings)
        self.recipe = msgspec.structs.replace(recipe, settings=settings, plugins=pairing.plugins)
        so_far = start.progress if start else Progress()
        self.world = Scoreboard(pairing.make_envs(settings, int(settings.get("envs", 1)), recipe.level, filmed), so_far)
        onward = 0 if recipe.world == "bandit" else (so_far.steps << 32) % 2**63  # a bandit's seed sets its machines
        self.agent = cast(Any, pairing.make_agent(self.world, settings, recipe.seed + onward))
        self.exam = exam_for(self.world, self.agent)
        self._kept_at = self._marked_at = self._changed_at = so_far.steps
        self.updates, self.solved_at = so_far.updates, so_far.solved_at
        self.full_score: float | None = None  # the score, once it rests on a whole window of episodes
        self._cpu_seconds = so_far.cpu_seconds
        self._points: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
        self._checkpoints: list[Checkpoint] = []
        if start:
            self.agent.load(start.state)
        else:
            self._checkpoints.append(Checkpoint(so_far, settings, self.agent.state()))
        self.teach(recipe.shown)
        if recipe.agent == "alphago" and recipe.records:
            self.agent.study(*self.world.bare.examples(recipe.records))
        crewed = pairing.entry.crewed
        self.crew = Crew(self.recipe, recipe.seed + onward, self.agent, self.world, hired or []) if crewed else None

    def close(self) -> None:
        if self.crew:
            self.crew.close()

    def tune(self, settings: dict[str, float], level: Level | None = None) -> None:
        settings = self.pairing.complete(settings)
        self.recipe = msgspec.structs.replace(self.recipe, settings=settings, level=level or self.recipe.level)
        self.agent.settings = self.pairing.agent_settings(settings)
        self.pairing.configure(self.world, settings, level)
        self.exam = exam_for(self.world, self.agent)
        if isinstance(self.agent, Planner):
            self.agent.reread()
        if self.crew:
            self.crew.tell(Tune(settings, level))

    def teach(self, shown: tuple[Demonstration, ...]) -> None:
        """With a person's first example, what was learned from the autopilot is forgotten."""
        had_own = bool(self.recipe.to_copy())
        self.recipe = msgspec.structs.replace(self.recipe, shown=shown)
        if self.pairing.entry.taught:
            afresh = had_own != bool(self.recipe.to_copy())
            self.agent.study(*teaching.examples(self.pairing, self.recipe, self.world), afresh)

    @property
    def passed(self) -> bool | None:
        """Whether it has met an exact standard, in a world that has one."""
        return self.exam.passed if self.exam else None

    def step(self, flat_out: bool = True) -> bool:
        """One step in every copy of the world. Says whether the agent also updated."""
        began = time.process_time()
        with np.errstate(all="ignore"):  # overflow is caught below, and explained
            metrics = self.agent.step()
        if self.crew:
            self.crew.step(flat_out)
        if self.world.newly_counted:
            self._note_episodes(self.world.newly_counted)
        if metrics is not None:
            self._note_update(metrics)
        self._cpu_seconds += time.process_time() - began
        return metrics is not None

    @property
    def cpu_seconds(self) -> float:
        return self._cpu_seconds + (self.crew.cpu_seconds if self.crew else 0)

    def progress(self) -> Progress:
        world = self.world
        return Progress(
            world.steps, world.episodes, self.updates, self.cpu_seconds, self.solved_at, tuple(world.recent)
        )

    def report(self) -> Report:
        changed_at = self.world.steps if getattr(self.agent, "learns_each_step", False) else self._changed_at
        if changed_at > self._kept_at:
            self._keep()
        curves = {key: np.array(points, np.float64) for key, points in self._points.items()}
        report = Report(self.progress(), curves, self._checkpoints)
        self._points, self._checkpoints = defaultdict(list), []
        return report

    def _note_episodes(self, ended: list[Episode]) -> None:
        steps, recent = self.world.steps, self.world.recent
        if not all(math.isfinite(episode.score + episode.reward) for episode in ended):
            raise self._divergence()
        score = sum([episode.score for episode in recent]) / len(recent)
        reward = sum([episode.reward for episode in recent]) / len(recent)
        self._points["episode"] += [(steps, episode.score) for episode in ended]
        self._points["score"].append((steps, score))
        self._points["reward"].append((steps, reward))
        if len(recent) == WINDOW:
            self.full_score, target = score, self.pairing.solved_score
            if self.solved_at is None and target is not None and score >= target:
                self.solved_at = steps

    def _note_update(self, metrics: Metrics) -> None:
        steps = self._changed_at = self.world.steps
        if not math.isfinite(sum(metrics.values())):
            raise self._divergence()
        self.updates += 1
        if self.pairing.entry.family in ("network", "search") and steps - self._marked_at < min(
            MARKED_SHARE * steps, MARKED_STEPS
        ):
            return
        if not self._keep():
            self.updates -= 1
            raise self._divergence()
        self._marked_at = steps
        for key, value in (metrics | (self.exam.metrics() if self.exam else {})).items():
            self._points[key].append((steps, value))
        if self.solved_at is None and self.passed:
            self.solved_at = steps
            self._checkpoints[-1] = msgspec.structs.replace(self._checkpoints[-1], progress=self.progress())

    def _keep(self) -> bool:
        """Says whether the agent was sound enough to keep."""
        state, self._kept_at = self.agent.state(), self.world.steps
        if sound := all(np.isfinite(array).all() for array in state.values()):
            self._checkpoints.append(Checkpoint(self.progress(), self.recipe.settings, state))
        return sound

    def _divergence(self) -> DivergenceError:
        return divergence(self.pairing.knobs, self.recipe.settings)
