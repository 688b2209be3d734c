"""`learnarium [FILE]`: the window."""

import math
import sys
import time
from argparse import Namespace

from game.labs import lab_for
from game.labs.app import App
from game.labs.frame.documents import EXPECTED
from game.runs import files
from game.runs.importer import read_document
from game.ui.shapes import png_bytes
from learners.wording import InputError

SCREENSHOT_AFTER = 5.0


def run(arguments: Namespace) -> None:
    lab, screenshot, deadline = arguments.lab, arguments.screenshot, math.inf
    if screenshot:
        files.check_writable(screenshot)
        deadline = time.perf_counter() + (SCREENSHOT_AFTER if arguments.after is None else arguments.after)
    elif arguments.after is not None:
        raise InputError("--after goes with --screenshot")
    document = None
    if arguments.file and sys.stderr:  # with no console to say it in, the window reads the file and names any fault
        document = read_document(arguments.file, EXPECTED.get(arguments.lab))
        lab = lab_for(document) if isinstance(document, files.Work) else lab

    app = App(lab, arguments.seed)
    try:
        if document:
            app.open(document)
        elif arguments.file:
            app.documents.open(arguments.file)
        app.frame()
        while not app.window.closed and time.perf_counter() < deadline:
            app.rest()
            app.frame()
        if screenshot:
            files.write_atomically(screenshot, png_bytes(app.window.native.get_surface()))
    finally:
        app.close(keep=not screenshot)
