"""Words, sums and pictures that the cards of several agents use."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from agents.parts.promises import Promises
from agents.parts.replay import Places, Replay
from learners.pictures import Graph, Mark
from learners.protocol import Gauge, Working
from learners.wording import N_, Phrase, figure

Array = NDArray[Any]
DOTS_SHOWN = 500
SURPRISE = "δ = r + γ · V(s′) − V(s)"

STEP = ("s, a, r", N_("what it saw, what it did, and the reward; ′ marks the next step"))
POLICY = ("π(a | s)", N_("the actor's probability of action a (a density, if actions are continuous)"))
UNDECIDED = ("H", N_("entropy: how undecided the actor is"))
Q_VALUE = ("Q(s, a)", N_("its guess of all the discounted reward that follows from doing a in s"))

ENTROPY = Gauge("entropy", N_("Entropy"), N_("How much it explores. It falls as the agent makes up its mind."))
VALUE_LOSS = Gauge("value_loss", N_("Value loss"), N_("How wrong the critic's guesses are, in standardised units."))
POLICY_LOSS = Gauge("policy_loss", N_("Policy loss"), N_("Below zero when an update favours the better actions."))
OVERESTIMATE = Gauge(
    "overestimate", N_("Overestimate"), N_("How much more Q promised than was then really earned, on average.")
)


def worked(template: str, *numbers: float) -> str:
    """A sum with its numbers put in. The last is its result."""
    *operands, result = (figure(float(number) + 0.0, 4) for number in numbers)
    return template.format(*(f"({one})" if one[0] == "−" else one for one in operands)) + f" = {result}"


def telling(sizes: Array) -> int:
    """The row to follow through an update: one that shows something, but no freak."""
    return int(abs(sizes).argsort()[len(sizes) * 19 // 20])


def thinned(rows: Array, most: int = DOTS_SHOWN) -> Array:
    stride = -(-len(rows) // most) | 1  # odd, so that it does not keep to the same few copies of the world
    return rows[::stride].copy()


def points(x: Any, y: Any) -> Array:
    return np.column_stack(np.broadcast_arrays(x, y)).astype(float)


def by_sign(rows: Array, above: Phrase | str = "", below: Phrase | str = "") -> list[Mark]:
    good = rows[:, 1] > 0
    return [Mark("dots", rows[good], "good", above), Mark("dots", rows[~good], "bad", below)]


def surprise(reward: float, gamma: float, following: float, value: float) -> Working:
    error = reward + gamma * following - value
    return Working(
        N_("Was this step a surprise?"),
        SURPRISE,
        worked("{} + {} × {} − {}", reward, gamma, following, value, error),
        N_("It went better than the critic expected.") if error > 0 else N_("It went worse than the critic expected."),
    )


def memory_figure(memory: Replay, replayed: Places) -> Graph:
    kept, replayed = thinned(memory.filled()), thinned(replayed, 60)
    marks = [
        Mark("dots", points(-memory.ages(places) / 1000, memory.rewards[places]), tone, Phrase(label))
        for places, tone, label in ((kept, "faint", N_("kept")), (replayed, "warm", N_("just replayed")))
    ]
    return Graph(
        Phrase(N_("The replay memory")),
        Phrase(N_("Thousands of steps ago")),
        marks,
        y_label=Phrase(N_("Reward")),
        caption=Phrase(
            N_("A sample of the steps that it remembers, the newest on the right. With replay it learns from all "
               "over its past. Without, it learns only from the right-hand edge.")
        ),
    )  # fmt: skip


def promises_figure(promises: Promises) -> Graph:
    settled = np.reshape(promises.settled, (-1, 2))
    ends = np.array([settled.min(initial=0), settled.max(initial=1)])
    over = settled[:, 1] > settled[:, 0]
    marks = [
        Mark("dashed", points(ends, ends), "muted"),
        Mark("dots", settled[over], "bad", Phrase(N_("too high"))),
        Mark("dots", settled[~over], "accent", Phrase(N_("too low"))),
    ]
    return Graph(
        Phrase(N_("Predicted against earned")),
        Phrase(N_("Return earned")),
        marks,
        y_label=Phrase(N_("Predicted Q")),
        caption=Phrase(
            N_("Each dot is an earlier prediction, set against the discounted reward that followed. Dots above the "
               "line are overestimates. Exploring costs reward, so it adds to them.")
        ),
    )  # fmt: skip
