"""Frames arrive early. This holds each until its time."""

from collections import deque

from game.runs.messages import Frame

MAX_WAITING = 500


class Playback:
    def __init__(self) -> None:
        self.current: Frame | None = None
        self._waiting: deque[Frame] = deque(maxlen=MAX_WAITING)

    def add(self, frame: Frame) -> None:
        self._waiting.append(frame)

    def clear(self) -> None:
        """Forget what has not been shown. The current frame stays until another comes."""
        self._waiting.clear()

    def advance(self, now: float) -> list[Frame]:
        """The frames whose time has come. One that answers an edit is due at once, and hurries those before it."""
        passed = []
        while self._waiting and min(self._waiting[0].due, self._waiting[-1].due) <= now:
            self.current = self._waiting.popleft()
            passed.append(self.current)
        return passed

    def upcoming(self, now: float) -> tuple[Frame, float] | None:
        """The next frame of the same film, and how far it is from the current one to that."""
        if self.current is None or not self._waiting:
            return None
        following, span = self._waiting[0], self._waiting[0].due - self.current.due
        if following.revision != self.current.revision or span <= 0:
            return None
        return following, min(1.0, (now - self.current.due) / span)
