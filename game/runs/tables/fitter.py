"""The worker that fits tables, for every panel that shows one."""

import time
from collections import defaultdict
from multiprocessing.connection import Connection

import numpy as np

from game.runs.tables import fitting
from game.runs.tables.catalogue import LEARNERS
from game.runs.tables.messages import Described, Fitted, Job, View, Work
from learners.tabular.model import Model
from learners.tabular.script import script
from learners.tabular.table import Table
from learners.wording import InputError

NEEDS_TORCH = "architecture-search"
SHORT_STRETCH, STRETCH = 0.007, 0.03  # seconds
EDITING_SECONDS = 0.25  # this soon after an edit another is likely, so it keeps to short stretches


def view_of(model: Model, fineness: int, panels: bool) -> View:
    problem = model.problem
    classes = list(zip(problem.class_names, problem.tones.tolist(), strict=True))
    return View(
        model.picture(fineness), model.panels() if panels else [], model.scores(), classes, model.notes, problem.skipped
    )


class _Slot:
    table: Table

    def __init__(self) -> None:
        self.model: Model | None = None
        self._drawn: tuple[object, ...] = ()
        self._drawing_seconds = self._built_at = 0.0

    def work(self, job: Job, answer: Fitted) -> None:
        model, now = self.model, time.perf_counter()
        if model is None or model.problem.question != job.question or model.steps > job.steps:
            model, self._drawn, self._built_at = fitting.build(self.table, job.question), (), now
        editing = now - self._built_at < EDITING_SECONDS
        self.model, until = model, now + (SHORT_STRETCH if editing else max(STRETCH, 2 * self._drawing_seconds))
        while not model.finished and model.steps < job.steps and (not model.steps or time.perf_counter() < until):
            model.step()
        answer.steps, answer.finished = model.steps, model.finished

        if self._drawn != (model.steps, job.fineness, job.panels):
            began = time.perf_counter()
            answer.view = view_of(model, job.fineness, job.panels)
            self._drawn, self._drawing_seconds = (model.steps, job.fineness, job.panels), time.perf_counter() - began
        if job.probe:
            answer.why = model.why(np.array(job.probe))
        if job.script:
            try:
                answer.script = script(model)
            except InputError as error:
                answer.script = error.phrase


class Fitter:
    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._slots: defaultdict[str, _Slot] = defaultdict(_Slot)
        self._described: set[str] = set()

    def serve(self) -> None:
        while True:
            # In idle moments it loads the rest, so that the first use of each is as quick as any other.
            for learner in LEARNERS.keys() - self._described - {NEEDS_TORCH}:
                if self._pipe.poll():
                    break
                self._describe(learner)
            work: Work = self._pipe.recv()
            self._describe(work.job.question.learner)
            self._pipe.send(self.work(work))

    def _describe(self, learner: str) -> None:
        if learner not in self._described:
            kind = fitting.model_class(learner)
            self._pipe.send(Described(learner, kind.card, fitting.knobs_of(learner), kind.pace))
            self._described.add(learner)

    def work(self, work: Work) -> Fitted:
        slot, answer = self._slots[work.slot], Fitted(work.slot)
        if work.table is not None:
            slot.table, slot.model = work.table, None
        try:
            with fitting.plainly():
                slot.work(work.job, answer)
        except InputError as error:
            slot.model = None
            return Fitted(work.slot, hint=error.phrase, script=error.phrase)
        return answer
