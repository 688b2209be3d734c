"""The worker that trains a network, and between steps shows what it makes of things."""

import math
import time
from dataclasses import dataclass
from multiprocessing.connection import Connection

from game.runs import messages as say
from game.runs.divergence import DivergenceError
from game.runs.record import Checkpoint, Progress, Report
from game.runs.workshop.training import Training, build, completed, knobs_of, model_class
from learners.tiles import Probe
from learners.trainee import Trainee
from learners.wording import InputError

BURST_SECONDS, BEAT_SECONDS = 0.03, 1 / 7
PATIENCE = 10  # while it learns, a picture waits this many times as long as it takes to make


@dataclass
class _Showing:
    """When one group of tiles is next to be made."""

    least_gap: float
    settling: float  # how long it waits for a person's hand to stop
    due: float = math.inf
    affordable: float = 0.0

    def want(self, at: float) -> None:
        self.due = min(self.due, at)


class Workshop:
    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._training: Training | None = None
        self._rewound: Trainee | None = None
        self._probe, self._beat, self._speed, self._diverged = Probe(), 0, say.PAUSED, False
        self._step_due = self._beat_due = 0.0
        self._answer, self._overview = _Showing(0.07, 0), _Showing(0.25, 0.12)

    @property
    def _learning(self) -> bool:
        return bool(self._speed and self._training and not (self._diverged or self._training.model.finished))

    @property
    def _beating(self) -> bool:
        return bool(self._speed and self._training and self._training.model.moves)

    def serve(self) -> None:
        while True:
            while self._pipe.poll(self._rest()):
                self._obey(self._pipe.recv())
            now = time.perf_counter()
            if self._beating and now >= self._beat_due:
                self._beat, self._beat_due = self._beat + 1, now + BEAT_SECONDS
                self._answer.want(now)
            self._show()
            if self._learning and now >= self._step_due:
                self._learn(min(1 + self._speed * min(now - self._step_due, 0.2), 1e6))

    def _rest(self) -> float | None:
        dues = [
            self._answer.due,
            self._overview.due,
            *[self._step_due] * self._learning,
            *[self._beat_due] * self._beating,
        ]
        return None if min(dues) == math.inf else max(0, min(dues) - time.perf_counter())

    def _obey(self, command: say.Command | Probe) -> None:
        training, now = self._training, time.perf_counter()
        match command:
            case say.Start():
                self._start(command)
            case say.Pace(speed):
                self._speed, self._step_due = speed, now
                if training and not self._diverged:
                    training.keep()
                    self._pipe.send(say.Learned(training.report(), None))
                return
            case Probe():
                self._probe = command
            case say.Tune(settings) if training:
                training.tune(settings)
            case say.Swap(state) if training:
                self._rewound = (self._rewound or build(training.recipe)) if state else None
                if self._rewound:
                    self._rewound.load(state)
            case say.Step() if training:
                self._beat += 1
                if not (self._diverged or training.model.finished):
                    self._learn(1)
        for showing in (self._answer, self._overview):
            showing.due = now + showing.settling

    def _start(self, start: say.Start) -> None:
        """Material that will not do yet is accepted, with a hint in place of a model."""
        training, hint = None, None
        try:
            recipe = completed(start.recipe)
            try:
                training = Training(recipe, start.checkpoint)
            except InputError as error:
                if start.checkpoint and start.checkpoint.state:
                    raise
                hint = error.phrase
        except InputError as error:
            self._pipe.send(say.Refused(start.revision, error.phrase))
            return
        self._training, self._rewound, self._diverged = training, None, False
        report = (
            training.report() if training else Report(Progress(), {}, [Checkpoint(Progress(), recipe.settings, {})])
        )
        card = model_class(recipe.agent).card
        self._pipe.send(say.Started(start.revision, recipe, knobs_of(recipe.agent), card, None, report, {}, [], []))
        if hint:
            self._pipe.send(say.Shown([], [], hint))

    def _learn(self, most: float) -> None:
        training, began, done = self._training, time.perf_counter(), 0
        assert training
        try:
            while not done or (done + 1 <= most and time.perf_counter() < began + BURST_SECONDS and self._learning):
                training.step()
                done += 1
        except DivergenceError as error:
            self._diverged = True
            self._pipe.send(say.Learned(training.report(), None))
            self._pipe.send(error.diverged)
            return
        if self._speed:
            self._step_due = max(self._step_due + done / self._speed, began - 0.2)
        else:
            training.keep()
        self._pipe.send(say.Learned(training.report(), training.model.explain()))
        for showing in (self._answer, self._overview):
            showing.want(showing.affordable if self._learning else began)

    def _show(self) -> None:
        for showing in (self._answer, self._overview):
            if (began := time.perf_counter()) < showing.due:
                continue
            showing.due = math.inf
            if self._training and not (self._diverged and self._rewound is None):
                model = self._rewound or self._training.model
                with model.looking():
                    answer = model.answer(self._probe, self._beat) if showing is self._answer else None
                    overview = model.overview(self._probe) if showing is self._overview else None
                self._pipe.send(say.Shown(answer, overview, None, model.slow_first))
                showing.affordable = began + max(showing.least_gap, PATIENCE * (time.perf_counter() - began))
