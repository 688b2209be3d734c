"""Trail, sparks, dust and debris for one ship. They follow the flight's own clock, so they pause and slow with it."""

from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.colours import Colour, faded, mix
from game.ui.canvas import Canvas
from game.worlds.lander import geometry
from game.worlds.lander.snapshot import Outcome, Snapshot

SPARK, DUST, SHARD = range(3)
TRAIL_STEPS, TRAIL_SHADE_STEPS = 150, 15
DUST_HEIGHT = 3.0
_PARTICLE = np.dtype(
    [("place", "c16"), ("velocity", "c16"), ("age", "f8"), ("life", "f8"), ("kind", "i8"), ("size", "f8")]
)
_GRAVITY = np.array([0, -1.5, -10])  # for each kind

ToScreen = Callable[[NDArray[np.complex128]], NDArray[Any]]


class Effects:
    def __init__(self) -> None:
        self._rng = np.random.default_rng(0)
        self._trail: deque[complex] = deque(maxlen=TRAIL_STEPS)
        self._particles = np.zeros(0, _PARTICLE)
        self._age = -1

    def follow(self, snapshot: Snapshot, ship: int) -> None:
        """Take in one more step of the flight. A ship that stands where it ended adds nothing."""
        if snapshot.age[ship] == self._age:
            return
        self._age = snapshot.age[ship]
        place, velocity, power = snapshot.position[ship], snapshot.velocity[ship], snapshot.throttles[ship, 0]
        down = -1j * np.exp(1j * snapshot.angles[ship, 0])
        if snapshot.age[ship] == 0:
            self._trail.clear()
        self._trail.append(place)
        level = np.interp(place.real, geometry.GROUND_X, snapshot.ground[ship])
        if power:
            self._emit(SPARK, 2, place + 0.9 * down, velocity + 7 * down, scatter=1.2, life=0.4, size=0.07)
            if place.imag - level < DUST_HEIGHT and down.imag < -0.7:
                below = place + down * (level + 0.1 - place.imag) / down.imag
                for side in (-1, 1):
                    self._emit(DUST, 1, below, 3.2 * side + 0.9j, scatter=0.7, life=0.8, size=0.2)
        if snapshot.outcome[ship] == Outcome.CRASHED:
            self._emit(SHARD, 16, place, 0.4 * velocity.real + 4j, scatter=2.6, life=1.8, size=0.26)
            self._emit(SPARK, 36, place, 2j, scatter=3.5, life=0.6, size=0.12)
            self._emit(DUST, 18, place, 1j, scatter=1.6, life=1.1, size=0.35)

    def advance(self, seconds: float, ground: NDArray[Any]) -> None:
        self._particles["age"] += seconds
        particles = self._particles = self._particles[self._particles["age"] < self._particles["life"]]
        particles["velocity"] += 1j * seconds * _GRAVITY[particles["kind"]]
        particles["place"] += seconds * particles["velocity"]
        place, velocity = particles["place"], particles["velocity"]
        floor = np.interp(place.real, geometry.GROUND_X, ground)
        below = place.imag < floor
        place.imag[below] = floor[below]
        velocity[below] = 0.7 * velocity.real[below] + 0.35j * abs(velocity.imag[below])

    def draw_trail(self, canvas: Canvas, to_screen: ToScreen, ship_at: complex, colour: Colour) -> None:
        points = to_screen(np.array([ship_at, *list(self._trail)[::-1]]))
        for age in reversed(range(0, len(points) - 1, TRAIL_SHADE_STEPS)):
            shade = mix(canvas.colours.sky_low, colour, 0.9 * (1 - age / TRAIL_STEPS))
            canvas.line(points[age : age + TRAIL_SHADE_STEPS + 1], shade, 1.8)

    def draw_particles(self, canvas: Canvas, to_screen: ToScreen, points_per_metre: float) -> None:
        colours, particles = canvas.colours, self._particles
        for centre, (_place, _velocity, age, life, kind, size) in zip(
            to_screen(particles["place"]).tolist(), particles.tolist(), strict=True
        ):
            left, radius = round(1 - age / life, 1), size * points_per_metre  # rounded, so that sprites are reused
            if kind == SPARK:
                canvas.circle(centre, round(radius * (0.5 + left)), faded(colours.flame, left))
            elif kind == DUST:
                canvas.circle(centre, round(radius * (1.6 - left)), faded(colours.ground_edge, 0.3 * left))
            else:
                tumble = (
                    radius * left**0.3 * np.exp(1j * (40 * size * min(age, 1) + 90 * size + np.array([0, 2.4, 3.6])))
                )
                corners = np.column_stack((tumble.real, tumble.imag)) + centre
                canvas.polygon(corners, colours.trim if life * 1000 % 3 < 1 else colours.hull_shade)

    def _emit(
        self, kind: int, count: int, place: complex, velocity: complex, scatter: float, life: float, size: float
    ) -> None:
        born = np.zeros(count, _PARTICLE)
        born["kind"], born["place"] = kind, place
        born["velocity"] = velocity + scatter * self._rng.standard_normal(2 * count).view(complex)
        born["life"], born["size"] = self._rng.uniform(0.6, 1, (2, count)) * ((life,), (size,))
        self._particles = np.concatenate((self._particles, born))
