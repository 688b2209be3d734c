"""Opening and saving runs, off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from game.labs import lab_for
from game.labs.frame.desk import Desk, Notice
from game.runs import files
from game.runs.client import RunClient
from game.runs.messages import ChoosePath, Died, PathChosen
from game.runs.process import Worker
from game.runs.record import Record
from game.ui.language import _
from game.ui.preferences import home
from learners.wording import N_, InputError


def read_for_lab(path: Path) -> Record:
    record = files.load(path)
    lab_for(record.recipe.world)
    return record


class Documents:
    def __init__(self, run: RunClient, desk: Desk) -> None:
        self._run, self._desk = run, desk
        self.last_run = home() / f"last-run{files.SUFFIX}"
        self.has_last_run = self.last_run.is_file()
        self._folder = Path(platformdirs.user_documents_dir())
        self._thread = ThreadPoolExecutor(1)
        self._errands: list[tuple[Future[Any], Callable[[Any], None]]] = []
        self._chooser: tuple[Worker, Callable[[Path], None]] | None = None

    def ask_to_open(self) -> None:
        self._ask(_("Open a run"), None, self.open)

    def ask_to_save(self) -> None:
        recipe = self._run.record.recipe
        if self._run.ready:
            self._ask(_("Save this run"), f"{recipe.world}-{recipe.agent}{files.SUFFIX}", self.save)

    def open(self, path: Path) -> None:
        self._errands.append(
            (self._thread.submit(read_for_lab, path), lambda record: self._run.open(record, paused=True))
        )

    def save(self, path: Path) -> None:
        def saved(_nothing: None) -> None:
            self._desk.notice = Notice(_("Saved {name}").format(name=path.name))

        self._errands.append((self._thread.submit(files.save, self._run.record.frozen(), path), saved))

    def poll(self) -> None:
        if self._chooser:
            self._poll_chooser(*self._chooser)
        while self._errands and self._errands[0][0].done():
            errand, then = self._errands.pop(0)
            try:
                then(errand.result())
            except InputError as error:
                self._desk.complain(error)

    def close(self, keep_run: bool) -> None:
        """Finish any save and, if asked, keep the run so that closing the window loses nothing."""
        if self._chooser:
            self._chooser[0].stop()
        self._thread.shutdown()
        if keep_run and self._run.record.progress.updates:
            with suppress(OSError, InputError):  # there is no window left to say it in
                home().mkdir(parents=True, exist_ok=True)
                files.save(self._run.record, self.last_run)

    def _ask(self, title: str, save_as: str | None, then: Callable[[Path], None]) -> None:
        if self._chooser is None:
            folder = self._folder if self._folder.is_dir() else Path.home()
            self._chooser = Worker("game.runs.path_chooser:PathChooser"), then
            self._chooser[0].send(ChoosePath(title, str(folder), files.SUFFIX, save_as))

    def _poll_chooser(self, chooser: Worker, then: Callable[[Path], None]) -> None:
        answer = next(chooser.answers(), None)
        if answer is None:
            return
        chooser.stop()
        self._chooser = None
        if isinstance(answer, Died):
            self._desk.complain(InputError(N_("cannot show the file dialog: {cause}"), cause=answer.cause))
        elif isinstance(answer, PathChosen) and answer.path:
            self._folder = Path(answer.path).parent
            then(Path(answer.path))
