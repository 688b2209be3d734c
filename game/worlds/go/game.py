"""A game as plain data, which a window can hold and a worker can replay."""

from msgspec import Struct
from msgspec.structs import replace

from game.worlds.go.points import BLACK, EMPTY, LARGEST, PASS, SMALLEST, WHITE, board_points, handicap_points

Stone = tuple[int, int]  # a colour and a point


class Turn(Struct, frozen=True):
    colour: int
    at: int
    setup: tuple[Stone, ...] = ()  # stones that a record adds or, as EMPTY, removes before it


class Game(Struct, frozen=True):
    size: int = 9
    komi: float = 7.5
    turns: tuple[Turn, ...] = ()
    setup: tuple[Stone, ...] = ()
    first: int = BLACK
    first_capture_wins: bool = False
    players: tuple[str, str] = ("", "")  # Black's name, and White's
    result: str = ""  # as SGF writes it

    @classmethod
    def with_handicap(cls, size: int, komi: float, stones: int) -> "Game":
        if stones < 2:
            return cls(size, komi)
        return cls(size, komi, setup=tuple((BLACK, at) for at in handicap_points(size, stones)), first=WHITE)

    @property
    def mover(self) -> int:
        return BLACK + WHITE - self.turns[-1].colour if self.turns else self.first

    def is_sound(self) -> bool:
        """The rules are compiled, and trust every point that they are given."""
        if not SMALLEST <= self.size <= LARGEST:
            return False
        points, stones = (
            set(board_points(self.size)),
            [*self.setup, *(one for turn in self.turns for one in turn.setup)],
        )
        placed = all(EMPTY <= colour <= WHITE and at in points for colour, at in stones)
        colours = {self.first, *(turn.colour for turn in self.turns)}
        return placed and colours <= {BLACK, WHITE} and {turn.at for turn in self.turns} <= {PASS, *points}

    def after(self, at: int, colour: int | None = None) -> "Game":
        return replace(self, turns=(*self.turns, Turn(colour or self.mover, at)), result="")

    def up_to(self, count: int) -> "Game":
        return self if count >= len(self.turns) else replace(self, turns=self.turns[:count], result="")


class Records(Struct, frozen=True):
    """A folder of games."""

    size: int
    games: tuple[Game, ...]
    left_out: int


def result_of(margin: float) -> str:
    return f"{'B' if margin > 0 else 'W'}+{abs(margin):g}" if margin else "0"
