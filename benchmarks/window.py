"""Launch times, and frame times at 1366×768 while training at Max. It needs a display."""

import json
import os
import subprocess
import sys
import tempfile
import time
from statistics import median, quantiles

LAUNCHES, SECONDS_AT_MAX = 5, 20


def watched_launch(seconds_at_max):
    """Runs the real command line, with a stopwatch around each frame."""
    from game.cli import main
    from game.labs.app import App
    from game.runs.messages import FLAT_OUT

    log, draw = {"work": [], "starts": []}, App.frame

    def timed(app):
        began = time.perf_counter()
        draw(app)
        now = time.perf_counter()
        log.setdefault("first frame", now)
        if "flying" in log:
            log["work"].append(now - began)
            log["starts"].append(began)
            app.window.closed = now - log["flying"] > seconds_at_max
        elif (frame := app.lab.run.playback.current) and frame.snapshots[0].age.any():
            log["flying"] = now
            app.lab.run.set_pace(FLAT_OUT, paused=False)

    App.frame = timed
    main([])
    print(json.dumps(log))


def launch(seconds_at_max):
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        command = [sys.executable, "-m", "benchmarks.window", str(seconds_at_max)]
        log = json.loads(subprocess.check_output(command, env={**os.environ, "LEARNARIUM_HOME": home}))
    return log | {name: log[name] - began for name in ("first frame", "flying")}


def summary(seconds):
    cuts = quantiles([1000 * value for value in seconds], n=100)
    shares = ", ".join(f"{share}% under {cuts[share - 1]:.1f} ms" for share in (50, 95, 99))
    return f"{shares}, worst {1000 * max(seconds):.1f} ms"


if __name__ == "__main__" and len(sys.argv) > 1:
    watched_launch(float(sys.argv[1]))
elif __name__ == "__main__":
    logs = [launch(0) for _ in range(LAUNCHES)]
    for name in ("first frame", "flying"):
        print(f"launch to {name}: {median(log[name] for log in logs):.2f} s")
    log = launch(SECONDS_AT_MAX)
    print("making a frame:", summary(log["work"]))
    print("frame to frame:", summary([b - a for a, b in zip(log["starts"], log["starts"][1:], strict=False)]))
