"""Reading a folder of hand-ins, and writing them as one table."""

from itertools import chain, islice
from pathlib import Path

from game.runs import files
from game.runs.curves_csv import table_bytes
from game.runs.school.hand_ins import HandIn, Pile
from game.runs.school.lessons import Lesson
from learners.wording import N_, InputError, Phrase

MOST_FILES, LARGEST_FILE = 1000, 2 * 2**20


def saved_files_in(folder: Path) -> list[Path]:
    """Course websites often give each student a folder, and macOS leaves hidden twins of files."""
    pattern = "[!.]*." + "".join(f"[{letter}{letter.upper()}]" for letter in files.SUFFIX[1:])
    return sorted(islice(chain(folder.glob(pattern), folder.glob(f"*/{pattern}")), MOST_FILES + 1))


def read_pile(folder: Path) -> Pile:
    paths, read, unread = saved_files_in(folder), list[tuple[str, HandIn]](), list[tuple[str, Phrase]]()
    if len(paths) > MOST_FILES:
        raise InputError(N_("{path} has more than the limit of {limit} hand-ins"), path=folder, limit=MOST_FILES)
    for path in paths:
        name = path.relative_to(folder).as_posix()
        try:
            document = files.load(path, LARGEST_FILE)
        except InputError as error:
            unread.append((name, Phrase(error.phrase.template, **error.phrase.values | {"path": name})))
            continue
        if isinstance(document, HandIn):
            read.append((name, document))
        elif not isinstance(document, Lesson):  # the teacher's own copy
            unread.append((name, Phrase(N_("{path} is not a hand-in"), path=name)))
    return Pile(tuple(sorted(read, key=lambda pair: pair[1].student.casefold())), tuple(unread))


def pile_csv(pile: Pile) -> bytes:
    """A file that could not be read has a row too, so that nobody is overlooked."""
    plain = ("student", "lesson", "when", "prediction", "answer", "goal_met", "locks_kept", "method", "source", "seed")
    results, settings = (
        sorted({key for _name, one in pile.hand_ins for key in getattr(one, part)}) for part in ("results", "settings")
    )
    heading = ("file", "fault", *plain, *(f"result.{key}" for key in results), *(f"set.{key}" for key in settings))
    rows = [
        (
            name,
            "",
            *(getattr(one, key) for key in plain),
            *map(one.results.get, results),
            *map(one.settings.get, settings),
        )
        for name, one in pile.hand_ins
    ]
    return table_bytes(
        heading, [*rows, *((name, str(cause), *[""] * (len(heading) - 2)) for name, cause in pile.unread)]
    )
