"""The worlds and agents that can be named, and the settings of each pairing. Each is imported when first used."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pkgutil import resolve_name
from typing import Annotated, Any, get_type_hints

import gymnasium as gym
import msgspec
from gymnasium.vector import VectorEnv

import assets
from agents.protocol import Agent
from game.runs.agents import AGENTS
from game.worlds.classroom.level import Level
from learners.settings import Knob, Settings, describe, pick, setting, validate
from learners.wording import N_, InputError

Envs = VectorEnv[Any, Any, Any]
WORLD_PREFIX = "world."


@dataclass(frozen=True)
class World:
    gymnasium_id: str
    settings: str | None = None  # "module:class". Importing that module's package registers the id.


WORLDS = {
    "lander": World("learnarium/Lander-v0", "game.worlds.lander.env:LanderSettings"),
    "lander-continuous": World("learnarium/LanderContinuous-v0", "game.worlds.lander.env:LanderSettings"),
    "classroom": World("learnarium/Classroom-v0", "game.worlds.classroom.env:ClassroomSettings"),
    "bandit": World("learnarium/Bandit-v0", "game.worlds.bandit.env:BanditSettings"),
}


class RunSettings(Settings, frozen=True):
    envs: Annotated[
        int,
        setting(
            N_("Copies of the world"), N_("How many episodes the agent plays at once."), 1, 512, scale="log", live=False
        ),
    ] = 16


class Pairing:
    """One world with one agent. Only registered names are accepted, because a name may come from a file."""

    def __init__(self, world: str, agent: str) -> None:
        if agent not in AGENTS:
            raise InputError(N_("unknown agent '{name}'; choose from: {known}"), name=agent, known=", ".join(AGENTS))
        if world not in WORLDS and world not in gym.registry:
            nearest = ", ".join(get_close_matches(world, [*WORLDS, *gym.registry]) or WORLDS)
            raise InputError(N_("unknown world '{name}'; try: {nearest}"), name=world, nearest=nearest)
        self._name, self._world = world, WORLDS.get(world, World(world))
        self._world_settings: type[Settings] = resolve_name(self._world.settings) if self._world.settings else Settings
        kind = resolve_name(f"agents.{AGENTS[agent].source}")
        self._agent: Callable[[Envs, Settings, int], Agent] = kind
        self._agent_settings: type[Settings] = get_type_hints(kind)["settings"]
        self.solved_score: float | None = gym.spec(self._world.gymnasium_id).reward_threshold

        by_agent = assets.table("defaults").get(world, {})
        defaults = by_agent.get("*", {}) | by_agent.get(agent, {})
        copies = () if getattr(kind, "independent_copies", False) else describe(RunSettings)
        knobs = describe(self._agent_settings) + copies + describe(self._world_settings, WORLD_PREFIX)
        self.knobs: tuple[Knob, ...] = tuple(
            msgspec.structs.replace(knob, default=defaults.get(knob.key, knob.default)) for knob in knobs
        )

    def complete(self, settings: Mapping[str, object]) -> dict[str, float]:
        return validate(self.knobs, settings)

    def known(self, settings: Mapping[str, float]) -> dict[str, float]:
        """Those that mean something here, of settings that may be for another agent."""
        return {knob.key: settings[knob.key] for knob in self.knobs if knob.key in settings}

    def make_envs(self, settings: dict[str, float], copies: int, level: Level | None = None) -> Envs:
        keywords = msgspec.structs.asdict(self.world_settings(settings))
        if level and self._name == "classroom":
            keywords["level"] = level
        try:
            return gym.make_vec(self._world.gymnasium_id, copies, **keywords)
        except (gym.error.Error, ImportError) as error:
            raise InputError(N_("cannot start the world '{name}': {cause}"), name=self._name, cause=error) from None

    def make_agent(self, envs: Envs, settings: dict[str, float], seed: int) -> Agent:
        return self._agent(envs, self.agent_settings(settings), seed)

    def agent_settings(self, settings: dict[str, float]) -> Settings:
        return pick(self._agent_settings, settings)

    def world_settings(self, settings: dict[str, float]) -> Settings:
        return pick(self._world_settings, settings, WORLD_PREFIX)

    def configure(self, envs: Envs, settings: dict[str, float], level: Level | None = None) -> None:
        """Apply the world's settings, and perhaps another level, to a running world."""
        if self._world.settings:
            envs.unwrapped.configure(self.world_settings(settings), *filter(None, [level]))  # type: ignore[attr-defined]
