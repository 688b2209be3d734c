"""The command line. Each command is imported only when it is asked for, so that the window opens quickly."""

import io
import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from game.cli.arguments import parse
from game.folders import home
from game.runs.process import PLUGINS
from learners.wording import InputError

BAD_INPUT, INTERRUPTED = 2, 130
# The networks are too small to share out, and the other cores belong to the window. Workers inherit these.
ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
}


@contextmanager
def _plugins(named: list[str]) -> Iterator[None]:
    """Load them, here and in every worker. An error in their code is the user's to mend, so it gets one line."""
    os.environ[PLUGINS] = json.dumps([str(Path(name).absolute()) if name.endswith(".py") else name for name in named])
    plugins = import_module("game.runs.plugins") if named else None
    try:
        if plugins:
            plugins.load_named()
        yield
    except InputError:
        raise
    except Exception as error:
        if fault := plugins and plugins.fault_in_plugin(error):
            raise InputError("a plugin raised {fault}", fault=fault) from None
        raise


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.update(ENVIRONMENT)
    if getattr(sys, "frozen", False):  # its own folder may be read-only
        os.environ["NUMBA_CACHE_DIR"] = str(home() / "compiled")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a column's name may be beyond the console's encoding
    try:
        arguments = parse(sys.argv[1:] if argv is None else argv)
        with _plugins(arguments.plugin):
            import_module(f"game.cli.{arguments.command}").run(arguments)
    except InputError as error:
        print(f"learnarium: {error}", file=sys.stderr)
        return BAD_INPUT
    except (KeyboardInterrupt, BrokenPipeError):
        return INTERRUPTED
    return 0
