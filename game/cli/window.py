"""`learnarium [FILE]`: the window."""

import io
import math
import sys
import time
from argparse import Namespace
from contextlib import closing

from game.labs import LABS, lab_for
from game.runs import files
from game.runs.client import RunClient
from game.runs.record import Recipe
from learners.wording import InputError

SCREENSHOT_AFTER = 5.0


def run(arguments: Namespace) -> None:
    lab, screenshot, deadline = arguments.lab, arguments.screenshot, math.inf
    if screenshot:
        files.check_writable(screenshot)
        deadline = time.perf_counter() + (SCREENSHOT_AFTER if arguments.after is None else arguments.after)
    elif arguments.after is not None:
        raise InputError("--after goes with --screenshot")
    if arguments.file and sys.stderr:  # with no console to say it in, the window names the fault instead
        lab = lab_for(files.load(arguments.file).recipe.world)

    with closing(RunClient(Recipe(LABS[lab].worlds[0], LABS[lab].agent, arguments.seed))) as client:
        import pygame  # only now, so that it loads while the trainer loads torch

        from game.labs.app import App

        app = App(lab, client)
        try:
            if arguments.file:
                app.documents.open(arguments.file)
            app.frame()
            while not app.window.closed and time.perf_counter() < deadline:
                app.rest()
                app.frame()
            if screenshot:
                picture = io.BytesIO()
                pygame.image.save(app.window.native.get_surface(), picture, "png")
                files.write_atomically(screenshot, picture.getvalue())
        finally:
            app.close(keep_run=not screenshot)
