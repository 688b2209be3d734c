"""Monte Carlo tree search (UCT: Kocsis and Szepesvári, 2006) as an agent. It plans each move anew."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from gymnasium.vector import VectorEnv

from agents.cards import mcts as cards
from agents.parts.knobs import discount
from agents.protocol import NO_CUES, Cues, Futures, Insight, Survey
from agents.search import tree
from agents.search.native import compiled, whole
from agents.search.simulators import Array, Simulator
from agents.search.table_simulator import TableSimulator
from learners.protocol import Arrays, Explanation, Metrics
from learners.settings import Settings, setting
from learners.wording import N_

FUTURES_SHOWN, DEEPEST = 40, 16


class MctsSettings(Settings, frozen=True):
    simulations: Annotated[
        int,
        setting(N_("Simulations"), N_("How many futures it imagines for each decision."),
                8, 20_000, scale="log", group="agent"),
    ] = 8000  # fmt: skip
    horizon: Annotated[
        int,
        setting(N_("Steps ahead"), N_("How far each future goes."),
                2, 200, scale="log", group="agent"),
    ] = 30  # fmt: skip
    curiosity: Annotated[
        float,
        setting(N_("Curiosity"), N_("How much it favours branches that it has seldom tried."),
                0, 10, symbol="c", scale="square", group="agent"),
    ] = 4  # fmt: skip
    gamma: Annotated[float, discount(group="")] = 0.96


@compiled
def _pick_plans(nodes: tree.Nodes, taste: Any, actions: int, paths: Array, plans: Array) -> None:
    """Select and expand, once for each row. A path's first entry is its length."""
    for row in range(len(plans)):
        path = paths[row, 1:]
        length = tree.descend(nodes, whole(1), taste, path)
        leaf = path[length - 1]
        if (length == 1 or nodes[leaf].visits > 1) and length < len(path) - 1 and tree.has_room(nodes, actions):
            for action in range(actions):
                tree.add_child(nodes, leaf, action)
            length = tree.step_down(nodes, taste, path, length)
        paths[row, 0], plans[row] = length, -1
        for depth in range(1, length):
            plans[row, depth - 1] = nodes[path[depth]].move


@compiled
def _back_up_all(nodes: tree.Nodes, paths: Array, scores: Array) -> None:
    for row in range(len(scores)):
        tree.back_up(nodes, paths[row, 1:], paths[row, 0], scores[row], False)


class Plan(NamedTuple):
    values: Array  # the best return that was found after each action
    visits: Array
    futures: Futures


class Mcts:
    """In one player's world a node is a sequence of actions, and is worth the best future that was found below it."""

    settings: MctsSettings
    card = cards.CARD
    independent_copies = searches = True

    def __init__(self, envs: VectorEnv[Any, Any, Any], settings: MctsSettings, seed: int) -> None:
        self.settings, self._envs, self._rng = settings, envs, np.random.default_rng(seed)
        self._world: Any = envs.unwrapped
        self._actions = int(getattr(envs.single_action_space, "n", 0))
        self._observations = envs.reset(seed=seed)[0]
        self._simulator: Simulator | None = None
        if not hasattr(self._world, "table"):
            self._simulator = self._world.simulator() if hasattr(self._world, "simulator") else TableSimulator(envs)
        self._plan: Plan | None = None
        self._seen, self._ticks = 0, 0

    def step(self) -> Metrics | None:
        self._observations = self._envs.step(self.act(self._observations, best=True))[0]
        if not (self._plan and self._plan.visits.any()) or self._ticks % (
            self._simulator.hold if self._simulator else 1
        ):
            return None
        return {"expected": float(self._plan.values.max())}

    def act(self, observations: Any, best: bool, cues: Cues = NO_CUES) -> Array:
        """It plans in `envs`, which must be one copy, and what this is an observation of."""
        if self._simulator is None:
            found = self._world.table.search(self.settings.simulations)
            self._plan = Plan(found.win_rates[0], found.visits[0], Futures(np.zeros(0), np.zeros(0)))
            return found.best
        if self._plan is None or self._ticks % self._simulator.hold == 0:
            self._plan, self._seen = self._search(self._simulator, observations[0]), observations[0]
        self._ticks += 1
        return self._plan.values.round(9).argmax(axis=0, keepdims=True)

    def _search(self, simulator: Simulator, observation: Any) -> Plan:
        settings, count = self.settings, simulator.batch
        batches = max(1, round(settings.simulations / count))
        nodes, taste = (
            tree.new_tree(2 + self._actions * count * batches),
            tree.new_taste(settings.curiosity, optimist=True),
        )
        paths, plans = np.zeros((count, DEEPEST + 3), np.int64), np.zeros((count, DEEPEST), np.int64)
        simulator.begin(observation, settings.horizon, settings.gamma, int(self._rng.integers(2**31)))
        values, futures = np.full(self._actions, -np.inf), []
        for batch in range(batches):
            _pick_plans(nodes, taste, self._actions, paths, plans)
            returns, trails = simulator.imagine(plans)
            allowed = returns > -1e9
            if batch == 0:  # its spread is the unit in which curiosity is measured
                origin, unit = returns.max(), (allowed.any() and returns[allowed].std()) or 1.0
            _back_up_all(nodes, paths, ((returns - origin) / unit).clip(-1e6))
            np.maximum.at(values, plans[allowed, 0], returns[allowed])
            kept = np.append(np.arange(FUTURES_SHOWN // batches + 1) % count, returns.argmax())
            futures.append((trails[kept[allowed[kept]]], returns[kept[allowed[kept]]]))
        return Plan(
            values,
            tree.children_of(nodes, 1)["visits"].copy(),
            Futures(*map(np.concatenate, zip(*futures, strict=True))),
        )

    def inspect(self, observations: Any, row: int, cues: Cues = NO_CUES) -> Insight | None:
        if self._simulator is None:
            found = self._world.table.copy_of(row).search(self.settings.simulations)
            return Insight(
                "chances",
                found.visits[0] / max(1, found.visits.sum()),
                float(found.win_rates[0, found.best[0]]),
                [],
                [],
            )
        if (plan := self._plan) is None:
            return None
        return Insight(
            "values", plan.values, float(plan.values.max()), [], [], (cards.visits(plan.visits),), None, plan.futures
        )

    def survey(self, observations: Any, cues: Cues = NO_CUES) -> Survey:
        """It has a view only of the state that it last planned in."""
        q = np.full((len(observations), self._actions), np.nan)
        if self._plan and isinstance(self._simulator, TableSimulator):
            q[np.asarray(observations) == self._seen] = self._plan.values
        return Survey(q.max(axis=1), 1.0 * (q == q.max(axis=1, keepdims=True)), q, local=True)

    def explain(self) -> Explanation | None:
        if self._plan is None or not self._plan.visits.any():
            return None
        return cards.explain(self._plan.values, self._plan.visits, self.settings.curiosity if self._simulator else None)

    def state(self) -> Arrays:
        return {}

    def load(self, state: Arrays) -> None:
        pass
