"""CycleGAN (Zhu and others, 2017): outlines to shaded fruit and back, with no pair of the two."""

from typing import Annotated, Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from learners.images.adversaries import BETAS
from learners.images.batches import Batches, plain
from learners.images.cnn import BEATS_A_PICTURE
from learners.images.convnet import interleaved
from learners.images.drawn import shaded_fruit
from learners.images.ink import ALBUM_SIDE
from learners.material import Album
from learners.protocol import Card, Gauge, Metrics, Working
from learners.settings import Settings, setting
from learners.tiles import Contact, Probe, Row, Tile
from learners.trainee import Batch, Holdout, Rate, Steps, Trainee
from learners.wording import N_, Phrase, figure

WIDTH, SHADED, SHOWN, LEAK = 16, 400, 8, 0.2


class CycleSettings(Settings, frozen=True):
    cycle: Annotated[
        float,
        setting(
            N_("Cycle cost"),
            N_("Without it, a fruit need not have its outline's shape."),
            0,
            50,
            symbol="λ",
            scale="square",
            group="agent",
        ),
    ] = 8.0
    learning_rate: Rate = 0.002
    steps: Steps = 2500
    batch: Batch = 4
    holdout: Holdout = 0.2


def _halving(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 4, 2, 1), nn.LeakyReLU(LEAK))


class Translator(nn.Module):
    """It shrinks a picture to see all of it, and grows it again with the detail of each size added back."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.down = nn.ModuleList((_halving(inputs, WIDTH), _halving(WIDTH, 2 * WIDTH), _halving(2 * WIDTH, 2 * WIDTH)))
        self.whole = nn.Linear(2 * WIDTH * (ALBUM_SIDE // 8) ** 2, 2 * WIDTH)
        self.up = nn.ModuleList(nn.Conv2d(2 * WIDTH, size, 3, padding=1) for size in (2 * WIDTH, WIDTH))
        self.paint = nn.Conv2d(WIDTH, 4 * outputs, 3, padding=1)

    def forward(self, pictures: Tensor) -> Tensor:
        maps = [interleaved(2 * pictures - 0.5)]
        for layer in self.down:
            maps.append(layer(maps[-1]))
        grown = maps[-1] + self.whole(maps[-1].flatten(1))[..., None, None]
        for layer, detail in zip(self.up, maps[-2::-1], strict=False):
            grown = functional.interpolate(layer(grown), scale_factor=2) + detail
            grown = functional.leaky_relu(functional.group_norm(grown, 1), LEAK)
        return (functional.pixel_shuffle(self.paint(grown), 2) - 1).sigmoid()


def _critic(inputs: int) -> nn.Sequential:
    """It scores overlapping patches."""
    return nn.Sequential(
        _halving(inputs, WIDTH), _halving(WIDTH, 2 * WIDTH), _halving(2 * WIDTH, 2 * WIDTH), nn.Conv2d(2 * WIDTH, 1, 3)
    )


class CycleGAN(Trainee):
    settings: CycleSettings
    card = Card(
        N_("CycleGAN"),
        N_("Learns to shade outlines without ever seeing a matching pair."),
        N_(
            "One generator shades outlines, and another outlines shaded fruit. Each has a discriminator that knows "
            "only what its own kind of picture looks like. A trip through both must end where it began, and the "
            "easiest way to manage that is to keep the shape."
        ),
        ("L = (D_{y}(G(x)) − 1)² + (D_{x}(F(y)) − 1)² + λ · cycle", "cycle = |F(G(x)) − x| + |G(F(y)) − y|"),
        (
            ("x, y", N_("an outline, and some other fruit, shaded")),
            ("G, F", N_("the generators")),
            ("D", N_("the discriminators")),
        ),
        (
            Gauge("cycle", N_("Error of a round trip"), N_("For each pixel, in both directions.")),
            Gauge("forgery", N_("Generators' loss"), N_("It need not fall, as the discriminator also improves.")),
        ),
    )

    def build(self, material: Album) -> None:
        self.data = Batches(material, self.settings.holdout, ALBUM_SIDE)
        self.shaded = torch.tensor(shaded_fruit(SHADED)).movedim(-1, 1)
        self.shade, self.outline = Translator(1, 3), Translator(3, 1)
        self.generators, self.critics = (
            nn.ModuleList((self.shade, self.outline)),
            nn.ModuleList((_critic(1), _critic(3))),
        )
        self.train(self.generators, self.critics, betas=BETAS)

    def learn(self) -> Metrics:
        count = self.settings.batch
        reals = self.data.pictures[self.data.some(count)], self.shaded[torch.randint(SHADED, (count,))]
        fakes = self.outline(reals[1]), self.shade(reals[0])
        judging = torch.zeros(())
        for critic, real, fake in zip(self.critics, reals, fakes, strict=True):
            of_real, of_fake = critic(torch.cat((real, fake.detach()))).chunk(2)
            judging = judging + (of_real - 1).square().mean() + of_fake.square().mean()
        self.descend(self.critics, judging)

        forgery = torch.stack(
            [(critic(fake) - 1).square().mean() for critic, fake in zip(self.critics, fakes, strict=True)]
        ).sum()
        cycle = (self.outline(fakes[1]) - reals[0]).abs().mean() + (self.shade(fakes[0]) - reals[1]).abs().mean()
        self.descend(self.generators, forgery + self.settings.cycle * cycle)
        self.last = {"cycle": cycle.item(), "forgery": forgery.item(), "judging": judging.item()}
        return {key: self.last[key] for key in ("cycle", "forgery")}

    def workings(self) -> list[Working]:
        cycle, forgery, weight = self.last["cycle"], self.last["forgery"], self.settings.cycle
        return [
            Working(
                N_("The discriminator's turn"),
                "L = Σ (D(real) − 1)² + D(fake)²",
                f"L = {figure(self.last['judging'])}",
                N_("It learns to score real examples high, and fakes low."),
            ),
            Working(
                N_("The generator's turn"),
                "L = Σ (D(fake) − 1)² + λ · cycle",
                f"{figure(forgery)} + {figure(weight)} × {figure(cycle)} = {figure(forgery + weight * cycle)}",
                N_("A fake must look real, and lead back to where it came from."),
            ),
        ]

    def findings(self) -> dict[str, Any]:
        return self.data.counts()

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        outline = self.data.asked(probe, beat // BEATS_A_PICTURE)
        shaded = self.shade(outline)
        stages = {N_("The outline"): outline, N_("Filled in"): shaded, N_("And back"): self.outline(shaded)}
        return [Tile(Phrase(title), Contact([Row(plain(picture))])) for title, picture in stages.items()]

    def overview(self, probe: Probe) -> list[Tile]:
        trips = (
            (N_("From outlines"), self.data.pictures[self.data.tested[:SHOWN]], self.shade, self.outline),
            (N_("From shaded fruit"), self.shaded[:SHOWN], self.outline, self.shade),
        )
        tiles = []
        for title, real, there, back in trips:
            stages = {N_("real"): real, N_("generated"): there(real), N_("and back"): back(there(real))}
            tiles.append(Tile(Phrase(title), Contact([Row(plain(it), Phrase(name)) for name, it in stages.items()])))
        return tiles
