"""A GAN and a Wasserstein GAN (Arjovsky and others, 2017; Gulrajani and others, 2017) on points in a plane."""

from typing import Annotated, Any

import numpy as np
import torch
from scipy.sparse.csgraph import connected_components
from torch import Tensor

from learners.images.adversaries import BETAS, VERDICTS, discriminator_loss, game_workings, generator_loss, verdicts
from learners.material import Spray
from learners.networks import perceptron
from learners.pictures import Mark
from learners.protocol import Card, Gauge, Metrics, Working
from learners.settings import Settings, choice, setting
from learners.tiles import Plane, Probe, Tile
from learners.trainee import Batch, Rate, Steps, Trainee
from learners.wording import N_, InputError, Phrase, figure, operand

WIDTH, SPAN, FEWEST_POINTS = 64, 6.0, 5  # the networks see the unit square as this wide
NEAR, JUDGED, SHOWN, PUSHED, FINENESS = 0.025, 1000, 400, 90, 40
Turns = Annotated[
    int,
    setting(
        N_("Discriminator steps"),
        N_("How many it takes for each of the generator's."),
        1,
        10,
        symbol="k",
        group="agent",
    ),
]
Eagerness = Annotated[
    float,
    setting(
        N_("Generator's haste"),
        N_("Its learning rate, as a multiple of the other's."),
        0.1,
        10,
        scale="log",
        group="agent",
    ),
]
MATCH = Gauge(
    "coverage",
    N_("How well they match"),
    N_("The share of real points that get a quarter of their due of samples, and of samples near a real point."),
    (("precision", N_("samples on target")), ("coverage", N_("points covered"))),
    share=True,
)


class GANSettings(Settings, frozen=True):
    loss: Annotated[
        int,
        choice(
            N_("Generator's loss"),
            N_("The minimax loss has almost no slope while the fakes are easy to spot."),
            {"non-saturating": N_("Non-saturating"), "minimax": N_("Minimax")},
            "agent",
        ),
    ] = 0
    turns: Turns = 1
    learning_rate: Rate = 0.003
    eagerness: Eagerness = 0.5
    steps: Steps = 4000
    batch: Batch = 128


class WGANSettings(Settings, frozen=True):
    turns: Turns = 3
    learning_rate: Rate = 0.003
    eagerness: Eagerness = 0.5
    penalty: Annotated[
        float,
        setting(
            N_("Slope penalty"),
            N_("How firmly the critic's slope is held below one."),
            0.01,
            100,
            symbol="λ",
            scale="log",
        ),
    ] = 1.0
    steps: Steps = 3000
    batch: Batch = 128


