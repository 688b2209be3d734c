"""The points, shared by the side panels and the Data lab, and kept on disk as they change."""

import time
from concurrent.futures import Future
from pathlib import Path

from game.folders import home
from game.labs.data.sheet import Sheet, State, own_state, ready_made, state_of
from game.labs.frame.desk import Desk
from game.labs.frame.documents import Documents
from game.runs import files
from game.runs.tables.client import FitClient
from game.runs.tables.saved import OWN, SavedFit
from learners.wording import InputError

SAVE_SECONDS = 0.2


class Studio:
    def __init__(self, desk: Desk, documents: Documents) -> None:
        self.desk, self.documents, self.fits = desk, documents, FitClient()
        self.expanded: tuple[str, str] | None = None  # the data set and the learner that a side panel hands to the lab
        self.earlier = sorted(home().glob(f"points/earlier/*{files.SUFFIX}"), reverse=True)  # own tables, newest first
        self._sheets: dict[str, Sheet] = {}
        self._own_on_disk = self._path(OWN).is_file()
        self._saving: Future[None] | None = None
        self._saved_at = 0.0

    @property
    def has_own(self) -> bool:
        return OWN in self._sheets or self._own_on_disk

    def sheet(self, name: str) -> Sheet:
        """If a person's own table cannot be had, this is the fruit."""
        if name not in self._sheets:
            state = self._stored(name) or (None if name == OWN else ready_made(name))
            if state is None:
                self._own_on_disk = False
                return self.sheet("fruit")
            self._sheets[name] = Sheet(name, state)
        return self._sheets[name]

    def adopt(self, saved: SavedFit) -> Sheet:
        """Opened points become the person's own table, so they never take the place of a drawing."""
        state = own_state(saved)
        old = self.sheet(OWN)
        if old.name == OWN and (old.table.drawn.any() or not old.state.title):  # work that is in no other file
            self.earlier.insert(0, self.documents.archive(old.saved(), home() / "points" / "earlier"))
        sheet = self._sheets[OWN] = Sheet(OWN, state)
        sheet.unsaved = True
        return sheet

    def poll(self) -> None:
        self.fits.poll()
        if (self._saving is None or self._saving.done()) and time.perf_counter() - self._saved_at > SAVE_SECONDS:
            self._save()

    def close(self) -> None:
        self.fits.close()
        self._save()

    def _save(self) -> None:
        for name, sheet in self._sheets.items():
            if sheet.unsaved:
                self._saving = self.documents.keep(sheet.saved(), self._path(name))
                sheet.unsaved, self._saved_at = False, time.perf_counter()

    def _stored(self, name: str) -> State | None:
        saved = self.documents.kept(self._path(name))
        try:
            return state_of(saved) if isinstance(saved, SavedFit) and saved.dataset == name else None
        except InputError as error:
            self.documents.set_aside(self._path(name), error)
            return None

    @staticmethod
    def _path(name: str) -> Path:
        return home() / "points" / f"{name}{files.SUFFIX}"
