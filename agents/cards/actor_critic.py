"""The actor-critic's card, and one step followed through an update."""

from typing import Any, NamedTuple

import numpy as np

from agents.cards import shared
from agents.cards.shared import Array, points, worked
from learners.pictures import Graph, Mark
from learners.protocol import Card, Explanation, Gauge, Working
from learners.wording import N_, Phrase

WITH_V, WITH_Q = "∇J = δ · ∇ln π(a | s)", "∇J = Q(s, a) · ∇ln π(a | s)"
Q_ERROR = "δ = r + γ · Q(s′, a′) − Q(s, a)"

CARD = Card(
    name=N_("Actor-critic"),
    summary=N_("Learns after every few steps: a critic says at once whether each went well."),
    idea=N_(
        "REINFORCE must wait for an episode's end to know how an action turned out. Here a critic guesses instead, so "
        "the actor can learn from a single step. A Q critic pushes each action by its whole value, which is noisy, "
        "while a V critic pushes it only by the surprise, which is its advantage."
    ),
    formulas=(shared.SURPRISE, WITH_V, Q_ERROR, WITH_Q),
    symbols=(
        shared.STEP,
        shared.POLICY,
        ("V(s)", N_("the critic's guess of the reward to come")),
        shared.Q_VALUE,
        ("δ", N_("the TD error: the critic learns by shrinking it")),
    ),
    gauges=(
        shared.ENTROPY,
        shared.VALUE_LOSS,
        Gauge("weight", N_("Size of a push"), N_("The root mean square of δ or, with a Q critic, of Q.")),
    ),
)


class Update(NamedTuple):
    settings: Any
    inputs: Any
    actions: Any
    masks: Any
    rewards: Array
    guesses: Array
    following: Array
    log_probs: Array


def explain(it: Update, log_probs_now: Array) -> Explanation:
    gamma, by_q = it.settings.gamma, it.settings.critic
    errors = it.rewards + gamma * it.following - it.guesses
    weights, row = it.guesses if by_q else errors, shared.telling(errors)
    before, after = np.exp(it.log_probs[row]), np.exp(log_probs_now[row])
    told = shared.surprise(it.rewards[row], gamma, it.following[row], it.guesses[row])
    workings = (
        Working(told.title, Q_ERROR if by_q else told.formula, told.numbers, told.meaning),
        Working(
            N_("Push the action"),
            (WITH_Q if by_q else WITH_V).replace("∇ln π(a | s)", "(1 / π) · ∇π(a | s)"),
            worked("{} × (1 / {})", weights[row], before, weights[row] / before),
            N_("Above zero: make this action likelier.")
            if weights[row] > 0
            else N_("Below zero: make this action rarer."),
        ),
        Working(
            N_("How far did the update move it?"),
            "π_{new}(a | s) − π_{old}(a | s)",
            worked("{} − {}", after, before, after - before),
            N_("It moved as asked.")
            if (after > before) == (weights[row] > 0)
            else N_("Similar steps pulled it the other way."),
        ),
    )
    steps = points(it.guesses, weights)
    dots = shared.by_sign(shared.thinned(steps), Phrase(N_("likelier")), Phrase(N_("rarer")))
    verdicts = Graph(
        Phrase(N_("The critic's verdict on each step")),
        "Q(s, a)" if by_q else "V(s)",
        [*dots, Mark("rings", steps[row : row + 1])],
        covers=((float(it.guesses[row]), 0),),
        y_label=Phrase(N_("Push")),
        caption=Phrase(
            N_("With a V critic the push is the TD error, so good and bad states both have steps on each side of "
               "zero. With a Q critic it is the value itself, so a good state flatters every action.")
        ),
    )  # fmt: skip
    return Explanation(workings, figures=(verdicts,))
