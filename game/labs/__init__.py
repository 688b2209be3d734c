"""One folder for each screen, and `frame` for what they share."""

from dataclasses import dataclass

from learners.wording import N_, InputError


@dataclass(frozen=True)
class LabEntry:
    title: str
    screen: str  # "module:class", imported only when a window opens
    worlds: tuple[str, ...]  # that it can show; it opens on the first
    agent: str


LABS = {
    "lander": LabEntry(N_("Lander"), "game.labs.lander.lab:LanderLab", ("lander", "lander-continuous"), "ppo"),
}


def lab_for(world: str) -> str:
    for name, entry in LABS.items():
        if world in entry.worlds:
            return name
    raise InputError(N_("no lab shows the world '{world}'; use 'learnarium evaluate' on this run"), world=world)
