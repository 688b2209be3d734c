"""`kills TIMES`: kills the app at random moments while it draws, and reads what it had kept. It needs a display."""

import multiprocessing
import os
import random
import sys
import tempfile
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import psutil

from game.cli import ENVIRONMENT
from game.runs import files

SEED = 940_000


def points(user):
    user.fitted(user.app.lab.bench)
    for _ in count():
        user.click("lab/fruit/plot", random.random(), random.random())
        yield user.app.lab.bench.sheet.table.drawn.sum()


def drawings(user):
    user.click("teach")
    for number in count():
        user.drag(*(user.place("pad", random.random(), random.random()) for _ in range(3)))
        user.click(f"class/{number % 2}/add")
        yield len(user.app.lab.shelf.held["drawings"])


def walls(user):
    user.click("tab/level")
    for row, column in ((row, column) for row in (4, 0, 2) for column in range(7)):
        user.drag(user.app.lab.stage.board.box(7 * row + column).center)
        user.frames(10)
        yield "".join(user.run.record.recipe.level.tiles).count("#")


# For each lab: how to draw in it, where that is kept, and how much of it a file holds.
WORK = {
    "data": (points, "points/fruit", lambda saved: saved.table.drawn.sum()),
    "sketch": (drawings, "material/drawings", lambda saved: len(saved.material)),
    "classroom": (walls, "last-level", lambda saved: "".join(saved.level.tiles).count("#")),
}


def draw(lab, seed, pipe):
    sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
    from driver import Driver

    random.seed(seed)
    user = Driver(lab)
    for amount in WORK[lab][0](user):
        pipe.send((time.time(), amount))
    user.frames(10_000)


def kill_once(lab, seed, home):
    """Returns how long before the kill the oldest lost edit was made, or None if none was lost."""
    context = multiprocessing.get_context("spawn")
    near, far = context.Pipe(duplex=False)
    (app := context.Process(target=draw, args=(lab, seed, far))).start()
    edits = [near.recv()]
    time.sleep(random.Random(seed).uniform(0, 2))
    workers, killed_at = psutil.Process(app.pid).children(recursive=True), time.time()
    app.kill()
    app.join()
    while near.poll():
        edits.append(near.recv())
    for worker in psutil.wait_procs(workers, timeout=3)[1]:
        with suppress(psutil.NoSuchProcess):
            assert worker.status() == psutil.STATUS_ZOMBIE
    saved = {path.relative_to(home).with_suffix("").as_posix(): files.load(path) for path in home.rglob("*.learnarium")}
    _draw, name, amount_in = WORK[lab]
    kept = amount_in(saved[name]) if name in saved else 0
    return next((killed_at - when for when, amount in edits if amount > kept), None)


if __name__ == "__main__":
    for lab in WORK:
        lost = []
        for seed in range(SEED, SEED + int(sys.argv[1])):
            with tempfile.TemporaryDirectory() as home:
                os.environ.update(ENVIRONMENT, LEARNARIUM_HOME=home)
                lost += filter(None, [kill_once(lab, seed, Path(home))])
        print(f"{lab}: {len(lost)} kills lost an edit, made at most {max(lost, default=0):.3f} s before", flush=True)
