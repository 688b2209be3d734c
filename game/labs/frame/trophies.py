"""A person's bests, kept on disk."""

from game.folders import home
from game.labs.frame.documents import Documents
from game.runs import files
from game.runs.school.bests import Bests


class Trophies:
    def __init__(self, documents: Documents) -> None:
        self._documents, self._path = documents, home() / f"bests{files.SUFFIX}"
        self._bests = self._kept()

    def best(self, key: str) -> float | None:
        return self._bests.scores.get(key)

    def note(self, key: str, score: float = 1) -> bool:
        """Says whether it is a new best."""
        if better := (best := self.best(key)) is None or score > best:
            self._bests = self._bests.joined(Bests({key: score})).joined(self._kept())  # another copy may be open
            self._documents.keep(self._bests, self._path)
        return better

    def _kept(self) -> Bests:
        kept = self._documents.kept(self._path)
        return kept if isinstance(kept, Bests) else Bests({})
