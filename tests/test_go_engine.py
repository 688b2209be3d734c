"""Go's search, its records, and its engine."""

import json
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage
from test_go_rules import drawn, random_games

from agents.search import tree
from game.cli import main
from game.worlds.go import sgf, tactics
from game.worlds.go.ending import dead_stones
from game.worlds.go.game import Game, Turn
from game.worlds.go.gtp import Engine
from game.worlds.go.points import BLACK, EMPTY, LEGAL, PASS, STRIDE, WHITE, name_of, named
from game.worlds.go.position import Position
from game.worlds.go.search import Search
from learners.wording import InputError

MAIN = Path(__file__).parent.parent / "main.py"


def searched(position, simulations=3000, seed=0, **switches):
    return Search(seed, 200_000).begin(position, **switches).think(simulations, math.inf)


@pytest.mark.parametrize("switches", [{}, {"rave": False}, {"informed": False}, {"rave": False, "informed": False}])
def test_it_finds_the_point_that_kills(switches):
    position = drawn("X.XXX.X XXXXXXX XXXXXXX XXXXXXX OOOOOOO OOOOOOO OO...OO", komi=20.5)
    search = searched(position, **switches)
    assert name_of(search.choice()) == "D1"
    assert search.win_rate > 0.8


@given(st.lists(st.integers(0, 999), max_size=50))
def test_a_chains_other_liberty_is_the_one_that_a_flood_fill_finds(picks):
    game = Game(6)
    for pick in picks:
        legal = np.flatnonzero(Position(game).faults() == LEGAL)
        game = game.after(int(legal[pick % len(legal)]))
    board = Position(game).board
    colours = board["colour"].reshape(STRIDE, STRIDE)
    for colour in (BLACK, WHITE):
        chains, count = ndimage.label(colours == colour)
        for chain in (chains == number for number in range(1, count + 1)):
            first, *others = np.flatnonzero(ndimage.binary_dilation(chain) & (colours == EMPTY)).tolist()
            stone = int(chain.argmax())
            is_read = len(others) == 1 and board["liberties"][board["head"][stone]] <= tactics.MOST_COUNTED
            assert tactics.other_liberty(board, stone, first) == (others[0] if is_read else PASS)


def test_a_liberty_is_worth_fighting_for_only_if_it_leads_somewhere():
    board = drawn("..... ..... .O... .XO.. .....").board
    stone, left, below = (named(name, 5) for name in ("B2", "A2", "B1"))
    assert tactics.gains_liberties(board, stone, left, below)
    board = drawn("..... ..... OO... .XO.. .....").board
    assert not tactics.gains_liberties(board, stone, left, below)


def test_visits_add_up_a_seed_repeats_and_memory_is_bounded():
    first, again = (searched(Position(Game()), 500).analysis(options=99) for _ in range(2))
    assert sum(option.visits for option in first.options) == 500
    assert first.options == again.options
    small = Search(capacity=500).begin(Position(Game())).think(5000, math.inf)
    assert 400 < small.analysis().nodes < 500
    assert tree.children_of(small.nodes, 1)["visits"].sum() == 5000


def test_rave_and_informed_playouts_each_beat_plain_uct():
    for switches in ({"informed": False}, {"rave": False}):
        search, wins = Search(capacity=100_000), 0
        for number in range(20):
            game, ours = Game(7), (BLACK, WHITE)[number % 2]
            while not (position := Position(game)).is_over:
                chosen = switches if game.mover == ours else {"rave": False, "informed": False}
                game = game.after(search.begin(position, **chosen).think(150, math.inf).choice())
            wins += (position.area(dead_stones(position))[0] > 0) == (ours == BLACK)
        assert wins >= 16


