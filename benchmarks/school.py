"""How long lessons and hand-ins take to open, through the window. It needs a display."""

import os
import tempfile
import time
from pathlib import Path
from statistics import median

from game.cli import ENVIRONMENT

READING_SECONDS = 4  # between two lessons, which lets the spare worker load


def seconds_until(app, done):
    began = time.perf_counter()
    app.frame()
    while not done():
        app.rest()
        app.frame()
    return time.perf_counter() - began


def main(folder):
    from game.labs.app import App
    from game.labs.school.camera import jpeg_bytes
    from game.labs.school.homework import hand_in_of
    from game.runs import files
    from game.runs.school.lessons import lessons

    app = App("lander", 0)
    tutor = app.school.tutor

    def shows_a_result():
        return tutor.readings and (app.desk.lab != "go" or "simulations" in tutor.readings)

    def read():
        end = time.perf_counter() + READING_SECONDS
        seconds_until(app, lambda: time.perf_counter() > end)

    for visit in ("first", "second"):
        times = {}
        for name, lesson in lessons().items():
            read()
            app.desk.wish = lesson
            times[name] = seconds_until(app, shows_a_result)
        worst = "; ".join(f"{name} {times[name]:.2f} s" for name in sorted(times, key=times.get)[:-4:-1])
        print(f"a lesson's {visit} opening: median {median(times.values()):.2f} s; {worst}")
    picture = jpeg_bytes(app.window.native.get_surface())
    for number in range(60):
        work = hand_in_of(f"student {number}", tutor.attempt, app.lab.standing(), [picture] * 2)
        files.save(work, path := folder / "class" / f"{number}.learnarium", make_folder=True)
    app.documents.open(folder / "class")
    print(f"sixty hand-ins of {path.stat().st_size // 1000} kB: {seconds_until(app, lambda: app.desk.dialog):.2f} s")
    app.close(keep=False)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ENVIRONMENT, LEARNARIUM_HOME=home)
        main(Path(home))
