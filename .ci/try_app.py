"""Has a built or installed app train, evaluate, fit and show itself, in a folder away from the source.

A built one is tried as a copy in a read-only folder with an awkward name, and with nothing on the path.

usage: try_app.py CONSOLE_PROGRAM WINDOWED_PROGRAM
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pygame
import torch

from game.colours import colours_of

console, windowed = (Path(name).resolve() for name in sys.argv[1:])


def contents(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


with tempfile.TemporaryDirectory() as folder:
    environment, shelf = {**os.environ, "LEARNARIUM_HOME": folder}, Path(folder, "机器 学习")
    if (console.parent / "_internal").is_dir():
        shutil.copytree(console.parent, shelf, symlinks=True)
        console, windowed = shelf / console.name, shelf / windowed.name
        for path in (shelf, *shelf.rglob("*")):
            path.chmod(path.stat().st_mode & ~0o222)
        environment = {key: value for key, value in environment.items() if "PYTHON" not in key} | {"PATH": ""}
    shipped = contents(shelf)

    def call(program, line):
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

    shutil.copy(Path(__file__).parent.parent / "examples/cross_entropy.py", folder)
    for line in ("a3c --out policy.pt2", "cross-entropy --plugin cross_entropy.py --until 100"):
        assert json.loads(call(console, f"train CartPole-v1 {line} --json"))["solved"], line
    assert torch.export.load(Path(folder, "policy.pt2")).module()(torch.zeros(3, 4)).shape == (3,)

    engine = subprocess.run(
        [console, "gtp", "--agent", "alphazero-5"],
        input=b"boardsize 5\ngenmove b\n",
        stdout=subprocess.PIPE,
        env=environment,
        timeout=300,
    )
    assert engine.stdout == b"= \n\n= C3\n\n", engine.stdout

    planned = json.loads(call(console, "train classroom q-learning --preset cliff --json"))
    assert all(check["agrees"] for check in planned["checks"]), planned

    Path(folder, "table.csv").write_text("大小;y\n" + "".join(f"{x},5;{2 * x}\n" for x in range(20)), encoding="utf-16")
    assert json.loads(call(console, "fit linear table.csv --json"))["metrics"]["r2"] > 0.99
    searched = json.loads(call(console, "fit architecture-search xor --set rounds=3 --out fit.py --json"))
    assert searched["metrics"]["accuracy"] > 0.8, searched

    for name in "ab":
        Path(folder, "pictures", name).mkdir(parents=True)
        for index in range(5):
            picture = pygame.Surface((40, 40))
            (pygame.draw.rect if name == "a" else pygame.draw.ellipse)(picture, "white", (5, 5, 25 + index, 25), 2)
            pygame.image.save(picture, Path(folder, "pictures", name, f"{index}.jpg"))
    for line in ("cnn pictures --set steps=200", "gcn"):
        assert json.loads(call(console, f"fit {line} --json"))["metrics"]["accuracy"] > 0.9, line

    # Each colour is on the screen only once a worker process has answered.
    for line, colour in (
        ("--lab lander --after 20", "pink"),
        ("--lab classroom --after 10", "blackboard"),
        ("--lab go --after 15", "move_best"),
        ("--lab sketch --after 15", "good"),
        ("--lab words --after 15", "good"),
        ("--lab gym --after 10", "pink"),
        ("--lab race --after 12", "planet_dark"),
        ("table.csv --after 10", "warm"),
    ):
        call(windowed, f"{line} --screenshot window.png")
        pixels = pygame.surfarray.array3d(pygame.image.load(Path(folder, "window.png")))
        assert (pixels == colours_of("dark").tone(colour)).all(axis=2).sum() > 50, line
    assert len(json.loads(call(console, "list --json"))["lessons"]) > 19
    assert contents(shelf) == shipped  # an administrator can write anywhere, so being read-only proves too little
    time.sleep(2)  # for the last workers to see that their parent has gone
    assert not [
        process for process in psutil.process_iter(["exe"]) if process.info["exe"] in (str(console), str(windowed))
    ]
    print(f"trained to {trained['score']:.0f}, scored {scored['mean']:.0f}, fitted, and learned in its window")
