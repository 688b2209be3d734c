"""Any method by its name: its title, its source and its card."""

import inspect
from importlib.resources import files
from multiprocessing.connection import Connection
from pkgutil import resolve_name

from game.runs.agents import AGENTS
from game.runs.tables.catalogue import LEARNERS
from game.runs.workshop.catalogue import MODELS


def methods() -> list[str]:
    """Those that load quickly come first."""
    return [*LEARNERS, *MODELS, *AGENTS]


def title_of(method: str) -> str:
    entry = AGENTS.get(method) or LEARNERS.get(method) or MODELS.get(method)
    return entry.title if entry else method


def class_of(method: str) -> str | type:
    """Its "module:class" or, for a plugin's agent, the class itself."""
    if method in AGENTS:
        source = AGENTS[method].source
        return f"agents.{source}" if isinstance(source, str) else source
    return f"learners.tabular.{LEARNERS[method].model}" if method in LEARNERS else f"learners.{MODELS[method].model}"


def source_of(method: str) -> tuple[str, str, str]:
    """The path of its file, that file's text, and the name of its class. Nothing is imported to find them."""
    kind = class_of(method)
    if not isinstance(kind, str):
        return inspect.getfile(kind), "".join(inspect.findsource(kind)[0]), kind.__name__
    module, name = kind.split(":")
    package, path = (module.replace(".", "/") + ".py").split("/", 1)
    return f"{package}/{path}", files(package).joinpath(path).read_text(encoding="utf-8"), name


class Librarian:
    """A worker that sends every method's card, since they are written beside code that the window does not load."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe

    def serve(self) -> None:
        waiting = [method for method in methods() if isinstance(class_of(method), str)]
        while waiting:
            wanted = self._pipe.recv() if self._pipe.poll() else None
            method = waiting.pop(waiting.index(wanted) if wanted in waiting else 0)
            self._pipe.send((method, resolve_name(str(class_of(method))).card))
