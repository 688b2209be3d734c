"""One spare worker with torch already loaded, which takes over a second. Whatever next needs torch starts at once."""

import time
from importlib import import_module
from multiprocessing.connection import Connection
from pkgutil import resolve_name

from game.runs.process import Worker

REFILL_SECONDS = 1.5  # until then the worker that has just started has the processor
PRELOADED = ("torch", "game.runs.trainer", "game.worlds.lander.env", "scipy.ndimage", "networkx")


class Spare:
    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe

    def serve(self) -> None:
        for module in PRELOADED:
            if not self._pipe.poll():
                import_module(module)
        resolve_name(self._pipe.recv())(self._pipe).serve()


class Reserve:
    def __init__(self) -> None:
        self._spare: Worker | None = None
        self._due: float | None = None

    def hire(self, role: str) -> Worker:
        spare, self._spare, self._due = self._spare, None, None
        if spare is None or not spare.process.is_alive():
            return Worker(role)
        spare.send(role)
        return spare

    def refill(self) -> None:
        """Called in each frame."""
        self._due = self._due or time.perf_counter() + REFILL_SECONDS
        if self._spare is None and time.perf_counter() > self._due:
            self._spare = Worker("game.runs.reserve:Spare")

    def close(self) -> None:
        if self._spare:
            self._spare.stop()
        self._spare = self._due = None


reserve = Reserve()
