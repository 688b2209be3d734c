"""The data files that ship with the app."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

FILES = files(__name__)


@cache
def table(name: str) -> dict[str, Any]:
    """The contents of NAME.toml."""
    return tomllib.loads(FILES.joinpath(f"{name}.toml").read_text(encoding="utf-8"))
