"""One folder for each screen, and `frame` for what they share."""

from dataclasses import dataclass

from game.runs.files import Document
from game.runs.record import Record, SavedLevel
from learners.wording import N_, InputError


@dataclass(frozen=True)
class LabEntry:
    title: str
    screen: str  # "module:class", imported only when a window opens
    worlds: tuple[str, ...] = ()  # that it can show


LABS = {
    "lander": LabEntry(N_("Lander"), "game.labs.lander.lab:LanderLab", ("lander", "lander-continuous")),
    "classroom": LabEntry(N_("Classroom"), "game.labs.classroom.lab:ClassroomLab", ("classroom", "bandit")),
    "data": LabEntry(N_("Data"), "game.labs.data.lab:DataLab"),
}


def lab_for(document: Document) -> str:
    if not isinstance(document, Record):
        return "classroom" if isinstance(document, SavedLevel) else "data"
    world = document.recipe.world
    for name, entry in LABS.items():
        if world in entry.worlds:
            return name
    raise InputError(N_("no lab shows the world '{world}'; use 'learnarium evaluate' on this run"), world=world)
