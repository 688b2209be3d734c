"""`learnarium list`"""

import json
from argparse import Namespace

from game.labs import LABS
from game.runs.agents import AGENTS
from game.runs.catalogue import WORLDS, other_worlds
from game.runs.presets import presets, presets_of
from game.runs.school.lessons import lessons
from game.runs.tables.catalogue import LEARNERS
from game.runs.tables.datasets import DATASETS
from game.runs.workshop.catalogue import MODELS, SOURCES


def run(arguments: Namespace) -> None:
    names: dict[str, list[str]] = {
        "labs": [*LABS],
        "worlds": [*WORLDS, *other_worlds()[0]],
        "agents": [*AGENTS],
        "learners": [*LEARNERS, *MODELS],
        "data": [*DATASETS | {name: None for name, source in SOURCES.items() if source.maker}],
        "presets": [*presets()],
        "lessons": [*lessons()],
    }
    if arguments.json:
        print(json.dumps(names))
        return
    del names["presets"]
    names |= {
        "presets for train": [*presets_of("lander", "classroom")],
        "presets for fit": [*presets_of("data", "sketch", "words")],
    }
    names["presets in the Race lab"] = [*presets_of("race")]
    for kind, listed in names.items():
        if listed:
            print(f"{kind}: {', '.join(listed)}")
    print("A world can also be any Gymnasium id, such as CartPole-v1.")
