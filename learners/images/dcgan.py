"""The deep convolutional GAN (Radford, Metz and Chintala, 2015)."""

import math
from typing import Annotated, Any

import torch
from torch import Tensor, nn

from learners.images.adversaries import BETAS, VERDICTS, discriminator_loss, game_workings, generator_loss, verdicts
from learners.images.batches import Batches, plain
from learners.material import Album
from learners.protocol import Card, Gauge, Metrics, Working
from learners.settings import Settings, setting
from learners.tiles import Contact, Probe, Row, Tile
from learners.trainee import Batch, Rate, Steps, Trainee
from learners.wording import N_, Phrase

NOISE, SHOWN, WALK, LEAK, BLUR = 24, 48, 9, 0.2, 0.7


class DCGANSettings(Settings, frozen=True):
    learning_rate: Rate = 0.002
    channels: Annotated[
        int, setting(N_("Channels"), N_("The width of both networks."), 4, 64, scale="log", group="agent", live=False)
    ] = 16
    steps: Steps = 4000
    batch: Batch = 32


class DCGAN(Trainee):
    settings: DCGANSettings
    card = Card(
        N_("DCGAN"),
        N_("A convolutional generator learns to forge pictures from noise."),
        N_(
            "The generator grows a few random numbers into a picture, doubling its size at each layer. A "
            "convolutional discriminator learns to tell those from real pictures, and its gradient shows the "
            "generator what to change. Nearby noise gives similar pictures, so one can be walked into another."
        ),
        ("min_{G} max_{D}  ln D(x) + ln(1 − D(G(z)))",),
        (
            ("G, z", N_("the generator, and its noise")),
            ("D, x", N_("the chance that a picture is real, and a real picture")),
        ),
        (VERDICTS, Gauge("loss", N_("Generator's loss"), N_("It need not fall, as the discriminator also improves."))),
    )

    def build(self, material: Album) -> None:
        self.data, width = Batches(material, 0), self.settings.channels
        self.generator = nn.Sequential(
            nn.Linear(NOISE, 2 * width * 16),
            nn.Unflatten(1, (2 * width, 4, 4)),
            nn.GroupNorm(1, 2 * width),
            nn.ReLU(),
            nn.ConvTranspose2d(2 * width, width, 4, 2, 1),
            nn.GroupNorm(1, width),
            nn.ReLU(),
            nn.ConvTranspose2d(width, 1, 4, 2, 1),
            nn.Sigmoid(),
        )
        self.discriminator = nn.Sequential(
            nn.Conv2d(1, width, 4, 2, 1),
            nn.LeakyReLU(LEAK),
            nn.Conv2d(width, 2 * width, 4, 2, 1),
            nn.LeakyReLU(LEAK),
            nn.Flatten(),
            nn.Linear(2 * width * 16, 4 * width),
            nn.LeakyReLU(LEAK),
            nn.Linear(4 * width, 1),
        )
        self.train(self.generator, self.discriminator, betas=BETAS)

    def sample(self, count: int) -> Tensor:
        return self.generator(torch.randn(count, NOISE))

    def judge(self, pictures: Tensor) -> Tensor:
        """Through noise, or it wins on fine texture, and the generator never learns some of the shapes."""
        return self.discriminator(2 * pictures - 1 + BLUR * torch.randn_like(pictures))

    def learn(self) -> Metrics:
        fakes = self.sample(self.settings.batch)
        real, fake = self.judge(torch.cat((self.data.varied(len(fakes)), fakes.detach()))).chunk(2)
        self.descend(self.discriminator, discriminator_loss(real, fake))
        self.last = {"real": real, "fake": fake, "judged": self.judge(fakes)}
        return verdicts(real, fake) | {"loss": self.descend(self.generator, generator_loss(self.last["judged"]))}

    def workings(self) -> list[Working]:
        return game_workings(**self.last)

    def findings(self) -> dict[str, Any]:
        return self.data.counts()

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        noise = torch.randn(SHOWN, NOISE)
        goal, angles = probe.index("goal", SHOWN, 1), torch.linspace(0, math.pi / 2, WALK)[:, None]
        walk = self.generator(angles.cos() * noise[0] + angles.sin() * noise[goal])  # a straight line would shrink it
        at = abs(beat // 2 % (2 * WALK - 2) - WALK + 1)
        return [
            Tile(
                Phrase(N_("From the same noise, as it learns")),
                Contact([Row(plain(self.generator(noise)))], chosen=goal),
                Phrase(N_("Click one to walk to it from the first.")),
                1.5,
                "goal",
            ),
            Tile(Phrase(N_("On the walk")), Contact([Row(plain(walk[at, None]))]), share=0.6),
            Tile(Phrase(N_("Each step of it")), Contact([Row(plain(walk))], chosen=at), share=0.6),
        ]

    def overview(self, probe: Probe) -> list[Tile]:
        fakes, real = self.sample(SHOWN)[:12], self.data.pictures[self.data.training]
        nearest = real[torch.cdist(fakes.flatten(1), real.flatten(1)).argmin(1)]
        rows = [Row(plain(fakes), Phrase(N_("generated"))), Row(plain(nearest), Phrase(N_("nearest real")))]
        return [Tile(Phrase(N_("Is it only copying?")), Contact(rows))]
