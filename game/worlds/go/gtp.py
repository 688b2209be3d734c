"""The Go Text Protocol, version 2: one line in, one answer out."""

import math
import re
from collections.abc import Callable
from inspect import signature
from pathlib import Path

from msgspec.structs import replace

from game.worlds.go import points, sgf
from game.worlds.go.ending import dead_stones
from game.worlds.go.game import Game, result_of
from game.worlds.go.points import BLACK, LEGAL, PASS, WHITE
from game.worlds.go.position import Position
from game.worlds.go.search import Search
from learners.wording import InputError

COLOURS = {"b": BLACK, "black": BLACK, "w": WHITE, "white": WHITE}
MOVES_AHEAD, SAFETY = 30, 0.8


class RefusalError(Exception):
    """With the words that the protocol gives for it."""


def _number(words: str, kind: Callable[[str], float]) -> float:
    if not re.fullmatch(r"[-+]?[0-9.]{1,12}", words) or not math.isfinite(number := kind(words)):
        raise ValueError
    return number


class Engine:
    """Each method that is marked `do_` is a command."""

    def __init__(self, think: Callable[[Position, float], Search], version: str, only_size: int | None = None) -> None:
        """`think` is told the most seconds that the clock can spare."""
        self._think, self._version, self._only_size = think, version, only_size
        self.game, self.finished = Game(only_size or 19), False
        self._spare: dict[int, float] = {}

    def answer(self, line: str) -> str | None:
        words = re.sub(r"[\x00-\x08\x0a-\x1f\x7f\ufeff]", "", line).partition("#")[0].split()
        if not words:
            return None
        number = words.pop(0) if re.fullmatch("[0-9]+", words[0]) else ""
        try:
            if not words or words[0] not in self._commands():
                raise RefusalError("unknown command")
            command = getattr(self, f"do_{words[0]}")
            try:
                signature(command).bind(*words[1:])
            except TypeError:
                raise ValueError from None
            return f"={number} {command(*words[1:]) or ''}\n\n"
        except RefusalError as error:
            return f"?{number} {error}\n\n"
        except (ValueError, KeyError):
            return f"?{number} syntax error\n\n"

    def _commands(self) -> list[str]:
        return [name.removeprefix("do_") for name in dir(self) if name.startswith("do_")]

    def _position(self, colour: int | None = None) -> Position:
        position = Position(self.game)
        position.give_turn(colour or self.game.mover)
        return position

    def do_protocol_version(self) -> str:
        return "2"

    def do_name(self) -> str:
        return "Learnarium"

    def do_version(self) -> str:
        return self._version

    def do_known_command(self, name: str) -> str:
        return str(name in self._commands()).lower()

    def do_list_commands(self) -> str:
        return "\n".join(self._commands())

    def do_quit(self) -> None:
        self.finished = True

    def do_boardsize(self, size: str) -> None:
        if not points.SMALLEST <= (side := int(_number(size, int))) <= points.LARGEST or side != (
            self._only_size or side
        ):
            raise RefusalError("unacceptable size")
        self.game = Game(side, self.game.komi)

    def do_clear_board(self) -> None:
        self.game = Game(self.game.size, self.game.komi)

    def do_komi(self, komi: str) -> None:
        self.game = replace(self.game, komi=_number(komi, float))

    def do_play(self, colour: str, vertex: str) -> None:
        mover = COLOURS[colour.lower()]
        at = points.named(vertex, points.LARGEST)
        if self._position(mover).faults()[at] != LEGAL:
            raise RefusalError("illegal move")
        self.game = self.game.after(at, mover)

    def do_reg_genmove(self, colour: str) -> str:
        mover = COLOURS[colour.lower()]
        try:
            move = self._think(self._position(mover), self._spare.get(mover, math.inf)).choice()
        except InputError as error:
            raise RefusalError(str(error)) from None
        return "resign" if move is None else points.name_of(move)

    def do_genmove(self, colour: str) -> str:
        if (move := self.do_reg_genmove(colour)) != "resign":
            self.do_play(colour, move)
        return move

    def do_undo(self) -> None:
        if not self.game.turns:
            raise RefusalError("cannot undo")
        self.game = self.game.up_to(len(self.game.turns) - 1)

    def do_fixed_handicap(self, stones: str) -> str:
        count = int(_number(stones, int))
        if not 2 <= count <= points.most_handicap(self.game.size):
            raise RefusalError("invalid number of stones")
        names = [points.name_of(at) for at in points.handicap_points(self.game.size, count)]
        self.do_set_free_handicap(*names)
        return " ".join(names)

    def do_place_free_handicap(self, stones: str) -> str:
        """The protocol lets it place fewer than were asked for."""
        count = int(_number(stones, int))
        return self.do_fixed_handicap(
            str(min(count, points.most_handicap(self.game.size)) if count < self.game.size**2 else 0)
        )

    def do_set_free_handicap(self, *vertices: str) -> None:
        if self.game.turns or self.game.setup:
            raise RefusalError("board not empty")
        places = [points.named(vertex, self.game.size) for vertex in vertices]
        if PASS in places or not 2 <= len(set(places)) == len(places) < self.game.size**2:
            raise RefusalError("bad vertex list")
        self.game = replace(self.game, setup=tuple((BLACK, at) for at in places), first=WHITE)

    def do_time_settings(self, main_time: str, byo_yomi_time: str, byo_yomi_stones: str) -> None:
        main, extra, stones = (_number(words, float) for words in (main_time, byo_yomi_time, byo_yomi_stones))
        spare = SAFETY * (extra / stones if stones else main / MOVES_AHEAD / 2)
        self._spare = {} if (extra and not stones) or not spare else dict.fromkeys((BLACK, WHITE), spare)

    def do_time_left(self, colour: str, seconds: str, stones: str) -> None:
        self._spare[COLOURS[colour.lower()]] = SAFETY * _number(seconds, float) / (_number(stones, int) or MOVES_AHEAD)

    def do_final_score(self) -> str:
        return result_of(self._position().area(dead_stones(self._position()))[0])

    def do_final_status_list(self, status: str) -> str:
        colours, dead = self._position().board["colour"], dead_stones(self._position())
        alive = [at for at in points.board_points(self.game.size) if colours[at] and at not in dead]
        return " ".join(map(points.name_of, {"dead": dead, "alive": alive, "seki": []}[status]))

    def do_loadsgf(self, name: str, move_number: str = "9999") -> None:
        turns = max(0, int(_number(move_number, int)) - 1)
        try:
            with Path(name).open("rb") as file:
                self.game = Position(sgf.read(file.read(sgf.MAX_BYTES), Path(name)).up_to(turns)).game
        except (OSError, InputError):
            raise RefusalError("cannot load file") from None

    def do_showboard(self) -> str:
        size, colours = self.game.size, self._position().board["colour"]
        rows = [
            f"{row + 1:2} " + " ".join(".XO"[colours[points.point(row, column)]] for column in range(size))
            for row in range(size)
        ]
        return "\n".join(["", *reversed(rows), "   " + " ".join(points.COLUMNS[:size])])
