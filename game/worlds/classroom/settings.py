"""The classroom's rewards and chances."""

from typing import Annotated

import msgspec

from learners.settings import Settings, setting, switch
from learners.wording import N_


def _pay(title: str, hint: str, low: float, high: float, group: str = "grid") -> msgspec.Meta:
    return setting(title, hint, low, high, group=group)


class ClassroomSettings(Settings, frozen=True):
    listen: Annotated[float, _pay(N_("Listening"), N_("Paid for each step that he listens."), 0, 5, "lesson")] = 1.0
    whisper: Annotated[float, _pay(N_("Whispering"), N_("Paid for a whisper next to his friend."), 0, 10, "lesson")] = (
        3.0
    )
    caught: Annotated[
        float, _pay(N_("Being caught"), N_("In place of that, if the teacher sees it."), -30, 0, "lesson")
    ] = -10.0
    dawdle: Annotated[
        float, _pay(N_("Dawdling"), N_("The chance that the teacher stays where she is for a step."), 0, 0.9, "lesson")
    ] = 0.2
    hidden: Annotated[int, switch(N_("Hide the teacher"), N_("He then knows only where he is himself."), "lesson")] = 0
    step: Annotated[float, _pay(N_("Each move"), N_("Paid for every move."), -2, 2)] = 0.0
    goal: Annotated[float, _pay(N_("Goal"), N_("Added on reaching the goal, which ends the episode."), -10, 50)] = 10.0
    pit: Annotated[
        float, _pay(N_("Pit"), N_("Added on falling in. A pit ends the episode, and a cliff sends him back."), -100, 0)
    ] = -10.0
    star: Annotated[float, _pay(N_("Star"), N_("Added each time he steps onto a star."), -10, 10)] = 2.0
    bump: Annotated[float, _pay(N_("Bump"), N_("Added when he walks into something."), -5, 0)] = 0.0
    slip: Annotated[
        float, _pay(N_("Slipping"), N_("On slippery floor, the chance of sliding to each side."), 0, 0.5)
    ] = 0.1
    limit: Annotated[
        int,
        setting(
            N_("Longest episode"), N_("The steps after which he starts again."), 1, 100_000, scale="log", group="grid"
        ),
    ] = 40
