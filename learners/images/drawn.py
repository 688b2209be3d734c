"""The ready-made pictures and points. All but the digits are drawn by this code, with an unsteady hand."""

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from learners.images.ink import ALBUM_SIDE, PEN, distances, enclosed, framed, inked, pixel_centres, rounded
from learners.material import Album, Spray, album_of
from learners.pictures import Array
from learners.wording import N_

DIGIT_PEN, EACH_WAY = 0.13, 25
EACH, POINTS, STYLES, FAMILY = 120, 1000, 6, 3
STEM_COLOUR = (0.45, 0.62, 0.25)


class Figure(NamedTuple):
    bodies: list[Array]
    stems: tuple[Array, ...] = ()
    colour: tuple[float, ...] = ()


def _path(*places: float) -> Array:
    return np.reshape(places, (-1, 2))


def _mirrored(*places: float) -> Array:
    """A smooth outline from its right half."""
    half = _path(*places)
    return rounded(np.concatenate((half, half[-2::-1] * (-1, 1))))


def _polygon(corners: int, inner: float = 1, turn: float = 0) -> Array:
    """Every other corner is at the radius `inner`."""
    places = np.arange(corners + 1)
    angles = 2 * np.pi * (places + turn) / corners
    return np.column_stack((np.sin(angles), -np.cos(angles))) * np.where(places % 2, inner, 1)[:, None]


FRUIT = {
    N_("Apple"): Figure(
        [_mirrored(0, -0.5, 0.35, -0.85, 0.95, -0.55, 1, 0.3, 0.5, 1, 0, 0.85)],
        (_path(0, -0.5, 0.03, -0.85, 0.2, -1.15),),
        (0.92, 0.2, 0.17),
    ),
    N_("Pear"): Figure(
        [_mirrored(0, -0.8, 0.32, -0.78, 0.3, -0.15, 0.8, 0.3, 0.65, 1, 0, 1)],
        (_path(0, -0.8, 0.12, -1.15),),
        (0.5, 0.82, 0.25),
    ),
    N_("Banana"): Figure(
        [rounded(_path(-1, -0.3, -0.4, 0.1, 0.4, 0, 0.75, -0.6, 0.95, -0.6, 0.9, 0.35, 0, 0.8, -0.8, 0.4, -1, -0.3))],
        (_path(0.85, -0.6, 0.9, -0.8),),
        (1, 0.86, 0.25),
    ),
    N_("Orange"): Figure([_polygon(20)], (_path(-0.15, -0.65, 0.15, -0.65),), (1, 0.55, 0.1)),
    N_("Cherries"): Figure(
        [0.42 * _polygon(12) + centre for centre in ((-0.55, 0.5), (0.55, 0.6))],
        (_path(-0.5, 0.08, -0.25, -0.5, 0.2, -1, 0.45, -0.4, 0.5, 0.18),),
        (0.8, 0.12, 0.4),
    ),
}
SHAPES = {
    N_("Circle"): Figure([_polygon(24)]),
    N_("Square"): Figure([_polygon(4, turn=0.5)]),
    N_("Triangle"): Figure([_polygon(3)]),
    N_("Star"): Figure([_polygon(10, inner=0.42)]),
    N_("Heart"): Figure([_mirrored(0, -0.4, 0.3, -1, 1.05, -0.8, 0.9, 0.1, 0, 1, 0, 1)]),
    N_("Cross"): Figure([], (_path(-1, -1, 1, 1), _path(1, -1, -1, 1))),
}

