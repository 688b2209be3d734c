"""The app as a process of its own: killed, and worked through the X server where there is one."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from game.runs import files

MAIN = Path(__file__).parent.parent / "main.py"


def eventually(look):
    deadline = time.monotonic() + 60
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def running(process):
    return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


@pytest.fixture
def app():
    """Once its trainer and its player are up and, on a display with room for the side panels, its fitter."""
    workers = 3 if os.environ.get("LEARNARIUM_TEST_DISPLAY") else 2
    process = psutil.Popen([sys.executable, MAIN])
    eventually(lambda: sum("spawn_main" in " ".join(child.cmdline()) for child in process.children(True)) >= workers)
    yield process
    if process.poll() is None:
        process.kill()
    process.wait()


def test_killing_the_window_leaves_no_process(app):
    children = app.children(recursive=True)
    assert all(map(running, children))
    app.kill()
    eventually(lambda: not any(map(running, children)))


@pytest.mark.skipif(not (os.environ.get("LEARNARIUM_TEST_DISPLAY") and shutil.which("xdotool")), reason="needs X")
def test_saving_through_the_systems_dialog(app, tmp_path):
    def xdotool(*words):
        return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout.split()

    def focus(*search):
        window = eventually(lambda: xdotool("search", "--onlyvisible", *search))[-1]
        xdotool("mousemove", "--window", window, "30", "30", "windowfocus", "--sync", window, "sleep", "0.5")

    focus("--pid", str(app.pid))
    eventually(lambda: xdotool("key", "ctrl+s", "sleep", "1") or xdotool("search", "--onlyvisible", "--name", "^Save$"))
    focus("--name", "^Save$")
    xdotool("type", f"{tmp_path}/mine")
    xdotool("key", "Return")
    eventually((tmp_path / "mine.learnarium").exists)
    assert files.load(tmp_path / "mine.learnarium").recipe.agent == "ppo"
