"""PixelCNN and PixelRNN (van den Oord, Kalchbrenner and Kavukcuoglu, 2016): a picture, one pixel after another."""

import math
from typing import Annotated, Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from learners.images.batches import Batches, distorted
from learners.material import Album
from learners.pictures import Bar, Bars, Mark
from learners.protocol import Card, Gauge, Metrics
from learners.settings import Settings, setting
from learners.tiles import Contact, Plane, Probe, Row, Tile
from learners.trainee import Batch, Holdout, Rate, Steps, Trainee
from learners.wording import N_, Phrase

SHADES, WIDTH, SAMPLES, PAUSE = 4, 48, 8, 8
SHADE_NAMES = (N_("blank"), N_("faint"), N_("medium"), N_("full"))
BITS = Gauge(
    "bits_per_pixel",
    N_("Bits a pixel"),
    N_("Its surprise at held-out pictures. Fewer is better."),
    (("independent_bits_per_pixel", N_("each pixel alone")), ("bits_per_pixel", N_("this model"))),
)
CHAIN = ("p(x) = Π p(x_{i} | x_{1}, …, x_{i−1})",), (("x_{i}", N_("a pixel's shade, counting as one reads")),)


class PixelSettings(Settings, frozen=True):
    temperature: Annotated[
        float,
        setting(
            N_("Temperature"), N_("Lower makes it keep to its likeliest choice."), 0.1, 2, symbol="T", group="agent"
        ),
    ] = 1.0
    learning_rate: Rate = 0.005
    side: Annotated[
        int, setting(N_("Pixels across"), N_("Pictures are shrunk to this."), 6, 16, group="agent", live=False)
    ] = 12
    steps: Steps = 2000
    batch: Batch = 32
    holdout: Holdout = 0.2


class Masked(nn.Conv2d):
    """A convolution that sees only the rows above and the pixels to the left, and perhaps its own place."""

    def __init__(self, inputs: int, outputs: int, reach: int, own_place: bool, spacing: int = 1) -> None:
        super().__init__(inputs, outputs, (reach + 1, 2 * reach + 1), dilation=spacing, padding=(0, reach * spacing))
        self.above, self.mask = reach * spacing, torch.ones(reach + 1, 2 * reach + 1)
        self.mask[-1, reach + own_place :] = 0

    def forward(self, maps: Tensor) -> Tensor:
        return self._conv_forward(functional.pad(maps, (0, 0, self.above, 0)), self.weight * self.mask, self.bias)