# Ways of writing each digit, as strokes of two-figure places on a grid of ten, across and then down.
PENNED = (
    "50 12 17 49 87 82 50|60 23 18 59 86 71 40",
    "50 59|60 49|32 50 50 59|32 50 50 59,29 89",
    "22 40 81 74 19 19 99|22 50 82 58 19 16 46 99|10 80 80 19 19 99|21 60 73 28 28 97|"
    "31 60 83 58 19 07 36 88|11 50 73 39 39 68 88|40 71 76 39 07 26 98",
    "21 60 83 44 44 96 69 18|20 80 80 44 44 96 69 18|20 91 34 34 95 88 19",
    "20 15 15 95,70 79|60 16 16 96,60 69|20 15 55 84,80 69|50 15 15 95,72 79",
    "80 30 30 24 24 74 97 59 18|91 40 23 85 78 18|30 34 34 85 69 18,30 90|"
    "90 51 33 65 59 08|90 40 40 23 56 49 17|90 31 31 25 25 64 87 59 28",
    "70 23 17 49 87 65 26|50 15 29 88 85 45 49|60 25 29 78 75 26|"
    "30 15 28 69 96 74 56 58|80 33 17 39 77 55 28|40 24 28 59 87 66 47 39",
    "10 80 80 49|12 10 10 80 80 59|11 51 80 80 69|10 80 80 39,25 85",
    "70 30 22 76 79 29 26 82 70|54 12 50 92 54,54 17 59 97 54|71 30 13 77 49 17 91",
    "71 40 12 25 73 71 71 79|81 40 12 35 81 81 49|81 40 12 35 82 82 88 29|81 50 23 35 81 81 29",
)


def _by_hand(figure: Figure, rng: np.random.Generator, pen: float = PEN, mirrors: bool = True) -> list[Array]:
    """Its strokes, turned, stretched, perhaps mirrored, and bent by a few slow waves."""
    angle, stretch = rng.normal(0, 0.22), np.exp(rng.normal(0, 0.12, 2)) * (rng.choice((-1, 1)) if mirrors else 1, 1)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    waves, phases, heights = rng.normal(0, 1.8, (2, 4)), rng.uniform(0, 2 * np.pi, 4), rng.normal(0, 0.05, (4, 2))
    strokes = [stroke + np.sin(stroke @ waves + phases) @ heights for stroke in (*figure.bodies, *figure.stems)]
    return framed([stroke * stretch @ turn for stroke in strokes], pen)


def _styled(strokes: list[Array], bodies: int, rng: np.random.Generator) -> Array:
    """In outline, filled, scribbled across, spotted, in dashes, and shaded with no outline."""
    lines, centres = inked(strokes, PEN), pixel_centres(ALBUM_SIDE)
    inside = np.any([0 * lines, *(enclosed(body, ALBUM_SIDE) for body in strokes[:bodies])], axis=0)
    turned = centres * np.exp(2j * np.pi * rng.random()) * rng.uniform(22, 32)
    stripes, spots = (
        (2 * np.sin(turned.real)).clip(0, 1),
        (4 * np.sin(turned.real) * np.sin(turned.imag) - 1).clip(0, 1),
    )
    dashes = (1 + 2 * np.sin(rng.integers(6, 10) * np.angle(centres - 0.5 - 0.5j) + 6 * rng.random())).clip(0, 1)
    shading = np.maximum(lines, inside) * (0.65 + 0.9 * (turned - turned.mean()).real / 27).clip(0.3, 1)
    return np.array([*(np.maximum(lines, inside * fill) for fill in (0, 1, stripes, spots)), lines * dashes, shading])


def _album(figures: dict[str, Figure], styles: int = STYLES) -> Album:
    rng, kinds = np.random.default_rng(0), [*figures.values()]
    labels = np.arange(EACH * len(kinds)) % len(kinds)
    pictures = [_styled(_by_hand(kinds[at], rng), len(kinds[at].bodies), rng)[rng.integers(styles)] for at in labels]
    return album_of(tuple(figures), pictures, labels, ready_made=True)


def fruit() -> Album:
    return _album(FRUIT)


def outlines() -> Album:
    return _album(FRUIT, styles=1)


def shapes() -> Album:
    return _album(SHAPES)


