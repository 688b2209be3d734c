"""The two sides' losses in an adversarial game (Goodfellow and others, 2014), from the discriminator's raw scores."""

from torch import Tensor
from torch.nn.functional import softplus

from learners.protocol import Gauge, Working
from learners.wording import N_, figure

BETAS = (0.5, 0.99)  # Adam's usual momentum overshoots a target that moves
VERDICTS = Gauge(
    "real",
    N_("The discriminator's verdict"),
    N_("Its chance that each is real. When it cannot tell, both are a half."),
    (("fake", N_("on fakes")), ("real", N_("on real ones"))),
    share=True,
)


def discriminator_loss(real: Tensor, fake: Tensor) -> Tensor:
    """−ln D(x) − ln(1 − D(G(z)))"""
    return softplus(-real).mean() + softplus(fake).mean()


def generator_loss(fake: Tensor, minimax: bool = False) -> Tensor:
    """ln(1 − D(G(z))), or else −ln D(G(z)), which keeps its slope when the fakes are poor."""
    return -softplus(fake).mean() if minimax else softplus(-fake).mean()


def verdicts(real: Tensor, fake: Tensor) -> dict[str, float]:
    return {"real": real.sigmoid().mean().item(), "fake": fake.sigmoid().mean().item()}


def game_workings(real: Tensor, fake: Tensor, judged: Tensor, minimax: bool = False) -> list[Working]:
    """`judged` has the scores of the generator's own batch."""
    parts = softplus(-real).mean().item(), softplus(fake).mean().item()
    return [
        Working(
            N_("The discriminator's turn"),
            "L = −ln D(x) − ln(1 − D(G(z)))",
            f"{figure(parts[0])} + {figure(parts[1])} = {figure(sum(parts))}",
            N_("It learns to score real examples high, and fakes low."),
        ),
        Working(
            N_("The generator's turn"),
            "L = ln(1 − D(G(z)))" if minimax else "L = −ln D(G(z))",
            f"D = {figure(judged.sigmoid().mean().item())},  L = {figure(generator_loss(judged, minimax).item())}",
            N_("It never sees a real example, only which way the discriminator's score rises."),
        ),
    ]
