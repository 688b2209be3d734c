"""The autoencoder, and the variational one (Kingma and Welling, 2013)."""

from typing import Annotated, Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from learners.images.batches import SIDE, Batches, plain
from learners.images.cnn import BEATS_A_PICTURE
from learners.material import Album
from learners.networks import perceptron
from learners.pictures import Mark
from learners.protocol import Card, Gauge, Metrics, Working
from learners.settings import Settings, setting
from learners.tiles import Contact, Plane, Probe, Row, Tile
from learners.trainee import Batch, Holdout, Rate, Steps, Trainee
from learners.wording import N_, Phrase, figure

WIDTH, MAPPED, ATLAS = 192, 500, 9
REBUILDING = Gauge(
    "reconstruction",
    N_("Reconstruction error"),
    N_("The cross-entropy between a picture and its copy, summed over the pixels."),
    (("train_reconstruction", N_("learned from")), ("reconstruction", N_("held out"))),
)


class AutoencoderSettings(Settings, frozen=True):
    latent: Annotated[
        int,
        setting(
            N_("Numbers in the code"), N_("The map shows the first two."), 2, 32, scale="log", group="agent", live=False
        ),
    ] = 2
    learning_rate: Rate = 0.003
    steps: Steps = 4000
    batch: Batch = 64
    holdout: Holdout = 0.2


class VAESettings(AutoencoderSettings, frozen=True):
    beta: Annotated[
        float,
        setting(
            N_("Pull to the prior"),
            N_("More gives a tidier map, and blurrier copies."),
            0,
            10,
            symbol="β",
            scale="square",
            group="agent",
        ),
    ] = 1.0


def mismatch(logits: Tensor, pictures: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, pictures.flatten(1), reduction="sum") / len(pictures)


