"""A world's whole transition table, and the exact answers that follow from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
ALMOST_ONE = 1 - 1e-10  # with γ = 1, a policy that never ends would have no value to solve for
ENDLESS = 1e6  # a value this large belongs to such a policy
MOST_IMPROVEMENTS, SWEEPS_BETWEEN = 40, 50
FAR_SIGHTED = 0.99  # a discount under which the best policy is as good as any with no discount


@dataclass(frozen=True, eq=False)
class Mdp:
    """The first four arrays have an entry for each state, action and outcome."""

    chances: Array
    following: Array
    rewards: Array
    ends: Array
    allowed: Array  # by state and action
    starts: Array  # each state's chance of being the first

    @classmethod
    def from_toy_text(cls, table: dict[int, dict[int, list[tuple[float, int, float, bool]]]], starts: Array) -> "Mdp":
        """From `P`, as Gymnasium's toy-text worlds publish it."""
        most = max(len(outcomes) for actions in table.values() for outcomes in actions.values())
        cells = np.zeros((len(table), len(table[0]), most, 4))
        for state, actions in table.items():
            for action, outcomes in actions.items():
                cells[state, action, : len(outcomes)] = outcomes
        chances, following, rewards, ends = np.moveaxis(cells, -1, 0)
        return cls(chances, following.astype(int), rewards, ends > 0, np.ones(cells.shape[:2], bool), starts)

    def toy_text(self) -> dict[int, dict[int, list[tuple[float, int, float, bool]]]]:
        columns = (array.tolist() for array in (self.chances, self.following, self.rewards, self.ends))
        return {
            state: {
                action: [one for one in zip(*outcomes, strict=True) if one[0]]
                for action, outcomes in enumerate(zip(*row, strict=True))
            }
            for state, row in enumerate(zip(*columns, strict=True))
        }

    @cached_property
    def mean_rewards(self) -> Array:
        return np.where(self.allowed, (self.chances * self.rewards).sum(axis=2), -np.inf)

    @cached_property
    def _onward(self) -> Array:
        return self.chances * ~self.ends

    def look_ahead(self, values: Array, gamma: float, states: Array | slice = slice(None)) -> Array:
        """Q(s, a) = Σ p · (r + γ · V(s′)), or −∞ where the action is not allowed."""
        onward = np.einsum("sak,sak->sa", self._onward[states], values[self.following[states]])
        return self.mean_rewards[states] + gamma * onward

    @cached_property
    def uniform(self) -> Array:
        return self.allowed / self.allowed.sum(axis=1, keepdims=True)

    def _chain(self, policy: Array) -> tuple[Any, Array]:
        """The chance of going on from each state to each, and each state's mean reward."""
        from scipy import sparse  # slow to load, and only exact answers need it

        states, weights = len(policy), policy[:, :, None] * self._onward
        rows = np.broadcast_to(np.arange(states)[:, None, None], weights.shape)[weights > 0]
        matrix = sparse.csr_array((weights[weights > 0], (rows, self.following[weights > 0])), (states, states))
        return matrix, expected(policy, self.mean_rewards)

    def evaluate(self, policy: Array, gamma: float) -> Array:
        """Solve V = r + γ · P · V."""
        from scipy.sparse import eye_array, linalg

        matrix, rewards = self._chain(policy)
        return np.atleast_1d(
            linalg.spsolve((eye_array(len(policy)) - min(gamma, ALMOST_ONE) * matrix).tocsc(), rewards)
        )

    def solve(self, gamma: float) -> Array:
        """The optimal values, by policy iteration with exact evaluation. Sweeps between carry news down corridors."""
        values, gamma = self.evaluate(self.uniform, gamma), min(gamma, ALMOST_ONE)
        for _ in range(MOST_IMPROVEMENTS):
            before = values
            for _sweep in range(SWEEPS_BETWEEN):
                values = best_of(self.look_ahead(values, gamma))
            values = self.evaluate(np.eye(self.allowed.shape[1])[self.look_ahead(values, gamma).argmax(axis=1)], gamma)
            if np.allclose(before, values, rtol=1e-9, atol=1e-9):
                break
        return values

    def play(self, policy: Array, steps: int) -> tuple[float, float]:
        """The expected score and length of an episode that is cut after `steps`."""
        matrix, rewards = self._chain(policy)
        backward, here, time_in_state = matrix.T.tocsr(), self.starts, np.zeros(len(policy))
        for _ in range(steps):
            time_in_state += here
            here = backward @ here
        return float(time_in_state @ rewards), float(time_in_state.sum())

    @cached_property
    def reachable(self) -> Array:
        """The states in which an episode can ever have to act."""
        from scipy.sparse import csgraph

        distances = csgraph.dijkstra(self._chain(self.uniform)[0], indices=np.flatnonzero(self.starts), min_only=True)
        return np.isfinite(distances)


def best_of(q: Array) -> Array:
    return np.ascontiguousarray(q.T).max(axis=0)  # numpy is slow along a short last axis


def greedy(q: Array) -> Array:
    """The policy that shares its chances among the best actions."""
    best = q >= q.max(axis=-1, keepdims=True) - 1e-9  # ties, but for rounding
    return best / best.sum(axis=-1, keepdims=True)


def expected(policy: Array, q: Array) -> Array:
    """Σ π · Q, in which an action that is never taken counts for nothing, even at −∞."""
    return (policy * np.where(policy > 0, q, 0)).sum(axis=-1)
