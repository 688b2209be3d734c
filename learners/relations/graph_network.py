"""A graph convolutional network (Kipf and Welling, 2016) that spreads a few labels along the edges."""

from typing import Annotated, Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from learners.material import WEB_LABELS, Web
from learners.pictures import Mark
from learners.protocol import Card, Gauge, Metrics
from learners.settings import Settings, setting
from learners.tiles import Plane, Probe, Tile
from learners.trainee import SURPRISE, Rate, Steps, Trainee
from learners.wording import N_, InputError, Phrase

WIDTH, BEATS_A_ROUND = 8, 7


class GraphSettings(Settings, frozen=True):
    rounds: Annotated[
        int, setting(N_("Rounds of messages"), N_("With too many, every node ends up alike."), 1, 12, group="agent")
    ] = 3
    learning_rate: Rate = 0.01
    steps: Steps = 300


class Passing(nn.Module):
    """A labelled node starts with its label's vector, and the rest with nothing. One layer serves for every round."""

    def __init__(self, classes: int) -> None:
        super().__init__()
        self.start, self.mix = nn.Linear(classes, WIDTH, bias=False), nn.Parameter(torch.eye(WIDTH))
        self.guess = nn.Linear(WIDTH, classes, bias=False)

    def forward(self, told: Tensor, neighbours: Tensor, rounds: int) -> list[Tensor]:
        """Each node's scores at the start, and after each round."""
        states = [self.start(told)]
        for _ in range(rounds):
            states.append((neighbours @ states[-1] @ self.mix).tanh())
        return [self.guess(state) for state in states]


class GraphNetwork(Trainee):
    settings: GraphSettings
    card = Card(
        N_("Graph network"),
        N_("Each node listens to its neighbours, so a few labels spread."),
        N_(
            "In each round, every node sends its vector to its neighbours, and takes a weighted mean of what it "
            "gets. Only the labelled nodes are marked right or wrong, and the same weights serve all the others. "
            "So each comes to agree with those that it is most closely tied to."
        ),
        ("h_{i} ← tanh(W · Σ h_{j} / √(d_{i} · d_{j}))",),
        (("h", N_("a node's vector; the sum is over its neighbours and itself")), ("d", N_("how many those are"))),
        (
            Gauge(
                "accuracy",
                N_("Unlabelled nodes right"),
                N_("Against the side that each really took."),
                share=True,
                rare=True,
            ),
            SURPRISE,
        ),
    )

    def build(self, material: Web) -> None:
        self.web, self.known = material, torch.tensor(material.labels >= 0)
        self.classes = np.unique(material.labels[material.labels >= 0])
        if len(self.classes) < 2:
            raise InputError(N_("Give two nodes different labels: pick A or B below the graph, and click a node."))
        if not len(material.edges):
            raise InputError(N_("With no edges, nothing can spread. Drag from one node to another."))
        ties = torch.eye(len(material))
        ties[material.edges[:, 0], material.edges[:, 1]] = ties[material.edges[:, 1], material.edges[:, 0]] = 1
        self.neighbours = ties / (ties.sum(0) * ties.sum(1, keepdim=True)).sqrt()
        self.labels = torch.tensor(self.classes.searchsorted(material.labels))
        self.told = (self.labels[:, None] == torch.arange(len(self.classes))).float() * self.known[:, None]
        self.network = Passing(len(self.classes))
        self.train(self.network)

    def scores(self) -> list[Tensor]:
        return self.network(self.told, self.neighbours, self.settings.rounds)

    def learn(self) -> Metrics:
        self.last = {"logits": self.scores()[-1][self.known], "targets": self.labels[self.known]}
        return {"loss": self.descend(self.network, functional.cross_entropy(*self.last.values()))}

    def measure(self) -> Metrics:
        if not (tested := (self.web.truth >= 0) & (self.web.labels < 0)).any():
            return {}
        return {"accuracy": float((self._verdicts(self.scores()[-1]) == self.web.truth)[tested].mean())}

    def findings(self) -> dict[str, Any]:
        return {"labels": [WEB_LABELS[label] if label >= 0 else None for label in self._verdicts(self.scores()[-1])]}

    def _verdicts(self, scores: Tensor) -> Any:
        """−1 for a node that nothing has reached."""
        return np.where(scores.any(1).numpy(), self.classes[scores.argmax(1).numpy()], -1)

    def _plane(self, verdicts: Any, under: list[Mark]) -> Plane:
        places = self.web.places
        marks = [Mark("links", places[self.web.edges], "faint"), *under, Mark("nodes", places[verdicts < 0], "faint")]
        marks += [Mark("nodes", places[verdicts == label], int(label), WEB_LABELS[label]) for label in self.classes]
        return Plane([*marks, Mark("rings", places[self.known.numpy()])], stretches=True)

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        rounds, edges = self.settings.rounds, np.concatenate((self.web.edges, self.web.edges[:, ::-1]))
        done, moment = divmod(beat % ((rounds + 2) * BEATS_A_ROUND), BEATS_A_ROUND)
        verdicts = self._verdicts(self.scores()[min(done, rounds)])
        senders, takers = self.web.places[edges.T]
        flying = senders + (takers - senders) * (moment + 0.5) / BEATS_A_ROUND
        messages = [
            Mark("dots", flying[verdicts[edges[:, 0]] == label], int(label)) for label in self.classes if done < rounds
        ]
        title = N_("Round {number}: messages pass") if done < rounds else N_("Where the labels have spread")
        how = N_("Ringed nodes have labels. A grey one has heard nothing, and may need more rounds.")
        return [Tile(Phrase(title, number=done + 1), self._plane(verdicts, messages), Phrase(how))]