class Autoencoder(Trainee):
    settings: AutoencoderSettings
    card = Card(
        N_("Autoencoder"),
        N_("Squeezes a picture into two numbers, and draws it again from them."),
        N_(
            "An encoder turns a picture into a short code, and a decoder turns the code back. Both learn only from "
            "how far the copy is from the picture. They are told no classes, yet like pictures get like codes."
        ),
        ("z = encode(x)", "L = error(x, decode(z))"),
        (("x, z", N_("a picture, and its code")),),
        (REBUILDING,),
    )

    def build(self, material: Album) -> None:
        self.data, latent = Batches(material, self.settings.holdout), self.settings.latent
        self.encoder = nn.Sequential(nn.Flatten(), perceptron(SIDE**2, WIDTH, WIDTH, 2 * latent))
        self.decoder = perceptron(latent, WIDTH, WIDTH, SIDE**2)
        self.network = nn.ModuleList((self.encoder, self.decoder))
        self.train(self.network)

    def code(self, pictures: Tensor) -> Tensor:
        return self.encoder(pictures)[:, : self.settings.latent]

    def decoded(self, codes: Tensor) -> Tensor:
        return self.decoder(codes).sigmoid().view(-1, 1, SIDE, SIDE)

    def sample(self, count: int) -> Tensor:
        return self.decoded(torch.randn(count, self.settings.latent))

    def learn(self) -> Metrics:
        pictures = self.data.varied(self.settings.batch)
        codes = self.code(pictures)
        error = self.descend(self.network, mismatch(self.decoder(codes), pictures))
        self.last = {"code": codes[0].tolist(), "error": error}
        return {}

    def workings(self) -> list[Working]:
        code = ", ".join(map(figure, self.last["code"][:4]))
        return [
            Working(N_("Encode"), "z = encode(x)", f"z = ({code})", N_("All that is kept of the first picture.")),
            Working(
                N_("Decode, and compare"),
                "error = −Σ [x · ln y + (1 − x) · ln(1 − y)]",
                f"error = {figure(self.last['error'])}",
                N_("Over the pixels y of the copy, and averaged over the batch."),
            ),
        ]

    def measure(self) -> Metrics:
        groups = {"reconstruction": self.data.held[:MAPPED], "train_reconstruction": self.data.training[:MAPPED]}
        pictures = {key: self.data.pictures[rows] for key, rows in groups.items() if len(rows)}
        return {key: float(mismatch(self.decoder(self.code(some)), some)) for key, some in pictures.items()}

    def findings(self) -> dict[str, Any]:
        return self.data.counts()

    def _frame(self, codes: Tensor) -> tuple[Tensor, Tensor]:
        """The corner and the size of the part of the code's space that the map shows."""
        low, high = codes[:, :2].quantile(torch.tensor([0.01, 0.99]), dim=0)
        return low - 0.08 * (high - low), 1.16 * (high - low) + 1e-6

    def _at(self, places: Tensor, codes: Tensor) -> Tensor:
        corner, size = self._frame(codes)
        return self.decoded(torch.cat((corner + places * size, codes[:, 2:].mean(0).expand(len(places), -1)), dim=1))

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        data, rows = self.data, self.data.training[:MAPPED]
        picture, codes = data.asked(probe, beat // BEATS_A_PICTURE), self.code(data.pictures[rows])
        corner, size = self._frame(codes)
        places, own = (
            ((codes[:, :2] - corner) / size).numpy(),
            ((self.code(picture)[:, :2] - corner) / size).clamp(0.06, 0.94),
        )
        handle = torch.tensor([probe.places["map"]]) if "map" in probe.places else own
        groups = [(label, places[data.labels[rows] == label]) for label in data.labels[rows].unique().tolist()]
        marks = [Mark("dots", group, label) for label, group in groups]
        marks += [Mark("names", np.median(group, axis=0)[None], "text", data.names[label]) for label, group in groups]
        marks += [Mark("rings", own.numpy()), Mark("handles", handle.numpy(), "accent")]
        pair = Row(
            plain(torch.cat((picture, self.decoded(self.code(picture))))),
            notes=(Phrase(N_("picture")), Phrase(N_("copy"))),
        )
        return [
            Tile(Phrase(N_("Through the code")), Contact([pair]), Phrase(N_("The ring on the map is its code.")), 1.1),
            Tile(
                Phrase(N_("The map of codes")), Plane(marks, stretches=True), Phrase(N_("Drag through it.")), 1.4, "map"
            ),
            Tile(Phrase(N_("At the handle")), Contact([Row(plain(self._at(handle, codes)))]), share=0.8),
        ]

    def overview(self, probe: Probe) -> list[Tile]:
        pictures, ticks = self.data.pictures[self.data.tested[:12]], (torch.arange(ATLAS) + 0.5) / ATLAS
        atlas = self._at(
            torch.cartesian_prod(ticks, ticks).flip(1), self.code(self.data.pictures[self.data.training[:MAPPED]])
        )
        atlas = atlas.view(ATLAS, ATLAS, SIDE, SIDE).transpose(1, 2).reshape(ATLAS * SIDE, -1)
        copies = [
            Row(plain(pictures), Phrase(N_("picture"))),
            Row(plain(self.decoded(self.code(pictures))), Phrase(N_("copy"))),
        ]
        return [
            Tile(Phrase(N_("Pictures and their copies")), Contact(copies), share=1.7),
            Tile(Phrase(N_("The whole map")), Plane([], atlas.numpy()), key="map"),
            Tile(Phrase(N_("Codes drawn from a bell curve")), Contact([Row(plain(self.sample(24)))]), share=1.3),
        ]


class VAE(Autoencoder):
    settings: VAESettings
    card = Card(
        N_("Variational autoencoder"),
        N_("An autoencoder whose codes fill a bell curve, so that it can invent."),
        N_(
            "The encoder gives each picture a small cloud of codes, and the decoder must copy it from any of them. A "
            "second cost pulls every cloud toward one bell curve, the prior. That leaves no holes in the map, so a "
            "code drawn from the prior decodes to a new picture."
        ),
        ("z = μ + σ · ε", "L = error(x, decode(z)) + β · KL", "KL = ½ Σ (μ² + σ² − 1 − ln σ²)"),
        (("μ, σ", N_("the centre and the width of a picture's cloud")), ("ε", N_("noise from a bell curve"))),
        (REBUILDING, Gauge("kl", N_("KL from the prior"), N_("How much the code says about its picture, in nats."))),
    )

    def learn(self) -> Metrics:
        pictures = self.data.varied(self.settings.batch)
        mean, log_variance = self.encoder(pictures).chunk(2, dim=1)
        codes = mean + (log_variance / 2).exp() * torch.randn_like(mean)
        error = mismatch(self.decoder(codes), pictures)
        divergence = (mean.square() + log_variance.exp() - 1 - log_variance).sum(1).mean() / 2
        loss = self.descend(self.network, error + self.settings.beta * divergence)
        self.last = {"code": codes[0].tolist(), "error": error.item(), "kl": divergence.item(), "loss": loss}
        return {"kl": divergence.item()}

    def workings(self) -> list[Working]:
        error, divergence, loss = (figure(self.last[key]) for key in ("error", "kl", "loss"))
        total = Working(
            N_("Add the pull to the prior"),
            "L = error + β · KL",
            f"{error} + {figure(self.settings.beta)} × {divergence} = {loss}",
            N_("A narrow cloud, or one far from the centre, costs more."),
        )
        return [*super().workings(), total]

    def _frame(self, codes: Tensor) -> tuple[Tensor, Tensor]:
        return (torch.tensor(-3.0), torch.tensor(6.0)) if self.settings.beta >= 0.5 else super()._frame(codes)
