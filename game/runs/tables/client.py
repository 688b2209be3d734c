"""Fits as the window holds them. Each slot has one request out at a time, so the newest wish always wins."""

import time

from game.runs.messages import Died
from game.runs.process import Worker
from game.runs.tables.messages import Described, Fitted, Job, View, Work
from learners.tabular.table import Table
from learners.wording import N_, Phrase

FITTER = "game.runs.tables.fitter:Fitter"
SLOW_SECONDS, LOADING_SECONDS = 1.2, 3.0


class Slot:
    def __init__(self) -> None:
        self.fitted: Fitted | None = None
        self.view: View | None = None
        self.answered: tuple[Table, Job] | None = None  # what `fitted` is the answer to
        self.asked: tuple[Table, Job] | None = None  # what the worker has now
        self.halted: tuple[Table, Job, Phrase] | None = None  # what was cancelled, or killed the worker
        self.held: Table | None = None  # the worker's copy

    def is_halted(self, table: Table, job: Job) -> bool:
        return self.halted is not None and self.halted[0] is table and self.halted[1].question == job.question

    def is_done(self, table: Table, job: Job) -> bool:
        if self.fitted is None or self.answered is None or self.answered[0] is not table or self.answered[1] != job:
            return False
        return self.fitted.finished or self.fitted.steps >= job.steps


class FitClient:
    def __init__(self) -> None:
        self.worker: Worker | None = None  # started by the first wish
        self.described: dict[str, Described] = {}
        self._slots: dict[str, Slot] = {}
        self._working_since = 0.0

    @property
    def busy(self) -> bool:
        return any(slot.asked for slot in self._slots.values())

    @property
    def slow(self) -> bool:
        """Whether one request has taken long enough to be worth cancelling."""
        return self.busy and time.perf_counter() - self._working_since > SLOW_SECONDS

    def slot(self, name: str) -> Slot:
        return self._slots.setdefault(name, Slot())

    def want(self, name: str, table: Table, job: Job) -> None:
        slot = self.slot(name)
        if (
            slot.asked
            and self.slow
            and (slot.asked[1].question != job.question or slot.asked[0].columns != table.columns)
        ):
            self._replace_worker()  # nobody wants its answer any more
        if slot.asked or slot.is_done(table, job) or slot.is_halted(table, job):
            return
        if not self.busy:
            self._working_since = max(self._working_since, time.perf_counter())
        (self.worker or self._replace_worker()).send(Work(name, None if slot.held is table else table, job))
        slot.asked, slot.held, slot.halted = (table, job), table, None

    def poll(self) -> None:
        for answer in self.worker.answers() if self.worker else ():
            if isinstance(answer, Died):
                self._halt(Phrase(N_("The fit stopped: {cause}"), cause=answer.cause))
                return
            if isinstance(answer, Described):
                self.described[answer.learner] = answer
                continue
            slot = self._slots[answer.slot]
            slot.fitted, slot.answered, slot.asked = answer, slot.asked, None
            slot.view = None if answer.hint else answer.view or slot.view
            self._working_since = time.perf_counter()

    def cancel(self) -> None:
        self._halt(Phrase(N_("Cancelled.")))

    def abandon_if_slow(self) -> None:
        """For when the person has turned to something else."""
        if self.slow:
            self._replace_worker()

    def close(self) -> None:
        if self.worker:
            self.worker.stop()

    def _halt(self, cause: Phrase) -> None:
        for slot in self._slots.values():
            if slot.asked:
                slot.halted, slot.view, slot.answered = (*slot.asked, cause), None, None
        self._replace_worker()

    def _replace_worker(self) -> Worker:
        self.close()
        self.worker, self._working_since = Worker(FITTER), time.perf_counter() + LOADING_SECONDS
        for slot in self._slots.values():
            slot.asked = slot.held = None
        return self.worker
