"""A worker process as the window sees it: commands go in and answers come out, and neither ever blocks."""

import ctypes
import multiprocessing
import os
import queue
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.context import SpawnProcess
from pkgutil import resolve_name
from typing import Any

from game.runs.go.messages import Ponder
from game.runs.messages import Died, Focus, Pace, Steer, Swap, Teach, Tune, Watch
from game.runs.races import Enter
from learners.tiles import Probe
from learners.wording import InputError

_SUPERSEDED = (
    Focus,
    Pace,
    Steer,
    Swap,
    Teach,
    Tune,
    Watch,
    Enter,
    Ponder,
    Probe,
)  # of several in a row, only the last matters
PLUGINS = "LEARNARIUM_PLUGINS"  # the variable through which workers inherit what --plugin named
MAX_WAITING = 512  # answers; past that the worker waits for the window
TRIM_SECONDS = 10
NICENESS = 5  # with more workers than cores, the window goes first


def return_freed_memory() -> None:
    """glibc holds on to what old runs and pictures have freed, which is half of a long day's use."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


class Worker:
    def __init__(self, role: str, daemon: bool = False) -> None:
        """`role` is "module:class". Only the child imports it, so the window never loads torch.

        A daemon does not hold up its parent's exit, but can have no workers of its own.
        """
        self._pipe, far_end = multiprocessing.Pipe()
        self.process = SpawnProcess(target=_serve, args=(role, far_end), name=role, daemon=daemon)
        self.process.start()
        far_end.close()
        self._outbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._inbox: queue.Queue[Any] = queue.Queue(MAX_WAITING)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        threading.Thread(target=self._speak, daemon=True).start()

    def send(self, command: object) -> None:
        self._outbox.put(command)

    def answers(self) -> Iterator[Any]:
        for _ in range(self._inbox.qsize()):
            yield self._inbox.get()

    def next_answer(self) -> Any:
        """This one waits, so it is not for the window."""
        return self._inbox.get()

    def stop(self) -> None:
        self._outbox.put(None)
        self.process.kill()
        while self._listener.is_alive() or not self._inbox.empty():
            list(self.answers())
            self._listener.join(0.01)

    def _speak(self) -> None:
        with suppress(OSError):  # the listener reports the death
            while True:
                waiting = [self._outbox.get(), *(self._outbox.get() for _ in range(self._outbox.qsize()))]
                for command, following in zip(waiting, [*waiting[1:], None], strict=True):
                    if command is None:
                        return
                    if not (isinstance(command, _SUPERSEDED) and type(following) is type(command)):
                        self._pipe.send(command)

    def _listen(self) -> None:
        answer = None
        with suppress(EOFError, OSError):
            while True:
                self._inbox.put(answer := self._pipe.recv())
        self.process.join()
        if not isinstance(answer, Died):
            self._inbox.put(Died(f"exit status {self.process.exitcode}"))


def _serve(role: str, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the window, which then ends its workers
    if sys.platform != "win32":  # which favours the foreground window by itself
        os.nice(max(0, NICENESS - os.nice(0)))
    threading.Thread(target=_keep_house, daemon=True).start()
    try:
        resolve_name(role)(pipe).serve()
    except (EOFError, ConnectionError):
        pass
    except InputError as error:
        pipe.send(Died(error.phrase))
    except Exception as error:
        pipe.send(Died(f"{type(error).__name__}: {error}"))
        raise


def _keep_house() -> None:
    """Give memory back now and then, and end when the parent does."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    while parent.is_alive():
        return_freed_memory()
        parent.join(TRIM_SECONDS)
    os._exit(0)
