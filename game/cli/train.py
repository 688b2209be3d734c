"""`learnarium train`"""

import json
import math
import time
from argparse import Namespace
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tqdm import tqdm

from agents.tabular.planning import Planner
from game.cli.findings import exact_findings, print_findings
from game.cli.interruption import interruption
from game.runs import files
from game.runs.agents import AGENTS, has_policy
from game.runs.catalogue import Pairing
from game.runs.crew import hire
from game.runs.curves_csv import curves_bytes
from game.runs.divergence import DivergenceError
from game.runs.go.records import read_folder
from game.runs.loop import Run
from game.runs.messages import Diverged
from game.runs.presets import Preset, level_of, preset
from game.runs.process import Worker
from game.runs.record import Recipe, Record, SavedLevel
from learners.wording import InputError

DEFAULT_SECONDS, REPORT_SECONDS = 60, 0.2
CURVES, POLICY = ".csv", ".pt2"


@dataclass(frozen=True)
class Limits:
    score: float = math.inf
    steps: float = math.inf
    seconds: float = math.inf
    exam: bool = False  # stop on passing it, in a world that has one

    def share_used(self, run: Run, seconds: float) -> float:
        """Reaches 1 when the run should stop."""
        if seconds >= self.seconds or (run.full_score is not None and run.full_score >= self.score):
            return 1
        if self.exam and run.passed:
            return 1
        return max(run.world.steps / self.steps, seconds / self.seconds)


def run(arguments: Namespace) -> None:
    hired = [hire()] if arguments.agent in AGENTS and AGENTS[arguments.agent].crewed else []
    try:
        _run(arguments, hired)
    finally:
        for unwanted in hired:
            unwanted.stop()


def _run(arguments: Namespace, hired: list[Worker]) -> None:
    pairing, chosen = Pairing(arguments.world, arguments.agent), Preset()
    if arguments.preset:
        chosen = preset(arguments.preset, "lander", "classroom")
        for_world = (
            chosen.world == arguments.world
            if chosen.lab == "classroom"
            else pairing.known(chosen.settings) == chosen.settings
        )
        if not for_world:
            raise InputError("the preset '{name}' is not for {world}", name=arguments.preset, world=arguments.world)
    level, given = level_of(chosen), pairing.known(chosen.settings)
    if arguments.level:
        drawn = files.load(arguments.level)
        if not isinstance(drawn, SavedLevel) or arguments.world != "classroom":
            raise InputError("--level takes a saved level, for the classroom")
        level, given = drawn.level, given | drawn.settings
    records = read_folder(arguments.records) if arguments.records else None
    if records and arguments.agent != "alphago":
        raise InputError("--records is for alphago")
    given |= {"world.size": records.size} if records else {}
    settings = pairing.complete({**given, **dict(arguments.set)})
    recipe = Recipe(
        arguments.world, arguments.agent, arguments.seed, settings, level, records=records.games if records else ()
    )
    for path in arguments.out:
        _check_out(path, recipe)
    training = Run(recipe, hired=hired)
    if training.exam and training.exam.endless and isinstance(training.agent, Planner):
        raise InputError(training.exam.endless)
    named = {"score": arguments.until, "steps": arguments.steps, "seconds": arguments.seconds}
    if all(limit is None for limit in named.values()):
        named = {"score": pairing.solved_score, "steps": chosen.steps, "seconds": DEFAULT_SECONDS, "exam": True}
    limits = Limits(**{name: limit for name, limit in named.items() if limit is not None})

    with closing(training):
        record, fault = _train(training, limits, quiet=arguments.json)
    record.checkpoints = record.checkpoints[-1:] if arguments.newest_only else record.checkpoints
    for path in arguments.out:
        _save(record, path)
    if fault:
        raise fault
    target = pairing.solved_score if arguments.until is None else arguments.until
    solved = None if target is None else training.full_score is not None and training.full_score >= target
    solved = training.passed if arguments.until is None and training.passed is not None else solved
    _print(record, solved, exact_findings(training, record, chosen), arguments)


def _check_out(path: Path, recipe: Recipe) -> None:
    if path.suffix.lower() == POLICY and not has_policy(recipe):
        raise InputError("only an agent with a network, and with no memory, can be exported as a policy")
    (files.check_writable if path.suffix.lower() in (CURVES, POLICY) else files.check_savable)(path)


def _save(record: Record, path: Path) -> None:
    if path.suffix.lower() == CURVES:
        files.write_atomically(path, curves_bytes(record.curves))
    elif path.suffix.lower() == POLICY:
        from game.runs.exporter import exported_policy  # it loads torch, which a table does not need

        files.write_atomically(path, exported_policy(record.recipe, record.checkpoints[-1].state))
    else:
        files.save(record, path)


def _train(training: Run, limits: Limits, quiet: bool) -> tuple[Record, Exception | None]:
    """After Ctrl-C or a fault, the run so far can still be saved."""
    record = Record(training.recipe)
    fault: Exception | None = None
    began = reported = time.perf_counter()
    with (
        interruption() as interrupted,
        tqdm(
            total=1, disable=quiet or None, leave=False, bar_format="{percentage:3.0f}% {bar:20} {elapsed} {desc}"
        ) as bar,
    ):
        try:
            while (used := limits.share_used(training, time.perf_counter() - began)) < 1 and not interrupted.is_set():
                training.step()
                if time.perf_counter() - reported > REPORT_SECONDS:
                    record.add(training.report())
                    bar.n, reported = used, time.perf_counter()
                    bar.set_description_str(f"{record.progress.steps:,} steps, score {record.progress.mean() or 0:.1f}")
        except DivergenceError as error:
            fault = _divergence(training, error.diverged)
        except Exception as error:
            fault = error
    record.add(training.report())
    return record, fault


def _divergence(training: Run, diverged: Diverged) -> InputError:
    suspect, cause = diverged.suspect, "the world may be giving numbers that are not finite"
    if suspect:
        cause = (
            f"the likely cause is {suspect.key}={training.recipe.settings[suspect.key]:g} (default {suspect.default:g})"
        )
    return InputError("learning diverged to NaN after {steps} steps; {cause}", steps=training.world.steps, cause=cause)


def _print(record: Record, solved: bool | None, findings: dict[str, Any], arguments: Namespace) -> None:
    progress, score = record.progress, record.progress.mean()
    if arguments.json:
        counts = {"steps": progress.steps, "episodes": progress.episodes, "cpu_seconds": progress.cpu_seconds}
        print(json.dumps({"solved": solved, "score": score, **counts, **findings, "settings": record.recipe.settings}))
        return
    effort = f"{progress.steps:,} steps, {progress.episodes:,} episodes and {progress.cpu_seconds:.1f} CPU s"
    verdict = {True: " Solved.", False: " Not solved.", None: ""}[solved]
    print(f"Stopped after {effort}.{verdict}")
    if progress.solved_at not in (None, progress.steps):
        print(f"It first reached the world's own threshold after {progress.solved_at:,} steps.")
    if score is not None:
        print(f"Mean score of the last {len(progress.recent)} episodes: {score:.{1 if abs(score) >= 10 else 2}f}")
    print_findings(findings)
    for path in arguments.out:
        print(f"Saved {path}")
