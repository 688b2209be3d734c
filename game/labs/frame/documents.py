"""Choosing, reading and writing files. Only what the app keeps for itself is read on the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import platformdirs
import pygame

from game.labs.frame.desk import Desk, Notice
from game.runs import files
from game.runs.messages import ChoosePath, Died
from game.runs.process import Worker
from game.runs.record import Recipe
from game.runs.tables.messages import Expected, Read
from game.ui.language import _
from learners.protocol import Arrays
from learners.wording import N_, InputError, Phrase

CHOOSER, IMPORTER = "game.runs.path_chooser:PathChooser", "game.runs.importer:Importer"
EXPORTER = "game.runs.exporter:Exporter"
OPENABLE = (files.SUFFIX, ".sgf", ".csv", ".tsv", ".txt", ".md", ".xlsx", ".xls", ".ods")
EXPECTED: dict[str, Expected] = {"data": "table", "words": "text"}
FAILURES = {
    CHOOSER: N_("cannot show the file dialog: {cause}"),
    IMPORTER: N_("the file could not be read: {cause}"),
    EXPORTER: N_("the policy could not be exported: {cause}"),
}


def _stamp(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None


class Documents:
    def __init__(self, desk: Desk, deliver: Callable[[files.Opened], None]) -> None:
        self._desk, self._deliver = desk, deliver
        self._folder = Path(platformdirs.user_documents_dir())
        self._thread = ThreadPoolExecutor(1)
        self._writes: list[tuple[Future[None], Path | None]] = []
        self._stamps: dict[Path, int | None] = {}
        self._errands: dict[str, tuple[Worker, Callable[[Any], None]]] = {}

    @property
    def busy(self) -> bool:
        return bool(self._writes) or IMPORTER in self._errands

    def ask_to_open(self) -> None:
        self._choose(_("Open"), OPENABLE, None, self.open)

    def ask_for_folder(self) -> None:
        self._choose(_("Open"), (), None, self.open)

    def open(self, source: Path | str, quietly: bool = False) -> None:
        def arrived(document: files.Opened | Phrase) -> None:
            self._desk.notice = None
            if isinstance(document, Phrase):
                self._desk.complain(document)
            else:
                self._deliver(document)

        if isinstance(source, Path) and not quietly:
            self._desk.notice = Notice(_("Reading {name}…").format(name=source.name))
        self._send_for(IMPORTER, Read(source, EXPECTED.get(self._desk.lab)), arrived)

    def paste(self) -> None:
        self.open(pygame.scrap.get_text())

    def ask_to_save(self, name: str, document: Callable[[], files.Document]) -> None:
        """The document is taken once the person has chosen where it goes."""
        self._choose(_("Save"), (files.SUFFIX,), name + files.SUFFIX, lambda path: self.save(document(), path))

    def save(self, document: files.Document, path: Path) -> None:
        self._writes.append((self._thread.submit(files.save, document, path), path))

    def ask_to_export(self, name: str, content: Callable[[], bytes]) -> None:
        """`content` is called on another thread."""

        self.ask_where(name, lambda path: self.export(content, path))

    def ask_where(self, name: str, then: Callable[[Path], None]) -> None:
        self._choose(_("Export"), (Path(name).suffix,), name, then)

    def export(self, content: Callable[[], bytes], path: Path) -> None:
        self._writes.append((self._thread.submit(lambda: files.write_atomically(path, content())), path))

    def ask_to_export_policy(self, name: str, recipe: Recipe, state: Arrays) -> None:
        def export(path: Path) -> None:
            def made(content: bytes | Phrase) -> None:
                if isinstance(content, Phrase):
                    self._desk.complain(content)
                else:
                    self.export(lambda: content, path)

            self._desk.notice = Notice(_("Exporting {name}…").format(name=path.name))
            self._send_for(EXPORTER, (recipe, state), made)

        self.ask_where(name, export)

    def keep(self, document: files.Document, path: Path, earlier: Path | None = None) -> Future[None]:
        """Save in the app's own folder, and speak only of failure.

        If another copy of the app has written there since this one looked, its file is first copied to `earlier`.
        """

        def write() -> None:
            if earlier and (stamp := _stamp(path)) and stamp != self._stamps.get(path):
                files.write_atomically(self.dated(earlier), files.content_of(path), make_folder=True)
            files.save(document, path, make_folder=True)
            self._stamps[path] = _stamp(path)

        self._writes.append((self._thread.submit(write), None))
        return self._writes[-1][0]

    def kept(self, path: Path) -> files.Document | None:
        """What `keep` wrote. A file that cannot be read is set aside, so that the next edit does not overwrite it."""
        self._stamps[path] = _stamp(path)
        try:
            return files.load(path) if path.is_file() else None
        except InputError as error:
            self.set_aside(path, error)
            return None

    def set_aside(self, path: Path, error: InputError) -> None:
        self._desk.complain(error.phrase)
        with suppress(OSError):
            path.replace(path.with_suffix(f".unread{files.SUFFIX}"))

    def archive(self, document: files.Document, folder: Path) -> Path:
        """Keep it under the date and time."""
        self.keep(document, path := self.dated(folder))
        return path

    @staticmethod
    def dated(folder: Path) -> Path:
        return folder / f"{datetime.now():%Y-%m-%d %H.%M.%S.%f}{files.SUFFIX}"

    def keep_bytes(self, content: Callable[[], bytes], path: Path) -> None:
        self._writes.append(
            (self._thread.submit(lambda: files.write_atomically(path, content(), make_folder=True)), None)
        )

    def poll(self) -> None:
        for role, (worker, then) in list(self._errands.items()):
            for answer in worker.answers():
                self._errands.pop(role)[0].stop()
                if isinstance(answer, Died):
                    self._desk.complain(Phrase(FAILURES[role], cause=answer.cause))
                else:
                    then(answer)
                break
        while self._writes and self._writes[0][0].done():
            write, path = self._writes.pop(0)
            try:
                write.result()
            except InputError as error:
                self._desk.complain(error.phrase)
            else:
                if path:
                    self._desk.notice = Notice(_("Saved {name}").format(name=path.name))

    def close(self) -> None:
        """Waits for what is being written."""
        for worker, _then in self._errands.values():
            worker.stop()
        self._thread.shutdown()

    def _choose(self, title: str, suffixes: tuple[str, ...], save_as: str | None, then: Callable[[Path], None]) -> None:
        def chosen(path: str | None) -> None:
            if path:
                self._folder = Path(path).parent
                then(Path(path))

        folder = self._folder if self._folder.is_dir() else Path.home()
        self._send_for(CHOOSER, ChoosePath(title, str(folder), suffixes, save_as), chosen)

    def _send_for(self, role: str, request: object, then: Callable[[Any], None]) -> None:
        """Start a worker for one answer, in place of any that is still on the same errand."""
        if role in self._errands:
            self._errands[role][0].stop()
        self._errands[role] = Worker(role), then
        self._errands[role][0].send(request)
