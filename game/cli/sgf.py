"""`learnarium sgf`"""

import json
from argparse import Namespace

from game.runs.go.records import read_record
from game.worlds.go.game import result_of
from game.worlds.go.position import Position


def run(arguments: Namespace) -> None:
    game = read_record(arguments.file)
    score, (black, white) = Position(game).area()[0], game.players
    if arguments.json:
        about = {"komi": game.komi, "black": black or None, "white": white or None, "result": game.result or None}
        print(json.dumps({"size": game.size, "moves": len(game.turns), "score": score, **about}))
        return
    print(
        f"{black or 'Black'} against {white or 'White'}: "
        f"{len(game.turns)} moves on {game.size} × {game.size}, komi {game.komi:g}."
    )
    print(
        f"By area, with no dead stones taken off: {result_of(score)}."
        + f" The record says {game.result}." * bool(game.result)
    )
