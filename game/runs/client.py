"""A run as the window holds it. The record lives here, so it outlasts any worker."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count

from msgspec.structs import replace

from game.runs import messages as say
from game.runs.playback import Playback
from game.runs.process import Worker
from game.runs.record import MAX_SEED, Checkpoint, Demonstration, Recipe, Record, world_part
from game.runs.reserve import reserve
from game.worlds.classroom.level import Level
from learners.protocol import Card, Explanation
from learners.settings import Knob
from learners.wording import Phrase

PLAYER = "game.runs.player:Player"
SWAP_SECONDS = 0.1


@dataclass(frozen=True)
class _Request:
    record: Record
    paused: bool


class RunClient:
    """The stage shows the trainer's own worlds, except at full speed, when rewound and in a duel: then the player's."""

    role = "game.runs.trainer:Trainer"
    resumes_exactly = False  # an agent's checkpoint lacks its replay memory and the episodes under way

    def __init__(self, recipe: Recipe, exact: bool = False) -> None:
        """An `exact` world is shown as it trains even at full speed, so it needs a player only for rewinding."""
        self._exact = exact
        self.record = Record(recipe)
        self.replaced: Record | None = None  # what the last restart, branch or opened file took the place of
        self.knobs: tuple[Knob, ...] = ()
        self.card: Card | None = None
        self.objections: dict[str, Phrase] = {}  # to each agent that cannot learn this world
        self.own_worlds: list[str] = []
        self.foreign_worlds: list[str] = []
        self.unopened: tuple[Record, Phrase] | None = (
            None  # a saved run that was refused, whose curves can still be shown
        )
        self.solved_score: float | None = None
        self.explanation: Explanation | None = None
        self.explains = True  # until it has updated and said nothing
        self.settings: dict[str, float] = {}  # as the person has set them
        self.speed, self.paused = 1.0, False
        self.rewound: Checkpoint | None = None
        self.duel_speed: float | None = None  # None outside a duel
        self.focus = 0
        self.trouble: say.Diverged | say.Died | None = None
        self.refusals: list[Phrase] = []
        self.playback = Playback()

        self._revisions = count(1)
        self._requests: dict[int, _Request] = {}
        self._trained = self._staged = 0  # the revisions of the trainer's run, and of what is on the stage
        self._swapped: tuple[Checkpoint | None, float] = None, 0.0
        self.trainer = reserve.hire(self.role)
        self.player: Worker | None = None
        self._dozing = False
        self.open(self.record, paused=False)

    @property
    def ready(self) -> bool:
        return self.card is not None

    @property
    def starting(self) -> bool:
        return bool(self._requests)

    @property
    def wanted(self) -> Recipe:
        """What was last asked for, whether or not it has started."""
        return [self.record, *(request.record for request in self._requests.values())][-1].recipe

    @property
    def watching(self) -> bool:
        return self._staged != self._trained

    @property
    def staged(self) -> bool:
        """Whether the frame on view is of what was last asked for."""
        return self.playback.current is not None and self.playback.current.revision == self._staged

    @property
    def learning(self) -> bool:
        return not (self.paused or self.rewound or self.trouble or self.starting or self.duel_speed is not None)

    def open(self, record: Record, paused: bool) -> None:
        """Go on with a record. It replaces the present one only when the trainer has accepted it."""
        revision = next(self._revisions)
        if isinstance(self.trouble, say.Died) or self._trainer_is_away:
            self._revive()
        self._requests[revision] = _Request(record, paused)
        self.trainer.send(say.Pace(say.PAUSED))
        self.trainer.send(say.Start(revision, record.recipe, record.newest(), lenient=not record.checkpoints))

    def start_over(self, paused: bool = False, **changes: object) -> None:
        """Learn again from nothing, with any of the recipe's fields changed."""
        recipe = replace(replace(self.record.recipe, settings=self.settings), **changes)
        self.open(self.record.started_over(recipe), paused)

    def change_agent(self, agent: str) -> None:
        """Start over with another agent's own defaults, in the world as it is."""
        self.start_over(agent=agent, settings=self.world_settings)

    @property
    def world_settings(self) -> dict[str, float]:
        return world_part(self.settings)

    @property
    def moved_settings(self) -> dict[str, float]:
        """Those that are not at their defaults."""
        return {knob.key: self.settings[knob.key] for knob in self.knobs if self.settings[knob.key] != knob.default}

    def change(self, changes: Mapping[str, float]) -> None:
        """Apply settings at once, or by starting over if one of them needs that."""
        settings = {**self.settings, **changes}
        if any(not knob.live and settings[knob.key] != self.settings[knob.key] for knob in self.knobs):
            self.start_over(settings=settings)
        elif not self.starting:
            self.settings = settings
            if self.watching:
                self._stage().send(say.Tune(settings))
            if self.rewound is None:
                self._tune_trainer()

    def edit(self, level: Level) -> None:
        """Change the level as it learns or, if its states or actions change, start over on it."""
        old = self.record.recipe.level
        if old is None or old.spaces != level.spaces or self.starting:
            self.start_over(self.paused, level=level)
        else:
            self.record.recipe = replace(self.record.recipe, level=level)
            self.rewind(None)
            self._tune_trainer()

    def set_pace(self, speed: float, paused: bool) -> None:
        crossed = (speed == say.FLAT_OUT) != (self.speed == say.FLAT_OUT)
        self.speed, self.paused = speed, paused
        if crossed and self.rewound is None and self.duel_speed is None:
            self._restage()
        self._send_paces()

    def hold(self) -> None:
        """Pause what is running, and what is about to."""
        self._requests = {revision: _Request(one.record, paused=True) for revision, one in self._requests.items()}
        self.set_pace(self.speed, paused=True)

    def step(self, to_update: bool = False, action: int | None = None) -> None:
        """Pause, and advance what is on the stage by one step, or else the training by one update."""
        if to_update or action is not None:
            self.end_duel()
            self.rewind(None)
        self.set_pace(1.0 if self.speed == say.FLAT_OUT else self.speed, paused=True)
        self._stage().send(say.Step(to_update, action))

    def set_focus(self, copy: int) -> None:
        self.focus = copy
        self._stage().send(say.Focus(copy))

    def shove(self, copy: int, velocity: complex) -> None:
        self._stage().send(say.Shove(copy, velocity))

    def rewind(self, checkpoint: Checkpoint | None) -> None:
        """Hold the training and watch an earlier agent or, with None, return to the present."""
        if checkpoint is self.rewound:
            return
        self.rewound, self.duel_speed = checkpoint, None
        if checkpoint is None and not self.starting:
            self._tune_trainer()
        self._restage()

    def go_on_from(self, checkpoint: Checkpoint, changes: Mapping[str, float]) -> None:
        self.open(self.record.branched(checkpoint, {**self.settings, **changes}), paused=False)

    def start_duel(self, seed: int) -> None:
        """Hold the training, and set up a paused duel with the agent on view."""
        self.duel_speed = say.PAUSED
        self._restage(seed)

    def pace_duel(self, speed: float) -> None:
        if speed != self.duel_speed:
            self.duel_speed = speed
            self._send_paces()

    def steer(self, actions: tuple[object, ...], assisted: bool) -> None:
        self._stage().send(say.Steer(actions, assisted))

    def end_duel(self) -> None:
        self.duel_speed = None
        self._restage()

    def last_good(self, suspect: Knob | None) -> Checkpoint:
        """The last checkpoint from before the suspect was raised or, if there is none, the one that scored best."""
        checkpoints, settings = self.record.checkpoints, self.record.recipe.settings
        before = [old for old in checkpoints if suspect and old.settings[suspect.key] < settings[suspect.key]]
        scored = [(score, index) for index, old in enumerate(checkpoints) if (score := old.progress.mean()) is not None]
        return before[-1] if before else checkpoints[max(scored, default=(0, 0))[1]]

    @property
    def _trainer_is_away(self) -> bool:
        """Any run that dozes gives up its player, but only some their trainer."""
        return self._dozing and self.resumes_exactly

    def doze(self) -> None:
        """Until `wake`, give up the memory of each worker that can be replaced with no change to the result."""
        if self._dozing or self.starting or self.trouble or self.rewound or self.duel_speed is not None:
            return
        self._dozing = True
        if self.player:
            self.player.stop()
        if self.resumes_exactly:
            self.trainer.stop()
        self.player = None

    def wake(self) -> None:
        if self._trainer_is_away:
            self.open(self.record, self.paused)
        elif self._dozing:
            self._dozing = False
            self._restage()

    def poll(self) -> None:
        """Take in what the workers have said."""
        for worker in (self.trainer, self.player):
            for answer in worker.answers() if worker else ():
                self._hear(answer)
                if isinstance(answer, say.Died) and worker is self.player:
                    self.trainer.stop()  # both are replaced, and it must not answer requests that are forgotten
        if self.watching and self.rewound is None and self.duel_speed is None:
            newest, (swapped, when) = self.record.checkpoints[-1], self._swapped
            if newest is not swapped and time.perf_counter() - when > SWAP_SECONDS:
                self._stage().send(say.Swap(newest.state))
                self._swapped = newest, time.perf_counter()

    def close(self) -> None:
        for worker in (self.trainer, self.player):
            if worker:
                worker.stop()

    def _hear(self, answer: say.Answer) -> None:
        match answer:
            case say.Frame() if answer.revision == self._staged:
                self.playback.add(answer)
            case say.Learned(report, explanation):
                if report.progress.updates > self.record.progress.updates:
                    self.explains = explanation is not None or self.explanation is not None
                self.record.add(report)
                self.explanation = explanation or self.explanation
            case Demonstration():
                self.record.recipe = self.record.recipe.with_shown(answer)
                self.trainer.send(say.Teach(self.record.recipe.shown))
            case say.Started():
                self._adopt(answer)
            case say.Refused(revision, cause):
                request = self._requests.pop(revision, None)
                if request and request.record.recipe.plugins and request.record.checkpoints:
                    self.unopened = request.record, cause
                else:
                    self.refusals.append(cause)
                self._send_paces()
            case say.Diverged() | say.Died():
                self.trouble, self.duel_speed = answer, None
                self._send_paces()
                if isinstance(answer, say.Died):
                    self._requests.clear()
                    self.playback = Playback()

    def _adopt(self, started: say.Started) -> None:
        request = self._requests.pop(started.revision)
        if request.record is not self.record and self.record.progress.updates:
            self.replaced = self.record
        self.record, self.paused = request.record, request.paused
        self.record.recipe = started.recipe
        self.record.add(started.report)
        self.knobs, self.card, self.solved_score = started.knobs, started.card, started.solved_score
        self.settings, self.objections = started.recipe.settings, started.objections
        self.own_worlds, self.foreign_worlds = started.own_worlds, started.foreign_worlds
        self.explanation = self.rewound = self.duel_speed = self.trouble = None
        self._trained, self.explains = started.revision, True
        self._restage()

    def _revive(self) -> None:
        self.close()
        self.trainer, self.player, self.trouble, self._dozing = reserve.hire(self.role), None, None, False
        self._staged = self._trained

    def _tune_trainer(self) -> None:
        self.trainer.send(say.Tune(self.settings, self.record.recipe.level))
        self.record.tune(self.settings)

    def _stage(self) -> Worker:
        return self.player if self.watching and self.player else self.trainer

    def _restage(self, seed: int | None = None) -> None:
        self.playback.clear()
        duel = self.duel_speed is not None
        if self.ready and (duel or self.rewound or (self.speed == say.FLAT_OUT and not self._exact)):
            self.player = self.player or reserve.hire(PLAYER)
            self._staged = next(self._revisions)
            own_seed = self.record.recipe.seed if self._exact else MAX_SEED - self.record.recipe.seed
            recipe = replace(self.record.recipe, settings=self.settings, seed=own_seed if seed is None else seed)
            state = (self.rewound or self.record.checkpoints[-1]).state
            self.player.send(say.Pace(say.PAUSED))  # or it might take a step before its pace arrives
            self.player.send(say.Watch(self._staged, recipe, state, duel))
        else:
            self._staged = self._trained
        self._send_paces()
        self.set_focus(self.focus)

    def _send_paces(self) -> None:
        speed = say.PAUSED if self.paused else self.speed
        self.trainer.send(say.Pace(speed if self.learning else say.PAUSED))
        if self.player:
            shown = (1.0 if speed == say.FLAT_OUT else abs(speed)) if self.duel_speed is None else self.duel_speed
            self.player.send(say.Pace(shown if self.watching else say.PAUSED))
