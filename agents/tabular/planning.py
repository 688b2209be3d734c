"""Dynamic programming (Sutton and Barto, chapter 4). A step is one sweep over the states, and one move."""

from abc import ABC, abstractmethod
from typing import Annotated, Any, ClassVar

import numpy as np
from gymnasium.vector import VectorEnv

from agents.protocol import NO_CUES, Cues, Survey
from agents.tabular.mdp import Array, Mdp, best_of, expected, greedy
from agents.tabular.table import GAMMA, Rounds, counted
from learners.protocol import Arrays, Card, Explanation, Metrics, Working, restore
from learners.settings import Settings
from learners.wording import N_, InputError, figure

TOLERANCE, SETTLED_ENOUGH, MOST_SWEEPS_A_POLICY = 1e-6, 1e-3, 60
SYMBOLS = (("p, π", N_("the world's chance of each outcome, and the policy's chance of each action")),)


class PlanningSettings(Settings, frozen=True):
    gamma: Annotated[float, GAMMA] = 0.99


def table_of(envs: VectorEnv[Any, Any, Any]) -> Mdp | None:
    """A world's `mdp` or else, if it is one of Gymnasium's toy-text kind, its `P`."""
    bare = envs.unwrapped
    if hasattr(bare, "mdp"):
        return bare.mdp
    one = bare.envs[0].unwrapped if hasattr(bare, "envs") else bare
    if not hasattr(one, "P"):
        return None
    return Mdp.from_toy_text(
        one.P, np.asarray(getattr(one, "initial_state_distrib", np.full(len(one.P), 1 / len(one.P))))
    )


def whole_table(envs: VectorEnv[Any, Any, Any]) -> Mdp:
    mdp = table_of(envs)
    if mdp is None or getattr(envs.unwrapped, "hides_state", False):
        raise InputError(N_("a planner needs to see the whole state, in a world that publishes its transition table"))
    return mdp


class Planner(ABC):
    card: ClassVar[Card]
    settings: PlanningSettings
    predicts: ClassVar[bool] = False
    learns_each_step, independent_copies = True, True

    def __init__(self, envs: VectorEnv[Any, Any, Any], settings: PlanningSettings, seed: int) -> None:
        self.settings, self._envs, self._rng = settings, envs, np.random.default_rng(seed)
        states, actions = counted(envs)
        self._all_values, self._all_policy = np.zeros(states), np.full((states, actions), 1 / actions)
        self.converged, self._rounds = False, Rounds(1)
        self._observations = envs.reset(seed=seed)[0]
        self._last: tuple[int, Array, Array] | None = None
        self.reread()
        self.policy[:] = self.mdp.uniform

    def reread(self) -> None:
        """Take up the world's table, which may have changed. Values carry over, as a head start."""
        mdp = whole_table(self._envs)
        self.mdp, self.converged, self.sweeps = mdp, False, 0
        self._swept: Array | None = None  # the action values that the last sweep's values came from
        self.values, self.policy = self._all_values[: len(mdp.starts)], self._all_policy[: len(mdp.starts)]

    @abstractmethod
    def backed_up(self, q: Array) -> Array:
        """Each state's new value, from the values of its actions."""

    def conclude(self, q: Array, change: float) -> None:
        self.converged = change < TOLERANCE

    def sweep(self) -> None:
        q = self.mdp.look_ahead(self.values, self.settings.gamma)
        values, watched = self.backed_up(q), int(self._observations[0]) % len(q)
        changes = abs(values - self.values)[self.mdp.reachable | (self.settings.gamma < 1)]
        self._last, self.values[:] = (watched, q[watched], self.policy[watched].copy()), values
        self._swept, self.sweeps = q, self.sweeps + 1
        self.conclude(q, float(changes.max()))

    def step(self) -> Metrics | None:
        was_converged = self.converged
        if not was_converged:
            self.sweep()
        self._observations = self._envs.step(self.act(self._observations, best=True))[0]
        report = self._rounds.tick()
        return {} if self.converged != was_converged else report

    def _acting_policy(self, states: Array) -> Array:
        return self._all_policy[states]

    def act(self, observations: Array, best: bool, cues: Cues = NO_CUES) -> Array:
        chances = self._acting_policy(np.asarray(observations))
        return (self._rng.random(chances.shape) * (chances > 0)).argmax(axis=1)

    def survey(self, observations: Array, cues: Cues = NO_CUES) -> Survey:
        q = self.mdp.look_ahead(self.values, self.settings.gamma) if self._swept is None else self._swept
        return Survey(self.values[observations], self._acting_policy(observations), q[observations])

    def explain(self) -> Explanation | None:
        if self._last is None:
            return None
        state, q, policy = self._last
        state %= len(self.values)
        meaning = (
            N_("Nothing changes any more: this is the answer.")
            if self.converged
            else N_("Every other state did the same.")
        )
        read = np.unique(self.mdp.following[state][self.mdp.chances[state] > 0])
        working = Working(N_("The last sweep, where he stood"), self.card.formulas[0], self.spelled(q, policy), meaning)
        return Explanation((working,), {"wrote": np.array([state]), "action": np.array(-1), "read": read})

    def spelled(self, q: Array, policy: Array) -> str:
        terms = (f"{figure(chance)} × {figure(value)}" for chance, value in zip(policy, q, strict=True) if chance)
        return f"{' + '.join(terms)} = {figure(float(expected(policy, q)))}"

    def state(self) -> Arrays:
        return {"values": self._all_values.copy(), "policy": self._all_policy.copy()}

    def load(self, state: Arrays) -> None:
        restore({"values": self._all_values, "policy": self._all_policy}, state)
        self._swept = None


