"""A genetic algorithm over a network's weights, with one genome to each copy of the world, and no gradient."""

from typing import Annotated, Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from agents.cards import genetic as cards
from agents.parts.base import Envs, PolicyAgent
from agents.parts.rollout import Rollout
from agents.protocol import Cues
from learners.networks import MLP, dense, gather_weights
from learners.protocol import Arrays, Explanation, Metrics
from learners.scaling import Floats
from learners.settings import Settings, setting, switch
from learners.wording import N_, InputError

FIRST_SPREAD = 0.3
MAX_GENES = 2**25  # in the whole population
SAMPLED = 10  # one step in so many goes into the scale of observations


class GeneticSettings(Settings, frozen=True):
    mutation: Annotated[
        float,
        setting(N_("Mutation"), N_("The spread of the noise that is added to each of a child's weights."),
                0, 2, symbol="σ", scale="square", group="agent"),
    ] = 0.1  # fmt: skip
    parents: Annotated[
        int,
        setting(N_("Parents"), N_("How many of a generation's best get to have children."),
                1, 64, symbol="μ", scale="log", group="agent", live=False),
    ] = 6  # fmt: skip
    trial: Annotated[
        int,
        setting(N_("Longest trial"), N_("After so many steps, an episode that has not ended is scored as it stands."),
                10, 5000, scale="log", group="agent"),
    ] = 1000  # fmt: skip
    crossover: Annotated[
        int, switch(N_("Crossover"), N_("A child takes each weight from one of two parents, at random."), "idea")
    ] = 1
    width: Annotated[
        int,
        setting(N_("Hidden neurons"), N_("With none the network is linear, and has the fewest genes to search."),
                0, 64, scale="square", live=False),
    ] = 8  # fmt: skip

    @property
    def rollout(self) -> int:
        """It looks after every step whether the generation is over."""
        return 1


class Genetic(PolicyAgent):
    """`network` plays its best actions. It is the mean of the parents, which is steadier than the luckiest."""

    settings: GeneticSettings
    card = cards.CARD

    def __init__(self, envs: Envs, settings: GeneticSettings, seed: int) -> None:
        super().__init__(envs, settings, seed)
        if self.encoder.pictured:
            raise InputError(N_("it cannot breed a network that reads pictures"))
        self._mean = gather_weights(self.network).numpy()
        if len(self._mean) * (self.copies + 2 * settings.parents) > MAX_GENES:
            raise InputError(N_("the population would have over {limit} genes; use fewer neurons"), limit=MAX_GENES)
        self.parents = self.rng.normal(0, FIRST_SPREAD, (settings.parents, len(self._mean))).astype(np.float32)
        self._mean[:] = self.parents.mean(axis=0)
        self._genomes = self._breed()
        shapes = [parameter.shape for parameter in self.network.parameters()]
        genes = torch.split(torch.from_numpy(self._genomes), [shape.numel() for shape in shapes], dim=1)
        self._layers = [
            torch.unflatten(part, 1, shape) for part, shape in zip(genes, shapes, strict=True)
        ]  # views of them
        self._running, self._totals, self._episodes = self._tally = np.zeros((3, self.copies))
        self._age = 0
        self._last: cards.Update | None = None

    def make_network(self, outputs: int, gain: float) -> MLP:
        if not (width := self.settings.width):
            return MLP([self.encoder.first_layer(outputs, self.generator)])
        return MLP([self.encoder.first_layer(width, self.generator), dense(width, outputs, self.generator, gain)])

    def _breed(self) -> Floats:
        """The parents are tried again as they are, so that one lucky episode cannot rule for ever."""
        mothers, fathers = self.parents[self.rng.integers(len(self.parents), size=(2, self.copies))]
        if self.settings.crossover:
            mothers = np.where(self.rng.random(mothers.shape, np.float32) < 0.5, fathers, mothers)
        children = mothers + self.settings.mutation * self.rng.standard_normal(mothers.shape, np.float32)
        self._newest_gene = mothers.item(-1), children.item(-1)
        kept = min(len(self.parents), self.copies // 2)
        children[:kept] = self.parents[:kept]
        return children

    def _fly(self, inputs: Tensor) -> Tensor:
        """Each copy's inputs through the network that its genome describes."""
        layers = iter(self._layers)
        if self.encoder.numbered:
            summed = next(layers)[torch.arange(len(inputs)), inputs]
        else:
            summed = (next(layers) * inputs[:, None]).sum(dim=2) + next(layers)
        for weights, biases in zip(layers, layers, strict=True):
            summed = (weights * functional.silu(summed)[:, None]).sum(dim=2) + biases
        return summed

    def choose(self, inputs: Tensor, cues: Cues, best: bool) -> NDArray[Any]:
        return self.actor.choose(self.network.forward(inputs) if best else self._fly(inputs), 0.0, cues.masks)

    def learn(self, rollout: Rollout) -> Metrics | None:
        if self._age % SAMPLED == 0:
            self.encoder.absorb(rollout.states[0])
        self._running += rollout.rewards[0]
        self._age += 1
        if len(ended := rollout.ended[0].nonzero()[0]):
            self._totals[ended] += self._running[ended]
            self._running[ended], self._episodes[ended] = 0, self._episodes[ended] + 1
        if self._age < self.settings.trial and not self._episodes.all():
            return None

        fitness = np.where(self._episodes, self._totals / self._episodes.clip(1), self._running)
        ranking = np.argsort(-fitness, kind="stable")
        fittest = np.resize(ranking, len(self.parents))
        self.parents[:] = self._genomes[fittest]
        self._mean[:] = self.parents.mean(axis=0)
        self._genomes[:], self._tally[:], self._age = self._breed(), 0, 0
        self.collector.restart()
        self._last = cards.Update(self.settings, fitness[ranking], self.parents.copy(), self._newest_gene)
        diversity = float(self.parents.std(axis=0).mean())
        return {"parents": float(fitness[fittest].mean()), "best": float(fitness.max()), "diversity": diversity}

    def explain(self) -> Explanation | None:
        return self._last and cards.explain(self._last)

    def arrays(self) -> Arrays:
        return {"parents": self.parents, "mean": self._mean}

    def load(self, state: Arrays) -> None:
        super().load(state)
        self._genomes[:] = self._breed()
