"""Settings that mean the same in several algorithms."""

import msgspec

from learners.settings import setting
from learners.wording import N_

FAINTEST = 4  # halvings

LEARNING_RATE = setting(
    N_("Learning rate"), N_("How far each step moves the weights. Too high, and it forgets what it knew."),
    1e-5, 1, symbol="α", scale="log", group="agent", risky=True,
)  # fmt: skip
CRITIC_RATE = setting(
    N_("Critic's learning rate"), N_("The critic must keep ahead of the actor that it judges."),
    1e-5, 1, scale="log", risky=True,
)  # fmt: skip
ENTROPY_BONUS = setting(
    N_("Entropy bonus"), N_("A payment for staying undecided, which keeps it exploring."),
    0, 3, symbol="β", scale="square", group="agent", risky=True,
)  # fmt: skip
ENTROPY_FADE = setting(
    N_("Steps to halve the bonus"),
    N_("The entropy bonus halves each time that so many steps pass, four times. At 0 it stays."),
    0, 2_000_000, scale="square",
)  # fmt: skip
ROLLOUT = setting(
    N_("Steps between updates"), N_("How long each copy of the world runs before the agent learns."),
    2, 512, symbol="T", scale="log",
)  # fmt: skip
MINIBATCH = setting(
    N_("Minibatch size"), N_("How many steps of experience go into one gradient step."),
    32, 8192, symbol="M", scale="log",
)  # fmt: skip
GRADIENT_STEPS = setting(
    N_("Gradient steps in an update"), N_("How many minibatches it learns from, each time that it stops to learn."),
    1, 128, symbol="K", scale="log",
)  # fmt: skip
MEMORY = setting(
    N_("Size of the memory"), N_("How many steps it remembers, within 256 MB. The oldest are forgotten."),
    1000, 1_000_000, scale="log", live=False,
)  # fmt: skip
WIDTH = setting(N_("Neurons in a layer"), N_("The size of each hidden layer."), 2, 256, scale="log", live=False)


def faded(bonus: float, half_life: int, steps: int) -> float:
    return bonus * 0.5 ** min(steps / half_life, FAINTEST) if half_life else bonus


def discount(group: str = "agent", **traits: object) -> msgspec.Meta:
    hint = N_("How much a reward one step later is worth. Nearer 1 looks further ahead.")
    return setting(N_("Discount"), hint, 0, 1, symbol="γ", scale="near-one", group=group, **traits)


def look_ahead(**traits: object) -> msgspec.Meta:
    hint = N_("How many real rewards a target adds up, before it trusts a guess for the rest.")
    return setting(N_("Real steps in a target"), hint, 1, 30, symbol="n", scale="log", **traits)


def noise_hold(**traits: object) -> msgspec.Meta:
    hint = N_("How long a random choice lasts, on average. In the textbook it is 1.")
    return setting(N_("Steps to hold a whim"), hint, 1, 50, scale="log", **traits)
