"""The ready-made graphs and ratings."""

import networkx
import numpy as np

from learners.material import Ratings, Web
from learners.wording import N_

DISHES = {
    N_("Chilli noodles"): (1, 0.2),
    N_("Curry"): (0.9, 0.3),
    N_("Hotpot"): (0.9, 0.8),
    N_("Pickles"): (0.5, -0.8),
    N_("Steak"): (0, 1),
    N_("Fried chicken"): (-0.1, 0.9),
    N_("Dumplings"): (0.1, 0.5),
    N_("Tofu"): (0.2, -0.9),
    N_("Salad"): (-0.1, -1),
    N_("Melon"): (-0.7, -0.7),
    N_("Cake"): (-1, 0.3),
    N_("Ice cream"): (-1, 0),
}  # how hot or sweet each is, and how heavy or light
DINERS, RATED = 24, 0.65


def _web(graph: networkx.Graph, sides: list[int], labelled: list[int]) -> Web:
    places = np.array([*networkx.kamada_kawai_layout(graph, weight=None).values()])
    places = 0.06 + 0.88 * (places - places.min(axis=0)) / np.ptp(places, axis=0)
    truth = np.array(sides, np.int64)
    return Web(
        places.astype(np.float32),
        np.array(graph.edges, np.int64),
        np.where(np.isin(graph.nodes, labelled), truth, -1),
        truth,
    )


def karate() -> Web:
    """Zachary's club of 1977, as NetworkX ships it. Only the two leaders are labelled with the side that they took."""
    club = networkx.karate_club_graph()
    return _web(club, [int(side == "Officer") for _member, side in club.nodes(data="club")], [0, 33])


def villages() -> Web:
    graph = networkx.planted_partition_graph(3, 12, 0.42, 0.02, seed=2)
    return _web(graph, [node // 12 for node in graph], [0, 12, 24])


def dishes() -> Ratings:
    """Simulated diners with two hidden tastes. The first is the person at the screen, who has rated nothing."""
    rng = np.random.default_rng(0)
    liking = 3.1 + rng.normal(0, 1.1, (DINERS, 2)) @ np.array([*DISHES.values()]).T + rng.normal(0, 0.35, len(DISHES))
    stars = (liking + rng.normal(0, 0.35, liking.shape)).round().clip(1, 5) * (rng.random(liking.shape) < RATED)
    stars[0] = 0
    return Ratings(tuple(DISHES), stars.astype(np.uint8))
