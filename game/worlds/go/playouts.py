"""Playing a game out quickly: at random or, if informed, by answering atari and urgent shapes first."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from agents.search.native import compiled, whole
from game.worlds.go.points import EMPTY, LEGAL, PASS, RIM, STRIDE
from game.worlds.go.rules import AROUND, BESIDE, Board, fault, in_atari, last_liberty, other
from game.worlds.go.shapes import urgent_shapes

Dice = NDArray[np.uint64]  # one number of state
DIAGONALS = (-STRIDE - 1, -STRIDE + 1, STRIDE - 1, STRIDE + 1)
URGENT = urgent_shapes()
HEEDS = 0.92  # how often an informed player follows each of its rules, so that no sequence is forced


def new_dice(seed: int) -> Dice:
    return np.random.SeedSequence(seed).generate_state(1, np.uint64).astype(np.uint64)


@compiled
def roll(dice: Dice) -> float:
    """From 0 up to 1, by Knuth's 64-bit congruential generator. numba's own cannot be seeded for one search alone."""
    dice[0] = dice[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return whole(dice[0] >> np.uint64(33)) / 2**31


@compiled
def is_own_eye(board: Board, at: int) -> bool:
    for step in BESIDE:
        if board.colour[at + step] != board.mover and board.colour[at + step] != RIM:
            return False
    enemies, on_edge = 0, False
    for step in DIAGONALS:
        enemies += board.colour[at + step] == other(whole(board.mover))
        on_edge |= board.colour[at + step] == RIM
    return enemies + on_edge < 2


@compiled
def self_atari(board: Board, at: int) -> int:
    """How many of the mover's stones this would leave in atari, without capturing."""
    count, total, squares, stones = 0, 0, 0, 1
    for index in range(4):
        near = at + BESIDE[index]
        if board.colour[near] == EMPTY:
            count, total, squares = count + 1, total + near, squares + near * near
        elif board.colour[near] == board.mover:
            count, total, squares, head, new = count - 1, total - at, squares - at * at, board.head[near], True
            for earlier in range(index):
                new &= board.colour[at + BESIDE[earlier]] != board.mover or board.head[at + BESIDE[earlier]] != head
            if new:
                count, stones = count + whole(board.liberties[head]), stones + whole(board.stones[head])
                total, squares = total + board.liberty_sum[head], squares + board.liberty_squares[head]
        elif board.colour[near] != RIM and in_atari(board, near):
            return 0
    return stones if count * squares == total * total else 0


@compiled
def _could_kill(board: Board, at: int, stones: int) -> bool:
    """Whether giving up these stones leaves a shape with only one eye: a small one, a lump or a star."""
    if stones <= 3 or stones > 6:
        return stones <= 3
    for step in BESIDE:
        stone = at + step
        for _ in range(board.stones[board.head[stone]] if board.colour[stone] == board.mover else 0):
            beside = lump = 0
            for index in range(4):
                up, across = BESIDE[index], BESIDE[(1, 3, 0, 2)[index]]
                joined = board.colour[stone + up] == board.mover or stone + up == at
                beside += joined
                lump += (
                    joined
                    and (board.colour[stone + across] == board.mover or stone + across == at)
                    and (board.colour[stone + up + across] == board.mover or stone + up + across == at)
                )
            if beside >= stones - 1 or (lump > 0 and beside >= stones - 2):
                return True
            stone = whole(board.next[stone])
    return False


@compiled
def rescue(board: Board, stone: int) -> int:
    """For one of the mover's chains in atari: capture a neighbour or else run, if that gains liberties."""
    at = stone
    for _ in range(board.stones[board.head[stone]]):
        for step in BESIDE:
            if board.colour[at + step] == other(whole(board.mover)) and in_atari(board, at + step):
                capture = whole(last_liberty(board, at + step))
                if capture != board.ko:
                    return capture
        at = whole(board.next[at])
    escape = whole(last_liberty(board, stone))
    return escape if fault(board, escape) == LEGAL and not self_atari(board, escape) else PASS


@compiled
def _answer(board: Board, dice: Dice) -> int:
    """A reply to the last move, if one is called for."""
    last, first = whole(board.last), whole(roll(dice) * 8)
    if roll(dice) < HEEDS:
        if board.colour[last] != EMPTY and in_atari(board, last) and last_liberty(board, last) != board.ko:
            return whole(last_liberty(board, last))
        for index in range(4):
            near = last + BESIDE[(first + index) & 3]
            move = rescue(board, near) if board.colour[near] == board.mover and in_atari(board, near) else PASS
            if move != PASS:
                return move
    chosen, found = PASS, 0
    for index in range(8 if roll(dice) < HEEDS else 0):
        near = last + AROUND[index]
        if (
            board.colour[near] == EMPTY
            and URGENT[board.around[near]]
            and near != board.ko
            and not self_atari(board, near)
        ):
            found += 1
            chosen = near if roll(dice) * found < 1 else chosen
    return chosen


@compiled
def quick_move(board: Board, informed: Any, dice: Dice) -> int:
    """It never fills an eye of its own, and so the game ends."""
    answer = _answer(board, dice) if informed and board.last != PASS else PASS
    if answer != PASS:
        return answer
    for untried in range(board.empties, 0, -1):
        slot = whole(roll(dice) * untried)
        at = whole(board.empty[slot])
        if not is_own_eye(board, at) and fault(board, at) == LEGAL:
            given_up = self_atari(board, at) if informed else 0
            if given_up < 2 or _could_kill(board, at, given_up):
                return at
        swapped = board.empty[untried - 1]  # set it aside, so that every point has the same chance
        board.empty[slot], board.empty[untried - 1] = swapped, at
        board.slot[swapped], board.slot[at] = slot, untried - 1
    return PASS
