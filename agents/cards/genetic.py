"""The genetic algorithm's card, and one generation followed through selection and breeding."""

from typing import Any, NamedTuple

import numpy as np

from agents.cards.shared import Array, points, worked
from learners.pictures import Graph, Images, Mark
from learners.protocol import Card, Explanation, Gauge, Working
from learners.wording import N_, Phrase

CHILD = "w = w_{parent} + σ · ε"
GENES_SHOWN = 40

CARD = Card(
    name=N_("Genetic algorithm"),
    summary=N_("No gradient at all: every genome is tried, and the best have children."),
    idea=N_(
        "A genome is a list of a small network's weights, and each copy of the world is played by a different one. "
        "When all have been tried, those with the most reward become the parents. Each child mixes two parents' "
        "weights and adds a little noise, so it needs no gradient, but a great deal of experience."
    ),
    formulas=("F = r_{0} + r_{1} + r_{2} + …", "parents = best μ of λ", CHILD),
    symbols=(
        ("F", N_("fitness: all the reward of an episode, or the mean of its episodes")),
        ("μ, λ", N_("the number of parents, and of copies of the world")),
        ("w", N_("one gene; with crossover, each is taken from one of two parents at random")),
        ("σ, ε", N_("the mutation's size, and standard normal noise")),
    ),
    gauges=(
        Gauge("parents", N_("Parents' fitness"), N_("The mean of those that were picked. Part of it is luck.")),
        Gauge("best", N_("Best fitness"), N_("Of the best genome in each generation.")),
        Gauge("diversity", N_("Diversity"), N_("How much a gene differs between the parents, on average.")),
    ),
)


class Update(NamedTuple):
    settings: Any
    fitness: Array  # of the whole generation, the best first
    parents: Array
    gene: tuple[float, float]  # one of the newest child's, before mutation and after


def explain(it: Update) -> Explanation:
    count, (inherited, mutated), sigma = len(it.parents), it.gene, it.settings.mutation
    picked, everyone = it.fitness[:count].mean(), it.fitness.mean()
    workings = (
        Working(
            N_("Pick the fittest"),
            "μ / λ",
            worked("{} / {}", count, len(it.fitness), count / len(it.fitness)),
            N_("Only this share has children."),
        ),
        Working(
            N_("How much better are they?"),
            "mean(F_{parents}) − mean(F)",
            worked("{} − {}", picked, everyone, picked - everyone),
            N_("The part that is not luck is inherited."),
        ),
        Working(
            N_("One gene of a child"),
            CHILD,
            worked("{} + {} × {}", inherited, sigma, (mutated - inherited) / (sigma or 1), mutated),
            N_("The change is blind. Only selection judges it."),
        ),
    )
    ranked = points(np.arange(len(it.fitness)) + 1, it.fitness)
    ranking = Graph(
        Phrase(N_("The last generation")),
        Phrase(N_("Rank")),
        [Mark("columns", ranked[count:], "faint"), Mark("columns", ranked[:count], "warm", Phrase(N_("parents")))],
        covers=((1, 0),),
        y_label=Phrase(N_("Fitness")),
        caption=Phrase(N_("A column for each genome. The leaders breed the next generation, and the rest die out.")),
    )
    genomes = Images(
        Phrase(N_("The parents' genomes")),
        [it.parents[:, -GENES_SHOWN:].copy()],
        Phrase(
            N_("A row for each parent, and a column for each of its last genes. A stripe is a gene that they share.")
        ),
    )
    return Explanation(workings, figures=(ranking, genomes))
