"""Named sets of settings, from assets/presets.toml."""

from functools import cache

import msgspec

import assets
from learners.wording import N_, InputError


class Preset(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    blurb: str
    lab: str
    settings: dict[str, float] = msgspec.field(default_factory=dict)
    # In the Data lab:
    learner: str = ""
    data: str = ""
    features: tuple[int, ...] = ()


@cache
def presets() -> dict[str, Preset]:
    return msgspec.convert(assets.table("presets"), dict[str, Preset])


def presets_of(lab: str) -> dict[str, Preset]:
    return {name: preset for name, preset in presets().items() if preset.lab == lab}


def preset(name: str, lab: str) -> Preset:
    known = presets_of(lab)
    if name not in known:
        raise InputError(
            N_("there is no preset '{name}' for this command; choose from: {known}"), name=name, known=", ".join(known)
        )
    return known[name]
