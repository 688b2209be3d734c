"""The map of the field, from assets/field.toml, and where each method on it lives."""

from functools import cache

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
