"""`learnarium fit`, for a model of a table."""

import time
from argparse import Namespace
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from tqdm import tqdm

from game.runs import files
from game.runs.importer import read_document
from game.runs.presets import Preset
from game.runs.tables import columns, fitting
from game.runs.tables.catalogue import Entry, entry
from game.runs.tables.datasets import DATASETS, HOLDOUT, NOISE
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


def fit(arguments: Namespace, chosen: Preset, seconds: float) -> dict[str, Any]:
    saved, deadline = _ask(arguments, chosen), time.perf_counter() + seconds
    with fitting.plainly(), tqdm(unit=" steps", leave=False, disable=arguments.json or None) as bar:
        model = fitting.build(saved.table, saved.question)
        while not model.steps or (not model.finished and time.perf_counter() < deadline):
            model.step()
            bar.update()
        model.finish()
        result = _result(model)
        if arguments.out:
            _write(arguments.out, replace(saved, steps=model.steps), model)
    return result


def _ask(arguments: Namespace, chosen: Preset) -> SavedFit:
    about = entry(arguments.learner)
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
    saved = read_document(path, "table")
    if not isinstance(saved, SavedFit):
        raise InputError("{path} holds an agent or other material, not a table", path=path)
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
