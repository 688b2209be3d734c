"""The cards of AlphaGo and AlphaZero, and one position followed through an update."""

from typing import NamedTuple

import numpy as np
from torch import Tensor

from agents.cards import shared
from agents.cards.shared import Array, points, worked
from learners.pictures import Graph, Images, Mark
from learners.protocol import Card, Explanation, Gauge, Working
from learners.wording import N_, Phrase

PUCT = "a = argmax( Q(a) + c · p(a) · √N / (1 + n(a)) )"
VALUE_LOSS = "L_{v} = −z · ln v − (1 − z) · ln(1 − v)"

RATING = Gauge(
    "rating", N_("Rating"), N_("Elo points above its fixed opponents, from its last 64 real games. 0 is winning half.")
)
VALUE_GAUGE = Gauge("value_loss", N_("Value loss"), N_("How badly it foretells the winner. Guessing gives 0.69."))
SYMBOLS = (
    ("p(a), v", N_("a network's probability of a move, and of winning from here")),
    ("Q(a), n(a), N", N_("a move's mean result in the search, its visits, and those of all the moves")),
    ("z", N_("how the game really ended for the mover: 1 or 0")),
)
ALPHAZERO = Card(
    name="AlphaZero",
    summary=N_("Knows only the rules. It plays itself, and learns to guess what its own search would find."),
    idea=N_(
        "One network suggests moves and guesses who will win, and a search that it guides plays better than the "
        "network does alone. So the network is trained toward the search's visits and the games' real results. That "
        "makes the search better in turn, and round it goes."
    ),
    formulas=(PUCT, "L_{p} = −Σ π(a) · ln p(a),   π(a) = n(a) / N", VALUE_LOSS),
    symbols=SYMBOLS,
    gauges=(
        RATING,
        VALUE_GAUGE,
        Gauge("policy_loss", N_("Policy loss"), N_("How far its prior is from the search's visits.")),
    ),
)
ALPHAGO = Card(
    name="AlphaGo",
    summary=N_("Imitates records, improves by playing itself, learns who wins, and then searches with all that."),
    idea=N_(
        "First a policy network learns to predict the moves in records of games, and a copy of it improves by policy "
        "gradient against itself. Then a value network learns who wins those games. At last a search joins them: the "
        "first policy says where to look, and the value network and a playout judge each leaf."
    ),
    formulas=(
        "1.  L = −ln p(a*)",
        "2.  ∇J = (z − b) · ∇ln p(a)",
        f"3.  {VALUE_LOSS}",
        "4.  leaf = (1 − λ) · v + λ · playout",
        PUCT,
    ),
    symbols=(*SYMBOLS, ("a*, b", N_("the move in the record; the mover's colour's usual result"))),
    gauges=(
        RATING,
        Gauge("agreement", N_("Agreement"), N_("How often its first guess is the move in the record.")),
        Gauge(
            "beats_imitator", N_("Against its old self"), N_("How often self-play's policy beats the imitating one.")
        ),
        VALUE_GAUGE,
    ),
)


class Example(NamedTuple):
    """One position of the last minibatch."""

    stones: Array  # +1 for the mover's
    priors: Array
    targets: Array
    value: float
    result: float
    baseline: float = 0.0

    @classmethod
    def of(cls, planes: Tensor, logits: Tensor, targets: Tensor, values: Tensor, results: Tensor) -> "Example":
        stones, priors = (planes[0, 0] - planes[0, 1]).numpy(), logits[0].detach().softmax(dim=0).numpy()
        return cls(
            stones,
            priors.clip(1e-9),
            targets[0].numpy(),
            float(values[0].detach().sigmoid().clamp(1e-4, 1 - 1e-4)),
            float(results[0]),
        )


def _value(it: Example) -> Working:
    loss = -it.result * np.log(it.value) - (1 - it.result) * np.log(1 - it.value)
    numbers = worked("−{} × ln({}) − {} × ln({})", it.result, it.value, 1 - it.result, 1 - it.value, loss)
    meaning = N_("The mover won: raise v.") if it.result > it.value else N_("The mover lost: lower v.")
    return Working(N_("Did it foretell the winner?"), VALUE_LOSS, numbers, meaning)


def _maps(it: Example, caption: str) -> tuple[Images]:
    maps = [it.stones, *(shares[:-1].reshape(it.stones.shape) for shares in (it.priors, it.targets))]
    return (Images(Phrase(N_("One training position")), [one[::-1] for one in maps], Phrase(caption)),)


def explain_alphazero(it: Example) -> Explanation:
    prior, share = it.priors[it.targets.argmax()], it.targets.max()
    policy = Working(
        N_("Did it expect the search's favourite?"),
        "−π(a) · ln p(a)",
        worked("−{} × ln({})", share, prior, -share * np.log(prior)),
        N_("The search liked it more: raise p.") if share > prior else N_("The search liked it less: lower p."),
    )
    return Explanation(
        (policy, _value(it)),
        figures=_maps(it, N_("The stones, with the mover's in blue; the network's prior; and the search's visits.")),
    )


def explain_alphago(stage: int, it: Example) -> Explanation:
    prior = it.priors[it.targets.argmax()]
    imitation = Working(
        N_("How likely did it find the teacher's action?"),
        "L = −ln p(a*)",
        worked("−ln({})", prior, -np.log(prior)),
        N_("The less likely, the greater the loss."),
    )
    push = Working(
        N_("Push the action"),
        "∇J = (z − b) · (1 / p) · ∇p(a)",
        worked("({} − {}) × (1 / {})", it.result, it.baseline, prior, (it.result - it.baseline) / prior),
        N_("Above zero: make this action likelier.")
        if it.result > it.baseline
        else N_("Below zero: make this action rarer."),
    )
    caption = N_("The stones, with the mover's in blue; the network's prior; and the move that was played.")
    return Explanation(((imitation, push, _value(it))[stage],), figures=_maps(it, caption))


def prior_against_visits(priors: Array, visits: Array) -> Graph:
    both = 100 * points(priors, visits)
    marks = [
        Mark("dashed", points([0, both.max()], [0, both.max()]), "muted"),
        Mark("dots", shared.thinned(both), "accent"),
    ]
    return Graph(
        Phrase(N_("Prior against visits")),
        Phrase(N_("Prior, %")),
        marks,
        y_label=Phrase(N_("Visits, %")),
        caption=Phrase(
            N_("A dot for each move. Above the line, the search found it better than the network had thought.")
        ),
    )
