"""What tabular learners share: a table, ε-greedy play, and an update that moves an entry toward a target."""

from abc import ABC, abstractmethod
from typing import Annotated, Any, ClassVar, NamedTuple

import numpy as np
from gymnasium import spaces
from gymnasium.vector import VectorEnv

from agents.parts.knobs import discount
from agents.protocol import NO_CUES, Cues, Survey
from agents.tabular.mdp import Array, best_of, greedy
from learners.protocol import Arrays, Card, Explanation, Metrics, Working, restore
from learners.settings import Settings, setting
from learners.wording import N_, InputError, Phrase, figure, operand

MAX_ENTRIES = 20_000_000
GAMMA = discount()
ALPHA = setting(
    N_("Step size"),
    N_("How far a number moves toward its target. At 0 it is the plain average of its targets."),
    0,
    1,
    symbol="α",
    at_zero="1/n",
    scale="square",
    group="agent",
)
EPSILON = setting(
    N_("Exploration"), N_("The chance of a random action."), 0, 1, symbol="ε", scale="square", group="agent"
)
INITIAL = setting(
    N_("Initial value"),
    N_("What it believes before it has tried. High hopes make it try everything."),
    -50,
    50,
    live=False,
    group="agent",
)


class PredictionSettings(Settings, frozen=True):
    alpha: Annotated[float, ALPHA] = 0.1
    gamma: Annotated[float, GAMMA] = 0.99
    initial: Annotated[float, INITIAL] = 0.0


class ControlSettings(PredictionSettings, frozen=True):
    epsilon: Annotated[float, EPSILON] = 0.1


class Step(NamedTuple):
    """One step in every copy of the world. A row is a state within its copy's own table."""

    rows: Array
    actions: Array
    rewards: Array
    next_rows: Array
    going_on: Array  # false after a real end, so that nothing follows
    ended: Array
    real: Array  # false for the step that only resets a world


class Update(NamedTuple):
    """The last update, kept so that it can be explained."""

    state: int
    column: int
    before: float
    rate: float
    reward: float
    ahead: float
    after: float
    read: int | None


def counted(envs: VectorEnv[Any, Any, Any]) -> tuple[int, int]:
    """The numbers of states and of actions."""
    states, actions = envs.single_observation_space, envs.single_action_space
    if (
        not (isinstance(states, spaces.Discrete) and isinstance(actions, spaces.Discrete))
        or states.start
        or actions.start
    ):
        raise InputError(
            N_("this agent needs states and actions that are counted from 0, not {states}"),
            states=f"{type(states).__name__} and {type(actions).__name__}",
        )
    return int(states.n), int(actions.n)


