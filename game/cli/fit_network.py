"""`learnarium fit`, for a network that learns from pictures, points or text."""

import time
from argparse import Namespace
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from tqdm import tqdm

from game.cli.interruption import interruption
from game.runs import files
from game.runs.curves_csv import curves_bytes
from game.runs.divergence import DivergenceError
from game.runs.importer import read_document
from game.runs.presets import Preset
from game.runs.record import Recipe, Record
from game.runs.workshop.catalogue import MODELS, SOURCES
from game.runs.workshop.supply import Supply
from game.runs.workshop.training import Training, knobs_of
from learners.settings import validate
from learners.tiles import Probe
from learners.wording import InputError


def fit(arguments: Namespace, chosen: Preset, seconds: float) -> dict[str, Any]:
    if arguments.x or arguments.y or (arguments.out and arguments.out.suffix.lower() == ".py"):
        raise InputError(
            "--x, --y and scripts are for the models of tables, and not for {name}", name=arguments.learner
        )
    record, skipped = _begin(arguments, chosen)
    training = Training(
        record.recipe, record.checkpoints[-1] if record.checkpoints else None, watched=bool(arguments.out)
    )
    model, deadline, record.recipe = training.model, time.perf_counter() + seconds, training.recipe
    with (
        interruption() as interrupted,
        tqdm(
            total=model.settings.steps, initial=model.steps, unit=" steps", leave=False, disable=arguments.json or None
        ) as bar,
    ):
        try:
            while not (model.finished or interrupted.is_set()) and time.perf_counter() < deadline:
                training.step()
                record.add(training.report())
                bar.update()
        except DivergenceError as error:
            suspect = error.diverged.suspect
            raise InputError(
                "learning diverged; try a lower {key}", key=suspect.key if suspect else "learning_rate"
            ) from None
    metrics = training.measure()
    with model.looking():
        findings = model.findings()
    if arguments.out:
        training.keep()
        record.add(training.report())
        _write(arguments.out, record, training)
    keys = [key for gauge in model.card.gauges if not gauge.rare for key, _name in gauge.lines or ((gauge.key, ""),)]
    return {
        "rows": len(training.recipe.material or ()),
        **({"skipped_files": len(skipped), "skipped": [*skipped]} if record.recipe.world == "folder" else {}),
        "steps": model.steps,
        "cpu_seconds": training.cpu_seconds,
        "metrics": dict.fromkeys(keys) | metrics,
        **findings,
    }


def _begin(arguments: Namespace, chosen: Preset) -> tuple[Record, tuple[str, ...]]:
    """A saved run of the same model goes on from where it was. Another lends only its material."""
    name, sources = arguments.learner, MODELS[arguments.learner].sources
    data, given = arguments.data or chosen.data or sources[0], {**chosen.settings, **dict(arguments.set)}
    recipe, skipped = Recipe(data, name, arguments.seed), tuple[str, ...]()
    if not (data in sources and SOURCES[data].maker) or Path(data).exists():
        known = ", ".join(source for source in sources if SOURCES[source].maker)
        if not Path(data).exists():
            raise InputError("'{data}' is not a file, a folder or one of {known}", data=data, known=known)
        match read_document(Path(data), "text"):
            case Record(saved) as record if saved.agent == name:
                settings = validate(knobs_of(name), {**saved.settings, **given})
                if fixed := [
                    knob.key
                    for knob in knobs_of(name)
                    if not knob.live and settings[knob.key] != saved.settings.get(knob.key, knob.default)
                ]:
                    raise InputError("{key} cannot change in a saved run", key=fixed[0])
                record.tune(settings)
                return record, ()
            case Record(Recipe(world=source, material=material)) if source in sources:
                recipe = replace(recipe, world=source, material=material)
            case Supply(source, material, skipped) if source in sources:
                recipe = replace(recipe, world=source, material=material)
            case _:
                raise InputError(
                    "{model} cannot learn from {data}; it has {known} built in", model=name, data=data, known=known
                )
    return Record(replace(recipe, settings=validate(knobs_of(name), given))), skipped


def _write(path: Path, record: Record, training: Training) -> None:
    match path.suffix.lower():
        case ".csv":
            files.write_atomically(path, curves_bytes(record.curves))
        case ".png":
            from game.labs.workshop.export import tiles_png  # pygame is loaded only for pictures

            with training.model.looking():
                tiles = training.model.answer(Probe(), 0), training.model.overview(Probe())
            files.write_atomically(path, tiles_png(tiles[:: -1 if training.model.slow_first else 1], "light"))
        case _:
            files.save(record, path)
