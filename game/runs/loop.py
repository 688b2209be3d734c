"""The training loop. The window's worker and the command line both step this one."""

import math
import time
from collections import defaultdict

import msgspec
import numpy as np

from agents.tabular.planning import Planner
from game.runs.catalogue import Pairing
from game.runs.exam import exam_for
from game.runs.messages import Diverged
from game.runs.record import WINDOW, Checkpoint, Progress, Recipe, Report
from game.runs.scoreboard import Scoreboard
from game.worlds.classroom.level import Level
from learners.protocol import Arrays, Metrics


class DivergenceError(Exception):
    def __init__(self, diverged: Diverged) -> None:
        self.diverged = diverged


class Run:
    """Going on from a checkpoint starts new episodes, on a seed that follows from the run's and the checkpoint's."""

    def __init__(self, recipe: Recipe, start: Checkpoint | None = None) -> None:
        self.pairing = Pairing(recipe.world, recipe.agent)
        settings = self.pairing.complete(recipe.settings)
        self.recipe = msgspec.structs.replace(recipe, settings=settings)
        so_far = start.progress if start else Progress()
        self.world = Scoreboard(self.pairing.make_envs(settings, int(settings.get("envs", 1)), recipe.level), so_far)
        onward = 0 if recipe.world == "bandit" else (so_far.steps << 32) % 2**63  # a bandit's seed sets its machines
        self.agent = self.pairing.make_agent(self.world, settings, recipe.seed + onward)
        self.exam = exam_for(self.world, self.agent)
        self._kept_at = so_far.steps
        self.updates, self.solved_at = so_far.updates, so_far.solved_at
        self.full_score: float | None = None  # the score, once it rests on a whole window of episodes
        self._cpu_seconds = so_far.cpu_seconds
        self._points: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
        self._checkpoints: list[Checkpoint] = []
        if start:
            self.agent.load(start.state)
        else:
            self._checkpoints.append(Checkpoint(so_far, settings, self.agent.state()))

    def tune(self, settings: dict[str, float], level: Level | None = None) -> None:
        settings = self.pairing.complete(settings)
        self.recipe = msgspec.structs.replace(self.recipe, settings=settings, level=level or self.recipe.level)
        self.agent.settings = self.pairing.agent_settings(settings)
        self.pairing.configure(self.world, settings, level)
        self.exam = exam_for(self.world, self.agent)
        if isinstance(self.agent, Planner):
            self.agent.reread()

    @property
    def passed(self) -> bool | None:
        """Whether it has met an exact standard, in a world that has one."""
        return self.exam.passed if self.exam else None

    def step(self) -> bool:
        """One step in every copy of the world. Says whether the agent also updated."""
        began = time.process_time()
        with np.errstate(all="ignore"):  # overflow is caught below, and explained
            metrics = self.agent.step()
        if self.world.just_ended:
            self._note_episodes()
        self._cpu_seconds += time.process_time() - began
        if metrics is not None:
            self._note_update(metrics)
        return metrics is not None

    def progress(self) -> Progress:
        world = self.world
        return Progress(
            world.steps, world.episodes, self.updates, self._cpu_seconds, self.solved_at, tuple(world.recent)
        )

    def report(self) -> Report:
        if getattr(self.agent, "learns_each_step", False) and self._kept_at != self.world.steps:
            self._keep(self.agent.state())
        curves = {key: np.array(points, np.float64) for key, points in self._points.items()}
        report = Report(self.progress(), curves, self._checkpoints)
        self._points, self._checkpoints = defaultdict(list), []
        return report

    def _note_episodes(self) -> None:
        steps, recent = self.world.steps, self.world.recent
        if not all(math.isfinite(episode.score + episode.reward) for episode in self.world.just_ended.values()):
            raise self._divergence()
        score = sum([episode.score for episode in recent]) / len(recent)
        reward = sum([episode.reward for episode in recent]) / len(recent)
        self._points["episode"] += [(steps, episode.score) for episode in self.world.just_ended.values()]
        self._points["score"].append((steps, score))
        self._points["reward"].append((steps, reward))
        if len(recent) == WINDOW:
            self.full_score, target = score, self.pairing.solved_score
            if self.solved_at is None and target is not None and score >= target:
                self.solved_at = steps

    def _note_update(self, metrics: Metrics) -> None:
        state = self.agent.state()
        if not math.isfinite(sum(metrics.values())) or not all(np.isfinite(array).all() for array in state.values()):
            raise self._divergence()
        self.updates += 1
        for key, value in (metrics | (self.exam.metrics() if self.exam else {})).items():
            self._points[key].append((self.world.steps, value))
        if self.solved_at is None and self.passed:
            self.solved_at = self.world.steps
        self._keep(state)

    def _keep(self, state: Arrays) -> None:
        self._checkpoints.append(Checkpoint(self.progress(), self.recipe.settings, state))
        self._kept_at = self.world.steps

    def _divergence(self) -> DivergenceError:
        """Blame the risky setting that is the largest multiple of its default."""
        settings = self.recipe.settings
        excess = {knob: settings[knob.key] / knob.default for knob in self.pairing.knobs if knob.risky}
        suspects = [knob for knob in excess if excess[knob] > 1]
        return DivergenceError(Diverged(max(suspects, key=excess.__getitem__, default=None)))
