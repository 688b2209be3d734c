"""Transfer learning: layers that learned one task are frozen under a new head, and race a fresh network."""

from typing import Annotated, Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from learners.images.batches import SIDE, Batches, distorted, plain, resized
from learners.images.cnn import BEATS_A_PICTURE, Augment
from learners.images.convnet import FEATURES, Layers
from learners.images.drawn import STYLES, letters
from learners.material import Album
from learners.protocol import Card, Gauge, Metrics
from learners.settings import Settings, setting
from learners.tiles import Contact, Probe, Row, Tile
from learners.trainee import Batch, Rate, Steps, Trainee, accuracy, likeliest
from learners.wording import N_, Phrase

LETTERS, SHARPNESS = 600, 16
RIVAL_HASTE = 0.5  # the multiple of the learning rate that suits it


class TransferSettings(Settings, frozen=True):
    augment: Augment = 1
    shots: Annotated[
        int,
        setting(
            N_("Pictures a class"),
            N_("It learns from this many, and is tested on the rest."),
            1,
            20,
            group="agent",
            live=False,
        ),
    ] = 5
    pretraining: Annotated[
        int,
        setting(
            N_("Steps on the first task"),
            N_("Telling made-up letters apart. The rest of the steps are for the new head."),
            0,
            10000,
            scale="square",
            group="agent",
            live=False,
        ),
    ] = 2500
    learning_rate: Rate = 0.003
    steps: Steps = 2700
    batch: Batch = 48


class Likeness(nn.Linear):
    """A head that scores by the angle to each class's vector. Features learned under it suit new classes better."""

    def __init__(self, classes: int) -> None:
        super().__init__(FEATURES, classes, bias=False)

    def forward(self, features: Tensor) -> Tensor:
        return SHARPNESS * functional.normalize(features) @ functional.normalize(self.weight).T


class Transfer(Trainee):
    settings: TransferSettings
    card = Card(
        N_("Transfer learning"),
        N_("Reuses layers from another task, so that a few drawings are enough."),
        N_(
            "First a network learns to tell hundreds of made-up letters apart, which teaches its layers about strokes "
            "and corners. Then those layers are frozen, and only a new head learns from the few pictures. It races "
            "the same network learning those pictures from nothing."
        ),
        ("p = softmax(16 · cos(w, f(x)))",),
        (("f", N_("the frozen layers")), ("w", N_("the new head, which alone learns: a vector for each class"))),
        (
            Gauge(
                "accuracy",
                N_("Right on pictures not seen"),
                N_("The new head starts when the first task ends."),
                (("afresh_accuracy", N_("from nothing")), ("accuracy", N_("transferred"))),
                share=True,
            ),
            Gauge("letters", N_("Right on the first task"), N_("Telling made-up letters apart."), share=True),
        ),
    )

    def build(self, material: Album) -> None:
        self.data = Batches(material, 0, classes=2, shots=self.settings.shots)
        self.letters, classes = resized(letters(LETTERS), SIDE), len(self.data.names)
        self.layers, self.head = Layers(), Likeness(classes)
        self.first_task = nn.Sequential(self.layers, Likeness(LETTERS))
        self.afresh = nn.Sequential(Layers(), Likeness(classes))
        self.train(self.first_task, self.afresh, self.head)

    def transferred(self, pictures: Tensor) -> Tensor:
        with torch.no_grad():
            features = self.layers(pictures)
        return self.head(features)

    def learn(self) -> Metrics:
        """The rival learns from the first step, so that both take as many."""
        batch = self.data.some(self.settings.batch)
        pictures, labels = self.data.pictures[batch], self.data.labels[batch]
        pictures = distorted(pictures) if self.settings.augment else pictures
        self.descend(self.afresh, functional.cross_entropy(self.afresh(pictures), labels), RIVAL_HASTE * self.rate)
        if self.steps < self.settings.pretraining:
            return self._learn_letters()
        self.last = {"logits": self.transferred(pictures), "targets": labels}
        self.descend(self.head, functional.cross_entropy(*self.last.values()), self.settings.learning_rate)
        return {}

    def _learn_letters(self) -> Metrics:
        labels = torch.randint(LETTERS, (self.settings.batch,))
        pictures = distorted(self.letters[STYLES * labels + torch.randint_like(labels, STYLES)], 1.1)
        pictures[::2] = pictures[::2].flip(3)
        pictures[::3] = (1.6 * functional.avg_pool2d(pictures[::3], 3, 1, 1)).clamp(0, 1)  # a broad, soft pen
        self.last = {"logits": self.first_task(pictures), "targets": labels}
        self.descend(self.first_task, functional.cross_entropy(*self.last.values()))
        return {"letters": accuracy(**self.last)}

    def measure(self) -> Metrics:
        if not len(self.data.held):
            return {}
        pictures, labels = self.data.pictures[self.data.held[:600]], self.data.labels[self.data.held[:600]]
        metrics = {"afresh_accuracy": accuracy(self.afresh(pictures), labels)}
        if self.steps > self.settings.pretraining:
            metrics["accuracy"] = accuracy(self.transferred(pictures), labels)
        return metrics

    def findings(self) -> dict[str, Any]:
        return self.data.counts()

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        picture, names = self.data.asked(probe, beat // BEATS_A_PICTURE), self.data.names
        waiting = Phrase(N_("It waits until the first task ends.")) if self.steps <= self.settings.pretraining else ""
        return [
            Tile(Phrase(N_("What both see")), Contact([Row(plain(picture))])),
            Tile(Phrase(N_("Transferred")), likeliest(self.transferred(picture)[0].softmax(0), names), waiting),
            Tile(Phrase(N_("From nothing")), likeliest(self.afresh(picture)[0].softmax(0), names)),
        ]

    def overview(self, probe: Probe) -> list[Tile]:
        data, frozen = self.data, self.steps >= self.settings.pretraining
        few = data.training[data.labels[data.training].argsort(stable=True)][:100]
        kernels = [
            Row(plain(layers.first.weight), Phrase(name), signed=True)  # type: ignore[arg-type, union-attr]
            for name, layers in ((N_("Transferred"), self.layers), (N_("From nothing"), self.afresh[0]))
        ]
        return [
            Tile(
                Phrase(N_("First task: made-up letters")), Contact([Row(plain(self.letters[:: 2 * STYLES + 1][:40]))])
            ),
            Tile(
                Phrase(N_("First kernels: the top row is frozen") if frozen else N_("The first layer's kernels")),
                Contact([Row(row.pictures[:5], row.label, signed=True) for row in kernels], whole=True),
            ),
            Tile(
                Phrase(N_("Second task: all that it is shown")),
                Contact([Row(plain(data.pictures[few]))]),
                "" if len(data.held) else Phrase(N_("Add more pictures than these, to test it on.")),
            ),
        ]
