"""Every sound, made from noise and sine waves. With no audio device the app is silent."""

from collections.abc import Callable
from functools import cache, cached_property

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.preferences import Preferences

RATE, FADE_MS = 22_050, 90
Wave = NDArray[np.float64]


def _hiss(seconds: float, pitch: float) -> Wave:
    """Noise with little above a pitch. It is made from its spectrum, so its ends meet and it can loop."""
    pitches = np.fft.rfftfreq(int(RATE * seconds), 1 / RATE)
    phases = np.exp(2j * np.pi * np.random.default_rng(0).random(len(pitches)))
    wave = np.fft.irfft(phases * (pitches > 25) / (1 + (pitches / pitch) ** 2))
    return wave / abs(wave).max()


def _dying(wave: Wave) -> Wave:
    return wave * np.linspace(1, 0, len(wave)) ** 4 * np.minimum(np.arange(len(wave)) / 30, 1)


def _notes(seconds: float, *pitches: float) -> Wave:
    times = np.arange(int(RATE * seconds)) / RATE
    return np.concatenate([_dying(np.sin(2 * np.pi * pitch * times)) for pitch in pitches])


WAVES: dict[str, Callable[[], Wave]] = {
    "main engine": lambda: 0.5 * _hiss(2, 220),
    "side engine": lambda: 0.12 * _hiss(2, 2200),
    "touchdown": lambda: 0.4 * np.concatenate((_notes(0.2, 90), _notes(0.22, 523, 784))),
    "crash": lambda: 0.9 * _dying(_hiss(1.2, 320)),
    "stone": lambda: 0.35 * (_dying(_hiss(0.04, 3000)) + _notes(0.04, 1150)),
    "pass": lambda: 0.25 * _notes(0.16, 392, 330),
    "success": lambda: 0.3 * _notes(0.18, 523, 659, 784, 1047),
}


@cache
def samples(name: str) -> NDArray[np.int16]:
    return (WAVES[name]() * np.iinfo(np.int16).max).astype(np.int16)


class Speaker:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._wanted, self._humming = set[str](), set[str]()

    @cached_property
    def sounds(self) -> dict[str, pygame.mixer.Sound]:
        """The device is opened only when there is first something to hear."""
        try:
            pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
        except pygame.error:
            return {}
        return {name: pygame.mixer.Sound(buffer=samples(name).tobytes()) for name in WAVES}

    def play(self, name: str) -> None:
        if not self._preferences.muted and self.sounds:
            self.sounds[name].play()

    def hum(self, name: str) -> None:
        """It lasts for as long as it is asked for in every frame."""
        if not self._preferences.muted and self.sounds:
            self._wanted.add(name)

    def end_frame(self) -> None:
        for name in self._wanted - self._humming:
            self.sounds[name].play(loops=-1, fade_ms=FADE_MS)
        for name in self._humming - self._wanted:
            self.sounds[name].fadeout(FADE_MS)
        self._humming, self._wanted = self._wanted, set()
