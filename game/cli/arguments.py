"""The commands and their options."""

import argparse
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from game import __version__
from game.labs import LABS
from learners.wording import InputError

COMMANDS = """commands (each has its own --help):
  learnarium list                 the names of labs, worlds, agents, learners, data and presets
  learnarium train WORLD AGENT    train without a window
  learnarium evaluate FILE        score a saved agent
  learnarium fit LEARNER [DATA]   fit a model to a table, a folder of pictures or a text
  learnarium sgf FILE             count a Go record
  learnarium gtp                  be a Go engine for another program"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError("{message}", message=message)


def _number(kind: type[float], low: float = -math.inf, high: float = math.inf) -> Callable[[str], float]:
    def convert(text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not math.isfinite(value) or (kind is int and not value.is_integer()):
            raise argparse.ArgumentTypeError(f"must be a {'whole ' * (kind is int)}number, not '{text}'")
        if not low <= value <= high:
            bound = f"at least {low}" if value < low else f"at most {high}"
            raise argparse.ArgumentTypeError(f"must be {bound}, not {text}")
        return kind(value)

    return convert


def _assignment(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"must have the form KEY=VALUE, not '{text}'")
    return key.strip(), value.strip()


def _add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=_number(int, 0, 2**32 - 1), default=0, metavar="N", help="default 0")


def _add_plugin(parser: argparse.ArgumentParser) -> None:
    words = "run this file or module first, to register worlds and agents of your own; repeatable"
    parser.add_argument("--plugin", action="append", default=[], metavar="FILE.py|MODULE", help=words)


def _window_parser() -> argparse.ArgumentParser:
    layout = argparse.RawDescriptionHelpFormatter
    parser = _Parser("learnarium", description="Watch machines learn.", epilog=COMMANDS, formatter_class=layout)
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a save, table, text, Go record or folder")
    parser.add_argument("--lab", choices=LABS)
    parser.add_argument("--screenshot", type=Path, metavar="OUT.png", help="save a picture of the window, and close it")
    parser.add_argument("--after", type=_number(float, 0), metavar="SECONDS", help="when to take it; default 5")
    parser.add_argument("--version", action="version", version=f"Learnarium {__version__}")
    _add_seed(parser)
    _add_plugin(parser)
    parser.set_defaults(command="window")
    return parser


def _command_parser() -> argparse.ArgumentParser:
    parser = _Parser("learnarium")
    commands = parser.add_subparsers(dest="command")
    names = commands.add_parser("list", description="The names that other commands take.")
    names.set_defaults(command="names")

    train = commands.add_parser(
        "train", description="Train until the first limit; with none, until solved or for 60 s."
    )
    train.add_argument("world", metavar="WORLD", help="a name from 'list', or any Gymnasium id")
    train.add_argument("agent", metavar="AGENT", help="a name from 'list'")
    train.add_argument("--until", type=_number(float), metavar="SCORE", help="a mean over 100 episodes to stop at")
    train.add_argument("--steps", type=_number(int, 1), metavar="N", help="a number of steps to stop at")

    train.add_argument("--level", type=Path, metavar="FILE", help="a level saved from the classroom")

    train.add_argument("--records", type=Path, metavar="FOLDER", help="SGF files for alphago to imitate")
    train.add_argument("--newest-only", action="store_true", help="save the run without its timeline")

    fit = commands.add_parser("fit", description="Fit a model, and score it on what it never saw.")
    fit.add_argument("learner", metavar="LEARNER", help="a name from 'list'")
    fit.add_argument("data", nargs="?", metavar="DATA", help="a table, a folder, a text, a save, or a name from 'list'")
    fit.add_argument("--x", nargs="+", action="extend", metavar="COLUMN", help="what to learn from; default: the rest")
    fit.add_argument("--y", metavar="COLUMN", help="what to predict; default: the last column that suits")

    saves = "save the run or, by its suffix, .csv curves or a .pt2 policy; repeatable"
    train.add_argument("--out", type=Path, action="append", default=[], metavar="FILE", help=saves)
    saves = "save the fit or, by its suffix, .csv points, a .png or a .py script"
    fit.add_argument("--out", type=Path, metavar="FILE", help=saves)
    for command in (train, fit):
        command.add_argument("--seconds", type=_number(float, 0), metavar="S", help="a time to stop at")
        command.add_argument("--preset", metavar="NAME", help="a named set of settings, from 'list'")
        command.add_argument(
            "--set",
            type=_assignment,
            action="append",
            default=[],
            metavar="KEY=VALUE",
            help="repeatable; an unknown key lists the known ones",
        )

    evaluate = commands.add_parser("evaluate", description="Play a saved agent's best actions, and score them.")
    evaluate.add_argument("file", type=Path, metavar="FILE")
    evaluate.add_argument("--env", metavar="WORLD", help="another world with the same spaces")
    evaluate.add_argument("--episodes", type=_number(int, 1, 100_000), default=100, metavar="N", help="default 100")

    sgf = commands.add_parser("sgf", description="Replay the main line of a Go record, and count it by area.")
    sgf.add_argument("file", type=Path, metavar="FILE")

    gtp = commands.add_parser("gtp", description="Play Go over the Go Text Protocol, on standard input and output.")
    effort = gtp.add_mutually_exclusive_group()
    effort.add_argument("--playouts", type=_number(int, 1, 10**7), metavar="N", help="simulations for each move")
    effort.add_argument("--seconds", type=_number(float, 0, 300), metavar="S", help="for each move; default 1")
    gtp.add_argument("--agent", metavar="FILE", help="a saved run in go, or alphazero-5 or alphago-9, to guide it")
    _add_plugin(gtp)

    for command in (train, evaluate, fit, gtp):
        _add_seed(command)
    for command in (names, train, evaluate, fit, sgf):
        command.add_argument("--json", action="store_true", help="print one JSON object")
        _add_plugin(command)
    return parser


def parse(argv: Sequence[str]) -> argparse.Namespace:
    if len(argv) > 2 and argv[0] == "--plugin":  # it may come before the command
        arguments = parse(argv[2:])
        arguments.plugin.insert(0, argv[1])
        return arguments
    is_command = bool(argv) and argv[0] in ("list", "train", "evaluate", "fit", "sgf", "gtp")
    if argv and not is_command and argv[0].isalpha() and not Path(argv[0]).exists():
        raise InputError(
            "'{word}' is neither a file nor a command; try list, train, evaluate, fit, sgf, gtp or --help", word=argv[0]
        )
    return (_command_parser() if is_command else _window_parser()).parse_args(argv)
