"""`learnarium gtp`"""

import math
import sys
from argparse import Namespace
from pathlib import Path

from game import __version__
from game.runs import files
from game.worlds.go.game import Game
from game.worlds.go.gtp import Engine
from game.worlds.go.points import PASS
from game.worlds.go.position import Position
from game.worlds.go.search import Search
from learners.wording import InputError

USUAL_SECONDS = 1.0


def run(arguments: Namespace) -> None:
    search, playouts = Search(arguments.seed), arguments.playouts or math.inf
    seconds = math.inf if arguments.playouts else USUAL_SECONDS if arguments.seconds is None else arguments.seconds

    guide = None
    if arguments.agent:
        from game.runs.go import guides  # it loads torch, which a plain search does not need

        named = arguments.agent in guides.SHIPPED
        if not (named or Path(arguments.agent).exists()):
            raise InputError(
                "'{name}' is neither a file nor one of {known}", name=arguments.agent, known=", ".join(guides.SHIPPED)
            )
        guide = guides.guide_of(
            guides.shipped(arguments.agent) if named else guides.trained_in(files.load(Path(arguments.agent)))
        )

    def think(position: Position, spare_seconds: float) -> Search:
        return search.begin(position, guide=guide).think(playouts, min(seconds, spare_seconds))

    Search(capacity=1000).begin(Position(Game((guide and guide.size) or 5).after(PASS)), guide=guide).think(
        40, 1
    ).choice()  # it compiles before its clock starts
    engine = Engine(think, __version__, guide.size if guide else None)
    for line in sys.stdin.buffer:
        if answer := engine.answer(line.decode(errors="replace")):
            sys.stdout.buffer.write(answer.encode())
            sys.stdout.buffer.flush()
        if engine.finished:
            return
