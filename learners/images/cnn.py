"""A convolutional network (LeCun and others, 1989) that tells classes of pictures apart."""

from typing import Annotated, Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from learners.images.batches import Batches, distorted, plain
from learners.images.convnet import FEATURES, Layers
from learners.material import Album
from learners.protocol import Card, Gauge, Metrics
from learners.settings import Settings, choice, setting, switch
from learners.tiles import Contact, Probe, Row, Slide, Tile
from learners.trainee import SURPRISE, Batch, Holdout, Rate, Steps, Trainee, accuracy, likeliest
from learners.wording import N_, Phrase

Cell = Annotated[
    float, setting(N_("Your kernel"), N_("One weight of the kernel that you edited."), -9, 9, group="cell")
]
Augment = Annotated[
    int, switch(N_("Augmentation"), N_("Turn, stretch and bend each picture a little, so that few go further."), "idea")
]
BEATS_A_PICTURE, MOST_MISTAKES = 24, 24
ACCURACY = Gauge(
    "accuracy",
    N_("Right answers"),
    N_("Only the held-out pictures say how it will do on new ones."),
    (("train_accuracy", N_("learned from")), ("accuracy", N_("held out"))),
    share=True,
)


class CNNSettings(Settings, frozen=True):
    augment: Augment = 1
    learning_rate: Rate = 0.007
    stride: Annotated[
        int, setting(N_("Stride"), N_("How far the first kernels move at a time."), 1, 3, group="agent", live=False)
    ] = 1
    pooling: Annotated[
        int,
        choice(
            N_("Pooling"),
            N_("Shrink each 2 × 2 patch of a map to one number."),
            {"max": N_("Largest"), "mean": N_("Mean"), "none": N_("None")},
            "agent",
            live=False,
        ),
    ] = 0
    kernels: Annotated[int, setting(N_("Kernels"), N_("How many the first layer has."), 1, 16, live=False)] = 12
    steps: Steps = 1300
    batch: Batch = 48
    holdout: Holdout = 0.2
    edited: Annotated[
        int, setting(N_("Your kernel"), N_("Which kernel is held at your own weights, or 0."), 0, 16, group="cell")
    ] = 0
    k1: Cell = 0
    k2: Cell = 0
    k3: Cell = 0
    k4: Cell = 0
    k5: Cell = 0
    k6: Cell = 0
    k7: Cell = 0
    k8: Cell = 0
    k9: Cell = 0


