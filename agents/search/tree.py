"""The tree of Monte Carlo tree search. It knows no game: a world walks down it, scores a leaf, and backs the score up.

Its nodes are one array of fixed size, whose first record keeps the count in use. When it is full, it stops growing.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agents.search.native import compiled, whole

Nodes = NDArray[Any]
Path = NDArray[np.int64]

NODE = np.dtype(
    [
        ("first", "i4"),  # of its children, which lie together
        ("children", "i2"),
        ("move", "i2"),
        ("visits", "f4"),
        ("total", "f4"),  # of its scores, for whoever made its move
        ("best", "f4"),
        ("rave_visits", "f4"),  # simulations in which its move was played at any later time
        ("rave_total", "f4"),
        ("head_start", "f4"),  # imagined visits, from what is known of such moves
        ("head_total", "f4"),
        ("prior", "f4"),  # a network's probability of its move
    ]
)
# How a child is picked: the weights of UCB's bonus and of the prior's, the visits at which RAVE has half of its say,
# and whether a node is worth its best score and not its mean.
TASTE = np.dtype([(name, "f4") for name in ("ucb", "puct", "rave", "optimist")])
DEEPEST = 200


def new_taste(ucb: float = 0, puct: float = 0, rave: float = 0, optimist: bool = False) -> Any:
    return np.array([(ucb, puct, rave, optimist)], TASTE)[0]


def new_tree(capacity: int, roots: int = 1) -> Nodes:
    nodes = np.zeros(capacity, NODE)
    clear(nodes, roots)
    return nodes


def clear(nodes: Nodes, roots: int = 1) -> None:
    """The roots are the nodes from 1 on."""
    nodes[: roots + 1] = np.zeros((), NODE)
    nodes["first"][0] = roots + 1


def children_of(nodes: Nodes, parent: int) -> Nodes:
    first = int(nodes["first"][parent])
    return nodes[first : first + int(nodes["children"][parent])]


@compiled
def has_room(nodes: Nodes, count: int) -> bool:
    return nodes[0].first + count <= len(nodes)


@compiled
def add_child(nodes: Nodes, parent: int, move: int) -> int:
    """A parent's children must be added one after another."""
    index = whole(nodes[0].first)
    nodes[0].first += 1
    if nodes[parent].children == 0:
        nodes[parent].first = index
    nodes[parent].children += 1
    child = nodes[index]
    child.move, child.children, child.visits, child.total, child.best = move, 0, 0, 0, -1e30
    child.rave_visits, child.rave_total, child.head_start, child.head_total, child.prior = 0, 0, 0, 0, 0
    return index


@compiled
def select(nodes: Nodes, parent: int, taste: Any) -> int:
    """The child with the highest worth + ucb·√(ln N / n) + puct·prior·√N / (1 + n).

    One that was never tried comes first or, with priors, is taken to be a little worse than its parent.
    """
    node, one = nodes[parent], np.float32(1)
    log_visits, root_visits = np.float32(math.log(node.visits + one)), np.float32(math.sqrt(node.visits + one))
    untried = one - node.total / node.visits - np.float32(0.1) if taste.puct else np.float32(1e9)
    chosen, highest = whole(node.first), np.float32(-1e30)
    for index in range(node.first, node.first + node.children):
        child = nodes[index]
        visits = child.visits + child.head_start
        worth = (child.total + child.head_total) / visits if visits else untried
        if taste.optimist and child.best > np.float32(-1e29):
            worth = child.best
        if taste.rave and child.rave_visits:
            say = child.rave_visits / (child.rave_visits + visits + child.rave_visits * visits / taste.rave)
            worth = say * child.rave_total / child.rave_visits + (one - say) * worth
        if taste.ucb and visits:
            worth += taste.ucb * np.float32(math.sqrt(log_visits / visits))
        if taste.puct:
            worth += taste.puct * child.prior * root_visits / (one + child.visits)
        if worth > highest:
            chosen, highest = index, worth
    return chosen


@compiled
def descend(nodes: Nodes, root: int, taste: Any, path: Path) -> int:
    """Walk to a leaf, and give the path's length. Each visit counts at once, which steers a batch's next walk away."""
    path[0], length = root, 1
    while nodes[path[length - 1]].children and length < len(path) - 1:
        path[length] = select(nodes, path[length - 1], taste)
        length += 1
    for depth in range(length):
        nodes[path[depth]].visits += 1
    return length


@compiled
def step_down(nodes: Nodes, taste: Any, path: Path, length: int) -> int:
    """Go on into a leaf that has just been given children."""
    path[length] = select(nodes, path[length - 1], taste)
    nodes[path[length]].visits += 1
    return length + 1


@compiled
def back_up(nodes: Nodes, path: Path, length: int, score: float, rivals: bool) -> None:
    """`score` is for whoever made the leaf's move. Between `rivals` it runs from 0 to 1, and flips at each level."""
    for depth in range(length - 1, -1, -1):
        node = nodes[path[depth]]
        node.total += score
        node.best = max(node.best, score)
        score = 1 - score if rivals else score


@compiled
def back_up_rave(nodes: Nodes, parent: int, first_played: NDArray[np.int16], turn: int, score: float) -> None:
    """Credit each child whose move the same player made at that turn or later (Gelly and Silver, 2007)."""
    for index in range(nodes[parent].first, nodes[parent].first + nodes[parent].children):
        child = nodes[index]
        since = first_played[child.move] - turn
        share = np.float32((since >= 0) & (since & 1 == 0))
        child.rave_visits += share
        child.rave_total += share * score