class GAN(Trainee):
    settings: GANSettings
    moves = False
    card = Card(
        N_("GAN"),
        N_("A generator forges points, and a discriminator learns to spot them."),
        N_(
            "The generator turns noise into samples, and the discriminator learns to tell them from real points. Each "
            "sample is pushed toward where the discriminator believes most. Nothing pushes toward a cluster that has "
            "no sample near it, so whole clusters can be dropped."
        ),
        ("min_{G} max_{D}  ln D(x) + ln(1 − D(G(z)))",),
        (
            ("G, z", N_("the generator, and its noise")),
            ("D, x", N_("the chance that a point is real, and a real point")),
        ),
        (MATCH, VERDICTS),
    )

    def build(self, material: Spray) -> None:
        if len(material) < FEWEST_POINTS:
            raise InputError(N_("It needs at least five points. Spray some on the pad."))
        self.points = SPAN * (torch.tensor(material.points) - 0.5)
        self._judged = self.points[torch.randperm(len(self.points))[:JUDGED]]
        self.generator, self.discriminator = (
            perceptron(2, WIDTH, WIDTH, WIDTH, size, bend=torch.nn.ReLU) for size in (2, 1)
        )
        self.train(self.generator, self.discriminator, betas=BETAS)

    def sample(self, count: int) -> Tensor:
        return self.generator(torch.randn(count, 2))

    def learn(self) -> Metrics:
        batch = self.settings.batch
        for _ in range(self.settings.turns):
            with torch.no_grad():
                real, fake = self.points[torch.randint(len(self.points), (batch,))], self.sample(batch)
            real_scores, fake_scores = self.discriminator(torch.cat((real, fake))).chunk(2)
            self.descend(self.discriminator, self.judging_loss(real, fake, real_scores, fake_scores))
        judged = self.discriminator(self.sample(batch))
        self.descend(self.generator, self.forging_loss(judged), self.settings.eagerness * self.rate)
        self.last |= {"real": real_scores, "fake": fake_scores, "judged": judged}
        return self.standing(real_scores, fake_scores)

    def judging_loss(self, real: Tensor, fake: Tensor, real_scores: Tensor, fake_scores: Tensor) -> Tensor:
        return discriminator_loss(real_scores, fake_scores)

    def forging_loss(self, scores: Tensor) -> Tensor:
        return generator_loss(scores, bool(self.settings.loss))

    def standing(self, real_scores: Tensor, fake_scores: Tensor) -> Metrics:
        return verdicts(real_scores, fake_scores)

    def shading(self, scores: Tensor) -> Tensor:
        return 2 * scores.sigmoid() - 1

    def workings(self) -> list[Working]:
        return game_workings(**self.last, minimax=bool(self.settings.loss))

    def _near(self) -> Tensor:
        """Real points down, and samples across."""
        return torch.cdist(self._judged, self.sample(JUDGED)) < NEAR * SPAN

    def measure(self) -> Metrics:
        near, fair = self._near(), (torch.cdist(self._judged, self._judged) < NEAR * SPAN).float().mean(1)
        covered = near.float().mean(1) >= fair / 4
        return {"coverage": float(covered.float().mean()), "precision": float(near.any(0).float().mean())}

    def findings(self) -> dict[str, Any]:
        """A cluster is reached if it gets a quarter of its fair share of the samples."""
        _count, groups = connected_components((torch.cdist(self._judged, self._judged) < 2 * NEAR * SPAN).numpy())
        near, clusters = (
            self._near().numpy(),
            [groups == group for group in np.flatnonzero(np.bincount(groups) >= FEWEST_POINTS)],
        )
        reached = sum(bool(near[own].any(axis=0).mean() >= own.mean() / 4) for own in clusters)
        return {"clusters": len(clusters), "clusters_reached": reached}

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        def placed(points: Tensor) -> Any:
            return points.detach().numpy() / SPAN + 0.5

        samples, ticks = self.sample(SHOWN), SPAN * ((torch.arange(FINENESS) + 0.5) / FINENESS - 0.5)
        with torch.enable_grad():
            pushed = samples[:PUSHED].requires_grad_()
            (push,) = torch.autograd.grad(-PUSHED * self.forging_loss(self.discriminator(pushed)), pushed)
        push *= 0.5 / (0.5 + push.norm(dim=1, keepdim=True))  # long ones are shortened, and faint ones stay faint
        shading = self.shading(self.discriminator(torch.cartesian_prod(ticks, ticks).flip(1))).view(FINENESS, -1)
        real = Mark("dots", placed(self._judged[:SHOWN]), "accent", Phrase(N_("real")))
        fakes = Mark("dots", placed(samples), "warm", Phrase(N_("generated")))
        pushes = Mark("links", placed(torch.stack((pushed, pushed + push), dim=1)), "text")

        noise = torch.special.ndtri(torch.linspace(0.02, 0.98, 49))
        sheet = placed(self.generator(torch.cartesian_prod(noise, noise))).reshape(49, 49, 2)
        threads = [Mark("thin", thread, "warm") for thread in (*sheet[::4], *sheet.swapaxes(0, 1)[::4])]
        return [
            Tile(
                Phrase(N_("The judge's map, and the push on each sample")),
                Plane([real, pushes, fakes], shading.numpy(), signed=True),
                Phrase(
                    N_("Blue ground looks real to it, and amber fake. Each line is the way that a sample is pushed.")
                ),
                1.25,
            ),
            Tile(
                Phrase(N_("How the generator folds its noise")),
                Plane([real, *threads]),
                Phrase(N_("A square grid of noise, after the generator. Samples are dense where it bunches.")),
            ),
        ]


class WGAN(GAN):
    settings: WGANSettings  # type: ignore[assignment]
    card = Card(
        N_("Wasserstein GAN"),
        N_("A critic measures how far the samples must move to match."),
        N_(
            "The critic gives each point a height, with a slope of at most one. The gap between the real points' mean "
            "height and the samples' is then the work of carrying one heap onto the other. That has a slope however "
            "far apart they are, so even a cluster with no samples pulls."
        ),
        ("W = max_{f}  mean f(x) − mean f(G(z))", "penalty = λ · max(0, |∇f| − 1)²"),
        (("f", N_("the critic")), ("G, z", N_("the generator, and its noise"))),
        (
            MATCH,
            Gauge(
                "distance", N_("Wasserstein distance"), N_("The critic's estimate of how far the samples must move.")
            ),
        ),
    )

    def judging_loss(self, real: Tensor, fake: Tensor, real_scores: Tensor, fake_scores: Tensor) -> Tensor:
        between = real.lerp(fake, torch.rand(len(real), 1)).requires_grad_()
        (slopes,) = torch.autograd.grad(self.discriminator(between).sum(), between, create_graph=True)
        self.last["penalty"] = self.settings.penalty * (slopes.norm(dim=1) - 1).relu().square().mean()
        return fake_scores.mean() - real_scores.mean() + self.last["penalty"]

    def forging_loss(self, scores: Tensor) -> Tensor:
        return -scores.mean()

    def standing(self, real_scores: Tensor, fake_scores: Tensor) -> Metrics:
        return {"distance": (real_scores.mean() - fake_scores.mean()).item()}

    def shading(self, scores: Tensor) -> Tensor:
        return (scores - scores.median()) / (scores - scores.median()).abs().max().clamp(min=1e-9)

    def workings(self) -> list[Working]:
        real, fake, judged, penalty = (self.last[key].mean().item() for key in ("real", "fake", "judged", "penalty"))
        return [
            Working(
                N_("The critic's turn"),
                "L = mean f(G(z)) − mean f(x) + penalty",
                f"{figure(fake)} − {operand(real)} + {figure(penalty)} = {figure(fake - real + penalty)}",
                N_("It lifts the real points above the samples, without growing steep."),
            ),
            Working(
                N_("The generator's turn"),
                "L = −mean f(G(z))",
                f"L = {figure(-judged)}",
                N_("Each sample is pushed uphill."),
            ),
        ]
