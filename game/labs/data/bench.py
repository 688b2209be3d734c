"""A set of points with a model at work on it: what is chosen, and how far it should have got."""

from collections import defaultdict

from game.labs.data.sheet import Sheet
from game.labs.data.studio import Studio
from game.runs.school.standing import Standing, with_defaults
from game.runs.tables.catalogue import LEARNERS, Entry, Task, learners_for
from game.runs.tables.messages import TO_THE_END, Described, Fitted, Job, View
from learners.pictures import Why
from learners.tabular.question import Question
from learners.wording import Phrase

Place = tuple[float, float]
# A map is coarse while it is changing, and is drawn again more finely once it is still.
STILL_SECONDS, FINER, MOST_ROWS_FOR_FINE = 0.4, 2.6, 2000


class Bench:
    def __init__(self, studio: Studio, name: str, task: Task, dataset: str, learner: str, seed: int = 0) -> None:
        self.studio, self.name, self.task, self.seed = studio, name, task, seed
        self.slot = studio.fits.slot(name)
        self.dataset, self._learner = dataset, learner
        self.settings: defaultdict[str, dict[str, float]] = defaultdict(dict)  # by learner; those that were changed
        self.feature_settings: dict[str, float] = {}
        self.fixed_features: tuple[int, ...] = ()  # for a panel that has no control of its columns
        self.probe: Place | None = None
        self.wants_script = False
        self._polled_at = self._changed_at = 0.0
        self._last_seen: tuple[object, ...] = ()
        self.start_over()

    @property
    def sheet(self) -> Sheet:
        return self.studio.sheet(self.dataset)

    @property
    def learners(self) -> dict[str, Entry]:
        return learners_for(self.task, self.task != "descent" and self.sheet.state.classify)

    @property
    def learner(self) -> str:
        return self._learner if self._learner in self.learners else next(iter(self.learners))

    @property
    def about(self) -> Described | None:
        return self.studio.fits.described.get(self.learner)

    def question(self, learner: str | None = None) -> Question:
        state, learner = self.sheet.state, learner or self.learner
        settings = {**self.settings[learner], **self.feature_settings}
        if self.task == "unlabelled":
            features = state.features if len(state.features) > 1 else (*state.features, state.target)
            return Question(learner, features, None, False, settings, self.seed, self.starts)
        if self.task == "descent":
            return Question(learner, state.features[:1], state.target, state.classify, settings, self.seed, self.starts)
        return Question(
            learner, self.fixed_features or state.features, state.target, state.classify, settings, self.seed
        )

    @property
    def fitted(self) -> Fitted | None:
        """The newest answer, unless it is about another model or other axes."""
        if self.slot.answered is None:
            return None
        (table, job), question = self.slot.answered, self.question()
        same = (job.question.learner, job.question.axes, job.question.classify) == (
            question.learner,
            question.axes,
            question.classify,
        )
        return self.slot.fitted if same and table.columns == self.sheet.table.columns else None

    @property
    def view(self) -> View | None:
        return self.slot.view if self.fitted else None

    @property
    def why(self) -> Why | None:
        return self.fitted.why if self.fitted and self.probe else None

    @property
    def hint(self) -> Phrase | None:
        return self.slot.halted[2] if self.slot.halted else self.fitted.hint if self.fitted else None

    @property
    def running(self) -> bool:
        return self.playing and not self.hint and not (self.fitted and self.fitted.finished)

    def standing(self) -> Standing | None:
        about, view, fitted, question = self.about, self.view, self.fitted, self.question()
        asked = self.slot.answered
        if not (about and view and fitted and asked and asked[0] is self.sheet.table and asked[1].question == question):
            return None
        results = {key: value for key, value in view.scores.metrics.items() if value is not None}
        counts = {"steps": fitted.steps, "finished": fitted.finished}
        counts |= {"held_out": view.scores.counts[1]} | {f"column.{index}": 1 for index in question.features}
        settings = with_defaults(about.knobs, question.settings)
        results |= {key: float(count) for key, count in counts.items()}
        return Standing(self.learner, self.dataset, self.seed, about.knobs, settings, results, card=about.card)

    def choose(self, dataset: str | None = None, learner: str | None = None) -> None:
        self.dataset, self._learner = dataset or self.dataset, learner or self._learner
        self.start_over()

    def change(self, changes: dict[str, float]) -> None:
        self.settings[self.learner].update(changes)

    def reset_settings(self) -> None:
        self.settings[self.learner], self.feature_settings = {}, {}

    def start_over(self) -> None:
        """A search waits for its button."""
        self.starts: tuple[Place, ...] = ()
        self.go_to(1, playing=self.task != "search")

    def go_to(self, steps: int, playing: bool = False) -> None:
        self.steps, self.playing = float(max(steps, 1)), playing

    def toggle(self) -> None:
        """Pause, play, or play again from the start."""
        if fitted := self.fitted:
            self.go_to(1 if fitted.finished else fitted.steps, playing=fitted.finished or not self.playing)
        else:
            self.playing = not self.playing

    def work(self, now: float, fineness: int, panels: bool, scale: float = 1) -> None:
        """Move on at the model's pace. After an edit it catches up, as fast as it can, with where it had got to."""
        elapsed, self._polled_at = min(now - self._polled_at, 0.1), now
        table, fitted, answered = self.sheet.table, self.fitted, self.slot.answered
        if self.playing and fitted and answered and self.about and not fitted.hint:
            if fitted.finished and answered[1].steps <= self.steps:
                self.steps = TO_THE_END
            elif self.steps < fitted.steps + 1 + self.about.pace / 10:
                self.steps += self.about.pace * elapsed
        question, reached = self.question(), fitted and fitted.steps
        if (table, question, reached) != self._last_seen:
            self._last_seen, self._changed_at = (table, question, reached), now
        if now - self._changed_at > STILL_SECONDS and len(table) <= MOST_ROWS_FOR_FINE and not self.running:
            fineness = round(FINER * fineness * min(scale, 2) ** 0.5)
        job = Job(question, int(self.steps), fineness, panels, self.probe, self.wants_script)
        self.studio.fits.want(self.name, table, job)

    @property
    def title(self) -> str:
        return LEARNERS[self.learner].title
