"""`stress MINUTES [SEED]`: the tests' monkey for a long time, with the memory of every process. It needs a display."""

import contextlib
import faulthandler
import os
import sys
import tempfile
import time
from pathlib import Path

import psutil

from game.cli import ENVIRONMENT

HANG_SECONDS, REPORTS = 20, 15


def megabytes(processes):
    """Proportional set size, which counts a shared library once."""
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total >> 20


def main(folder, minutes, seed=0):
    sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
    from monkey import Monkey

    monkey, began, me = Monkey(int(seed), folder), time.monotonic(), psutil.Process()
    try:
        for report in range(1, REPORTS + 1):
            while time.monotonic() < began + 60 * minutes * report / REPORTS:
                faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
                monkey.act()
            workers = me.children(recursive=True)
            print(
                f"{(time.monotonic() - began) / 60:.0f} min, {monkey.deeds} deeds: window {megabytes([me])} MB, "
                f"{len(workers)} workers {megabytes(workers)} MB, slowest frame {monkey.slowest:.2f} s",
                flush=True,
            )
            monkey.slowest = 0
    finally:
        monkey.app.close(keep=True)
    time.sleep(2)
    print("left over:", monkey.workers())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as files:
        os.environ.update(ENVIRONMENT, LEARNARIUM_HOME=home)
        main(Path(files), *map(float, sys.argv[1:]))
