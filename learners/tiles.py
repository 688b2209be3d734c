"""What a network shows of itself, and what a person gives it to try. All of it is plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from learners.pictures import Array, Bars, Graph, Mark, Tone
from learners.wording import Words

Place = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Probe:
    strokes: tuple[Array, ...] = ()  # in the unit square, from its top left
    text: str = ""
    places: Mapping[str, Place] = field(default_factory=dict)  # the last one picked in each tile that has a key

    def index(self, key: str, count: int, usual: int = 0) -> int:
        """The column that was picked in a tile."""
        return min(int(self.places[key][0]), count - 1) if key in self.places else usual


@dataclass(frozen=True)
class Row:
    pictures: Array  # (count, rows, columns) of ink from 0 to 1, or with three colours on a last axis
    label: Words = ""
    notes: Sequence[Words] = ()  # one under each
    signed: bool = False


@dataclass(frozen=True)
class Contact:
    """Small pictures. One row wraps. Several are cut off where the room ends, unless they must be `whole`."""

    rows: list[Row]
    whole: bool = False
    chosen: int | None = None  # a column
    chosen_row: int | None = None


@dataclass(frozen=True)
class Plane:
    """Marks on the unit square, from its top left, over a picture or a smooth map of signed numbers."""

    marks: list[Mark]
    picture: Array | None = None
    signed: bool = False
    stretches: bool = False  # its two axes need not be to one scale


@dataclass(frozen=True)
class Slide:
    """One kernel on its way across a picture."""

    picture: Array
    kernel: Array
    number: int
    bias: float
    stride: int
    sums: Array
    pooled: Array
    at: tuple[int, int]  # a row and a column of `sums`


@dataclass(frozen=True)
class Piece:
    words: Words
    tone: Tone = "text"
    strength: float = 0  # of the colour behind it
    note: str = ""  # under it


@dataclass(frozen=True)
class Passage:
    pieces: list[Piece]


@dataclass(frozen=True)
class Matrix:
    """Blue above its `middle`, amber below, and blank where it is NaN."""

    values: Array
    rows: Sequence[Words]
    columns: Sequence[Words]
    form: str = ""  # in which to print the numbers
    scale: float = 0  # the distance that gets the full colour; without one, the largest
    middle: float = 0
    chosen: int | None = None  # a row
    firm: Array | None = None  # which are facts, if the rest are guesses
    lined: bool = False  # blanks are drawn too


@dataclass(frozen=True, eq=False)
class Tile:
    title: Words
    body: Contact | Plane | Slide | Passage | Matrix | Bars | Graph
    caption: Words = ""  # how to read it
    share: float = 1  # of the width
    key: str = ""  # if a person can pick a place in it
    tall: float = 1  # its row's share of the height, if it is the row's tallest
