"""Reading a record of Go, or a folder of them."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from game.runs import files
from game.worlds.go import sgf
from game.worlds.go.game import Game, Records
from learners.wording import N_, InputError

MOST_FILES, MOST_MOVES = 2000, 60_000
RECORDS = "*.[sS][gG][fF]"


def read_record(path: Path) -> Game:
    return sgf.read(files.content_of(path, sgf.MAX_BYTES), path)


def read_folder(folder: Path) -> Records:
    """The games on its commonest size of board, up to as many moves as AlphaGo can remember."""
    paths, games = sorted(folder.glob(RECORDS)), []
    for path in paths[:MOST_FILES]:
        with suppress(InputError):
            games.append(read_record(path))
    if not (sizes := Counter(game.size for game in games if game.turns and game.size >= 5)):
        raise InputError(N_("{path} has no SGF records with moves in them"), path=folder)
    size = sizes.most_common(1)[0][0]
    fitting, moves = [game for game in games if game.size == size and game.turns], 0
    kept = tuple(game for game in fitting if (moves := moves + len(game.turns)) <= MOST_MOVES)
    return Records(size, kept, len(paths) - len(kept))
