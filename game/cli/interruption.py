"""Ctrl-C as a request to stop, so that what has been learned so far can still be reported and saved."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event


@contextmanager
def interruption() -> Iterator[Event]:
    interrupted = Event()
    usual_handler = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, usual_handler)
