"""Settings are declared once, beside their algorithm. Validation and widgets both come from that declaration."""

import math
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any, TypeVar, get_type_hints

import msgspec

from learners.wording import N_, InputError


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    """Base of every group of settings. Each field is `Annotated[int or float, setting(...) or choice(...)]`."""


S = TypeVar("S", bound=Settings)


def setting(title: str, hint: str, low: float, high: float, **traits: object) -> msgspec.Meta:
    """Declare a number with its plain name, one-line help and range. `traits` are the last fields of `Knob`."""
    return msgspec.Meta(title=title, description=hint, ge=low, le=high, extra=traits)


def choice(title: str, hint: str, options: Mapping[str, str], group: str = "", **traits: object) -> msgspec.Meta:
    """Declare one of several options, each a name and a title. Its value is its index, so add new ones at the end."""
    extra = {"options": tuple(options.items()), "group": group, **traits}
    return msgspec.Meta(title=title, description=hint, ge=0, le=len(options) - 1, extra=extra)


def switch(title: str, hint: str, group: str = "", **traits: object) -> msgspec.Meta:
    return choice(title, hint, {"off": N_("Off"), "on": N_("On")}, group, **traits)


class Knob(msgspec.Struct, frozen=True):
    """The plain description of one setting: all that a window needs to show and change it."""

    key: str
    title: str
    hint: str
    low: float
    high: float
    default: float
    whole: bool
    symbol: str = ""
    unit: str = ""
    at_zero: str = ""  # what 0 stands for, if it is not meant as a number
    scale: str = "linear"  # or "log"; "square", finer near zero; "near-one", finer near one
    group: str = ""  # the panel that shows it; without one it is under "All settings"
    live: bool = True  # otherwise a change starts the run over
    risky: bool = False  # too high a value can make learning diverge
    options: tuple[tuple[str, str], ...] = ()  # of a choice
    when: tuple[str, tuple[int, ...]] | None = None  # a choice, and those of its values under which this matters

    def matters(self, values: Mapping[str, float]) -> bool:
        return self.when is None or values.get(self.when[0], 0) in self.when[1]

    def fraction(self, value: float) -> float:
        """Where a value lies on a slider, from 0 to 1."""
        warp = _SCALES[self.scale][0]
        return (warp(value) - warp(self.low)) / (warp(self.high) - warp(self.low))

    def value_at(self, fraction: float) -> float:
        """The round value nearest to a place on a slider."""
        warp, unwarp = _SCALES[self.scale]
        value = unwarp(warp(self.low) + fraction * (warp(self.high) - warp(self.low)))
        if self.whole:
            value = round(value)
        elif self.scale == "linear":
            value = round(value, -math.floor(math.log10((self.high - self.low) / 40))) + 0.0
        elif self.scale == "near-one":
            value = round(value, 2 if value < 0.98 else 3)
        else:
            value = float(f"{value:.2g}")
        return min(max(value, self.low), self.high)

    def checked(self, given: object) -> float:
        """The number that `given` is or spells, if this setting allows it."""
        names = [name for name, _title in self.options]
        if names and given not in range(len(names)):
            spelling = str(given).strip().lower()
            spelling = _SWITCH_WORDS.get(spelling, spelling)
            if spelling not in names:
                template = N_("{key} must be one of {names}, not '{given}'")
                raise InputError(template, key=self.key, names=", ".join(names), given=given)
            return names.index(spelling)
        try:
            value: float = msgspec.convert(_spelled(given), int if self.whole else float, strict=False)
        except ValueError:
            kind = N_("{key} must be a whole number, not '{given}'")
            template = kind if self.whole else N_("{key} must be a number, not '{given}'")
            raise InputError(template, key=self.key, given=given) from None
        if not self.low <= value <= self.high:
            raise InputError(
                N_("{key} must be from {low} to {high}, not {given}"),
                key=self.key,
                low=f"{self.low:.10g}",
                high=f"{self.high:.10g}",
                given=given,
            )
        return value


_SWITCH_WORDS = {"0": "off", "false": "off", "no": "off", "1": "on", "true": "on", "yes": "on"}
_SCALES: dict[str, tuple[Any, Any]] = {
    "linear": (float, float),
    "log": (math.log, math.exp),
    "square": (math.sqrt, lambda root: root * root),
    "near-one": (lambda value: -math.log(1.001 - value), lambda warped: 1.001 - math.exp(-warped)),
}


def _spelled(given: object) -> object:
    # Python reads ".5" and "+1", which people type and JSON's grammar refuses.
    return float(given) if isinstance(given, str) else given


@cache
def describe(kind: type[Settings], prefix: str = "") -> tuple[Knob, ...]:
    hints = get_type_hints(kind, include_extras=True)
    knobs = []
    for field in msgspec.structs.fields(kind):
        meta, whole = hints[field.name].__metadata__[0], hints[field.name].__origin__ is int
        about = (prefix + field.name, meta.title, meta.description, meta.ge, meta.le, field.default, whole)
        knobs.append(Knob(*about, **meta.extra))
    return tuple(knobs)


def validate(knobs: tuple[Knob, ...], given: Mapping[str, object]) -> dict[str, float]:
    """A value for every knob: the given one, checked, or else its default."""
    keys = [knob.key for knob in knobs]
    for key in given:
        if key not in keys:
            nearest = ", ".join(get_close_matches(key, keys) or keys)
            raise InputError(N_("unknown setting '{key}'; try: {nearest}"), key=key, nearest=nearest)
    return {knob.key: knob.checked(given.get(knob.key, knob.default)) for knob in knobs}


def pick(kind: type[S], values: Mapping[str, float], prefix: str = "") -> S:
    """Build one group of settings from validated values. One that is left out has its default."""
    return kind(**{name: values[prefix + name] for name in kind.__struct_fields__ if prefix + name in values})
