"""Cloning's card, one of the teacher's steps followed through an update, and where the pupil strays."""

from typing import NamedTuple

import numpy as np

from agents.cards import shared
from agents.cards.shared import Array, points, worked
from learners.pictures import Graph, Mark
from learners.protocol import Card, Explanation, Gauge, Working
from learners.wording import N_, Phrase

INPUT_NAMES = N_("First input"), N_("Second input")
LOSS = "L = −ln π(a* | s)"

CARD = Card(
    name=N_("Cloning"),
    summary=N_("Copies what its teacher did, by supervised learning. It never looks at the reward."),
    idea=N_(
        "Each step that the teacher played is an example, with the action as its label, and a network learns to "
        "predict it. That is quick, but it can be no better than the teacher. And one slip takes it somewhere that "
        "the teacher never was, where it has no idea what to do."
    ),
    formulas=(LOSS,),
    symbols=(("s, a*", N_("what the teacher saw, and what the teacher did")), shared.POLICY),
    gauges=(
        Gauge("agreement", N_("Agreement"), N_("The share of the steps it has studied in which it does the same.")),
        Gauge("unseen", N_("On held-out steps"), N_("The same, for the fifth of the steps that it never studies.")),
        Gauge("loss", N_("Loss"), N_("How unlikely it finds the teacher's actions.")),
    ),
)


class Update(NamedTuple):
    states: Array  # the teacher's
    visited: Array  # by the pupil lately
    log_probs: Array  # of the last minibatch, before its step and after
    log_probs_after: Array
    input_names: tuple[str, str]


def explain(it: Update) -> Explanation:
    row = shared.telling(it.log_probs - it.log_probs.max())
    before, after = np.exp(it.log_probs[row]), np.exp(it.log_probs_after[row])
    workings = (
        Working(
            N_("How likely did it find the teacher's action?"),
            LOSS,
            worked("−ln({})", before, -it.log_probs[row]),
            N_("The less likely, the greater the loss."),
        ),
        Working(
            N_("How far did one gradient step move it?"),
            "π_{new}(a* | s) − π_{old}(a* | s)",
            worked("{} − {}", after, before, after - before),
            N_("It moved as asked.") if after > before else N_("Similar steps pulled it the other way."),
        ),
    )
    if it.states.ndim > 2:
        return Explanation(workings)
    places = (shared.thinned(_placed(states)) for states in (it.states, it.visited.reshape(-1, *it.states.shape[1:])))
    labels, numbered = (N_("teacher"), N_("pupil")), it.states.ndim == 1
    strays = Graph(
        Phrase(N_("Where each has been")),
        Phrase(N_("State") if numbered else it.input_names[0]),
        [
            Mark("dots", dots, tone, Phrase(label))
            for dots, tone, label in zip(places, ("warm", "accent"), labels, strict=True)
        ],
        y_label=Phrase(N_("Share of steps") if numbered else it.input_names[1]),
        caption=Phrase(N_("Where the pupil goes and the teacher never did, it has no example to copy.")),
    )
    return Explanation(workings, figures=(strays,))


def _placed(states: Array) -> Array:
    if states.ndim == 1:
        numbers, counts = np.unique(states, return_counts=True)
        return points(numbers, counts / len(states))
    return points(states[:, 0], states[:, 1 % states.shape[1]])
