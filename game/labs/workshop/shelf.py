"""What a person has made for networks to learn from, with undo, and kept on disk as it changes."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from msgspec.structs import astuple

from game.folders import home
from game.labs.frame.documents import Documents
from game.runs import files
from game.runs.workshop.supply import Supply
from learners.material import Material

MAX_UNDOS = 100


class Shelf:
    def __init__(self, documents: Documents, blanks: dict[str, Material]) -> None:
        """`blanks` has what each source that can be edited begins as. Others are only held, as they have a file."""
        self._documents, self._blanks, self.held = documents, blanks, dict(blanks)
        self._undos: defaultdict[str, list[Material]] = defaultdict(list)
        self._redos: defaultdict[str, list[Material]] = defaultdict(list)
        self.earlier = sorted(
            (path for name in blanks for path in self._archive(name).glob(f"*{files.SUFFIX}")),
            key=lambda path: path.name,
        )
        for name in blanks:
            if isinstance(kept := documents.kept(self._path(name)), Supply) and kept.source == name:
                self.held[name] = kept.material

    def put(self, name: str, material: Material) -> None:
        if name in self._blanks:
            self._undos[name], self._redos[name] = [*self._undos[name], self.held[name]][-MAX_UNDOS:], []
        self._hold(name, material)

    def adopt(self, name: str, material: Material) -> None:
        """Material from a file never takes the place of a person's own without a copy of that being kept."""
        if name in self._blanks and _same(self.held[name], material):
            return
        if name in self._blanks and not _same(self.held[name], self._blanks[name]):
            self.earlier.append(self._documents.archive(Supply(name, self.held[name]), self._archive(name)))
        self.put(name, material)

    def travel(self, name: str, back: bool) -> bool:
        """Undo or redo. Says whether there was anything to."""
        source, behind = (self._undos[name], self._redos[name])[:: 1 if back else -1]
        if moved := bool(source):
            behind.append(self.held[name])
            self._hold(name, source.pop())
        return moved

    def _hold(self, name: str, material: Material) -> None:
        self.held[name] = material
        if name in self._blanks:
            self._documents.keep(Supply(name, material), self._path(name), self._archive(name))

    @staticmethod
    def _path(name: str) -> Path:
        return home() / "material" / f"{name}{files.SUFFIX}"

    @staticmethod
    def _archive(name: str) -> Path:
        return home() / "material" / f"earlier-{name}"


def _same(one: Material, other: Material) -> bool:
    return all(map(np.array_equal, astuple(one), astuple(other)))
