import os
import sys

import hypothesis
import pytest

from game.cli import ENVIRONMENT
from game.runs import process

os.environ.update(ENVIRONMENT)
os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
if not os.environ.get("LEARNARIUM_TEST_DISPLAY"):
    os.environ["SDL_VIDEODRIVER"] = "dummy"
if sys.platform != "win32":  # or each test process would starve the other's workers
    os.nice(max(0, process.NICENESS - os.nice(0)))

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Windows would take the pointer from each other, so one process opens them all."""
    for item in items:
        name = item.path.stem
        item.add_marker(
            pytest.mark.xdist_group("windows" if name.endswith(("_lab", "_labs", "_cli", "_processes")) else name)
        )


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("LEARNARIUM_HOME", str(tmp_path / "home"))


@pytest.fixture(autouse=True)
def quick_workers(request, monkeypatch):
    """The monkey, and the tests of processes and of the command line, start workers as the app does."""
    name = request.path.stem
    if sys.platform == "linux" and name.endswith(("_lab", "_labs", "_lessons")) and name != "test_stress_lab":
        from quick_workers import Forked

        monkeypatch.setattr(process, "SpawnProcess", Forked)


@pytest.fixture
def chosen_path(monkeypatch, tmp_path):
    """Answers every file dialog with the suggested name, in a folder that it returns."""
    from game.labs.frame.documents import Documents

    (folder := tmp_path / "chosen").mkdir()
    monkeypatch.setattr(Documents, "_choose", lambda self, title, suffixes, name, then: then(folder / (name or "")))
    return folder


@pytest.fixture(scope="session")
def solved():
    """The record of one lander run, stopped as it is solved."""
    from game.runs.loop import Run
    from game.runs.record import Recipe, Record

    run = Run(Recipe("lander", "ppo", seed=3))
    record = Record(run.recipe)
    while run.solved_at is None:
        run.step()
        assert run.world.steps < 1_500_000
    record.add(run.report())
    return record
