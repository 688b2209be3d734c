"""Layout by cutting pieces off a rectangle. Sizes are in points, which the canvas turns into pixels."""

from collections.abc import Sequence

from pygame import FRect


class Box(FRect):
    def inset(self, x: float, y: float | None = None) -> "Box":
        y = x if y is None else y
        return Box(self.x + x, self.y + y, max(0, self.w - 2 * x), max(0, self.h - 2 * y))

    def centred(self, width: float, height: float) -> "Box":
        width, height = min(width, self.w), min(height, self.h)
        return Box(self.centerx - width / 2, self.centery - height / 2, width, height)

    def cut_top(self, height: float, gap: float = 0) -> "Box":
        piece = Box(self.x, self.y, self.w, height)
        self.y, self.h = self.y + height + gap, max(0, self.h - height - gap)
        return piece

    def cut_bottom(self, height: float, gap: float = 0) -> "Box":
        piece = Box(self.x, self.bottom - height, self.w, height)
        self.h = max(0, self.h - height - gap)
        return piece

    def cut_left(self, width: float, gap: float = 0) -> "Box":
        piece = Box(self.x, self.y, width, self.h)
        self.x, self.w = self.x + width + gap, max(0, self.w - width - gap)
        return piece

    def cut_right(self, width: float, gap: float = 0) -> "Box":
        piece = Box(self.right - width, self.y, width, self.h)
        self.w = max(0, self.w - width - gap)
        return piece

    def columns(self, shares: Sequence[float], gap: float = 0) -> list["Box"]:
        rest, unit = Box(self), (self.w - gap * (len(shares) - 1)) / sum(shares)
        return [rest.cut_left(share * unit, gap) for share in shares]
