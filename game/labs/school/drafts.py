"""What a student has typed for each lesson, kept as they type, so that it is there when they open the lesson again."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from game.folders import home
from game.labs.frame.documents import Documents
from game.runs.school.lessons import Attempt, Lesson


def _path(lesson: Lesson) -> Path:
    return home() / "answers" / f"{sha256(repr(lesson.texts).encode()).hexdigest()[:16]}.txt"


class Drafts:
    def __init__(self, documents: Documents) -> None:
        self._documents, self._answers = documents, dict[Path, str]()

    def attempt(self, lesson: Lesson, name: str = "") -> Attempt:
        if (path := _path(lesson)) not in self._answers:
            with suppress(OSError):
                self._answers[path] = path.read_bytes().decode(errors="replace")
        return Attempt(lesson, name, answer=self._answers.get(path, ""))

    def keep(self, attempt: Attempt) -> None:
        if attempt.answer != self._answers.get(path := _path(attempt.lesson), ""):
            self._answers[path] = attempt.answer
            self._documents.keep_bytes(attempt.answer.encode, path)
