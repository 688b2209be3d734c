"""The rules of Go, for play, search and training alike.

A chain counts each liberty once for every stone beside it, and keeps the sum of those points and of their squares. They
are all one point, so that the chain is in atari, just when count × sum of squares = sum². That needs no flood fill.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from agents.search.native import compiled, whole
from game.worlds.go.points import (
    BLACK,
    EMPTY,
    KO,
    LEGAL,
    OCCUPIED,
    PASS,
    POINTS,
    REPEATS,
    RIM,
    STRIDE,
    SUICIDE,
    WHITE,
    board_points,
)

Board = Any  # a record of BOARD
Boards = NDArray[Any]

BOARD = np.dtype(
    [
        ("hash", "i8"),  # of the stones alone
        ("komi", "f8"),
        *((name, "i4") for name in ("side", "mover", "ko", "last", "passes", "moves", "empties", "first_capture_wins")),
        ("prisoners", "i4", 3),  # taken by each colour
        *(
            (name, "i4", POINTS) for name in ("liberty_sum", "liberty_squares")
        ),  # at a chain's head, as are the next two
        *((name, "u2", POINTS) for name in ("liberties", "stones", "head", "next")),  # "next" goes round a chain
        *((name, "u2", POINTS) for name in ("empty", "slot")),  # a list of the empty points, and each one's place in it
        ("around", "u2", POINTS),  # the colours of a point's eight neighbours, two bits each, in the order of AROUND
        ("colour", "u1", POINTS),
    ],
    align=True,
)
BESIDE = (-STRIDE, -1, 1, STRIDE)
AROUND = (-STRIDE - 1, -STRIDE, -STRIDE + 1, -1, 1, STRIDE - 1, STRIDE, STRIDE + 1)
KEYS = np.random.default_rng(0).integers(2**63, size=(3, POINTS))


def new_boards(count: int, size: int, komi: float, first_capture_wins: bool = False) -> Boards:
    boards, points = np.zeros(1, BOARD), board_points(size)
    board = boards[0]
    board["side"], board["komi"], board["mover"], board["first_capture_wins"] = size, komi, BLACK, first_capture_wins
    board["colour"], board["empties"] = RIM, len(points)
    board["colour"][points], board["empty"][: len(points)], board["slot"][points] = EMPTY, points, range(len(points))
    for index, step in enumerate(AROUND):
        board["around"][points] |= board["colour"][np.add(points, step)].astype(np.uint16) << 2 * index
    return boards.repeat(count)


@compiled
def other(colour: int) -> int:
    return BLACK + WHITE - colour


@compiled
def in_atari(board: Board, stone: int) -> bool:
    head = board.head[stone]
    return whole(board.liberties[head]) * board.liberty_squares[head] == whole(board.liberty_sum[head]) ** 2


@compiled
def last_liberty(board: Board, stone: int) -> int:
    head = board.head[stone]
    return board.liberty_sum[head] // np.int32(board.liberties[head])


@compiled
def _count_liberty(board: Board, head: int, at: int, times: int) -> None:
    board.liberties[head] += times
    board.liberty_sum[head] += times * at
    board.liberty_squares[head] += times * at * at


@compiled
def _toggle(board: Board, at: int, colour: int) -> None:
    """Put a stone on an empty point, or take it off, in all but the chains."""
    board.colour[at] ^= colour
    board.hash ^= KEYS[colour, at]
    for index in range(8):
        board.around[at - AROUND[index]] ^= colour << 2 * index
    if board.colour[at] == EMPTY:
        board.empty[board.empties], board.slot[at] = at, board.empties
        board.empties += 1
    else:
        board.empties -= 1
        moved = board.empty[board.empties]
        board.empty[board.slot[at]], board.slot[moved] = moved, board.slot[at]


@compiled
def _join(board: Board, kept: int, joining: int) -> None:
    if board.stones[kept] < board.stones[joining]:
        kept, joining = joining, kept
    board.stones[kept] += board.stones[joining]
    board.liberties[kept] += board.liberties[joining]
    board.liberty_sum[kept] += board.liberty_sum[joining]
    board.liberty_squares[kept] += board.liberty_squares[joining]
    stone = joining
    for _ in range(board.stones[joining]):
        board.head[stone], stone = kept, whole(board.next[stone])
    board.next[kept], board.next[joining] = board.next[joining], board.next[kept]


@compiled
def _capture(board: Board, stone: int) -> int:
    colour, count = whole(board.colour[stone]), whole(board.stones[board.head[stone]])
    for _ in range(count):
        _toggle(board, stone, colour)
        for step in BESIDE:
            if board.colour[stone + step] == other(colour):
                _count_liberty(board, whole(board.head[stone + step]), stone, whole(1))
        stone = whole(board.next[stone])
    board.prisoners[other(colour)] += count
    return count


@compiled
def put(board: Board, at: int, colour: int) -> None:
    """Add a stone, and capture nothing."""
    _toggle(board, at, colour)
    board.head[at], board.next[at], board.stones[at] = at, at, 1
    board.liberties[at], board.liberty_sum[at], board.liberty_squares[at] = 0, 0, 0
    for step in BESIDE:
        if board.colour[at + step] == EMPTY:
            _count_liberty(board, at, at + step, whole(1))
        elif board.colour[at + step] != RIM:
            _count_liberty(board, whole(board.head[at + step]), at, whole(-1))
    for step in BESIDE:
        if board.colour[at + step] == colour and board.head[at + step] != board.head[at]:
            _join(board, whole(board.head[at + step]), whole(board.head[at]))


@compiled
def play(board: Board, at: int) -> None:
    """The mover passes or plays on an empty point. A suicide, which some records have, removes its own chain."""
    colour = whole(board.mover)
    board.mover, board.last, board.ko, board.moves = other(colour), at, PASS, board.moves + 1
    board.passes = board.passes + 1 if at == PASS else 0
    if at == PASS:
        return
    put(board, at, colour)
    taken = 0
    for step in BESIDE:
        if board.colour[at + step] == other(colour) and board.liberties[board.head[at + step]] == 0:
            taken += _capture(board, at + step)
    head = board.head[at]
    if board.liberties[head] == 0:
        _capture(board, at)
    elif taken == 1 and board.stones[head] == 1 and board.liberties[head] == 1:  # with more stones it is a snapback
        board.ko = board.liberty_sum[head]


@compiled
def fault(board: Board, at: int) -> int:
    """Why the mover may not play here, as far as the board alone can say."""
    if board.colour[at] != EMPTY:
        return OCCUPIED
    if at == board.ko:
        return KO
    for step in BESIDE:
        colour = board.colour[at + step]
        if colour == EMPTY or (colour != RIM and (colour == board.mover) != in_atari(board, at + step)):
            return LEGAL
    return SUICIDE


@compiled
def _hash_after(board: Board, at: int) -> int:
    result, theirs = board.hash ^ KEYS[board.mover, at], other(whole(board.mover))
    for index in range(4):
        stone = at + BESIDE[index]
        doomed = board.colour[stone] == theirs and in_atari(board, stone)
        for earlier in range(index):
            doomed &= (
                board.colour[at + BESIDE[earlier]] != theirs or board.head[at + BESIDE[earlier]] != board.head[stone]
            )
        for _ in range(board.stones[board.head[stone]] if doomed else 0):
            result, stone = result ^ KEYS[theirs, stone], whole(board.next[stone])
    return result


@compiled
def find_faults(board: Board, history: NDArray[np.int64], faults: NDArray[np.uint8]) -> None:
    """For every point. Under positional superko, no move may bring back stones whose hash is in the history."""
    faults[:] = OCCUPIED
    faults[PASS] = LEGAL
    for slot in range(board.empties):
        at = whole(board.empty[slot])
        faults[at] = fault(board, at)
        if faults[at] == LEGAL:
            after = _hash_after(board, at)
            for earlier in history:
                if earlier == after:
                    faults[at] = REPEATS


@compiled
def is_over(board: Board) -> bool:
    return board.passes >= 2 or (board.first_capture_wins and board.prisoners[BLACK] + board.prisoners[WHITE] > 0)


@compiled
def count_area(board: Board, owners: NDArray[np.int8]) -> float:
    """Black's area less White's and the komi, as the stones stand. Each point's owner gets +1, −1 or, in seki, 0."""
    for at in range(STRIDE, (board.side + 1) * STRIDE):
        owners[at] = board.colour[at] if board.colour[at] != RIM else 0
    spreading = True
    while spreading:  # each empty point gathers the colours that it can reach, as bits
        spreading = False
        for slot in range(board.empties):
            at = whole(board.empty[slot])
            reached = owners[at] | owners[at - 1] | owners[at + 1] | owners[at - STRIDE] | owners[at + STRIDE]
            spreading |= reached != owners[at]
            owners[at] = reached
    total = 0
    for at in range(STRIDE, (board.side + 1) * STRIDE):
        owners[at] = np.int8(owners[at] == BLACK) - np.int8(owners[at] == WHITE)
        total += owners[at]
    return total - board.komi


@compiled
def black_wins(board: Board, owners: NDArray[np.int8]) -> float:
    """1, 0, or a half for a draw. In Capture Go the area decides only if nothing has been captured."""
    margin = count_area(board, owners)
    if board.first_capture_wins and board.prisoners[BLACK] != board.prisoners[WHITE]:
        margin = board.prisoners[BLACK] - board.prisoners[WHITE]
    return 0.5 + 0.5 * np.sign(margin)
