"""DQN's card, one replayed step followed through an update, and its pictures of a state."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from agents.cards import shared
from agents.cards.shared import Array, points, worked
from agents.parts.promises import Promises
from agents.parts.replay import Places, Replay
from learners.pictures import Figure, Graph, Mark
from learners.protocol import Card, Explanation, Gauge, Working
from learners.wording import N_, Phrase, figure, operand

TARGET = "y = r + γ · max_{a′} Q^{−}(s′, a′)"
DOUBLE = "y = r + γ · Q^{−}(s′, argmax_{a′} Q(s′, a′))"
MULTI_STEP = "y = r_{1} + γ · r_{2} + … + γ^{n} · max_{a′} Q^{−}(s_{n}, a′)"
DUELING = "Q(s, a) = V(s) + A(s, a) − mean(A)"
ERROR = "δ = y − Q(s, a)"
ACTIONS_SHOWN, TERMS_SHOWN = 6, 4

CARD = Card(
    name="DQN",
    summary=N_("Learns what each action is worth from a memory of past steps, and takes the best."),
    idea=N_(
        "A deep Q-network guesses how much reward follows each action. Each guess is pulled toward a better one: the "
        "reward that really came, plus the best guess from the next state. Replaying old steps in random order, and "
        "taking that next guess from a copy that is held still, keep it from chasing its own tail."
    ),
    formulas=(TARGET, ERROR, DOUBLE, DUELING, MULTI_STEP, "P(replay) ∝ |δ|^{0.5}", "W = μ + σ · ε"),
    symbols=(
        shared.STEP,
        shared.Q_VALUE,
        ("Q^{−}", N_("the target network: a copy of the weights, held still for a while")),
        ("y, δ", N_("the target, and the error")),
        ("V, A", N_("Dueling: the state's value, and each action's advantage")),
        ("μ, σ, ε", N_("NoisyNet: a weight's mean and spread, which are both learned, and fresh noise")),
    ),
    gauges=(
        shared.OVERESTIMATE,
        Gauge("loss", N_("Loss"), N_("How far its guesses are from their targets, in standardised units.")),
        Gauge("epsilon", N_("Exploration"), N_("The chance of a random action.")),
    ),
    formula_names=(
        N_("The target"),
        N_("The error"),
        N_("Double"),
        N_("Dueling"),
        N_("Multi-step"),
        N_("Prioritised"),
        N_("NoisyNet"),
    ),
)
RAINBOW = replace(
    CARD,
    name="Rainbow",
    summary=N_("DQN with all of its improvements switched on."),
    idea=N_(
        "Rainbow is DQN with six improvements at once. Double, multi-step and distributional change the target, "
        "dueling and NoisyNet change the network, and priorities change what is replayed. Here the distribution of "
        "returns is learned as twelve quantiles, so that its range need not be known beforehand."
    ),
)


class Update(NamedTuple):
    """All but `places` are of the last minibatch."""

    settings: Any
    steps: int  # of real reward in a target
    places: Places
    inputs: Any
    actions: Array
    returns: Array
    discounts: Array
    following: Array
    q: Array
    weights: Array | None
    highest: Array  # what plain DQN would have for `following`


def _second_opinion(it: Update, row: int) -> list[Working]:
    equal, highest, chosen = np.isclose(it.following, it.highest), it.highest[row], it.following[row]
    return [
        Working(
            N_("How many targets are just as in plain DQN?"),
            "argmax_{a′} Q(s′, a′) = argmax_{a′} Q^{−}(s′, a′)",
            f"{equal.sum()} / {len(equal)} = {figure(equal.mean())}",
            N_("All those for which both networks pick the same action."),
        ),
        Working(
            N_("Ask for a second opinion"),
            "max_{a′} Q^{−}(s′, a′) − Q^{−}(s′, argmax_{a′} Q(s′, a′))",
            worked("{} − {}", highest, chosen, highest - chosen),
            N_("What Double changes in the step below."),
        ),
    ]


def _remembered_rewards(it: Update, row: int, memory: Replay) -> Working:
    place, choices = it.places[-len(it.q) :][[row]], it.settings.n_steps
    lengths = [it.steps // choices * count for count in sorted({*range(1, min(choices, TERMS_SHOWN) + 1), choices})]
    sums = [memory.transitions(place, it.settings.gamma, length).returns[0] for length in lengths]
    return Working(
        N_("Read what happened next from the memory"),
        "r_{1} + γ · r_{2} + γ² · r_{3} + …",
        f"{' + '.join(map(operand, np.diff(sums, prepend=0)))} = {figure(sums[-1])}",
        N_("The real rewards of its next few choices. No other action is tried."),
    )


def explain(it: Update, q_now: Array, memory: Replay, promises: Promises) -> Explanation:
    settings, targets = it.settings, it.returns + it.discounts * it.following
    row = shared.telling(targets - it.q)
    error, moved = targets[row] - it.q[row], q_now[row] - it.q[row]
    formula = DOUBLE if settings.double else TARGET
    if it.steps > 1:
        formula = formula.replace("r + γ", "(r_{1} + γ · r_{2} + …) + γ^{n}")
    source = N_("The rest is the held copy's guess.") if settings.target else N_("The rest is its own moving guess.")
    workings = [
        *([_remembered_rewards(it, row, memory)] if settings.multi_step else []),
        *(_second_opinion(it, row) if settings.double and settings.target else []),
        Working(
            N_("Build a target from what happened"),
            formula if settings.target else formula.replace("^{−}", ""),
            worked("{} + {} × {}", it.returns[row], it.discounts[row], it.following[row], targets[row]),
            source if it.discounts[row] else N_("The episode ended, so nothing follows."),
        ),
        Working(
            N_("How wrong was its guess?"),
            ERROR + (",   Q = mean(quantiles)" if settings.distributional else ""),
            worked("{} − {}", targets[row], it.q[row], error),
            N_("Too low: raise it.") if error > 0 else N_("Too high: lower it."),
        ),
    ]
    if it.weights is not None:
        weighted = worked("{} × {}", it.weights[row], error, it.weights[row] * error)
        meaning = N_("A step that is replayed more often counts for less.")
        workings.append(Working(N_("Correct for its priority"), "w · δ,   w ∝ P(replay)^{−0.5}", weighted, meaning))
    workings.append(
        Working(
            N_("How far did one gradient step move it?"),
            "Q_{new}(s, a) − Q(s, a)",
            worked("{} − {}", q_now[row], it.q[row], moved),
            N_("It moved as asked.") if moved * error > 0 else N_("Similar steps pulled it the other way."),
        )
    )
    return Explanation(
        tuple(workings), figures=(shared.promises_figure(promises), shared.memory_figure(memory, it.places))
    )


def views(quantiles: Array, value: float | None) -> tuple[Figure, ...]:
    """`quantiles` has a row for each action, which is NaN if it is barred."""
    quantiles, figures = quantiles[:ACTIONS_SHOWN], list[Figure]()
    actions, count = np.arange(len(quantiles)), quantiles.shape[1]
    if count > 1:
        levels = 100 * (np.arange(count) + 0.5) / count
        lines = [Mark("line", points(np.sort(row), levels), action) for action, row in enumerate(quantiles)]
        caption = N_("For each action, the chance that the return will be less than so much. A steep line is a sure "
                     "thing, and a line further right is a better action.")  # fmt: skip
        title, x_label = Phrase(N_("The distribution of returns")), Phrase(N_("Return"))
        figures.append(
            Graph(title, x_label, lines, y_label=Phrase(N_("% below")), caption=Phrase(caption), by_action="marks")
        )
    if value is not None:
        caption = N_("V is what the state is worth, and the columns are how much better or worse each action is than "
                     "the average. Their sum is Q.")  # fmt: skip
        figures.append(
            Graph(
                Phrase(N_("V = {value}, and each action's A"), value=f"{value:.1f}".replace("-", "−")),
                "",
                [Mark("columns", points(actions, quantiles.mean(axis=1) - value), "accent")],
                covers=((-0.5, 0), (len(actions) - 0.5, 0)),
                y_label=Phrase(N_("Advantage A")),
                caption=Phrase(caption),
                by_action="x",
            )
        )
    return tuple(figures)