class MaskedStack(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList(Masked(WIDTH, WIDTH, 1, True, spacing) for spacing in (2, 1, 3))

    def forward(self, maps: Tensor) -> Tensor:
        for layer in self.layers:
            maps = maps + layer(maps.relu())
        return maps


class RowLSTM(nn.Module):
    """A whole row at a time. Each pixel's memory comes from the three above it."""

    def __init__(self) -> None:
        super().__init__()
        self.entering, self.carried = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(3 * WIDTH, 4 * WIDTH, bias=False)

    def forward(self, maps: Tensor) -> Tensor:
        hidden = cell = torch.zeros(len(maps), maps.shape[-1], WIDTH)
        rows = []
        for entering in self.entering(maps.relu().movedim(1, -1)).unbind(1):
            above = functional.pad(hidden, (0, 0, 1, 1))
            gates = entering + self.carried(torch.cat((above[:, :-2], hidden, above[:, 2:]), dim=-1))
            let_in, keep, let_out, news = gates.sigmoid().chunk(4, dim=-1)
            cell = keep * cell + let_in * (2 * news - 1)
            rows.append(hidden := let_out * (2 * (2 * cell).sigmoid() - 1))  # tanh, but faster
        return maps + torch.stack(rows, dim=1).movedim(-1, 1)


class Painter(nn.Module):
    def __init__(self, side: int, middle: nn.Module) -> None:
        super().__init__()
        self.first, self.place = (
            Masked(1, WIDTH, 4, own_place=False),
            nn.Parameter(0.1 * torch.randn(WIDTH, side, side)),
        )
        self.middle, self.last = middle, nn.Linear(WIDTH, SHADES)

    def forward(self, shades: Tensor) -> Tensor:
        """(pictures, rows, columns) gives scores for each pixel's shade. The lower rows may be left off."""
        maps = self.first(shades[:, None] / (SHADES - 1)) + self.place[:, : shades.shape[1]]
        return self.last(self.middle(maps.contiguous(memory_format=torch.channels_last)).relu().movedim(1, -1))


def _shades(pictures: Tensor) -> Tensor:
    return (pictures[:, 0] * (SHADES - 1)).round().long()


class PixelCNN(Trainee):
    settings: PixelSettings
    middle: type[nn.Module] = MaskedStack
    card = Card(
        N_("PixelCNN"),
        N_("Paints one pixel at a time, from those that came before."),
        N_(
            "It learns the chances of each pixel's shade, given the pixels above it and to its left. Its kernels are "
            "masked so that no pixel sees its own future, which lets it train on all of them at once. To paint, it "
            "draws a shade, fills it in, and asks again."
        ),
        *CHAIN,
        (BITS,),
    )

    def build(self, material: Album) -> None:
        self.data, self.painter = (
            Batches(material, self.settings.holdout, self.settings.side),
            Painter(self.settings.side, self.middle()),
        )
        counts = 0.5 + functional.one_hot(_shades(self.data.pictures[self.data.training]), SHADES).sum(0)
        self._alone = (counts / counts.sum(-1, keepdim=True)).log()
        self._easel: tuple[object, Tensor, int] = None, torch.zeros(0), 0  # what it is painting, the shades, how many
        self.train(self.painter)

    def learn(self) -> Metrics:
        pictures = self.data.varied(self.settings.batch)
        shades = _shades(torch.cat((pictures[1::2], distorted(pictures[::2], 0.25))))
        self.last = {"logits": self.painter(shades).reshape(-1, SHADES), "targets": shades.flatten()}
        self.descend(self.painter, functional.cross_entropy(*self.last.values()))
        return {}

    def measure(self) -> Metrics:
        if not len(self.data.held):
            return {}
        shades = _shades(self.data.pictures[self.data.held[:400]])
        scores = {
            "bits_per_pixel": self.painter(shades),
            "independent_bits_per_pixel": self._alone.expand(len(shades), -1, -1, -1),
        }
        return {
            key: float(functional.cross_entropy(it.movedim(-1, 1), shades)) / math.log(2) for key, it in scores.items()
        }

    def findings(self) -> dict[str, Any]:
        return self.data.counts()

    def chances(self, shades: Tensor, at: int) -> Tensor:
        row, column = divmod(at, self.settings.side)
        return (self.painter(shades[:, : row + 1])[:, row, column].nan_to_num() / self.settings.temperature).softmax(-1)

    def painted(self, shades: Tensor, start: int, end: int | None = None) -> Tensor:
        shades = shades.clone()
        for at in range(start, shades[0].numel() if end is None else end):
            shades.flatten(1)[:, at] = self.chances(shades, at).multinomial(1)[:, 0]
        return shades

    def sample(self, count: int) -> Tensor:
        return self.painted(torch.zeros(count, *[self.settings.side] * 2, dtype=torch.long), 0)[:, None] / (SHADES - 1)

    def _begun(self, probe: Probe, turn: int) -> tuple[Tensor, int]:
        """The rows that were drawn or else the top of a held-out picture, and how many pixels those are."""
        side = self.settings.side
        shades = _shades(self.data.as_drawn(probe) if probe.strokes else self.data.asked(probe, turn))
        rows = (
            min(int(np.concatenate(probe.strokes)[:, 1].max() * side + 0.5), side - 1) if probe.strokes else side // 2
        )
        shades[:, rows:] = 0
        return shades, rows * side

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        side = self.settings.side
        subject, shades, done = self._easel
        turn, moment = divmod(beat, side**2 // 2 + PAUSE)
        if subject != (wanted := probe if probe.strokes else turn) or not moment:
            shades, done = self._begun(probe, turn)
        elif done < side**2:
            torch.default_generator.manual_seed(beat)
            shades, done = self.painted(shades, done, done + 1), done + 1
        self._easel, at = (wanted, shades, done), min(done, side**2 - 1)
        row, column = divmod(at, side)
        with torch.enable_grad():
            heeded = shades.float().requires_grad_()
            (pull,) = torch.autograd.grad(self.painter(heeded)[0, row, column].std(), heeded)
        pull = (pull[0].abs() / pull.abs().max().clamp(min=1e-9)).sqrt()
        square = (np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]) + np.array((column, row))) / side
        edge = np.array([(0, row + 1), (column, row + 1), (column, row), (side, row)]) / side
        marks = [Mark("dashed", edge, "warm"), Mark("line", square, "accent")]
        chances = self.chances(shades, at)[0].tolist()
        bars = [Bar(Phrase(name), chance, f"{chance:.0%}") for name, chance in zip(SHADE_NAMES, chances, strict=True)]
        return [
            Tile(Phrase(N_("It paints the rest")), Plane(marks, shades[0].numpy() / (SHADES - 1))),
            Tile(
                Phrase(N_("What the mask lets it heed")),
                Plane(marks, pull.numpy()),
                Phrase(N_("Nothing below the dashes.")),
            ),
            Tile(Phrase(N_("The next pixel")), Bars("", bars), share=0.7),
        ]

    def overview(self, probe: Probe) -> list[Tile]:
        begun, given = self._begun(probe, 0)
        endings = torch.cat((begun, self.painted(begun.repeat(SAMPLES - 1, 1, 1), given))) / (SHADES - 1)
        return [
            Tile(Phrase(N_("One beginning, and its endings")), Contact([Row(endings.numpy())], chosen=0)),
            Tile(Phrase(N_("Painted from nothing")), Contact([Row(self.sample(SAMPLES)[:, 0].numpy())])),
        ]


class PixelRNN(PixelCNN):
    middle = RowLSTM
    card = Card(
        N_("PixelRNN"),
        N_("Paints one pixel at a time, with a memory that runs down the rows."),
        N_(
            "It learns the chances of each pixel's shade, given the pixels above it and to its left. An LSTM carries "
            "what it has seen from each row to the next, so the top of a picture can shape the bottom. It must go row "
            "by row even to train, which makes it slower than PixelCNN."
        ),
        *CHAIN,
        (BITS,),
    )
