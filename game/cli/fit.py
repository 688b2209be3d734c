"""`learnarium fit`"""

import json
import math
from argparse import Namespace
from importlib import import_module
from pathlib import Path
from typing import Any

from game.runs import files
from game.runs.presets import Preset, preset
from game.runs.workshop.catalogue import MODELS
from learners.wording import InputError

EXPORTS = (".csv", ".py", ".png")
ITEMS_PRINTED = 12


def run(arguments: Namespace) -> None:
    if out := arguments.out:
        if arguments.data and out.exists() and Path(arguments.data).exists() and out.samefile(arguments.data):
            raise InputError("--out would overwrite the data, {path}", path=arguments.data)
        (files.check_writable if out.suffix.lower() in EXPORTS else files.check_savable)(out)
    chosen = preset(arguments.preset, "data", "sketch", "words") if arguments.preset else Preset("", "", "data")
    if chosen.learner not in ("", arguments.learner):
        raise InputError("the preset '{name}' is for {learner}", name=arguments.preset, learner=chosen.learner)
    # Only one of torch and scikit-learn need be loaded.
    fitting = import_module("game.cli.fit_network" if arguments.learner in MODELS else "game.cli.fit_table")
    result = fitting.fit(arguments, chosen, math.inf if arguments.seconds is None else arguments.seconds)
    if arguments.json:
        print(json.dumps(result))
    else:
        _print(result)


def _print(value: Any, name: str = "", depth: int = -1) -> None:
    def short(item: Any) -> str:
        if isinstance(item, dict):
            return ", ".join(f"{key} {short(inner)}" for key, inner in item.items())
        return f"{item:.6g}" if isinstance(item, float) else str(item)

    label = "  " * depth + name
    if isinstance(value, dict):
        if name:
            print(f"{label}:")
        for key, inner in value.items():
            _print(inner, key, depth + 1)
    elif isinstance(value, list) and value and isinstance(value[0], dict | list):
        print(
            f"{label}:",
            *map(short, value[:ITEMS_PRINTED]),
            *["…"] * (len(value) > ITEMS_PRINTED),
            sep="\n" + "  " * (depth + 1),
        )
    elif value not in (None, []):
        print(f"{label}: {', '.join(map(short, value)) if isinstance(value, list) else short(value)}")
