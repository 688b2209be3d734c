"""The map of the field, from assets/field.toml, and where each method on it lives."""

import inspect
from functools import cache
from importlib.resources import files
from multiprocessing.connection import Connection
from pkgutil import resolve_name

import msgspec
from msgspec import Struct, field

import assets
from game.runs.agents import AGENTS
from game.runs.presets import Preset
from game.runs.tables.catalogue import LEARNERS
from game.runs.workshop.catalogue import DATA_TABS, MODELS


class Twig(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    methods: tuple[str, ...]


class Branch(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    blurb: str
    lessons: tuple[str, ...]
    twigs: tuple[Twig, ...]


class Myth(Struct, frozen=True, forbid_unknown_fields=True):
    claim: str
    truth: str
    methods: tuple[str, ...]  # on whose cards it stands
    lesson: str


class Field(Struct, frozen=True, forbid_unknown_fields=True):
    branches: tuple[Branch, ...]
    myths: tuple[Myth, ...]
    aliases: dict[str, str] = field(default_factory=dict)
    starts: dict[str, Preset] = field(default_factory=dict)  # where a method's usual start does not suit it

    @property
    def texts(self) -> list[str]:
        headings = [words for one in self.branches for words in (one.title, one.blurb, *(t.title for t in one.twigs))]
        return [*headings, *(words for myth in self.myths for words in (myth.claim, myth.truth))]


@cache
def the_field() -> Field:
    return msgspec.convert(assets.table("field"), Field)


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


def start_for(method: str) -> Preset:
    """A lab in which to try it."""
    if start := the_field().starts.get(method):
        return start
    if method in MODELS:
        return Preset(lab="data" if MODELS[method].lab in DATA_TABS else MODELS[method].lab, learner=method)
    if method in LEARNERS:
        entry = LEARNERS[method]
        data = {"unlabelled": "blobs", "search": "xor"}.get(entry.task, "fruit" if entry.classes else "height")
        return Preset(lab="data", learner=method, data=data)
    return {
        "bandit": Preset(lab="classroom", world="bandit", agent=method),
        "board": Preset(lab="go", world="go", agent=method),
        "table": Preset(lab="classroom", level="classroom", agent=method),
        "planner": Preset(lab="classroom", level="classroom", agent=method),
    }.get(AGENTS[method].family, Preset(lab="lander", world="lander", agent=method))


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
