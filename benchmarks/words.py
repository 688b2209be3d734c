"""The figures of the Words lab, the graph and the ratings: tasks or writing, and then a first seed."""

import ast
import sysconfig
from pathlib import Path

from benchmarks.networks import gauges, run_named
from game.runs.presets import presets
from learners.material import Corpus

MEGABYTE = 10**6


def tasks(first, *models):
    for model in models or ("memory-race", "seq2seq", "transformer", "bert", "gcn", "recommender"):
        gauges(model, first)
    if not models:
        gauges("gpt", first, "prompts", **presets()["prompted-tasks"].settings)


def docstrings():
    """English that any machine with Python has: the standard library's docstrings, each paragraph once."""
    paragraphs = {}
    for path in sorted(Path(sysconfig.get_path("stdlib")).rglob("*.py")):
        if not {"test", "tests", "site-packages", "lib2to3"} & {*path.parts}:
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                    paragraphs |= dict.fromkeys(
                        " ".join(part.split()) for part in (ast.get_docstring(node) or "").split("\n\n")
                    )
    text = "\n".join(paragraphs)
    assert len(text) >= MEGABYTE
    return Corpus(text[:MEGABYTE])


def writing(first, *models):
    for model in models or ("gpt", "lstm"):
        gauges(model, first, "text", material=docstrings())


if __name__ == "__main__":
    run_named(tasks, writing)
