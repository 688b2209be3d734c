"""What a model shows of itself, as plain shapes in the data's own units. A window knows only these."""

from dataclasses import dataclass, field
from typing import Any, Literal

from numpy.typing import NDArray

from learners.wording import Words

Array = NDArray[Any]
Tone = str | int  # the name of a colour, or the index of a class
LINE_TONES = (4, 0, 1, 3, 2, 5)  # the classes' colours, in the order that suits a few lines
MAX_SQUARES = 80
MAX_MARKED = 400  # points that get a mark of their own, such as a ring or a residual


@dataclass(frozen=True)
class Mark:
    """`points` has a row for each point or, for links, squares and shades, a pair of points in each row."""

    kind: Literal[
        "line", "thin", "dashed", "links", "squares", "rings", "dots", "handles", "columns", "shades", "names", "nodes"
    ]
    points: Array
    tone: Tone = "text"
    label: Words = ""


@dataclass(frozen=True)
class Graph:
    title: Words
    x_label: Words
    marks: list[Mark]
    pointer: float | None = None  # an upright line, as at the present setting
    covers: tuple[tuple[float, float], ...] = ()  # places that the axes take in, whatever the marks
    y_label: Words = ""
    y_names: tuple[str, ...] = ()  # in place of the numbers 0, 1, 2 and so on
    caption: Words = ""  # how to read it, where there is room to say
    heat: Array | None = None  # painted between the first two of `covers`: rows from the bottom, from 0 to 1
    by_action: Literal["x", "marks", "axes"] | None = None  # what stands for the actions, which only a lab can name


@dataclass(frozen=True)
class Bar:
    label: Words
    length: float  # from 0 to 1
    reading: Words
    tone: Tone = "accent"


@dataclass(frozen=True)
class Bars:
    title: Words
    bars: list[Bar]


@dataclass(frozen=True)
class Images:
    """Each is a picture (rows, columns, colours), or a map of signed numbers (rows, columns)."""

    title: Words
    items: list[Array]
    caption: Words = ""


Figure = Graph | Images  # of an agent


@dataclass(frozen=True)
class Thumbnails:
    """Each is a map of class weights (rows, columns, classes), or a curve (points, 2) over the same plot."""

    title: Words
    items: list[tuple[Words, Array]]


@dataclass(frozen=True)
class Branch:
    """A node of a decision tree."""

    number: int
    words: str  # its question, or a leaf's answer
    impurity: Words
    shares: Array  # of each class; empty in a regression
    pruned: bool
    children: tuple["Branch", ...]  # yes, then no


@dataclass(frozen=True)
class TreeDiagram:
    title: Words
    root: Branch


@dataclass(frozen=True)
class NetworkDiagram:
    """Each list has an entry for each layer, the inputs first."""

    title: Words
    input_names: list[str]
    maps: list[Array]  # (neurons, rows, columns), from −1 to 1
    weights: list[Array]  # into each layer but the first
    blame: list[Array]  # how much of the error flows back along each weight


@dataclass(frozen=True)
class Cloud:
    """Points in three dimensions, and the plane that they are flattened onto."""

    title: Words
    names: list[str]
    points: Array
    plane: Array  # its two directions


@dataclass(frozen=True)
class Landscape:
    title: Words
    names: tuple[Words, Words]
    reach: float  # it spans this far to each side of zero
    heights: Array  # from 0 to 1
    marks: list[Mark]


Panel = Graph | Bars | Thumbnails | TreeDiagram | NetworkDiagram | Cloud | Landscape


@dataclass(frozen=True, eq=False)
class Picture:
    caption: Words = ""
    weights: Array | None = None  # of each class over the map: (rows from the bottom, columns, classes)
    marks: list[Mark] = field(default_factory=list)
    groups: Array | None = None  # for a model with no labels, a class for each row of the table, or −1


@dataclass(frozen=True)
class Why:
    """The answer at one place on the plot, and the reason for it."""

    answer: Words
    reason: Words
    tone: Tone = "text"
    marks: list[Mark] = field(default_factory=list)
    path: tuple[int, ...] = ()  # through a tree


@dataclass(frozen=True, eq=False)
class Scores:
    """`confusion` and `residuals` are of the held-out rows or, if there are none, of the training rows."""

    metrics: dict[str, float | None]
    counts: tuple[int, int]  # training rows, and held-out rows
    confusion: Array | None = None  # true classes down, predicted ones across
    residuals: Array | None = None  # rows of (prediction, error)
    sealed: bool = False  # the held-out rows have not been looked at yet
