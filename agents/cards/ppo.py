"""PPO's card, and one step of experience followed through an update."""

from typing import Any, NamedTuple

import numpy as np

from agents.cards import shared
from agents.cards.shared import Array, points, worked
from learners.pictures import Graph, Mark
from learners.protocol import Card, Explanation, Working
from learners.wording import N_, Phrase

ADVANTAGE = "A = δ + γλ · A′"
RATIO = "ρ = π_{new}(a | s) / π_{old}(a | s)"
CLIPPED = "J = min(ρ · Â, clip(ρ, 1 − ε, 1 + ε) · Â)"
PENALISED = "J_{KL} = ρ · Â − κ · (ρ − 1 − ln ρ)"
LOSS = "L = −mean(J) + mean((V − R)²) − β · H"
ADVANTAGE_REACH = 3

CARD = Card(
    name="PPO",
    summary=N_("Takes small, clipped steps toward the actions that did better than expected."),
    idea=N_(
        "Proximal policy optimisation trains two networks: an actor that gives each action a probability, and a "
        "critic that guesses the reward still to come. After a short stretch of play, actions that turned out better "
        "than the critic guessed become likelier, and the others less likely. A change past the clip range earns "
        "nothing more, so the same experience can be used a few times before it is thrown away."
    ),
    formulas=(shared.SURPRISE, ADVANTAGE, RATIO, CLIPPED, PENALISED, LOSS),
    symbols=(
        shared.STEP,
        shared.POLICY,
        ("V, R", N_("the critic's guess of the reward to come, and its target A + V")),
        ("δ", N_("the surprise of one step")),
        ("A, Â", N_("the advantage, and the same standardised over the batch")),
        ("ρ", N_("how much likelier the update has made the action")),
        ("J_{KL}, κ", N_("the other form, and its penalty, which doubles or halves to meet the KL target")),
        shared.UNDECIDED,
        ("γ, λ, ε, β", N_("discount, advantage smoothing, clip range and entropy bonus")),
    ),
    gauges=(shared.ENTROPY, shared.VALUE_LOSS, shared.POLICY_LOSS),
)


class Update(NamedTuple):
    """Each array has an entry for each row of the batch."""

    settings: Any
    penalty: float
    bonus: float
    rewards: Array
    values: Array
    next_values: Array
    errors: Array
    advantages: Array
    old_log_probs: Array


def explain(it: Update, ratios: Array, objectives: Array, losses: list[float]) -> Explanation:
    settings, mean, spread = it.settings, it.advantages.mean(), it.advantages.std() + 1e-8
    scaled = (it.advantages - mean) / spread
    row = shared.telling((ratios - 1) * scaled)
    ratio, better, old = ratios[row], scaled[row] > 0, np.exp(it.old_log_probs[row])
    decay = settings.gamma * settings.gae_lambda
    later = (it.advantages[row] - it.errors[row]) / decay if decay else 0.0
    policy_loss, value_loss, entropy = losses
    total = policy_loss + value_loss - it.bonus * entropy
    workings = (
        shared.surprise(it.rewards[row], settings.gamma, it.next_values[row], it.values[row]),
        Working(
            N_("Add the surprises that followed"),
            ADVANTAGE,
            worked("{} + {} × {} × {}", it.errors[row], settings.gamma, settings.gae_lambda, later, it.advantages[row]),
            N_("It shares the credit for what came next."),
        ),
        Working(
            N_("Compare it with the rest of the batch"),
            "Â = (A − mean(A)) / std(A)",
            worked("({} − {}) / {}", it.advantages[row], mean, spread, scaled[row]),
            N_("Above average: make this action likelier.") if better else N_("Below average: make this action rarer."),
        ),
        Working(
            N_("How far did the update move it?"),
            RATIO,
            worked("{} / {}", old * ratio, old, ratio),
            N_("It moved as asked.") if (ratio > 1) == better else N_("Similar steps pulled it the other way."),
        ),
        _restraint(it, ratio, scaled[row], objectives[row]),
        Working(
            N_("The loss of the whole batch"),
            LOSS,
            worked("{} + {} − {} × {}", policy_loss, value_loss, it.bonus, entropy, total),
            N_("Gradient descent works to lower this."),
        ),
    )
    return Explanation(
        workings, figures=(_ratios(points(ratios, scaled), row, None if settings.form else settings.clip),)
    )


def _restraint(it: Update, ratio: float, advantage: float, objective: float) -> Working:
    if it.settings.form:
        numbers = worked("{} × {} − {} × {}", ratio, advantage, it.penalty, ratio - 1 - np.log(ratio), objective)
        return Working(N_("Pay for the distance"), PENALISED, numbers, N_("The further it moves, the more it pays."))
    bounded = min(max(ratio, 1 - it.settings.clip), 1 + it.settings.clip)
    clipped = ratio > bounded if advantage > 0 else ratio < bounded
    return Working(
        N_("Clip the gain"),
        CLIPPED,
        worked("min({} × {}, {} × {})", ratio, advantage, bounded, advantage, objective),
        N_("Clipped: moving further earns nothing.") if clipped else N_("Not clipped: this step still pulls."),
    )


def _ratios(steps: Array, row: int, clip: float | None) -> Graph:
    reach = 3 * (clip or 0.25)
    low, high = (max(0, 1 - reach), -ADVANTAGE_REACH), (1 + reach, ADVANTAGE_REACH)
    steps = steps.clip(low, high)
    marks = [
        *shared.by_sign(np.concatenate((shared.thinned(steps), steps[row : row + 1]))),
        Mark("rings", steps[row : row + 1]),
    ]
    caption = N_("Each dot is a step from the batch. All began near ρ = 1. Good steps are pulled right and bad steps "
                 "left, and the penalty pulls all of them back.")  # fmt: skip
    if clip:
        marks.insert(
            0, Mark("shades", np.array([[(1 + clip, 0), high], [low, (1 - clip, 0)]]), "warm", Phrase(N_("clipped")))
        )
        caption = N_("Each dot is a step from the batch. All began near ρ = 1. Good steps are pulled right and bad "
                     "steps left, but only as far as the shaded corners, where the clip stops the pull. The ringed "
                     "one is the step that is worked through.")  # fmt: skip
    return Graph(
        Phrase(N_("Ratios against the clip") if clip else N_("Ratios under the penalty")),
        Phrase(N_("Probability ratio ρ")),
        marks,
        pointer=1,
        covers=(low, high),
        y_label=Phrase(N_("Advantage Â")),
        caption=Phrase(caption),
    )


def hidden_state(hidden: Array) -> Graph:
    return Graph(
        Phrase(N_("What the GRU remembers")),
        Phrase(N_("Neuron")),
        [Mark("columns", points(np.arange(len(hidden)) + 1, hidden), "pink")],
        covers=((1, -1), (1, 1)),
        caption=Phrase(N_("Its hidden state: all that it keeps of this episode's sights, actions and rewards.")),
    )
