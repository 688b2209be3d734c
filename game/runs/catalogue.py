"""The worlds that can be named, and the settings of each pairing with an agent. Each is imported when first used."""

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import Annotated, Any, get_type_hints

import gymnasium as gym
import msgspec
from gymnasium.vector import VectorEnv

import assets
from agents.parts.actions import actions_of, choices_of, throttles_of
from agents.protocol import Agent
from agents.tabular.planning import whole_table
from agents.tabular.table import counted
from game.runs import plugins
from game.runs.agents import AGENTS, NETWORKS, RECURRENT, AgentEntry, network_in
from game.runs.record import WORLD_PREFIX
from game.worlds.classroom.level import Level
from game.worlds.foreign import Foreign
from learners.settings import Knob, Settings, choice, describe, pick, setting, validate
from learners.wording import N_, InputError, Phrase

Envs = VectorEnv[Any, Any, Any]
LIBRARIES = {"box2d": "Box2D", "mujoco": "mujoco", "phys2d": "jax", "tabular": "jax"}  # that Gymnasium's families need


@dataclass(frozen=True)
class World:
    gymnasium_id: str
    settings: str | None = None  # "module:class". Importing that module's package registers the id.


WORLDS = {
    "lander": World("learnarium/Lander-v0", "game.worlds.lander.env:LanderSettings"),
    "lander-continuous": World("learnarium/LanderContinuous-v0", "game.worlds.lander.env:LanderSettings"),
    "classroom": World("learnarium/Classroom-v0", "game.worlds.classroom.env:ClassroomSettings"),
    "bandit": World("learnarium/Bandit-v0", "game.worlds.bandit.env:BanditSettings"),
    "go": World("learnarium/Go-v0", "game.worlds.go.env:GoSettings"),
}


class RunSettings(Settings, frozen=True):
    envs: Annotated[
        int,
        setting(
            N_("Copies of the world"), N_("How many episodes the agent plays at once."), 1, 512, scale="log", live=False
        ),
    ] = 16


class NetworkSettings(Settings, frozen=True):
    network: Annotated[
        int,
        choice(N_("Network"), N_("An MLP is told the state's number. A CNN sees a picture. A GRU has a memory."),
               NETWORKS, "agent", live=False),
    ] = 0  # fmt: skip


def other_worlds() -> tuple[list[str], list[str]]:
    """Those of plugins, and the rest of Gymnasium's registry, less what is retired or lacks its library."""
    names = [name for name in gym.registry if not name.startswith("learnarium/")]
    return [name for name in names if name in plugins.ORIGINS], [
        name for name in names if name not in plugins.ORIGINS and _can_start(name)
    ]


def _can_start(name: str) -> bool:
    entry = gym.registry[name].entry_point
    if not isinstance(entry, str):
        return getattr(entry, "__module__", "") != "gymnasium.envs"  # those only raise
    return all(
        find_spec(library) for family, library in LIBRARIES.items() if entry.startswith(f"gymnasium.envs.{family}")
    )


def objections(envs: Envs) -> dict[str, Phrase]:
    """For each agent that cannot learn this world, why not."""
    found = {}
    for name, entry in AGENTS.items():
        try:
            _check(entry, envs)
        except InputError as error:
            found[name] = error.phrase
    return found


def _check(entry: AgentEntry, envs: Envs) -> None:
    is_game = hasattr(envs.unwrapped, "table")
    if entry.family in ("table", "planner", "bandit"):
        counted(envs)
    if entry.family == "planner" or (
        entry.family == "search" and not (is_game or hasattr(envs.unwrapped, "simulator"))
    ):
        whole_table(envs)
    if entry.family == "board" and not is_game:
        raise InputError(N_("it needs a game between two players, such as Go"))
    {"choices": choices_of, "throttles": throttles_of, "either": actions_of}[entry.actions](envs.single_action_space)
    if entry.taught and not hasattr(envs.unwrapped, "autopilot"):
        raise InputError(N_("it needs a world that you can play by hand: the lander or the classroom"))


