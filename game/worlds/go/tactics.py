"""Reading a fight one move deep, around a chain with two liberties."""

from agents.search.native import compiled, whole
from game.worlds.go.points import EMPTY, PASS
from game.worlds.go.rules import BESIDE, Board, in_atari

MOST_COUNTED = 5  # a chain counts a liberty once for each stone beside it, but two seldom come to more than this


@compiled
def other_liberty(board: Board, stone: int, known: int) -> int:
    """For a chain with just two liberties, the one that is not `known`. For any other, a pass."""
    first, second, head = whole(PASS), whole(PASS), board.head[stone]
    for _ in range(board.stones[head] if board.liberties[head] <= MOST_COUNTED else 0):
        for step in BESIDE:
            near = stone + step
            if board.colour[near] == EMPTY and near != first and near != second:
                if second != PASS:
                    return whole(PASS)
                first, second = near, first
        stone = whole(board.next[stone])
    return first if second == known else second


@compiled
def gains_liberties(board: Board, stone: int, at: int, spare: int) -> bool:
    """Whether a chain with these two liberties would have more after playing `at`, which both sides then want."""
    new = 0
    for step in BESIDE:
        near = at + step
        if board.colour[near] == EMPTY:
            new += near != spare
        elif board.colour[near] == board.colour[stone] and board.head[near] != board.head[stone]:
            new += 0 if in_atari(board, near) else 1 + (board.liberties[board.head[near]] > 2)
    return new >= 2
