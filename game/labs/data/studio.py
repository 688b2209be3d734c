"""The points, shared by the side panels and the Data lab, and kept on disk as they change."""

import time
from concurrent.futures import Future
from pathlib import Path

from game.folders import home
from game.labs.data.sheet import Sheet, State, own_state, ready_made, state_of
from game.labs.frame.desk import Desk
from game.labs.frame.documents import Documents
from game.labs.frame.trophies import Trophies
from game.runs import files
from game.runs.tables.client import FitClient
from game.runs.tables.saved import OWN, SavedFit
from learners.wording import InputError

MANY_ROWS, SAVE_SECONDS = 5000, 0.2  # a larger table is saved no more often than this


class Studio:
    def __init__(self, desk: Desk, documents: Documents) -> None:
        self.desk, self.documents, self.fits = desk, documents, FitClient()
        self.trophies = Trophies(documents)
        self.expanded: tuple[str, str] | None = None  # the data set and the learner that a side panel hands to the lab
        self._archive = home() / "points" / "earlier"
        self.earlier = sorted(self._archive.glob(f"*{files.SUFFIX}"), reverse=True)  # newest first
        self._sheets: dict[str, Sheet] = {}
        self._own_on_disk = self._path(OWN).is_file()
        self._writes: dict[Sheet, Future[None]] = {}
        self._rest_until = 0.0
        self._opened: Sheet | None = None
        self._put_aside: dict[str, Sheet | None] = {}  # a person's own sheets, while others stand in for them
        self._homes: dict[Sheet, Path] = {}  # where a borrowed sheet is kept, if it is edited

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
        self.give_back()
        old = self.sheet(OWN)
        is_in_a_file = old is self._opened and old.state.title and not old.can_undo
        if old.name == OWN and not is_in_a_file:
            self.earlier.insert(0, self.documents.archive(old.saved(), self._archive))
        sheet = self._sheets[OWN] = self._opened = Sheet(OWN, state)
        sheet.unsaved = True
        return sheet

    @property
    def borrowing(self) -> bool:
        return bool(self._put_aside)

    def borrow(self, name: str, state: State) -> None:
        """Show a lesson's or a bookmark's points, and leave a person's own as they are."""
        self._save()
        self._put_aside.setdefault(name, self._sheets.get(name))
        sheet = self._sheets[name] = Sheet(name, state)
        self._homes[sheet] = self.documents.dated(self._archive)

    def give_back(self) -> None:
        self._save()
        for name, sheet in self._put_aside.items():
            self._sheets.pop(name)
            self._sheets |= {name: sheet} if sheet else {}
        self._put_aside, self._homes = {}, {}

    def poll(self) -> None:
        self.fits.poll()
        if all(write.done() for write in self._writes.values()) and time.perf_counter() > self._rest_until:
            self._writes = {sheet: write for sheet, write in self._writes.items() if write.exception()}
            self._save()

    def close(self) -> None:
        self.fits.close()
        for sheet, write in self._writes.items():
            sheet.unsaved |= write.exception() is not None  # the disk may have room by now
        self._save()

    def _save(self) -> None:
        for name, sheet in self._sheets.items():
            if sheet.unsaved:
                path = self._homes.get(sheet, self._path(name))
                self._writes[sheet] = self.documents.keep(sheet.saved(), path, self._archive)
                if sheet in self._homes and self._homes[sheet] not in self.earlier:
                    self.earlier.insert(0, self._homes[sheet])
                sheet.unsaved = False
                self._rest_until = time.perf_counter() + SAVE_SECONDS * (len(sheet.table) > MANY_ROWS)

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
