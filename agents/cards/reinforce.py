"""REINFORCE's card, and one step of an episode followed through an update."""

from typing import Any, NamedTuple

import numpy as np

from agents.cards import shared
from agents.cards.shared import Array, points, worked
from agents.parts.episodes import Episode
from learners.pictures import Graph, Mark
from learners.protocol import Card, Explanation, Gauge, Working
from learners.wording import N_, Phrase

TO_GO, WHOLE = "G = r + γ · G′", "G = r_{0} + γ · (r_{1} + γ · r_{2} + …)"
WEIGHT = "w = G − b(s)"
GRADIENT = "∇J = mean( Σ w · ∇ln π(a | s) )"

CARD = Card(
    name="REINFORCE",
    summary=N_("Plays whole episodes, then makes each action likelier in proportion to the reward."),
    idea=N_(
        "The simplest policy gradient plays some episodes to their end, and pushes every action's probability up by "
        "the return that came with it. That is right on average, but very noisy. Counting only later rewards, "
        "discounting them, and subtracting a baseline each take some of the noise away."
    ),
    formulas=(TO_GO, WEIGHT, GRADIENT),
    symbols=(
        shared.STEP,
        shared.POLICY,
        ("G", N_("the return: from this step on or, without reward-to-go, of the whole episode")),
        ("b(s)", N_("the baseline: a second network's guess of G, or else zero")),
        ("w", N_("how hard the action is pushed")),
    ),
    gauges=(
        Gauge(
            "variance",
            N_("Gradient variance, log₁₀"),
            N_("How much the gradient differs between groups of episodes. One less is ten times steadier."),
        ),
        shared.ENTROPY,
        shared.VALUE_LOSS,
    ),
)


class Update(NamedTuple):
    settings: Any
    episodes: list[Episode]
    returns: Array  # of each step of each episode in turn
    baselines: Array
    gradients: Array  # a row for each group of episodes


def explain(it: Update) -> Explanation:
    settings, weights, first = it.settings, it.returns - it.baselines, it.episodes[0]
    gamma, row = settings.gamma if settings.discount else 1.0, shared.telling(weights[: len(first.rewards)])
    reward = first.rewards[row if settings.reward_to_go else 0]
    later = (it.returns[row] - reward) / gamma if gamma else 0.0
    mean = it.gradients.mean(axis=0)
    signal, noise = (
        float(np.linalg.norm(mean)),
        float(np.sqrt(it.gradients.var(axis=0, ddof=1).sum() / len(it.gradients))),
    )
    workings = (
        Working(
            N_("What return goes with this action?"),
            TO_GO if settings.reward_to_go else WHOLE,
            worked("{} + {} × {}", reward, gamma, later, it.returns[row]),
            N_("Only what came after it.") if settings.reward_to_go else N_("All of it, even what came before."),
        ),
        Working(
            N_("Subtract the baseline") if settings.baseline else N_("There is no baseline"),
            WEIGHT,
            worked("{} − {}", it.returns[row], it.baselines[row], weights[row]),
            N_("Above zero: make this action likelier.")
            if weights[row] > 0
            else N_("Below zero: make this action rarer."),
        ),
        Working(
            N_("How much of the gradient is noise?"),
            "std(∇J) / |∇J|",
            worked("{} / {}", noise, signal, noise / (signal or 1)),
            N_("Near 1, the step is mostly luck."),
        ),
    )
    ages = np.concatenate([np.arange(len(episode.rewards)) for episode in it.episodes])
    pushes = Graph(
        Phrase(N_("How hard each action is pushed")),
        Phrase(N_("Step of the episode")),
        shared.by_sign(shared.thinned(points(ages, weights)), Phrase(N_("likelier")), Phrase(N_("rarer"))),
        covers=((0, 0),),
        y_label=Phrase(N_("Push w")),
        caption=Phrase(
            N_("Each dot is a step. If nearly all lie on one side of zero, good and bad actions are pushed the "
               "same way. A baseline centres them.")
        ),
    )  # fmt: skip
    return Explanation(workings, figures=(pushes, _arrows(it.gradients, mean / (signal or 1))))


def _arrows(gradients: Array, along: Array) -> Graph:
    """Each group's gradient, split into its part along their mean and the rest."""
    forward = gradients @ along
    rest = gradients - np.outer(forward, along)
    tips = points(forward, np.linalg.norm(rest, axis=1) * np.where(rest @ rest[0] < 0, -1, 1))
    marks = [
        Mark("links", np.stack((0 * tips, tips), axis=1), "accent"),
        Mark("dots", tips, "accent", Phrase(N_("groups"))),
        Mark("line", points([0, forward.mean()], 0), "warm", Phrase(N_("mean"))),
    ]
    reach = float(abs(tips).max())
    return Graph(
        Phrase(N_("Do the episodes agree?")),
        Phrase(N_("Along the mean")),
        marks,
        covers=((-reach / 2, -reach), (reach, reach)),
        y_label=Phrase(N_("Across")),
        caption=Phrase(N_("The gradient from each group of episodes. The wider the fan, the greater the variance.")),
    )
