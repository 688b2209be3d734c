"""DDPG's card, one replayed step followed through an update, and the critic's surface."""

from typing import Any, NamedTuple

import numpy as np

from agents.cards import shared
from agents.cards.shared import Array, points, worked
from agents.parts.promises import Promises
from agents.parts.replay import Places, Replay
from learners.pictures import Graph, Mark
from learners.protocol import Card, Explanation, Gauge, Working
from learners.wording import N_, Phrase, figure

TARGET = "y = (r_{1} + γ · r_{2} + …) + γ^{n} · Q^{−}(s_{n}, μ^{−}(s_{n}))"
ERROR = "δ = y − Q(s, a)"
CLIMB = "∇J = ∇_{a} Q(s, a) · ∇μ(s),   a = μ(s)"
NUDGE = 0.1

CARD = Card(
    name="DDPG",
    summary=N_("A critic scores any setting of the throttles, and an actor climbs to the top of that score."),
    idea=N_(
        "DQN picks an action by trying each one in its head, which cannot be done when there are infinitely many. "
        "So DDPG trains a second network, the actor, to name the throttles that the critic likes best. The actor "
        "learns by following the slope of the critic's surface, and the critic learns from a replay memory."
    ),
    formulas=(TARGET, ERROR, CLIMB, "θ^{−} ← θ^{−} + τ · (θ − θ^{−})"),
    symbols=(
        shared.STEP,
        shared.Q_VALUE,
        ("μ(s)", N_("the actor's throttles, before noise is added")),
        ("Q^{−}, μ^{−}, θ^{−}", N_("the target networks and their weights, which drift after the live ones")),
        ("γ, τ, n", N_("discount, target drift, and the real steps in a target")),
    ),
    gauges=(
        shared.OVERESTIMATE,
        shared.VALUE_LOSS,
        Gauge("q", N_("Mean Q"), N_("What the critic thinks of the actor's throttles, over the memory.")),
    ),
)


class Update(NamedTuple):
    """All but `places` are of the last minibatch."""

    places: Places
    inputs: Any
    returns: Array
    discounts: Array
    following: Array
    q: Array


def explain(it: Update, slopes: Array, memory: Replay, promises: Promises) -> Explanation:
    targets = it.returns + it.discounts * it.following
    row = shared.telling(targets - it.q)
    error, slope = targets[row] - it.q[row], slopes[row, 0]
    workings = (
        Working(
            N_("Build a target from what happened"),
            TARGET,
            worked("{} + {} × {}", it.returns[row], it.discounts[row], it.following[row], targets[row]),
            N_("The rest is the held copy's guess.")
            if it.discounts[row]
            else N_("The episode ended, so nothing follows."),
        ),
        Working(
            N_("How wrong was the critic?"),
            ERROR,
            worked("{} − {}", targets[row], it.q[row], error),
            N_("Too low: raise it.") if error > 0 else N_("Too high: lower it."),
        ),
        Working(
            N_("Which way is uphill for the actor?"),
            "ΔQ ≈ ∇_{a} Q(s, μ(s)) · Δa",
            worked("{} × {}", slope, NUDGE, slope * NUDGE),
            N_("More of the first throttle would gain, so it turns it up.")
            if slope > 0
            else N_("More of the first throttle would lose, so it turns it down."),
        ),
    )
    return Explanation(workings, figures=(shared.promises_figure(promises), shared.memory_figure(memory, it.places)))


def surface(q: Array, chosen: Array) -> Graph:
    """`q` has an axis for each of one or two throttles, from −1 to 1."""
    title = Phrase(N_("The critic's Q, from {low} to {high}"), low=figure(q.min()), high=figure(q.max()))
    caption = Phrase(N_("What the critic thinks of each setting of the throttles, here and now. The dot is the "
                        "actor's choice, which learns to climb toward the highest part."))  # fmt: skip
    if q.ndim == 1:
        throttles = np.linspace(-1, 1, len(q))
        dot = Mark("handles", points(chosen, np.interp(chosen, throttles, q)), "warm", Phrase(N_("the actor")))
        return Graph(
            title,
            "",
            [Mark("line", points(throttles, q), "accent"), dot],
            y_label="Q",
            caption=caption,
            by_action="axes",
        )
    dot, heat = Mark("handles", points(*chosen), "warm", Phrase(N_("the actor"))), (q.T - q.min()) / (np.ptp(q) or 1)
    key = Mark("dots", np.zeros((0, 2)), "accent", Phrase(N_("high Q")))
    return Graph(title, "", [dot, key], covers=((-1, -1), (1, 1)), caption=caption, heat=heat, by_action="axes")
