"""PPO in words: its card, and one step of experience followed through an update."""

from dataclasses import dataclass

import numpy as np

from learners.protocol import Card, Explanation, Gauge, Working
from learners.scaling import Floats
from learners.wording import N_

SURPRISE = "δ = r + γ · V(s′) − V(s)"
ADVANTAGE = "A = δ + γλ · A′"
RATIO = "ρ = π_{new}(a | s) / π_{old}(a | s)"
OBJECTIVE = "J = min(ρ · Â, clip(ρ, 1 − ε, 1 + ε) · Â)"
LOSS = "L = −mean(J) + mean((V − R)²) − β · H"
DOTS_SHOWN = 600

CARD = Card(
    name="PPO",
    summary=N_("Takes small, clipped steps toward the actions that did better than expected."),
    idea=N_(
        "Proximal policy optimisation trains two networks: an actor that gives each action a probability, and a "
        "critic that guesses the reward still to come. After a short stretch of play, actions that turned out better "
        "than the critic guessed become likelier, and the others less likely. A change past the clip range earns "
        "nothing more, so the same experience can be used a few times before it is thrown away."
    ),
    formulas=(SURPRISE, ADVANTAGE, RATIO, OBJECTIVE, LOSS),
    symbols=(
        ("s, a, r", N_("what it saw, what it did, and the reward; ′ marks the next step")),
        ("π(a | s)", N_("the actor's probability of action a (a density, if actions are continuous)")),
        ("V, R", N_("the critic's guess of the reward to come, and its target A + V")),
        ("δ", N_("the surprise of one step")),
        ("A, Â", N_("the advantage, and the same standardised over the batch")),
        ("ρ", N_("how much likelier the update has made the action")),
        ("H", N_("entropy: how undecided the actor is")),
        ("γ, λ, ε, β", N_("discount, advantage smoothing, clip range and entropy bonus")),
    ),
    gauges=(
        Gauge("entropy", N_("Entropy"), N_("How much it explores. It falls as the agent makes up its mind.")),
        Gauge("value_loss", N_("Value loss"), N_("How wrong the critic's guesses are, in standardised units.")),
        Gauge("policy_loss", N_("Policy loss"), N_("Below zero when an update favours the better actions.")),
    ),
)


@dataclass(frozen=True)
class Example:
    reward: float
    value: float
    next_value: float
    error: float
    advantage: float
    advantage_mean: float
    advantage_spread: float
    standardised: float
    old_probability: float
    ratio: float
    objective: float
    policy_loss: float
    value_loss: float
    entropy: float
    gamma: float
    gae_lambda: float
    clip: float
    entropy_bonus: float


def _signed(number: float, digits: int = 2) -> str:
    """A number that can follow an operator."""
    return f"(−{-number:.{digits}f})" if number < 0 else f"{abs(number):.{digits}f}"


def _plain(number: float, digits: int = 2) -> str:
    return _signed(number, digits).strip("()")


def explain_example(it: Example, ratios: Floats, advantages: Floats) -> Explanation:
    better = it.standardised > 0
    clipped = it.ratio > 1 + it.clip if better else it.ratio < 1 - it.clip
    bounded = min(max(it.ratio, 1 - it.clip), 1 + it.clip)
    decay = it.gamma * it.gae_lambda
    later = (it.advantage - it.error) / decay if decay else 0.0
    total = it.policy_loss + it.value_loss - it.entropy_bonus * it.entropy
    workings = (
        Working(
            N_("Was this step a surprise?"),
            SURPRISE,
            f"{_plain(it.reward)} + {it.gamma:g} × {_signed(it.next_value)} − {_signed(it.value)} = {_plain(it.error)}",
            N_("It went better than the critic expected.")
            if it.error > 0
            else N_("It went worse than the critic expected."),
        ),
        Working(
            N_("Add the surprises that followed"),
            ADVANTAGE,
            f"{_plain(it.error)} + {it.gamma:g} × {it.gae_lambda:g} × {_signed(later)} = {_plain(it.advantage)}",
            N_("It shares the credit for what came next."),
        ),
        Working(
            N_("Compare it with the rest of the batch"),
            "Â = (A − mean(A)) / std(A)",
            f"({_plain(it.advantage)} − {_signed(it.advantage_mean)}) / {it.advantage_spread:.2f}"
            f" = {_plain(it.standardised)}",
            N_("Above average: make this action likelier.") if better else N_("Below average: make this action rarer."),
        ),
        Working(
            N_("How far did the update move it?"),
            RATIO,
            f"{it.old_probability * it.ratio:.3f} / {it.old_probability:.3f} = {it.ratio:.3f}",
            N_("It moved as asked.") if (it.ratio > 1) == better else N_("Similar steps pulled it the other way."),
        ),
        Working(
            N_("Clip the gain"),
            OBJECTIVE,
            f"min({it.ratio:.3f} × {_signed(it.standardised)}, {bounded:.3f} × {_signed(it.standardised)})"
            f" = {_plain(it.objective)}",
            N_("Clipped: moving further earns nothing.") if clipped else N_("Not clipped: this step still pulls."),
        ),
        Working(
            N_("The loss of the whole batch"),
            LOSS,
            f"{_plain(it.policy_loss, 4)} + {it.value_loss:.4f} − {it.entropy_bonus:g} × {_signed(it.entropy, 3)}"
            f" = {_plain(total, 4)}",
            N_("Gradient descent works to lower this."),
        ),
    )
    stride = -(-len(ratios) // DOTS_SHOWN) | 1  # odd, so that it does not keep to the same few copies of the world
    picture = {
        "steps": np.column_stack((ratios, advantages))[::stride].copy(),
        "example": np.array([it.ratio, it.standardised]),
        "clip": np.array(it.clip),
    }
    return Explanation(workings, picture)