class Rounds:
    """Reports come often at first, and then after each few per cent more of the steps."""

    def __init__(self, shortest: int) -> None:
        self._steps, self._next, self._shortest = 0, shortest, shortest

    def tick(self) -> Metrics | None:
        self._steps += 1
        if self._steps < self._next:
            return None
        self._next += max(self._shortest, self._steps // 25)
        return {}


class TabularAgent(ABC):
    """Each copy of the world has a learner of its own, so that many seeds run as one. The first is the one shown."""

    card: ClassVar[Card]
    predicts: ClassVar[bool] = False  # it learns V for a random policy, and not Q for a good one
    afterwards: ClassVar[str] = "{sum}"  # why the table may not show the number that the last update gave
    independent_copies = learns_each_step = True

    def __init__(self, envs: VectorEnv[Any, Any, Any], settings: Any, seed: int) -> None:
        self.settings, self.rng, self._envs = settings, np.random.default_rng(seed), envs
        self.states, self.choices = counted(envs)
        if envs.num_envs * self.states * self.choices > MAX_ENTRIES:
            raise InputError(N_("that would need a table of over {limit} numbers"), limit=f"{MAX_ENTRIES:,}")
        self.q = np.full((envs.num_envs * self.states, 1 if self.predicts else self.choices), float(settings.initial))
        self.visits = np.zeros(self.q.shape)
        self.offsets = self.states * np.arange(envs.num_envs)
        self._barred: Array | None = None  # −∞ for each action that a world's mask has ruled out
        self._rounds = Rounds(20)
        self.last: Update | None = None
        self.prepare()
        self._rows = self._arrive(*envs.reset(seed=int(self.rng.integers(2**31))))
        self._real, self._actions = np.ones(envs.num_envs, bool), self.choose(self._rows)

    def prepare(self) -> None:  # noqa: B027 - most need nothing more
        """Set up whatever else it keeps."""

    @abstractmethod
    def learn(self, step: Step) -> Array | None:
        """Returns the next actions, if it had to choose them in order to learn."""

    def step(self) -> Metrics | None:
        observations, rewards, terminated, truncated, info = self._envs.step(self._actions)
        rows, ended = self._arrive(observations, info), terminated | truncated
        taken = info.get("steered", self._actions)  # a person may have steered
        chosen = self.learn(Step(self._rows, taken, rewards, rows, ~terminated, ended, self._real))
        self._rows, self._real, self._actions = rows, ~ended, self.choose(rows) if chosen is None else chosen
        return self._rounds.tick()

    def _arrive(self, observations: Array, info: dict[str, Any]) -> Array:
        rows = self.offsets + observations
        if "action_mask" in info:
            self._barred = np.zeros((len(self.q), self.choices)) if self._barred is None else self._barred
            self._barred[rows] = np.where(info["action_mask"], 0, -np.inf)
        return rows

    def options(self, rows: Array, q: Array | None = None) -> Array:
        """The value of each action, or −∞ where it is not allowed."""
        values = np.zeros((len(rows), self.choices)) if self.predicts else (self.q if q is None else q).take(rows, 0)
        return values if self._barred is None else values + self._barred[rows]

    def best(self, rows: Array) -> Array:
        return best_of(self.options(rows))

    def choose(self, rows: Array, explore: bool = True) -> Array:
        """ε-greedy, with ties broken at random."""
        values, dice = np.ascontiguousarray(self.options(rows).T), self.rng.random((self.choices + 1, len(rows)))
        candidates = values == values.max(axis=0)
        if explore and not self.predicts:
            wild = dice[-1] < self.settings.epsilon
            candidates |= wild if self._barred is None else wild & (values > -np.inf)
        return (dice[:-1] * candidates).argmax(axis=0)

    def move(self, step: Step, ahead: Array, q: Array | None = None) -> Array:
        """Move each entry toward r + γ · ahead. Returns how far each moved."""
        table, ahead = (self.q if q is None else q).ravel(), ahead * step.going_on
        entries = step.rows if self.predicts else step.rows * self.choices + step.actions
        self.visits.ravel()[entries] += step.real
        rate = self.settings.alpha or 1 / self.visits.ravel()[entries].clip(1)
        before = table[entries]
        change = rate * step.real * (step.rewards + self.settings.gamma * ahead - before)
        table[entries] = before + change
        if len(entries) == 1 and step.real[0]:  # a crowd of seeds is never explained
            read = step.next_rows.item() if step.going_on[0] else None
            numbers = (np.asarray(one).item() for one in (before, rate, step.rewards, ahead, before + change))
            self.last = Update._make((*divmod(entries.item(), self.q.shape[1]), *numbers, read))
        return change

    def act(self, observations: Array, best: bool, cues: Cues = NO_CUES) -> Array:
        return self.choose(np.asarray(observations), explore=not best)

    def survey(self, observations: Array, cues: Cues = NO_CUES) -> Survey:
        options, visits = self.options(observations), self.visits[observations].sum(axis=1)
        if self.predicts:
            return Survey(self.q[observations, 0], greedy(options), visits=visits)
        return Survey(options.max(axis=1), greedy(options), options, visits)

    def explain(self) -> Explanation | None:
        if (it := self.last) is None:
            return None
        target = f"{figure(it.reward)} + {self.settings.gamma:g} × {operand(it.ahead)}"
        numbers = f"{figure(it.before)} + {figure(it.rate)} × ({target} − {operand(it.before)}) = {figure(it.after)}"
        now = self.q[it.state, it.column]
        told = Phrase(self.afterwards, sum=numbers, now=figure(now)) if figure(now) != figure(it.after) else numbers
        meaning = (
            N_("Better than it thought, so the number rises.")
            if it.after > it.before
            else N_("No better than it thought.")
        )
        picture = {
            "wrote": np.array([it.state]),
            "action": np.array(-1 if self.predicts else it.column),
            "read": np.array([] if it.read is None else [it.read], int),
        }
        return Explanation((Working(N_("The last update"), self.card.formulas[0], told, meaning),), picture)

    def arrays(self) -> Arrays:
        """Views of the first learner's tables."""
        return {"q": self.q[: self.states], "visits": self.visits[: self.states]}

    def state(self) -> Arrays:
        barred = np.zeros((self.states, self.choices)) if self._barred is None else self._barred[: self.states]
        return {name: array.copy() for name, array in self.arrays().items()} | {"barred": barred < 0}

    def load(self, state: Arrays) -> None:
        barred = np.zeros((self.states, self.choices), bool)
        restore(self.arrays() | {"barred": barred}, state)
        if self._barred is not None:
            self._barred[: self.states][barred] = -np.inf
        self._actions = self.choose(self._rows)
