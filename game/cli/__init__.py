"""The command line. Each command is imported only when it is asked for, so that the window opens quickly."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from game.cli.arguments import parse
from learners.wording import InputError

BAD_INPUT, INTERRUPTED = 2, 130
# The networks are too small to share out, and the other cores belong to the window. Workers inherit these.
ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
}


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.update(ENVIRONMENT)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a column's name may be beyond the console's encoding
    try:
        arguments = parse(sys.argv[1:] if argv is None else argv)
        import_module(f"game.cli.{arguments.command}").run(arguments)
    except InputError as error:
        print(f"learnarium: {error}", file=sys.stderr)
        return BAD_INPUT
    except (KeyboardInterrupt, BrokenPipeError):
        return INTERRUPTED
    return 0