def shaded_fruit(count: int) -> Array:
    """Coloured pictures, none of them of a fruit that is also in outline."""
    rng, pictures = np.random.default_rng(1), []
    for index in range(count):
        figure = [*FRUIT.values()][index % len(FRUIT)]
        strokes = _by_hand(figure, rng)
        bodies, stems = strokes[: len(figure.bodies)], strokes[len(figure.bodies) :]
        inside = np.any([enclosed(body, ALBUM_SIDE) for body in bodies], axis=0)
        depth = (np.where(inside, 1, -1) * distances(bodies, ALBUM_SIDE) + PEN / 2) * ALBUM_SIDE
        down, across = np.gradient(ndimage.gaussian_filter(np.sqrt(depth.clip(0)), 1.5))
        light = (0.78 + 0.6 * (down + across)).clip(0.3, 1.1)  # from the top left
        body, stem = (light * (depth + 0.5).clip(0, 1))[..., None] * figure.colour, inked(stems, PEN)[..., None]
        pictures.append(body * (1 - stem) + stem * STEM_COLOUR)
    return np.clip(pictures, 0, 1).astype(np.float32)


@cache
def letters(count: int) -> Array:
    """Made-up letters, each in every style. They come in families that differ by a corner or a stroke."""
    rng, pictures = np.random.default_rng(2), []
    for index in range(count):
        if index % FAMILY == 0:
            closed, corners = rng.random() < 0.7, int(rng.integers(3, 11))
            ring = _polygon(corners, turn=rng.random())[:-1] * rng.uniform(0.5, 1.1, (corners, 1))
            ancestor = ring if closed else rng.uniform(-1, 1, (2 + corners // 2, 2))
        main = ancestor.copy()
        main[rng.integers(len(main))] += rng.normal(0, 0.6, 2)
        main = rounded(np.concatenate((main, main[: closed * 1])), rng.choice((0, 2, 2)))
        tails = [
            main[rng.integers(len(main))] + np.outer((0, 1), rng.normal(0, 0.5, 2)) for _ in range(rng.integers(2))
        ]
        pictures += [*_styled(framed([main, *tails], PEN), closed, rng)]
    return np.array(pictures)


def _penned_digits() -> Album:
    """The real ones are all in one country's style, in which every seven has a bar."""
    rng, pictures, labels = np.random.default_rng(3), [], []
    for digit, ways in enumerate(PENNED):
        for way in ways.split("|") * EACH_WAY:
            places = (np.array([[*map(int, place)] for place in stroke.split()]) for stroke in way.split(","))
            figure = Figure([], tuple(rounded((stroke - 4.5) / (6.5, 4.5)) for stroke in places))
            pictures.append(inked(_by_hand(figure, rng, DIGIT_PEN, mirrors=False), DIGIT_PEN, 16))
            labels.append(digit)
    return album_of(tuple("0123456789"), pictures, labels)


def digits() -> Album:
    """Alpaydin and Kaynak's handwritten digits, as scikit-learn ships them, enlarged from 8 × 8."""
    package = find_spec("sklearn")  # importing it would take a second
    assert package
    rows = np.loadtxt(Path(str(package.origin)).with_name("datasets") / "data/digits.csv.gz", delimiter=",")
    images, labels = rows[:, :-1], rows[:, -1].astype(int)
    large = [ndimage.zoom(image, 14 / 8, mode="nearest", grid_mode=True) for image in images.reshape(-1, 8, 8) / 16]
    return album_of(
        tuple("0123456789"), np.pad(large, ((0, 0), (1, 1), (1, 1))), labels, pen=DIGIT_PEN, spares=_penned_digits()
    )


def _spray(centres: Callable[[Array], Array], spread: float) -> Spray:
    """`centres` maps a count to complex numbers around zero."""
    places = centres(np.arange(POINTS))
    noise = np.random.default_rng(0).normal(0, spread, (POINTS, 2))
    return Spray((0.5 + np.column_stack((places.real, places.imag)) + noise).astype(np.float32))


def ring() -> Spray:
    return _spray(lambda count: 0.36 * np.exp(2j * np.pi * count / 8), 0.012)


def grid() -> Spray:
    return _spray(lambda count: 0.3 * (count % 3 - 1 + 1j * (count // 3 % 3 - 1)), 0.015)


def spiral() -> Spray:
    return _spray(lambda count: 0.42 * (turn := np.sqrt(0.03 + count / POINTS)) * np.exp(10j * turn), 0.01)
