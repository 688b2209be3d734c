"""Reading whatever a person opens. For the window it is a worker of its own, so that a large file holds nothing up."""

from multiprocessing.connection import Connection
from pathlib import Path
from pkgutil import resolve_name

from msgspec.structs import replace

from game.runs import files
from game.runs.files import Opened
from game.runs.go.records import RECORDS, read_folder, read_record
from game.runs.school.marking import read_pile, saved_files_in
from game.runs.tables import reader
from game.runs.tables.messages import Expected, Read
from game.runs.tables.saved import OWN, SavedFit
from game.runs.workshop.text_file import looks_like_prose, read_prose, supply_of
from game.worlds.go import sgf
from learners.tabular.question import Question
from learners.wording import InputError

UNASKED = Question("", (), None)


def read_document(source: Path | str, expected: Expected = None) -> Opened:
    """`source` is a file, or pasted text. A plain table comes back as a fit with no question yet."""
    if isinstance(source, str):
        return supply_of(source) if expected == "text" else SavedFit(OWN, "", reader.read_text(source), UNASKED)
    if source.is_dir():
        if saved_files_in(source):
            return read_pile(source)
        if any(source.glob(RECORDS)):
            return read_folder(source)
        return resolve_name("game.runs.workshop.picture_folder:read_pictures")(source)  # it is slow to load
    if source.suffix.lower() == sgf.SUFFIX:
        return read_record(source)
    if files.is_ours(source):
        document = files.load(source)
        is_untitled = isinstance(document, SavedFit) and document.dataset != OWN
        return replace(document, title=files.printable(source.name)) if is_untitled else document
    is_workbook = source.suffix.lower() in reader.WORKBOOKS
    if (expected == "text" and not is_workbook) or (expected is None and looks_like_prose(source)):
        return read_prose(source)
    return SavedFit(OWN, files.printable(source.name), reader.read_file(source), UNASKED)


class Importer:
    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe

    def serve(self) -> None:
        read: Read = self._pipe.recv()
        try:
            self._pipe.send(read_document(read.source, read.expected))
        except InputError as error:
            self._pipe.send(error.phrase)
