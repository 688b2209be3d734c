"""What `train` can add where the world has an exact solution, and where a preset has a book's answers."""

import math
from typing import Any

import numpy as np
from msgspec.structs import replace

from game.runs import marks
from game.runs.bands import Enquiry
from game.runs.loop import Run
from game.runs.presets import Preset
from game.runs.record import Record
from game.runs.study import bands


def exact_findings(run: Run, record: Record, preset: Preset) -> dict[str, Any]:
    found: dict[str, Any] = {"values": None}
    if run.exam is None:
        return found
    sheet, world = run.exam.sheet(), run.world.unwrapped
    level, survey, settings = getattr(world, "level", None), sheet.survey, record.recipe.settings
    one = world.envs[0].unwrapped if hasattr(world, "envs") else None
    shape = np.shape(getattr(one, "desc", ())) or getattr(one, "shape", ())  # as FrozenLake and CliffWalking give it
    if level and level.tiles and len(survey.values) == level.cells:
        found["values"] = _listed(marks.grid_values(level, survey.values, settings))
    elif shape and math.prod(shape) == len(survey.values):
        found["values"] = _listed(survey.values.reshape(shape))
    elif level and level.places:
        found["state_values"] = survey.values.tolist()
        found["q"] = None if survey.q is None else _listed(survey.q)
    found |= run.exam.metrics() | {"hints": [*sheet.hints]}

    checks = []
    if (book := preset.book) and level and (book.values or book.q):
        right, count = marks.matches(book, level, survey, settings)
        checks.append({"what": "numbers that match", "book": count, "ours": right, "agrees": right == count})
    if book and book.path and "path" in found and record.recipe.agent == preset.agent:
        checks.append(
            {
                "what": "steps on the best path",
                "book": book.path,
                "ours": found["path"],
                "agrees": round(found["path"], 3) == book.path,
            }
        )
    if study := preset.study:
        entrants = tuple(one for one in study.entrants if one.agent == record.recipe.agent and one.book is not None)
        for band in bands(Enquiry(record.recipe, replace(study, entrants=entrants))):
            what = (
                f"{band.entrant.judged or study.measure} over {study.runs} seeds {band.entrant.settings or ''}".strip()
            )
            checks.append({"what": what, "book": band.entrant.book, "ours": band.figure, "agrees": band.agrees})
    return found | {"checks": checks}


def _listed(rows: np.ndarray) -> list[list[float | None]]:
    return [[value if math.isfinite(value) else None for value in row] for row in rows.tolist()]


def print_findings(found: dict[str, Any]) -> None:
    for row in found["values"] or found.get("q") or ():
        print("".join("        ·" if value is None else f"{value:9.3f}" for value in row))
    for gauge in marks.GAUGES.values():
        if gauge.key in found:
            print(f"{gauge.title}: {found[gauge.key]:.3g}")
    for check in found.get("checks", ()):
        ours = "none" if check["ours"] is None else f"{check['ours']:.3g}"
        print(
            f"{'Agrees' if check['agrees'] else 'Differs'}: {check['what']}: {ours}, and in the book {check['book']:g}"
        )
    for hint in found.get("hints", ()):
        print(hint)
