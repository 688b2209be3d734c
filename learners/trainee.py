"""What the networks that learn from pictures or words share: seeding, the learning rate's schedule, and their state."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, ClassVar

import numpy as np
import torch
from torch import Tensor, nn

from learners.adam import Adam
from learners.pictures import Bar, Bars, Graph, Mark
from learners.protocol import Arrays, Card, Explanation, Gauge, Metrics, Working, restore
from learners.settings import setting
from learners.tiles import Probe, Tile
from learners.wording import N_, Phrase, Words, figure, operand

Steps = Annotated[
    int,
    setting(
        N_("Steps"), N_("How long it trains. Most networks slow their learning toward the end."), 10, 10**5, scale="log"
    ),
]
Rate = Annotated[
    float,
    setting(
        N_("Learning rate"),
        N_("How far each step moves the weights."),
        1e-5,
        1,
        symbol="α",
        scale="log",
        group="agent",
        risky=True,
    ),
]
Batch = Annotated[int, setting(N_("Batch"), N_("The examples in each step."), 2, 512, scale="log")]
Holdout = Annotated[
    float, setting(N_("Held out"), N_("The share that it never learns from, and is tested on."), 0, 0.95, live=False)
]
SURPRISE = Gauge("loss", N_("Loss"), N_("Its surprise at the right answers."))
WARM_UP, LONGEST_GRADIENT, MOST_BARS = 30, 5.0, 6
BUILDING, LOOKING = -1, -2  # streams of chance beside those of the steps


@contextmanager
def seeded(seed: int, stream: int) -> Iterator[None]:
    """Each step draws on a stream of its own, so neither looking nor saving changes what comes next."""
    outer = torch.default_generator.get_state()
    torch.default_generator.manual_seed((seed * 0x9E3779B1 + stream) % 2**32)
    try:
        yield
    finally:
        torch.default_generator.set_state(outer)


class Trainee(ABC):
    card: ClassVar[Card]
    moves: ClassVar[bool] = True  # its answer changes with the beat
    slow_first: ClassVar[bool] = False  # its overview goes above its answer
    settings: Any  # has `steps`, and may be replaced between steps

    def __init__(self, material: Any, settings: Any, seed: int) -> None:
        self.settings, self.seed = settings, seed
        self.memory: Arrays = {"steps": np.zeros((), np.int64)}  # what is saved besides the networks
        self.last: dict[str, Any] = {}  # what `workings` needs of the last step
        self._optimisers: dict[nn.Module, Adam] = {}
        self._descent: tuple[Adam, Tensor, float] | None = None
        with seeded(seed, BUILDING):
            self.build(material)

    @abstractmethod
    def build(self, material: Any) -> None:
        """Make the networks, and pass each to `train`. Material that will not do raises InputError."""

    @abstractmethod
    def learn(self) -> Metrics:
        """One batch."""

    def workings(self) -> list[Working]:
        """How the last step came to its loss."""
        return surprise_workings(**self.last)

    @abstractmethod
    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        """What it makes of a person's input. It must be quick. `beat` counts up, for pictures that move."""

    def overview(self, probe: Probe) -> list[Tile]:
        """The pictures that can wait."""
        return []

    def measure(self) -> Metrics:
        """The gauges that take a test."""
        return {}

    def examine(self) -> Metrics:
        """The same gauges, on a longer test if there is one."""
        return self.measure()

    def findings(self) -> dict[str, Any]:
        """What the command line prints besides the gauges."""
        return {}

    @property
    def steps(self) -> int:
        return int(self.memory["steps"])

    @property
    def finished(self) -> bool:
        return bool(self.steps >= self.settings.steps)

    @property
    def rate(self) -> float:
        """It rises for a few steps, holds, and then falls."""
        left = 1 - self.steps / self.settings.steps
        return self.settings.learning_rate * min((self.steps + 1) / WARM_UP, 1, max(2 * left, 0.01))

    def train(self, *networks: nn.Module, betas: tuple[float, float] = (0.9, 0.99)) -> None:
        self._optimisers |= {network: Adam(network, betas) for network in networks}

    def descend(self, network: nn.Module, loss: Tensor, rate: float | None = None) -> float:
        """Returns the loss."""
        adam, rate = self._optimisers[network], self.rate if rate is None else rate
        if not loss.isfinite():
            raise FloatingPointError
        gradient = adam.gradient(loss, LONGEST_GRADIENT)
        adam.apply(gradient, rate)
        self._descent = adam, gradient, rate
        return loss.item()

    def step(self) -> Metrics:
        with seeded(self.seed, self.steps):
            metrics = self.learn()
        self.memory["steps"] += 1
        return metrics

    @contextmanager
    def looking(self) -> Iterator[None]:
        """For measuring and drawing. The same noise comes each time, so pictures change only as the weights do."""
        with seeded(self.seed, LOOKING), torch.no_grad():
            yield

    def arrays(self) -> Arrays:
        return self.memory | {
            f"{index}.{name}": array
            for index, adam in enumerate(self._optimisers.values())
            for name, array in adam.arrays().items()
        }

    def state(self) -> Arrays:
        return {name: array.copy() for name, array in self.arrays().items()}

    def load(self, state: Arrays) -> None:
        restore(self.arrays(), state)
        self.last, self._descent = {}, None

    def explain(self) -> Explanation | None:
        if not self.last:
            return None
        if self._descent is None:
            return Explanation(tuple(self.workings()))
        adam, gradient, rate = self._descent
        steepest = int(gradient.abs().argmax())
        direction, after = adam.direction(steepest), float(adam.weights[steepest])
        moved = Working(
            N_("Move each weight"),
            "w ← w − α · m / √v",
            f"{after + rate * direction:.5f} − {figure(rate)} × {operand(direction)} = {after:.5f}".replace("-", "−"),
            N_("This one has the steepest slope. m and v are running means of the slope and its square."),
        )
        lengths = adam.layer_lengths(gradient)
        slopes = Graph(
            Phrase(N_("The slope at each layer")),
            Phrase(N_("Layers, from the input")),
            [Mark("columns", np.array([*enumerate(lengths, 1)]), "accent")],
            covers=((0.5, 0), (len(lengths) + 0.5, 0)),
            caption=Phrase(N_("The length of the gradient that reached each layer's weights in this step.")),
        )
        return Explanation((*self.workings(), moved), figures=(slopes,))


