"""A person's own worlds and agents. Only `--plugin` loads one: a saved file merely says which it needs."""

import importlib
import importlib.util
import json
import os
import re
import sys
import traceback
from functools import cache
from pathlib import Path

import gymnasium as gym

from game.runs.agents import AGENTS, AgentEntry
from game.runs.process import PLUGINS
from learners.wording import N_, InputError

ORIGINS: dict[str, str] = {}  # the plugin that each of its worlds and agents came from
_FILES: set[str] = set()


def register_agent(name: str, kind: type) -> None:
    """Make a class that meets `agents.protocol.Agent` available everywhere, under a name of its own."""
    if name in AGENTS or not re.fullmatch(r"[a-z0-9-]+", name):
        raise ValueError(f"'{name}' must be a new name, of lower-case letters, digits and hyphens")
    AGENTS[name] = AgentEntry(kind, kind.card.name, "network", networks=("mlp",))  # type: ignore[attr-defined]


def load_named() -> None:
    """Load those that the command line named, in this process, if it has not done so yet."""
    for plugin in json.loads(os.environ.get(PLUGINS, "[]")):
        _load(plugin)


def fault_in_plugin(error: BaseException) -> str | None:
    """Where a plugin's code was, and what was raised, if the error came through one."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in _FILES]
    if not frames:
        return None
    return f"{type(error).__name__} at {Path(frames[-1].filename).name}, line {frames[-1].lineno}: {error}"


@cache
def _load(plugin: str) -> None:
    before, label = {*AGENTS, *gym.registry}, Path(plugin).name
    try:
        _import(plugin)
    except Exception as error:
        cause = fault_in_plugin(error) or f"{type(error).__name__}: {error}"
        raise InputError(N_("cannot load the plugin {name}: {cause}"), name=label, cause=cause) from None
    ORIGINS.update({name: label for name in (*AGENTS, *gym.registry) if name not in before})


def _import(plugin: str) -> None:
    if not plugin.endswith(".py"):
        if not all(part.isidentifier() for part in plugin.split(".")):
            raise ValueError("give a module's name, or a file's with its .py")
        sys.path.append(str(Path.cwd()))
        if (spec := importlib.util.find_spec(plugin)) and spec.origin:
            _FILES.add(spec.origin)
        importlib.import_module(plugin)
        return
    path = Path(plugin).resolve(strict=True)
    sys.path.append(str(path.parent))  # so that it can import its neighbours
    # Under its own name an entry point such as "my_file:World" finds it, but it must not displace a library.
    found = path.stem.isidentifier() and importlib.util.find_spec(path.stem)
    name = path.stem if found and found.origin == str(path) else f"plugin_{len(_FILES)}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec
    assert spec.loader
    _FILES.add(str(path))
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
