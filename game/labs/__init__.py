"""One folder for each screen, and `frame` for what they share."""

from dataclasses import dataclass

from game.runs.files import Work
from game.runs.record import Record, SavedLevel
from game.runs.workshop.catalogue import DATA_TABS, MODELS
from game.runs.workshop.supply import Supply
from game.worlds.go.game import Game, Records
from learners.wording import N_


@dataclass(frozen=True)
class LabEntry:
    title: str
    screen: str  # "module:class", imported only when a window opens
    worlds: tuple[str, ...] = ()  # that it can show


LABS = {
    "lander": LabEntry(N_("Lander"), "game.labs.lander.lab:LanderLab", ("lander", "lander-continuous")),
    "classroom": LabEntry(N_("Classroom"), "game.labs.classroom.lab:ClassroomLab", ("classroom", "bandit")),
    "go": LabEntry(N_("Go"), "game.labs.go.lab:GoLab", ("go",)),
    "data": LabEntry(N_("Data"), "game.labs.data.lab:DataLab"),
    "sketch": LabEntry(N_("Sketch"), "game.labs.sketch.lab:SketchLab"),
    "words": LabEntry(N_("Words"), "game.labs.words.lab:WordsLab"),
    "gym": LabEntry(N_("Gym"), "game.labs.gym.lab:GymLab"),
    "race": LabEntry(N_("Race"), "game.labs.race.lab:RaceLab"),
}


def workshop_for(document: Work) -> str | None:
    if isinstance(document, Supply):
        return next(entry.lab for entry in MODELS.values() if document.source in entry.sources)
    if isinstance(document, Record) and document.recipe.material is not None and document.recipe.agent in MODELS:
        return MODELS[document.recipe.agent].lab
    return None


def lab_for(document: Work) -> str:
    if isinstance(document, Game | Records):
        return "go"
    if workshop := workshop_for(document):
        return "data" if workshop in DATA_TABS else workshop
    if not isinstance(document, Record):
        return "classroom" if isinstance(document, SavedLevel) else "data"
    return next((name for name, entry in LABS.items() if document.recipe.world in entry.worlds), "gym")