class PolicyEvaluation(Planner):
    predicts = True
    card = Card(
        N_("Policy evaluation"),
        N_("Works out what wandering at random is worth, from the rules alone."),
        N_(
            "It is given the rules, so it needs no experience. Each sweep sets every state's value to the mean reward "
            "of one step plus the value of where that leads. Each sweep looks one step further, until nothing changes."
        ),
        ("V(s) ← Σ π(a) · Σ p · (r + γ · V(s′))",),
        SYMBOLS,
    )

    def backed_up(self, q: Array) -> Array:
        return expected(self.policy, q)


class PolicyIteration(PolicyEvaluation):
    predicts = False
    card = Card(
        N_("Policy iteration"),
        N_("Judges its policy, makes it greedy, and repeats."),
        N_(
            "It sweeps until the values of its present policy settle. Then it turns each arrow toward the best value, "
            "which can only help. When no arrow turns, the policy is the best there is."
        ),
        (*PolicyEvaluation.card.formulas, "π(s) ← argmax Σ p · (r + γ · V(s′))"),
        SYMBOLS,
    )

    def conclude(self, q: Array, change: float) -> None:
        if change < SETTLED_ENOUGH or self.sweeps % MOST_SWEEPS_A_POLICY == 0:
            gain = (q.max(axis=1) - expected(self.policy, q))[self.mdp.reachable].max()
            self.converged = bool(max(change, gain) < TOLERANCE)
            self.policy[:] = greedy(q)


class ValueIteration(Planner):
    card = Card(
        N_("Value iteration"),
        N_("Spreads the best possible value outward, a step at each sweep."),
        N_(
            "It is given the rules, so it needs no experience. Each sweep sets every state's value to that of its best "
            "action. After n sweeps it knows the best that can be done in n steps, and in the end the best of all."
        ),
        ("V(s) ← max_{a} Σ p · (r + γ · V(s′))",),
        SYMBOLS,
    )

    def backed_up(self, q: Array) -> Array:
        return best_of(q)

    def _acting_policy(self, states: Array) -> Array:
        return greedy(self.mdp.look_ahead(self.values, self.settings.gamma, states))

    def spelled(self, q: Array, policy: Array) -> str:
        return f"max({', '.join(figure(value) for value in q[np.isfinite(q)])}) = {figure(q.max())}"