def likeliest(chances: Tensor, names: Sequence[Words], tone: str = "accent") -> Bars:
    shares, order = chances.nan_to_num().topk(min(MOST_BARS, len(names)))
    return Bars(
        "",
        [
            Bar(names[index], share, f"{share:.0%}", "faint" if place else tone)
            for place, (index, share) in enumerate(zip(order.tolist(), shares.tolist(), strict=True))
        ],
    )


def surprise_workings(logits: Tensor, targets: Tensor) -> list[Working]:
    """Softmax and cross-entropy, for the first example of a batch and then for all."""
    logits = logits.detach().double()
    surprises = nn.functional.cross_entropy(logits, targets, reduction="none")
    score, total = float(logits[0, targets[0]]), float(logits[0].exp().sum())
    firsts = " + ".join(map(figure, surprises[:2].tolist()))
    return [
        Working(
            N_("Turn scores into chances"),
            "p = exp(z_{right}) / Σ exp(z)",
            f"exp({figure(score)}) / {figure(total)} = {figure(float((-surprises[0]).exp()))}",
            N_("The chance that it gave to the right answer, in the first example."),
        ),
        Working(
            N_("Average the surprise"),
            "L = mean(−ln p)",
            f"({firsts} + …) / {len(targets)} = {figure(float(surprises.mean()))}",
            N_("A confident mistake costs the most."),
        ),
    ]


def accuracy(logits: Tensor, targets: Tensor) -> float:
    return float((logits.argmax(-1) == targets).float().mean())
