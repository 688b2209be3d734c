"""Four rules for going downhill, each a generator of the places that it visits."""

from collections.abc import Callable, Iterator
from itertools import count

from learners.pictures import Array

Slope = Callable[[Array], Array]


def plain(place: Array, slope: Slope, rate: float) -> Iterator[Array]:
    """Given the slope of one row at a time, this is stochastic gradient descent."""
    while True:
        place = place - rate * slope(place)
        yield place


def momentum(place: Array, slope: Slope, rate: float, keep: float) -> Iterator[Array]:
    velocity = 0 * place
    while True:
        velocity = keep * velocity + slope(place)
        place = place - rate * velocity
        yield place


def adam(place: Array, slope: Slope, rate: float, beta1: float = 0.9, beta2: float = 0.999) -> Iterator[Array]:
    mean, square = 0 * place, 0 * place
    for time in count(1):
        gradient = slope(place)
        mean = beta1 * mean + (1 - beta1) * gradient
        square = beta2 * square + (1 - beta2) * gradient**2
        place = place - rate * mean / (1 - beta1**time) / ((square / (1 - beta2**time)) ** 0.5 + 1e-8)
        yield place
