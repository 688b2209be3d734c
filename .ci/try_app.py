"""Has a built or installed app train, evaluate and show itself, in a folder away from the source.

usage: try_app.py CONSOLE_PROGRAM WINDOWED_PROGRAM
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pygame

from game.colours import colours_of

console, windowed = (Path(name).resolve() for name in sys.argv[1:])

with tempfile.TemporaryDirectory() as folder:

    def call(program, line):
        environment = {**os.environ, "LEARNARIUM_HOME": folder}
        done = subprocess.run(
            [program, *line.split()], cwd=folder, env=environment, stdout=subprocess.PIPE, timeout=300
        )
        assert done.returncode == 0, line
        return done.stdout

    for world in ("CartPole-v1", "lander"):
        trained = json.loads(call(console, f"train {world} ppo --out run.learnarium --json"))
        assert trained["solved"], trained
    scored = json.loads(call(console, "evaluate run.learnarium --json"))
    assert scored["mean"] > 150, scored

    call(windowed, "--lab lander --screenshot window.png --after 20")
    pixels = pygame.surfarray.array3d(pygame.image.load(Path(folder, "window.png")))
    # The entropy curve is there only if the worker process has started and learned.
    entropy_pixels = (pixels == colours_of("dark").pink).all(axis=2).sum()
    assert entropy_pixels > 50, entropy_pixels
    print(f"trained to {trained['score']:.0f}, scored {scored['mean']:.0f}, and learned in its window")
