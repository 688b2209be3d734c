"""The rules of Go, against sgfmill, against GNU Go, and on positions that other programs have got wrong."""

import shutil
import subprocess

import numpy as np
import pytest
from sgfmill import boards

from game.labs.go.primer import PICTURES, read_picture
from game.worlds.go import playouts
from game.worlds.go.ending import dead_stones
from game.worlds.go.game import Game
from game.worlds.go.points import (
    BLACK,
    EMPTY,
    KO,
    LEGAL,
    PASS,
    REPEATS,
    SUICIDE,
    WHITE,
    board_points,
    handicap_points,
    most_handicap,
    name_of,
    named,
    row_and_column,
)  # fmt: skip
from game.worlds.go.position import Position
from game.worlds.go.search import Search
from game.worlds.go.table import GoTable

GNUGO = shutil.which("gnugo") or shutil.which("/usr/games/gnugo")


def drawn(picture, *moves, first=BLACK, komi=0):
    stones, size = read_picture(picture)[0], len(picture.split())
    game = Game(size, komi, setup=tuple((int(stones[at]), at) for at in np.flatnonzero(stones).tolist()), first=first)
    for move in moves:
        game = game.after(named(move, size))
    return Position(game)


def fault(position, name):
    return position.faults()[named(name, position.game.size)]


def random_games(size, count, seed):
    """Wholly random, so that they are full of captures and repetitions. Each is its moves, masks and last board."""
    table, rng, games = (
        GoTable(count, size, 0, False, seed),
        np.random.default_rng(seed),
        [([], []) for _ in range(count)],
    )
    going = np.ones(count, bool)
    while going.any():
        masks = table.masks
        actions = (rng.random(masks.shape) * masks * np.append(np.ones(size**2), 0.15)).argmax(axis=1)
        for game in going.nonzero()[0]:
            games[game][0].append(int(table.points[actions[game]]))
            games[game][1].append(masks[game])
        going &= np.isnan(table.play(np.where(going, actions, -1)))
    return [(*game, board) for game, board in zip(games, table.boards, strict=True)]


@pytest.mark.parametrize(("size", "count"), [(3, 1000), (5, 1000), (9, 100), (19, 4)])
def test_stones_and_score_agree_with_sgfmill(size, count):
    for moves, _masks, board in random_games(size, count, size):
        theirs, game = boards.Board(size), Game(size, 0)
        for turn, at in enumerate(moves):
            game = game.after(at)
            if at != PASS:
                theirs.play(*row_and_column(at), "bw"[turn % 2])
        stones = [(None, "b", "w")[board["colour"][at]] for at in board_points(size)]
        assert stones == [theirs.get(*row_and_column(at)) for at in board_points(size)]
        assert Position(game).area()[0] == theirs.area_score()


def ask_gnugo(lines):
    done = subprocess.run(
        [GNUGO, "--mode", "gtp", "--chinese-rules", "--positional-superko"],
        input="\n".join(lines) + "\n",
        capture_output=True,
        text=True,
    )
    answers = done.stdout.strip().split("\n\n")
    assert all(answer.startswith("=") for answer in answers)
    return [set(answer[1:].split()) for answer in answers]


@pytest.mark.skipif(not GNUGO, reason="needs GNU Go")
@pytest.mark.parametrize(("size", "count"), [(3, 1000), (5, 1000), (9, 60)])
def test_every_legal_move_agrees_with_gnu_go(size, count):
    lines, ours, names = [f"boardsize {size}"], [set()], np.array([*map(name_of, board_points(size))])
    for moves, masks, _board in random_games(size, count, size + 1):
        lines.append("clear_board")
        ours.append(set())
        for turn, (at, mask) in enumerate(zip(moves, masks, strict=True)):
            lines += [f"all_legal {'bw'[turn % 2]}", f"play {'bw'[turn % 2]} {name_of(at)}"]
            ours += [set(names[mask[:-1]]), set()]
    assert ask_gnugo(lines) == ours


@pytest.mark.skipif(not GNUGO, reason="needs GNU Go")
def test_handicaps_agree_with_gnu_go():
    cases = [(size, stones) for size in range(7, 20) for stones in range(2, most_handicap(size) + 1)]
    theirs = ask_gnugo([line for size, stones in cases for line in (f"boardsize {size}", f"fixed_handicap {stones}")])
    assert theirs[1::2] == [set(map(name_of, handicap_points(*case))) for case in cases]


def test_a_snapback_is_no_ko():
    position = drawn("..... ..... XXX.. OOOX. ..OX.", "B1", "A1")
    assert position.board["prisoners"][WHITE] == 1
    assert fault(position, "B1") == LEGAL
    assert Position(position.game.after(named("B1", 5))).board["prisoners"][BLACK] == 5


def test_a_ko_can_be_taken_back_only_after_a_move_elsewhere():
    picture = "..... .OX.. OX.X. .OX.. ....."
    assert fault(drawn(picture, "C3", first=WHITE), "B3") == KO
    assert fault(drawn(picture, "C3", "E5", "A5", first=WHITE), "B3") == LEGAL
    assert fault(drawn(picture, "C3", "pass", "pass", first=WHITE), "B3") == REPEATS


def test_sending_two_and_returning_one_breaks_superko():
    position = drawn("..... ..... ..... OOXX. .X.X.", "A1", "C1")
    assert position.board["prisoners"][WHITE] == 2
    assert fault(position, "B1") == REPEATS


def test_seki_stands_and_its_liberties_belong_to_nobody():
    position = drawn("....... ....... ....... ....... XXXXXXX OOOOOOO O.XXX.O")
    assert dead_stones(position) == []
    margin, owners = position.area()
    assert (owners[named("B1", 7)], owners[named("F1", 7)], margin) == (0, 0, 38 - 9)


def test_the_primers_pictures_are_true():
    for title, _words, picture in PICTURES:
        signs, position = read_picture(picture)[1], drawn(picture)
        if title == "Ko":
            position = drawn(picture.replace("O!OX.", "OX.X."), "C3", first=WHITE)
            assert (position.board["colour"] % 3 == read_picture(picture)[0]).all()
        for at, sign in signs.items():
            if sign == "!":
                assert position.faults()[at] == (KO if title == "Ko" else SUICIDE)
            elif sign == "*":
                assert Position(position.game.after(at)).board["prisoners"][BLACK] == 2
            else:
                assert position.area()[1][at] == (1 if sign == "+" else -1)


def test_self_atari_is_foretold_exactly_and_playouts_end():
    for moves, _masks, _board in random_games(6, 60, 0):
        game = Game(6)
        for at in moves[:45]:
            game = game.after(at)
        position = Position(game)
        for at in (at for at in board_points(6) if position.faults()[at] == LEGAL):
            after = Position(game.after(at))
            colours, heads = after.board["colour"], after.board["head"]
            chain = [one for one in board_points(6) if (colours[one], heads[one]) == (colours[at], heads[at])]
            liberties = {stone + step for stone in chain for step in playouts.BESIDE if colours[stone + step] == EMPTY}
            captured = after.board["prisoners"].sum() > position.board["prisoners"].sum()
            assert playouts.self_atari(position.board, at) == len(chain) * (len(liberties) == 1 and not captured)
        search = Search(capacity=1000).begin(position)
        assert search.walk().moves[-2:] == (PASS, PASS) or position.board["passes"]
