"""A network's run as the window holds it. One worker trains it, and also shows it as it was."""

from game.runs import messages as say
from game.runs.client import RunClient
from game.runs.record import Recipe
from game.runs.workshop.catalogue import MODELS
from learners.tiles import Probe, Tile
from learners.wording import Phrase


class WorkshopClient(RunClient):
    role = "game.runs.workshop.worker:Workshop"
    resumes_exactly = True

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe, exact=True)
        self.speed, self.probe = MODELS[recipe.agent].pace, Probe()
        self.answer: list[Tile] = []
        self.overview: list[Tile] = []
        self.hint: Phrase | None = None  # why there is no model
        self._shown_model, self._overview_first = recipe.agent, False

    @property
    def finished(self) -> bool:
        return self.ready and self.record.progress.steps >= self.settings["steps"]

    @property
    def rows(self) -> list[list[Tile]]:
        return [self.answer, self.overview][:: -1 if self._overview_first else 1]

    def ask(self, probe: Probe) -> None:
        self.probe = probe
        self.trainer.send(probe)

    def step(self, to_update: bool = False, action: int | None = None) -> None:
        self.rewind(None)
        self.set_pace(self.speed, paused=True)
        self.trainer.send(say.Step())

    def _hear(self, answer: say.Answer) -> None:
        if not isinstance(answer, say.Shown):
            super()._hear(answer)
            return
        if self._shown_model != self.record.recipe.agent:
            self._shown_model, self.answer, self.overview = self.record.recipe.agent, [], []
        self.answer = self.answer if answer.answer is None else answer.answer
        self.overview = self.overview if answer.overview is None else answer.overview
        self.hint, self._overview_first = answer.hint, answer.overview_first

    def _restage(self, seed: int | None = None) -> None:
        self._staged = self._trained
        self.trainer.send(say.Swap(self.rewound.state if self.rewound else {}))
        self.ask(self.probe)
        self._send_paces()
