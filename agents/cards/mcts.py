"""The card of Monte Carlo tree search, and its last decision worked through."""

import numpy as np

from agents.cards.shared import Array, points, worked
from learners.pictures import Graph, Mark
from learners.protocol import Card, Explanation, Gauge, Working
from learners.wording import N_, Phrase

UCB = "a = argmax( Q(a) + c · √(ln N / n(a)) )"
RAVE = "Q(a) ← (1 − β) · Q(a) + β · Q_{RAVE}(a)"

CARD = Card(
    name="MCTS",
    summary=N_("Learns nothing. For each move it imagines many futures, and more of those that go well."),
    idea=N_(
        "Monte Carlo tree search repeats four steps: select a path down its tree, expand the tree by a node, roll the "
        "future out with a quick rule of thumb, and back the result up along the path. Branches that do well are "
        "selected more, so the tree grows deep where it matters. It needs no training, but it needs a simulator."
    ),
    formulas=(UCB, RAVE),
    symbols=(
        ("Q(a)", N_("a move's mean result in Go; with no rival, the best result that was found after it")),
        ("n(a), N", N_("its visits, and those of all the moves")),
        ("c", N_("how much it favours branches that it has seldom tried")),
        ("Q_{RAVE}, β", N_("in Go, the result when the move was played at any later time, and a weight that fades")),
    ),
    gauges=(Gauge("expected", N_("Best future"), N_("The result of the best plan that it found for each move.")),),
)


def explain(values: Array, counts: Array, curiosity: float | None) -> Explanation:
    """Go's search has no curiosity, as RAVE takes its place."""
    top_two = np.sort(values[np.isfinite(values) & (counts > 0)])[-2:]
    runner_up, best = top_two[0], top_two[-1]
    least, total = counts[counts > 0].min(), counts.sum()
    clarity = Working(
        N_("How clear was the choice?"),
        "Q(best) − Q(second)",
        worked("{} − {}", best, runner_up, best - runner_up),
        N_("Near zero, either would do."),
    )
    if curiosity is None:
        return Explanation((clarity,))
    bonus = Working(
        N_("The bonus for the least tried action"),
        "c · √(ln N / n(a))",
        worked("{} × √(ln({}) / {})", curiosity, total, least, curiosity * np.sqrt(np.log(total) / least)),
        N_("It grows until that action is tried again."),
    )
    return Explanation((clarity, bonus))


def visits(counts: Array) -> Graph:
    return Graph(
        Phrase(N_("Visits to each first action")),
        "",
        [Mark("columns", points(np.arange(len(counts)), counts), "accent")],
        covers=((-0.5, 0), (len(counts) - 0.5, 0)),
        caption=Phrase(N_("The search spends its simulations on the actions that look best.")),
        by_action="x",
    )
