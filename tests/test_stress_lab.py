"""Random use, a full disk, being killed, and two copies at once."""

import errno
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from driver import Driver
from monkey import Monkey

from game.folders import home
from game.labs.data.studio import Studio
from game.labs.frame.desk import Desk
from game.labs.frame.documents import Documents
from game.runs import files
from game.ui.preferences import Preferences

DRAWS_AND_WAITS = """
import json, os, sys
from driver import Driver
if __name__ == "__main__":
    user = Driver("data")
    user.fitted(user.app.lab.bench)
    for across in (0.2, 0.3, 0.4):
        user.click("lab/fruit/plot", across, 0.1)
    user.frames(80)
    print(json.dumps(int(user.app.lab.bench.sheet.table.drawn.sum())), flush=True)
    user.frames(10_000)
"""


def test_a_monkey_breaks_nothing_and_leaves_no_worker(tmp_path):
    before, monkey = set(Monkey.workers()), Monkey(7, tmp_path)
    try:
        while monkey.deeds < 350:
            monkey.act()
    finally:
        monkey.app.close(keep=True)
    _gone, alive = psutil.wait_procs(set(Monkey.workers()) - before, timeout=10)
    assert alive == []


def test_a_killed_app_has_kept_its_points_and_its_workers_end(tmp_path):
    (script := tmp_path / "draw.py").write_text(DRAWS_AND_WAITS)
    here = Path(__file__).parent
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (here, here.parent)))}
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, env=environment) as app:
        drawn, workers = json.loads(app.stdout.readline()), psutil.Process(app.pid).children(recursive=True)
        app.kill()
    assert files.load(home() / "points/fruit.learnarium").table.drawn.sum() == drawn == 3
    assert all(one.status() == psutil.STATUS_ZOMBIE for one in psutil.wait_procs(workers, timeout=3)[1])


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_refuses_gets_a_message_and_keeps_the_earlier_save(monkeypatch, code):
    def refuse(_descriptor):
        raise OSError(code, os.strerror(code))

    user, path = Driver("data"), home() / "points/fruit.learnarium"
    try:
        user.fitted(user.app.lab.bench)
        user.click("lab/fruit/plot", 0.2, 0.1)
        user.until(path.is_file)
        before = path.read_bytes()
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", refuse)
            user.click("lab/fruit/plot", 0.4, 0.1)
            user.until(lambda: user.app.desk.notice)
            assert os.strerror(code) in user.app.desk.notice.words
            assert (path.read_bytes(), [*path.parent.iterdir()]) == (before, [path])
    finally:
        user.close()
    assert files.load(path).table.drawn.sum() == 2  # once there is room again


def test_two_copies_lose_neither_drawing_nor_best():
    desk = Desk(Preferences(), "data")
    studios = [Studio(desk, Documents(desk, print)) for _ in range(2)]
    sheets = [studio.sheet("fruit") for studio in studios]
    for count, (studio, sheet) in enumerate(zip(studios, sheets, strict=True), 1):
        sheet.add(sheet.table.values[:count, :2], (0, 1), 0, test=False)
        studio.trophies.note(f"lesson/{count}")
        studio.close()
        studio.documents.close()
        time.sleep(0.02)
    third = Studio(desk, Documents(desk, print))
    assert (third.sheet("fruit").table.drawn.sum(), files.load(third.earlier[0]).table.drawn.sum()) == (2, 1)
    assert (third.trophies.best("lesson/1"), third.trophies.best("lesson/2")) == (1, 1)
