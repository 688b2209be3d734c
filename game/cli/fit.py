"""`learnarium fit`"""

import json
import math
import time
from argparse import Namespace
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from tqdm import tqdm

from game.runs import files
from game.runs.presets import Preset, preset
from game.runs.tables import columns, fitting
from game.runs.tables.catalogue import Entry, entry
from game.runs.tables.datasets import DATASETS, HOLDOUT, NOISE
from game.runs.tables.importer import read_document
from game.runs.tables.saved import SavedFit
from game.runs.tables.writer import to_csv
from learners.settings import Knob, validate
from learners.tabular.model import Model
from learners.tabular.question import Question
from learners.tabular.script import script
from learners.tabular.table import Table
from learners.wording import InputError

KINDS = (("auto", ""), ("classes", ""), ("numbers", ""))
TARGET = Knob("target", "", "", 0, len(KINDS) - 1, 0, whole=True, options=KINDS)
EXPORTS = (".csv", ".py", ".png")
ITEMS_PRINTED = 12


def run(arguments: Namespace) -> None:
    if arguments.out:
        if (
            arguments.data
            and arguments.out.exists()
            and Path(arguments.data).exists()
            and arguments.out.samefile(arguments.data)
        ):
            raise InputError("--out would overwrite the data, {path}", path=arguments.data)
        (files.check_writable if arguments.out.suffix.lower() in EXPORTS else files.check_savable)(arguments.out)
    saved = _ask(arguments)
    deadline = time.perf_counter() + (math.inf if arguments.seconds is None else arguments.seconds)
    with fitting.plainly(), tqdm(unit=" steps", leave=False, disable=arguments.json or None) as bar:
        model = fitting.build(saved.table, saved.question)
        while not model.steps or (not model.finished and time.perf_counter() < deadline):
            model.step()
            bar.update()
        model.finish()
        result = _result(model)
        if arguments.out:
            _write(arguments.out, replace(saved, steps=model.steps), model)
    if arguments.json:
        print(json.dumps(result))
    else:
        _print(result)


def _ask(arguments: Namespace) -> SavedFit:
    about = entry(arguments.learner)
    chosen = preset(arguments.preset, "data") if arguments.preset else Preset("", "", "data")
    if chosen.learner not in ("", arguments.learner):
        raise InputError("the preset '{name}' is for {learner}", name=arguments.preset, learner=chosen.learner)
    name = arguments.data or chosen.data or ("fruit" if about.classes else "height")
    built_in = name in DATASETS and not Path(name).is_file()
    earlier = None if built_in else _read(Path(name))
    given: dict[str, object] = {**chosen.settings, **dict(arguments.set)}
    if earlier and earlier.question.learner == arguments.learner:
        given = {**earlier.question.settings, **given}
    knobs = fitting.knobs_of(arguments.learner)
    settings = validate((*knobs, HOLDOUT, TARGET, *[NOISE] * (built_in and DATASETS[name].noisy)), given)

    if earlier is None:
        dataset, noise = DATASETS[name], settings.get("noise", NOISE.default)
        features = chosen.features if chosen.features and chosen.data == name else dataset.features
        usual = Question("", features, len(dataset.columns) - 1, bool(dataset.columns[-1].levels))
        earlier = SavedFit(name, "", dataset.table(noise), usual, noise=noise)
    table = earlier.table
    features, target, classify = _choose_columns(
        table, earlier.question, about, arguments, KINDS[int(settings["target"])][0]
    )
    if "holdout" in given or not (table.test.any() or table.drawn.any()):
        table = table.split(settings["holdout"], arguments.seed, target if classify else None)
    starts = earlier.question.starts if earlier.question.learner == arguments.learner else ()
    own = {knob.key: settings[knob.key] for knob in knobs}
    return replace(
        earlier,
        table=table,
        question=Question(arguments.learner, features, target, classify, own, arguments.seed, starts),
    )


def _read(path: Path) -> SavedFit:
    saved = read_document(path)
    if not isinstance(saved, SavedFit):
        raise InputError("{path} holds an agent or a level, not a table", path=path)
    return saved


def _choose_columns(
    table: Table, usual: Question, about: Entry, arguments: Namespace, kind: str
) -> tuple[tuple[int, ...], int | None, bool]:
    named = tuple(dict.fromkeys(columns.find(table, name) for name in arguments.x or ()))
    target = columns.find(table, arguments.y) if arguments.y else usual.target
    if about.task == "unlabelled":
        numbers = tuple(index for index in columns.default_features(table, target) if not table.columns[index].levels)
        return named or (usual.features if len(usual.features) > 1 else numbers), None, False
    if target is None:
        target = columns.default_target(table, about.classes, about.numbers, besides=named)
    if target in named:
        raise InputError("'{name}' cannot be both --x and --y", name=table.columns[target].name)
    guess = (
        usual.classify
        if target == usual.target
        else bool(table.columns[target].levels) or columns.looks_like_classes(table, target)
    )
    classify = {"classes": True, "numbers": False}.get(kind, about.classes and (guess or not about.numbers))
    features = named or (usual.features if target == usual.target else columns.default_features(table, target))
    return features if named or about.task != "descent" else features[:1], target, classify


def _result(model: Model) -> dict[str, Any]:
    problem, scores = model.problem, model.scores()
    confusion = (
        {} if scores.confusion is None else {"classes": problem.class_names, "confusion": scores.confusion.tolist()}
    )
    return {
        "rows": len(problem.x),
        "held_out_rows": scores.counts[1],
        "skipped_rows": problem.skipped,
        "x": [column.name for column in problem.features],
        "y": problem.target and problem.target.name,
        "steps": model.steps,
        "metrics": scores.metrics,
        **confusion,
        **model.findings(),
        "notes": [str(note) for note in model.notes],
    }


def _write(path: Path, saved: SavedFit, model: Model) -> None:
    match path.suffix.lower():
        case ".csv":
            files.write_atomically(path, to_csv(saved.table))
        case ".py":
            files.write_atomically(path, script(model).encode())
        case ".png":
            from game.labs.data.exports import FINENESS, picture_png  # pygame is loaded only for pictures
            from game.runs.tables.fitter import view_of

            files.write_atomically(
                path, picture_png(saved.table, saved.question, view_of(model, FINENESS, False), "light")
            )
        case _:
            files.save(saved, path)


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
