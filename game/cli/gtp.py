"""`learnarium gtp`"""

import math
import sys
from argparse import Namespace

from game import __version__
from game.worlds.go.game import Game
from game.worlds.go.gtp import Engine
from game.worlds.go.position import Position
from game.worlds.go.search import Search

USUAL_SECONDS = 1.0


def run(arguments: Namespace) -> None:
    search, playouts = Search(arguments.seed), arguments.playouts or math.inf
    seconds = math.inf if arguments.playouts else USUAL_SECONDS if arguments.seconds is None else arguments.seconds

    def think(position: Position, spare_seconds: float) -> Search:
        return search.begin(position).think(playouts, min(seconds, spare_seconds))

    Search(capacity=100).begin(Position(Game(5).after(0))).think(1, 0).choice()  # it compiles before its clock starts
    engine = Engine(think, __version__)
    for line in sys.stdin.buffer:
        if answer := engine.answer(line.decode(errors="replace")):
            sys.stdout.buffer.write(answer.encode())
            sys.stdout.buffer.flush()
        if engine.finished:
            return
