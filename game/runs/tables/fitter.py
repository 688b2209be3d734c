"""The worker that fits tables, for every panel that shows one."""

import time
from collections import defaultdict
from multiprocessing.connection import Connection

import numpy as np

from game.runs.tables import fitting
from game.runs.tables.catalogue import LEARNERS
from game.runs.tables.messages import Fitted, Job, View, Work
from learners.tabular.model import Model
from learners.tabular.script import script
from learners.tabular.table import Table
from learners.wording import InputError

FIRST_STRETCH, STRETCH = 0.008, 0.03  # seconds; the first is short so that an edit shows at once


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
        self._drawing_seconds = 0.0

    def work(self, job: Job, answer: Fitted) -> None:
        model, stretch = self.model, max(STRETCH, 2 * self._drawing_seconds)
        if model is None or model.problem.question != job.question or model.steps > job.steps:
            model, stretch, self._drawn = fitting.build(self.table, job.question), FIRST_STRETCH, ()
        self.model, until = model, time.perf_counter() + stretch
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

    def serve(self) -> None:
        unloaded = [name for name in LEARNERS if name != "architecture-search"]  # which loads torch
        while True:
            while unloaded and not self._pipe.poll(0.05):  # so that the first use of each is as quick as the rest
                fitting.model_class(unloaded.pop())
            self._pipe.send(self.work(self._pipe.recv()))

    def work(self, work: Work) -> Fitted:
        slot, learner = self._slots[work.slot], work.job.question.learner
        if work.table is not None:
            slot.table, slot.model = work.table, None
        kind = fitting.model_class(learner)
        answer = Fitted(work.slot, kind.card, fitting.knobs_of(learner), kind.pace)
        try:
            with fitting.plainly():
                slot.work(work.job, answer)
        except InputError as error:
            slot.model, answer.hint, answer.script, answer.finished, answer.view = (
                None,
                error.phrase,
                error.phrase,
                True,
                None,
            )
        return answer