def test_it_marks_dead_stones_and_passes_only_when_that_wins():
    picture = "..XO... ..XO... O.XO... ..XO.X. ..XO... ..XO... ..XO..."
    position = drawn(picture, "pass", komi=0.5)
    assert sorted(map(name_of, dead_stones(position))) == ["A5", "F4"]
    assert position.area(dead_stones(position))[0] == 21 - 28 - 0.5
    assert searched(drawn("..XO.O. ..XOOOO ..XO.O. ..XOOOO ..XO.O. ..XOOOO ..XO.O.", "pass", komi=0.5)).choice() == PASS
    invaded = drawn(picture.replace("O.XO...", "..XO..."), "pass", first=WHITE, komi=0.5)
    assert invaded.area()[0] > 0
    assert searched(invaded, 500).choice() != PASS


def test_in_capture_go_it_takes_the_capture():
    game = drawn("..... ..X.. .XO.. ..X.. .....").game
    search = searched(Position(Game(5, 7.5, setup=game.setup, first_capture_wins=True)), 300)
    assert (name_of(search.choice()), search.win_rate) == ("D3", 1)


def read(text, encoding="utf-8"):
    return sgf.read(text.encode(encoding), Path("game.sgf"))


@given(
    st.integers(0, 99),
    st.text(st.characters(categories=["L", "P", "S"]), min_size=1, max_size=12),
    st.sampled_from([0, 2, 5]),
)
def test_a_game_comes_back_from_its_record(seed, name, handicap):
    start = Game.with_handicap(9, 6.5, handicap)
    turns = tuple(Turn(BLACK + turn % 2, at) for turn, at in enumerate(random_games(9, 1, seed)[0][0][:30]))
    game = Game(
        9, 6.5, turns[handicap > 0 :], tuple(sorted(start.setup)), start.first, seed % 2 == 1, (name, "白"), "B+R"
    )
    assert sgf.read(sgf.written(game), Path()) == game


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("gbk", "聂卫平九段"), ("shift_jis", "本因坊秀策の十番碁"), ("utf-16", "Åke"), ("utf-8-sig", "李")],
)
def test_a_record_in_any_usual_encoding(encoding, name):
    game = read(f"(;SZ[9]PB[{name}]C[{name}];B[ee];W[tt];B[])", encoding)
    assert game.players[0] == name
    assert [name_of(turn.at) for turn in game.turns] == ["E5", "pass", "pass"]


def test_setup_variations_and_two_moves_of_one_colour():
    game = read("junk (;SZ[5]AB[aa:ab]AW[ee](;W[cc];AE[aa];W[dd])(;B[bb]))(;SZ[9])")
    colours = Position(game).board["colour"]
    assert [colours[named(name, 5)] for name in ("A5", "A4", "E1", "C3", "D2", "B4")] == [
        EMPTY,
        BLACK,
        WHITE,
        WHITE,
        WHITE,
        EMPTY,
    ]


def test_a_record_that_kept_its_own_rules_opens():
    suicide = read("(;SZ[5]RU[NZ]AB[aa]AW[ab][bb][ca];B[ba])")
    assert Position(suicide).board["colour"][named("A5", 5)] == EMPTY
    repeated = read("(;SZ[5]RU[Japanese]AW[ad][bd]AB[be][cd][dd][de];B[ae];W[ce];B[be])")
    assert Position(repeated).board["hash"] == Position(repeated.up_to(0)).board["hash"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(;SZ[9];B[aa];W[bb];B[aa])", "move 3, at A9, is on a stone"),
        ("(;SZ[5]AW[bb][ac][bd]AB[cb][bc][dc][cd];W[cc];B[bc])", "move 2, at B3, takes back a ko"),
        ("(;SZ[9];B[aa];W[zz])", "damaged at move 2"),
        ("(;SZ[9];B[aa];W[bb];B[c", "damaged near move 3"),
        ("(;SZ[25])", "a board of 25"),
        ("(;SZ[9:13])", "a board of 9:13"),
        ("(;GM[4])", "some other game"),
        ("(;KM[lots])", "komi of 'lots'"),
        ("hello", "not an SGF record"),
        ("", "not an SGF record"),
    ],
)
def test_a_bad_record_names_its_fault(text, cause):
    with pytest.raises(InputError, match=cause):
        Position(read(text))


