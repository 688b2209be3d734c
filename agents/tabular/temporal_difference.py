"""One-step temporal-difference methods (Sutton and Barto, chapter 6). They differ only in what they expect next."""

import numpy as np

from agents.tabular.mdp import Array, expected, greedy
from agents.tabular.table import ControlSettings, PredictionSettings, Step, TabularAgent
from learners.protocol import Arrays, Card
from learners.wording import N_

SYMBOLS = (
    ("s, a, r", N_("what it saw, what it did, and the reward; ′ marks the next step")),
    ("V, Q", N_("the reward expected from a state, or from an action in it")),
    ("α, γ", N_("the step size and the discount")),
)


class TD0(TabularAgent):
    settings: PredictionSettings
    predicts = True
    card = Card(
        "TD(0)",
        N_("Wanders at random, and learns each state's value from the next one's."),
        N_(
            "It judges a fixed policy, here a random one. After each step it moves the old state's value toward the "
            "reward plus the new state's value. Learning a guess from a guess is biased at first, but far less noisy "
            "than waiting for the end."
        ),
        ("V(s) ← V(s) + α · (r + γ · V(s′) − V(s))",),
        SYMBOLS,
    )

    def learn(self, step: Step) -> None:
        self.move(step, self.q[step.next_rows, 0])


class QLearning(TabularAgent):
    settings: ControlSettings
    card = Card(
        N_("Q-learning"),
        N_("Learns the best way to act, even while it explores."),
        N_(
            "It keeps a number for each action in each state. After each step it moves that number toward the reward "
            "plus the best number in the next state. So it learns the values of perfect play, whatever it really does."
        ),
        ("Q(s, a) ← Q(s, a) + α · (r + γ · max Q(s′, ·) − Q(s, a))",),
        SYMBOLS,
    )

    def learn(self, step: Step) -> None:
        self.move(step, self.best(step.next_rows))


class Sarsa(TabularAgent):
    settings: ControlSettings
    card = Card(
        "Sarsa",
        N_("Learns the value of what it really does, slips and all."),
        N_(
            "It is Q-learning with one change: it looks at the action that it will really take next, not the best one. "
            "Its values therefore include the cost of its own exploring. That is why it keeps away from a cliff."
        ),
        ("Q(s, a) ← Q(s, a) + α · (r + γ · Q(s′, a′) − Q(s, a))",),
        SYMBOLS,
    )

    def learn(self, step: Step) -> Array:
        next_actions = self.choose(step.next_rows)
        self.move(step, self.q[step.next_rows, next_actions])
        return next_actions


class ExpectedSarsa(TabularAgent):
    settings: ControlSettings
    card = Card(
        N_("Expected Sarsa"),
        N_("Sarsa, with the luck of the next action averaged out."),
        N_(
            "Sarsa's target depends on which action happens to come next. This one takes the mean over all of them, "
            "each by its chance. It learns the same values with less noise, so it can take larger steps."
        ),
        ("Q(s, a) ← Q(s, a) + α · (r + γ · Σ π(a′) · Q(s′, a′) − Q(s, a))",),
        SYMBOLS,
    )

    def learn(self, step: Step) -> None:
        options, epsilon = self.options(step.next_rows), self.settings.epsilon
        policy = (1 - epsilon) * greedy(options) + epsilon * greedy(np.isfinite(options))
        self.move(step, expected(policy, options))


class DoubleQLearning(TabularAgent):
    settings: ControlSettings
    afterwards = N_("{sum}. The two tables average {now}.")
    card = Card(
        N_("Double Q-learning"),
        N_("One table picks the best action, and the other says what it is worth."),
        N_(
            "The largest of several noisy guesses is too large on average, so Q-learning overestimates. This keeps two "
            "tables, and a coin says which learns from each step. One picks and the other judges, so their luck does "
            "not add up."
        ),
        ("Q_{1}(s, a) ← Q_{1}(s, a) + α · (r + γ · Q_{2}(s′, argmax Q_{1}(s′, ·)) − Q_{1}(s, a))",),
        SYMBOLS,
    )

    def prepare(self) -> None:
        self._halves = np.array([self.q, self.q])

    def learn(self, step: Step) -> None:
        heads = self.rng.random(len(step.rows)) < 0.5
        for learner, judge, turn in ((*self._halves, heads), (*self._halves[::-1], ~heads)):
            options = self.options(step.next_rows, learner)
            picked = (greedy(options) * self.rng.random(options.shape)).argmax(axis=1)
            self.move(step._replace(real=step.real & turn), judge[step.next_rows, picked], learner)
        self.q[step.rows] = self._halves[:, step.rows].mean(axis=0)

    def arrays(self) -> Arrays:
        return super().arrays() | {"halves": self._halves[:, : self.states]}