class CNN(Trainee):
    settings: CNNSettings
    card = Card(
        N_("Convolutional network"),
        N_("Slides small kernels over a picture to find strokes, then shapes."),
        N_(
            "A kernel is nine weights that slide over the picture, and mark each place that looks like them. Pooling "
            "shrinks those maps, and further kernels find patterns among the marks. The same weights serve at every "
            "place, so there are few to learn."
        ),
        ("y_{i, j} = max(0, b + Σ w_{m, n} · x_{s·i + m, s·j + n})", "L = −ln p(right class)"),
        (
            ("x, y", N_("the picture, and the kernel's feature map")),
            ("w, b", N_("the kernel's weights, and its bias")),
            ("s", N_("the stride")),
        ),
        (ACCURACY, SURPRISE),
    )

    def build(self, material: Album) -> None:
        settings = self.settings
        self.data = Batches(material, settings.holdout, classes=2)
        self.spares = Batches(material.spares, 0) if material.spares else None
        self.layers = Layers(settings.kernels, settings.stride, settings.pooling)
        self.head = nn.Linear(FEATURES + 2, len(self.data.names))  # it is also told the ink's colour
        self.network = nn.ModuleList((self.layers, self.head))
        self.train(self.network)

    def kernels(self) -> Tensor:
        """The first layer's, with a person's own in the place of one."""
        own = torch.tensor([float(getattr(self.settings, f"k{cell}")) for cell in range(1, 10)]).view(3, 3)
        is_own = torch.arange(self.settings.kernels) == self.settings.edited - 1
        return torch.where(is_own.view(-1, 1, 1, 1), own, self.layers.first.weight)

    def scores(self, pictures: Tensor, hues: Tensor) -> Tensor:
        return self.head(torch.cat((self.layers(pictures, self.kernels()).relu(), hues), dim=1))

    def learn(self) -> Metrics:
        batch = self.data.some(self.settings.batch)
        pictures, labels = self.data.pictures[batch], self.data.labels[batch]
        if self.spares and self.settings.augment:
            others = self.spares.some(len(batch) // 2)
            pictures[: len(others)], labels[: len(others)] = self.spares.pictures[others], self.spares.labels[others]
        scores = self.scores(distorted(pictures) if self.settings.augment else pictures, self.data.hues[batch])
        self.last = {"logits": scores, "targets": labels}
        return {"loss": self.descend(self.network, functional.cross_entropy(scores, labels))}

    def _scores_of(self, rows: Tensor) -> Tensor:
        return self.scores(self.data.pictures[rows], self.data.hues[rows])

    def measure(self) -> Metrics:
        groups = {"accuracy": self.data.held[:2000], "train_accuracy": self.data.training[:400]}
        return {
            key: accuracy(self._scores_of(rows), self.data.labels[rows]) for key, rows in groups.items() if len(rows)
        }

    def findings(self) -> dict[str, Any]:
        count, rows = len(self.data.names), self.data.tested
        pairs = self.data.labels[rows] * count + self._scores_of(rows).argmax(1)
        return self.data.counts() | {"confusion": pairs.bincount(minlength=count**2).view(count, -1).tolist()}

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        turn, kernels = beat // BEATS_A_PICTURE, self.kernels()
        picture, number = self.data.asked(probe, turn), probe.index("kernel", len(kernels))
        hue = self.data.hues[self.data.tested[turn % len(self.data.tested)]][None] * (not probe.strokes)
        sums, pooled = (maps[0, number].numpy() for maps in self.layers.maps(picture, kernels)[:2])
        side = len(sums)
        row, column = divmod((side * (side // 3) + beat) % side**2, side)
        if "slide" in probe.places:
            column, row = (min(int(share * side), side - 1) for share in probe.places["slide"])
        bias = float(self.layers.first.bias[number])  # type: ignore[index]
        slide = Slide(
            plain(picture[0]), plain(kernels[number]), number, bias, self.settings.stride, sums, pooled, (row, column)
        )
        how = N_("Point at the picture to move the kernel. Drag one of its weights up or down to edit it.")
        return [
            Tile(
                Phrase(N_("Its guess")), likeliest(self.scores(picture, hue)[0].softmax(0), self.data.names), share=0.2
            ),
            Tile(Phrase(N_("Kernel {number} slides"), number=number + 1), slide, Phrase(how), 0.8, "slide"),
        ]

    def overview(self, probe: Probe) -> list[Tile]:
        kernels, data = self.kernels(), self.data
        sums, _pooled, second, third = (
            maps[0, : len(kernels)] for maps in self.layers.maps(data.asked(probe), kernels)
        )
        maps = {N_("Layer 1"): sums.relu(), N_("Layer 2"): second, N_("Layer 3"): third}
        rows = [Row(plain(kernels), Phrase(N_("Kernels")), signed=True)]
        rows += [
            Row((it / it.amax((1, 2), True).clamp(min=0.1 * it.max() + 1e-9)).numpy(), Phrase(name))
            for name, it in maps.items()
        ]
        inside = Contact(rows, whole=True, chosen=probe.index("kernel", len(kernels)))

        tested = data.tested[:400]
        chances, labels = self._scores_of(tested).softmax(1), data.labels[tested]
        worst = chances[range(len(tested)), labels].argsort()
        wrong = worst[chances[worst].argmax(1) != labels[worst]]
        shown = (wrong if len(wrong) else worst[:8])[:MOST_MISTAKES]
        notes = [
            Phrase("{truth}→{guess}", truth=data.names[labels[at]], guess=data.names[chances[at].argmax()])
            for at in shown
        ]
        title = (
            N_("Its mistakes: {wrong} in {count}") if len(wrong) else N_("No mistakes in {count}; the closest calls")
        )
        title = title if len(data.held) else N_("On its own training pictures")
        how = N_("Each map is strong where its kernel finds a match. Click a kernel to watch it slide.")
        return [
            Tile(Phrase(N_("Kernels and feature maps")), inside, Phrase(how), 0.62, "kernel"),
            Tile(
                Phrase(title, wrong=len(wrong), count=len(tested)),
                Contact([Row(plain(data.pictures[tested[shown]]), notes=notes)]),
                Phrase(N_("What it is → what it guessed.")),
                0.38,
            ),
        ]
