"""Reading a text."""

import unicodedata
from pathlib import Path

from game.runs import files
from game.runs.decoding import decoded
from game.runs.workshop.supply import Supply
from learners.material import Corpus
from learners.wording import N_, InputError

MAX_BYTES, SAMPLED, DIGITS_IN_PROSE = 10 * 2**20, 20_000, 0.1


def supply_of(text: str) -> Supply:
    """Texts that look the same should teach the same."""
    lines = unicodedata.normalize("NFC", text.lstrip("\ufeff")).replace("\xa0", " ").splitlines()
    return Supply("text", Corpus("\n".join(line.rstrip(" ") for line in lines)))


def read_prose(path: Path) -> Supply:
    text = decoded(files.content_of(path, MAX_BYTES))
    if text is None:
        raise InputError(N_("{path} is not plain text; save it as a .txt file"), path=path)
    return supply_of(text)


def looks_like_prose(path: Path) -> bool:
    """A .txt file may be a table, which has tabs between its cells or many digits."""
    with files.opened(path, files.MAX_BYTES) as file:
        head = file.read(SAMPLED).replace(b"\0", b"")
    tabbed = head.count(b"\t") - head.count(b"\n\t") >= max(head.count(b"\n"), 1) / 2
    numeric = sum(map(head.count, b"0123456789")) > DIGITS_IN_PROSE * len(head)
    return path.suffix.lower() == ".md" or (path.suffix.lower() == ".txt" and not (tabbed or numeric))