class Pairing:
    """One world with one agent. Only registered names are accepted, because a name may come from a file."""

    def __init__(self, world: str, agent: str, needs: tuple[str, ...] = ()) -> None:
        """`needs` are the plugins that a saved run was made with."""
        plugins.load_named()
        if needs and not (agent in AGENTS and (world in WORLDS or world in gym.registry)):
            template = N_("this run needs the plugin {names}; start Learnarium with --plugin and that file or module")
            raise InputError(template, names=", ".join(needs))
        if agent not in AGENTS:
            raise InputError(
                N_("unknown agent '{name}'; choose from: {known}"),
                name=agent,
                known=", ".join(get_close_matches(agent.lower(), AGENTS, cutoff=0.8) or AGENTS),
            )
        if world not in WORLDS and world not in gym.registry:
            nearest = ", ".join(get_close_matches(world, [*WORLDS, *gym.registry]) or WORLDS)
            raise InputError(N_("unknown world '{name}'; try: {nearest}"), name=world, nearest=nearest)
        self._agent_name = agent
        self._name, self._world, self.entry = world, WORLDS.get(world, World(world)), AGENTS[agent]
        self._world_settings: type[Settings] = resolve_name(self._world.settings) if self._world.settings else Settings
        source = self.entry.source
        self.kind: Any = resolve_name(f"agents.{source}") if isinstance(source, str) else source
        self._agent_settings: type[Settings] = get_type_hints(self.kind)["settings"]
        self.solved_score: float | None = gym.spec(self._world.gymnasium_id).reward_threshold
        self.plugins = tuple(sorted({plugins.ORIGINS[name] for name in (world, agent) if name in plugins.ORIGINS}))

        table = assets.table("defaults")
        defaults: dict[str, Any] = {}
        for by_agent in (table["*"], table.get(world, {})):
            defaults |= by_agent.get("*", {}) | by_agent.get(agent, {})
        copies = () if getattr(self.kind, "independent_copies", False) else describe(RunSettings)
        knobs = (
            self._networks() + describe(self._agent_settings) + copies + describe(self._world_settings, WORLD_PREFIX)
        )
        self.knobs: tuple[Knob, ...] = tuple(
            msgspec.structs.replace(knob, default=defaults.get(knob.key, knob.default))
            for knob in knobs
            if knob.key not in defaults.get("unused", ())
        )

    def _networks(self) -> tuple[Knob, ...]:
        """Only the classroom has a choice of observations. Elsewhere a picture gets a CNN anyway."""
        count = len(self.entry.networks)
        if self._name != "classroom" or self.entry.family != "network" or count == 1:
            return ()
        (knob,) = describe(NetworkSettings)
        return (msgspec.structs.replace(knob, options=knob.options[:count], high=count - 1),)

    def complete(self, settings: Mapping[str, object]) -> dict[str, float]:
        return validate(self.knobs, settings)

    def known(self, settings: Mapping[str, float]) -> dict[str, float]:
        """Those that mean something here, of settings that may be for another agent."""
        given = (knob for knob in self.knobs if knob.key in settings)
        return {knob.key: settings[knob.key] for knob in given if not knob.options or settings[knob.key] <= knob.high}

    def make_envs(
        self, settings: dict[str, float], copies: int, level: Level | None = None, filmed: bool = False
    ) -> Envs:
        if not self._world.settings:
            return Foreign(self._name, copies, filmed)
        keywords = msgspec.structs.asdict(self.world_settings(settings))
        if self._name == "classroom":
            keywords |= {"level": level or "classroom", "pictured": network_in(settings) == "cnn"}
        return gym.make_vec(self._world.gymnasium_id, copies, **keywords)

    def make_agent(self, envs: Envs, settings: dict[str, float], seed: int) -> Agent:
        try:
            _check(self.entry, envs)
        except InputError as error:
            template = N_("{agent} cannot learn {world}: {cause}")
            raise InputError(template, agent=self._agent_name, world=self._name, cause=error.phrase) from None
        kind = resolve_name(f"agents.{RECURRENT}") if network_in(settings) == "gru" else self.kind
        return kind(envs, self.agent_settings(settings), seed)

    def agent_settings(self, settings: dict[str, float]) -> Settings:
        return pick(self._agent_settings, settings)

    def world_settings(self, settings: dict[str, float]) -> Settings:
        return pick(self._world_settings, settings, WORLD_PREFIX)

    def configure(self, envs: Envs, settings: dict[str, float], level: Level | None = None) -> None:
        """Apply the world's settings, and perhaps another level, to a running world."""
        if self._world.settings:
            envs.unwrapped.configure(self.world_settings(settings), *filter(None, [level]))  # type: ignore[attr-defined]
