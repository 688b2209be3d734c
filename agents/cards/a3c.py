"""A3C's card, one worker's push followed through, and every worker's pushes in a picture."""

from typing import Any, NamedTuple

import numpy as np

from agents.cards import shared
from agents.cards.shared import Array, points, worked
from agents.parts.rollout import Rollout
from learners.pictures import LINE_TONES, Graph, Mark
from learners.protocol import Card, Explanation, Working
from learners.wording import N_, Phrase

RETURN = "R = r + γ · R′"
ADVANTAGE = "A = R − V(s)"
LOSS = "L = −mean(Â · ln π(a | s)) + mean((V − R)²) − β · H"
PUSHES_SHOWN = 16

CARD = Card(
    name="A3C",
    summary=N_("Several workers play at once, and each pushes its gradient onto one shared network."),
    idea=N_(
        "In the asynchronous advantage actor-critic, each worker is a process with worlds of its own. It pulls the "
        "shared weights, plays a few steps, and pushes a gradient back without waiting for anyone. By then the others "
        "have pushed too, so its gradient is a little stale, but the variety of their experience keeps learning steady."
    ),
    formulas=(RETURN, ADVANTAGE, LOSS),
    symbols=(
        shared.STEP,
        shared.POLICY,
        ("V, R", N_("the critic's guess, and the real rewards to the end of the stretch plus its guess from there")),
        ("A, Â", N_("the advantage, and the same standardised over the batch")),
        shared.UNDECIDED,
        ("γ, β", N_("discount and entropy bonus")),
    ),
    gauges=(shared.ENTROPY, shared.VALUE_LOSS, shared.POLICY_LOSS),
)


class Update(NamedTuple):
    settings: Any
    bonus: float
    rollout: Rollout
    values: Array
    advantages: Array  # of the real steps
    losses: dict[str, float]
    versions: tuple[float, float]  # of the shared weights, when it pulled and when it pushed


def explain(it: Update, pushes: Array) -> Explanation:
    settings, real, row = it.settings, it.rollout.real, shared.telling(it.advantages)
    reward, value, advantage = it.rollout.rewards[real][row], it.values[:-1][real][row], it.advantages[row]
    later = (advantage + value - reward) / settings.gamma if settings.gamma else 0.0
    policy_loss, value_loss, entropy = it.losses.values()
    total, (pulled, pushed) = policy_loss + value_loss - it.bonus * entropy, it.versions
    workings = (
        Working(
            N_("Add up the rewards that followed"),
            RETURN,
            worked("{} + {} × {}", reward, settings.gamma, later, advantage + value),
            N_("After the stretch, the critic's guess stands in."),
        ),
        Working(
            N_("Compare it with the critic's guess"),
            ADVANTAGE,
            worked("{} − {}", advantage + value, value, advantage),
            N_("It went better than the critic expected.")
            if advantage > 0
            else N_("It went worse than the critic expected."),
        ),
        Working(
            N_("The three losses"),
            LOSS,
            worked("{} + {} − {} × {}", policy_loss, value_loss, it.bonus, entropy, total),
            N_("Policy, value and entropy."),
        ),
        Working(
            N_("How stale was the gradient?"),
            "t_{push} − t_{pull}",
            worked("{} − {}", pushed, pulled, pushed - pulled),
            N_("So many pushes by other workers landed meanwhile."),
        ),
    )
    return Explanation(workings, figures=(_lanes(pushes),))


def _lanes(pushes: Array) -> Graph:
    marks, newest, staleness = [], pushes.max(), []
    for worker, own in enumerate(pushes):
        shown, tone = own[own[:, 1] > max(0, newest - PUSHES_SHOWN)], LINE_TONES[worker]
        stale = shown[:, 1] - shown[:, 0] - 1
        staleness += stale.tolist()
        pulls, arrivals = points(shown[:, 0] - newest, worker + 0.4), points(shown[:, 1] - newest, worker + 1)
        marks += [Mark("links", np.stack((pulls, arrivals), axis=1), tone), Mark("handles", arrivals, tone)]
    return Graph(
        Phrase(N_("Updates arrive {staleness} late on average"), staleness=f"{np.mean(staleness or 0):.1f}"),
        Phrase(N_("Updates ago")),
        marks,
        covers=((-PUSHES_SHOWN, 0), (0, len(pushes))),
        y_names=("", *(str(worker + 1) for worker in range(len(pushes)))),
        y_label=Phrase(N_("Worker")),
        caption=Phrase(
            N_("Each dot is an update, in its worker's colour. Its tail goes back to the weights that the worker had "
               "pulled. It is as late, or stale, as the number of others that landed in between.")
        ),
    )  # fmt: skip
