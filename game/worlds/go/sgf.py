"""Game records in SGF, through sgfmill. Only the main line of a file's first game is read."""

import math
import re
from pathlib import Path
from typing import Any

import charset_normalizer
from sgfmill import sgf, sgf_grammar

from game.worlds.go.game import Game, Stone, Turn
from game.worlds.go.points import BLACK, EMPTY, LARGEST, PASS, SMALLEST, WHITE, point, row_and_column
from learners.wording import N_, InputError

SUFFIX = ".sgf"
MAX_BYTES, MAX_TURNS = 8 * 2**20, 2000
ENCODINGS = ["utf_16", "gb18030", "cp932", "cp1252"]
COLOURS = {"b": BLACK, "w": WHITE}
CAPTURE_GO, UNFINISHED = "Capture Go", ("?", "Void")
FOX_KOMI = {
    375: 7.5,
    325: 6.5,
    275: 5.5,
    750: 7.5,
    650: 6.5,
    550: 5.5,
}  # that server writes hundredths, of stones or points


def _as_utf8(data: bytes) -> bytes:
    """A second byte of GBK or Shift-JIS can be "]", so this comes before parsing. CA is often missing, or wrong."""
    declared = [name.decode() for name in re.findall(rb"CA\s*\[([\w-]+)]", data)[:1]]
    for encodings in (["utf_8"], declared or ENCODINGS, ENCODINGS):
        if text := charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=1).best():
            return str(text).encode()
    return b""


def read(data: bytes, path: Path) -> Game:
    text = _as_utf8(data)
    try:
        tree = sgf_grammar.parse_sgf_game(text)
    except ValueError as error:
        tokens = sgf_grammar.tokenise(text)[0]
        if not tokens:
            raise InputError(N_("{path} is not an SGF record"), path=path) from None
        moves = sum(token in (("I", b"B"), ("I", b"W")) for token in tokens)
        raise InputError(
            N_("{path} is damaged near move {number}: {cause}"), path=path, number=max(moves, 1), cause=error
        ) from None
    size = tree.sequence[0].get("SZ", [b"19"])[0].decode().strip()
    sides = set(size.split(":"))
    if len(sides) > 1 or sides.pop() not in map(str, range(SMALLEST, LARGEST + 1)):
        raise InputError(
            N_("{path} has a board of {size}, and only squares up to 19 are supported"), path=path, size=size
        )
    if tree.sequence[0].get("GM", [b"1"])[0].strip() != b"1":
        raise InputError(N_("{path} is a record of some other game than Go"), path=path)
    tree.sequence[0]["SZ"] = [size.split(":")[0].encode()]
    return _game(sgf.Sgf_game.from_coarse_game_tree(tree, override_encoding="utf-8"), path)


def _game(record: Any, path: Path) -> Game:
    turns, setup, pending, root = list[Turn](), list[Stone](), list[Stone](), record.get_root()
    for node in record.main_sequence_iter():
        try:
            for colour, places in zip((BLACK, WHITE, EMPTY), node.get_setup_stones(), strict=True):
                (pending if turns else setup).extend((colour, point(*place)) for place in sorted(places))
            for name, colour in COLOURS.items():
                if node.has_property(name.upper()):
                    place = node.get(name.upper())
                    turns.append(Turn(colour, point(*place) if place else PASS, tuple(pending)))
                    pending.clear()
        except ValueError:
            raise InputError(
                N_("{path} is damaged at move {number}, which is off the board"), path=path, number=len(turns) + 1
            ) from None
        if len(turns) > MAX_TURNS:
            raise InputError(N_("{path} has more than {limit} moves"), path=path, limit=MAX_TURNS)

    def words(key: str) -> str:
        return root.get_raw(key).decode().strip() if root.has_property(key) else ""

    only_black = bool(setup) and all(colour == BLACK for colour, _at in setup)
    first = turns[0].colour if turns else COLOURS.get(words("PL").lower(), WHITE if only_black else BLACK)
    players = record.get_player_name("b") or "", record.get_player_name("w") or ""
    komi, result = _komi(words("KM"), path), words("RE") if words("RE") not in UNFINISHED else ""
    return Game(record.get_size(), komi, tuple(turns), tuple(setup), first, words("RU") == CAPTURE_GO, players, result)


def _komi(words: str, path: Path) -> float:
    try:
        komi = float(words.replace(",", ".") or 0)
    except ValueError:
        komi = math.nan
    if not math.isfinite(komi):
        raise InputError(N_("{path} has a komi of '{komi}', which is no number"), path=path, komi=words)
    return FOX_KOMI.get(komi, komi)  # type: ignore[call-overload]


def written(game: Game) -> bytes:
    record = sgf.Sgf_game(game.size)
    root = record.get_root()
    about = {"KM": game.komi, "RU": CAPTURE_GO if game.first_capture_wins else "Chinese", "AP": ("Learnarium", "")}
    about |= {key: words for key, words in zip(("PB", "PW", "RE"), (*game.players, game.result), strict=True) if words}
    if game.first == WHITE:
        about["PL"] = "w"
    if len(game.setup) > 1 and game.first == WHITE and all(colour == BLACK for colour, _at in game.setup):
        about["HA"] = len(game.setup)
    for key, value in about.items():
        root.set(key, value)
    _write_setup(root, game.setup)
    for turn in game.turns:
        if turn.setup:
            _write_setup(record.extend_main_sequence(), turn.setup)
        record.extend_main_sequence().set_move(
            "b" if turn.colour == BLACK else "w", None if turn.at == PASS else row_and_column(turn.at)
        )
    return record.serialise()


def _write_setup(node: Any, stones: tuple[Stone, ...]) -> None:
    final = {at: colour for colour, at in stones}
    node.set_setup_stones(
        *([row_and_column(at) for at in final if final[at] == kind] for kind in (BLACK, WHITE, EMPTY))
    )