def test_the_sgf_command(tmp_path, capsys):
    (tmp_path / "game.sgf").write_text("(;SZ[5]KM[0.5];B[cc];W[])")
    assert main(["sgf", str(tmp_path / "game.sgf"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out).items() >= {"size": 5, "moves": 2, "score": 24.5}.items()


def engine():
    search = Search(capacity=10_000)
    return Engine(lambda position, _seconds: search.begin(position).think(50, math.inf), "1")


def test_a_conversation():
    talk = engine()
    for line, answer in [
        ("1 protocol_version", "=1 2"),
        ("# nothing", None),
        ("boardsize 25", "? unacceptable size"),
        ("boardsize nine", "? syntax error"),
        ("7\tboardsize 7 # seven\r", "=7"),
        ("undo", "? cannot undo"),
        ("fixed_handicap 5", "? invalid number of stones"),
        ("fixed_handicap 2", "= C3 E5"),
        ("fixed_handicap 2", "? board not empty"),
        ("play W c3", "? illegal move"),
        ("play white t19", "? illegal move"),
        ("play w i1", "? syntax error"),
        ("play green a1", "? syntax error"),
        ("play w", "? syntax error"),
        ("komi nan", "? syntax error"),
        ("komi -0.5", "="),
        ("3 dance", "?3 unknown command"),
        ("known_command genmove", "= true"),
        ("loadsgf no-such-file", "? cannot load file"),
        ("final_score", "= B+49.5"),
    ]:
        given = talk.answer(line)
        assert given == answer or (given.strip(), given[-2:]) == (answer, "\n\n"), line
    move = talk.answer("genmove w").split()[1]
    assert talk.game.turns == (Turn(WHITE, named(move, 7)),)


WORDS = st.sampled_from(
    [*engine()._commands(), "b", "w", "a1", "c3", "pass", "0", "2", "5", "-1", "1e9", "²", "dead", "\0"]
)


@given(st.lists(st.lists(WORDS | st.text(max_size=3), max_size=4), max_size=12))
def test_no_line_stops_the_engine(lines):
    talk = engine()
    talk.answer("boardsize 5")
    for words in lines:
        answer = talk.answer(" ".join(words))
        assert answer is None or (answer[0] in "=?" and answer.find("\n\n") == len(answer) - 2)


@pytest.mark.parametrize("more", [["--playouts", "2000"], ["--agent", "alphazero-5", "--seconds", "0.3"]])
def test_the_gtp_command_opens_in_the_centre(more):
    lines = b"\xff\xfe\nboardsize 5\ngenmove b\nquit\nname\n"
    done = subprocess.run([sys.executable, MAIN, "gtp", *more], input=lines, capture_output=True)
    assert done.stdout == b"? unknown command\n\n= \n\n= C3\n\n= \n\n", done.stderr


def test_selection_follows_its_formulas():
    nodes = tree.new_tree(10)
    for move in range(3):
        tree.add_child(nodes, 1, move)
    children = tree.children_of(nodes, 1)
    nodes["visits"][1], children["visits"], children["total"], children["prior"] = (
        111,
        (100, 10, 1),
        (60, 5, 0),
        (0.1, 0.8, 0.1),
    )
    means, counts = np.array([0.6, 0.5, 0]), children["visits"]
    for weight in (0.01, 0.3, 0.6, 3):
        assert (
            tree.select(nodes, 1, tree.new_taste(ucb=weight)) - 2
            == (means + weight * np.sqrt(np.log(112) / counts)).argmax()
        )
        bonus = weight * children["prior"] * np.sqrt(112) / (1 + counts)
        assert tree.select(nodes, 1, tree.new_taste(puct=weight)) - 2 == (means + bonus).argmax()
