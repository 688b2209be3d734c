"""Evenly spaced frames from unevenly long steps."""

from collections import deque

MEMORY = 600  # steps: longer than any gap between updates
MARGIN, MAX_LEAD = 0.012, 2.0


class Metronome:
    """Each step is done ahead of its frame's time by the longest recent step, so an update never halts the motion.

    When steps cost more on average than the pace allows, the whole film slows down evenly.
    """

    def __init__(self) -> None:
        self._costs = deque([0.0], MEMORY)
        self._due = 0.0

    def wait(self, now: float, period: float) -> float:
        """How long until the next step should be done."""
        lead = period + MARGIN + min(1.5 * max(self._costs), MAX_LEAD)
        return max(0.0, self._due + period - lead - now)

    def beat(self, began: float, now: float, period: float) -> float:
        """When to show the frame of a step that has just been done."""
        self._costs.append(now - began)
        affordable = 1.2 * sum(self._costs) / len(self._costs)
        self._due = max(self._due + max(period, affordable), now)
        return self._due
