"""`learnarium list`"""

import json
from argparse import Namespace

from game.labs import LABS
from game.runs.catalogue import AGENTS, WORLDS
from game.runs.presets import presets


def run(arguments: Namespace) -> None:
    names: dict[str, list[str]] = {
        "labs": [*LABS],
        "worlds": [*WORLDS],
        "agents": [*AGENTS],
        "learners": [],
        "presets": [*presets()],
        "lessons": [],
    }
    if arguments.json:
        print(json.dumps(names))
        return
    for kind, listed in names.items():
        if listed:
            print(f"{kind + ':':9}{', '.join(listed)}")
    print("A world can also be any Gymnasium id, such as CartPole-v1.")
