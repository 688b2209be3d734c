"""Architecture search (Zoph and Le, 2017) among convolution and pooling layers, in a race with random search."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from learners.adam import Adam
from learners.controller import Controller
from learners.images.batches import SIDE, Batches, plain
from learners.images.cnn import BEATS_A_PICTURE
from learners.images.convnet import convolution
from learners.material import Album
from learners.pictures import Bar, Bars
from learners.protocol import Arrays, Card, Gauge, Metrics, Working
from learners.settings import Settings, setting
from learners.tiles import Contact, Probe, Row, Tile
from learners.trainee import BUILDING, Holdout, Rate, Steps, Trainee, accuracy, likeliest, seeded
from learners.wording import N_, InputError, Phrase, figure

CHANNELS, DEPTH, PROPOSALS, CHILD_BATCH, CHILD_RATE, FEWEST_PICTURES = 8, 4, 2, 32, 0.02, 6
LAYERS: dict[str, Callable[[int], nn.Module]] = {
    N_("convolution 3 × 3"): lambda inputs: nn.Sequential(convolution(inputs, CHANNELS), nn.ReLU()),
    N_("convolution 5 × 5"): lambda inputs: nn.Sequential(convolution(inputs, CHANNELS, 5), nn.ReLU()),
    N_("largest of 2 × 2"): lambda _inputs: nn.MaxPool2d(2),
    N_("mean of 2 × 2"): lambda _inputs: nn.AvgPool2d(2),
    N_("left out"): lambda _inputs: nn.Identity(),
}
Design = tuple[int, ...]  # an index into LAYERS for each layer


class DesignSettings(Settings, frozen=True):
    learning_rate: Rate = 0.01
    child_steps: Annotated[
        int,
        setting(
            N_("Steps for each design"),
            N_("How long each is trained before it is judged."),
            5,
            200,
            scale="log",
            group="agent",
            live=False,
        ),
    ] = 30
    steps: Steps = 150
    holdout: Holdout = 0.2


class DesignSearch(Trainee):
    settings: DesignSettings
    card = Card(
        N_("CNN architecture search"),
        N_("One network learns to design others."),
        N_(
            "A recurrent controller picks four layers, one after another, from convolutions and poolings. Each design "
            "is trained briefly, and its validation score is the controller's reward. Policy gradient makes good "
            "choices likelier, though in a small space random search often finds as good a best."
        ),
        ("∇J = Σ (R − b) · ∇ log π(a_{t} | a_{1}, …, a_{t−1})",),
        (
            ("R, b", N_("a design's validation score, and the recent mean of those")),
            ("π, a", N_("the controller, and its choices")),
        ),
        tuple(
            Gauge(
                key,
                title,
                N_("On validation pictures, which are set aside from those that it learns from."),
                lines,
                share=True,
            )
            for key, title, lines in (
                (
                    "proposed",
                    N_("Score of the latest designs"),
                    (("drawn", N_("random search")), ("proposed", N_("controller"))),
                ),
                ("best", N_("Best so far"), (("best_drawn", N_("random search")), ("best", N_("controller")))),
            )
        ),
    )

    def build(self, material: Album) -> None:
        self.data = Batches(material, self.settings.holdout, classes=2)
        if len(self.data.training) < FEWEST_PICTURES:
            raise InputError(N_("It needs at least six pictures, to set some aside for judging."))
        self._judging, self._learning = self.data.training.tensor_split([min(len(self.data.training) // 3, 300)])
        self.controller = Controller([len(LAYERS)] * DEPTH, self.seed)
        self.memory |= {name: np.full((len(LAYERS),) * DEPTH, -1.0) for name in ("proposed", "drawn")}  # scores
        self.child = lru_cache(None)(self._trained)

    def arrays(self) -> Arrays:
        return self.memory | self.controller.arrays()

    def _trained(self, design: Design) -> nn.Sequential:
        """A design always trains the same way, so only its score has to be saved."""
        with seeded(self.seed, BUILDING), torch.enable_grad():
            child, maps = nn.Sequential(), torch.zeros(1, 1, SIDE, SIDE)
            for option in design:
                maps = child.append([*LAYERS.values()][option](maps.shape[1]))[-1](maps)
            child.extend((nn.Flatten(), nn.Linear(maps.numel(), len(self.data.names))))
            adam, steps = Adam(child), self.settings.child_steps
            for step in range(steps):
                batch = self._learning[torch.randint(len(self._learning), (CHILD_BATCH,))]
                loss = functional.cross_entropy(child(self.data.pictures[batch]), self.data.labels[batch])
                adam.descend(loss, CHILD_RATE * (1 - step / steps))
        return child

    def _reward(self, design: Design, seeker: str) -> float:
        score = max(self.memory["proposed"][design], self.memory["drawn"][design])
        if score < 0:
            score = accuracy(self.child(design)(self.data.pictures[self._judging]), self.data.labels[self._judging])
        self.memory[seeker][design] = score
        return float(score)

    def learn(self) -> Metrics:
        self.controller.generator.manual_seed(int(torch.randint(2**31, ())))
        rewards = [self._reward(design, "proposed") for design in self.controller.propose(PROPOSALS)]
        drawn = [self._reward(tuple(row), "drawn") for row in torch.randint(len(LAYERS), (PROPOSALS, DEPTH)).tolist()]
        self.last = {"rewards": rewards, "baseline": self.controller.reinforce(rewards, self.settings.learning_rate)}
        return {"proposed": float(np.mean(rewards)), "drawn": float(np.mean(drawn))}

    def workings(self) -> list[Working]:
        return [
            Working(
                N_("Judge a design"),
                "A = R − b",
                f"{figure(reward)} − {figure(self.last['baseline'])} = {figure(reward - self.last['baseline'])}",
                N_("Its choices become likelier.")
                if reward > self.last["baseline"]
                else N_("Its choices become less likely."),
            )
            for reward in self.last["rewards"]
        ]

    @property
    def best(self) -> Design:
        scores = self.memory["proposed"]
        return tuple(map(int, np.unravel_index(scores.argmax(), scores.shape)))

    def measure(self) -> Metrics:
        if not self.steps:
            return {}
        metrics = {"best": float(self.memory["proposed"].max()), "best_drawn": float(self.memory["drawn"].max())}
        if len(held := self.data.held) and self.finished:  # not before, or they could sway when to stop
            metrics["accuracy"] = accuracy(self.child(self.best)(self.data.pictures[held]), self.data.labels[held])
        return metrics

    def findings(self) -> dict[str, Any]:
        return self.data.counts() | {"design": [[*LAYERS][option] for option in self.best]}

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        child, maps = self.child(self.best), self.data.asked(probe, beat // BEATS_A_PICTURE)
        guess, rows = child(maps)[0].softmax(0), [Row(plain(maps), Phrase(N_("picture")))]
        for option, layer in zip(self.best, child, strict=False):
            maps = layer(maps)
            rows.append(Row((maps[0] / maps.max().clamp(min=1e-9)).numpy(), Phrase([*LAYERS][option])))
        return [
            Tile(Phrase(N_("Its guess")), likeliest(guess, self.data.names), share=0.3),
            Tile(Phrase(N_("The best design so far, layer by layer")), Contact(rows, whole=True), share=0.7),
        ]

    def overview(self, probe: Probe) -> list[Tile]:
        names, scores = [*LAYERS], self.memory["proposed"]
        favourites = [
            Bar(
                Phrase("{number}: {layer}", number=number, layer=Phrase(names[option])), chance, f"{chance:.0%}", "good"
            )
            for number, (option, chance) in enumerate(self.controller.favourites(), 1)
        ]
        leaders = []
        for design in sorted(map(tuple, np.argwhere(scores >= 0)), key=lambda design: -scores[design])[:6]:
            layers = {f"n{place}": Phrase(names[option]) for place, option in enumerate(design)}
            leaders.append(Bar(Phrase("{n0} → {n1} → {n2} → {n3}", **layers), scores[design], f"{scores[design]:.1%}"))
        return [
            Tile(Phrase(N_("The controller's favourite choices")), Bars("", favourites), share=0.35),
            Tile(Phrase(N_("Its best designs")), Bars("", leaders), share=0.65),
        ]
