"""Pictures of the lab: a still, or a stretch of it as a GIF."""

import io
from functools import partial
from pathlib import Path

import pygame
from PIL import Image

from game.labs.frame.desk import Desk, Notice
from game.labs.frame.documents import Documents
from game.ui.language import _
from game.ui.shapes import png_bytes

FILM_WIDTH, FILM_SECONDS, FRAME_SECONDS, STILL_WIDTH = 840, 15, 0.1, 1100
PALETTE_FRAMES = 6


def shrunk(picture: pygame.Surface, longest: int) -> pygame.Surface:
    return pygame.transform.smoothscale_by(picture, min(1, longest / max(picture.size)))


def _image(picture: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB"))


def jpeg_bytes(picture: pygame.Surface) -> bytes:
    file = io.BytesIO()
    _image(shrunk(picture, STILL_WIDTH)).save(file, "JPEG", quality=80)
    return file.getvalue()


def gif_bytes(frames: list[pygame.Surface]) -> bytes:
    """With one palette, so that what stands still does not flicker, and is stored once."""
    (width, height), samples = frames[0].size, frames[:: max(1, len(frames) // PALETTE_FRAMES)]
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, frame in enumerate(samples):
        sheet.paste(_image(frame), (0, index * height))
    palette, file = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=0), io.BytesIO()
    first, *rest = (_image(frame).quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(file, "GIF", save_all=True, append_images=rest, duration=round(1000 * FRAME_SECONDS), loop=0)
    return file.getvalue()


class Camera:
    def __init__(self, desk: Desk, documents: Documents) -> None:
        self._desk, self._documents = desk, documents
        self.reel: Path | None = None  # where the film that is being shot will go
        self._frames: list[pygame.Surface] = []
        self._due = 0.0

    def ask_for_still(self, picture: pygame.Surface) -> None:
        self._documents.ask_to_export(f"{self._desk.lab}.png", partial(png_bytes, picture.copy()))

    def ask_to_film(self) -> None:
        self._documents.ask_where(f"{self._desk.lab}.gif", self.roll)

    def roll(self, path: Path) -> None:
        self.cut()
        self.reel, self._due = path, 0.0
        words = _("Filming the lab, for up to {seconds} seconds.").format(seconds=FILM_SECONDS)
        self._desk.notice = Notice(words, action=(_("Stop"), self.cut))

    def shoot(self, picture: pygame.Surface, now: float) -> None:
        if not self.reel or now < self._due:
            return
        self._due = max(self._due + FRAME_SECONDS, now)
        frames = self._frames
        frames.append(pygame.transform.smoothscale(picture, frames[0].size) if frames else shrunk(picture, FILM_WIDTH))
        if len(frames) * FRAME_SECONDS >= FILM_SECONDS:
            self.cut()

    def cut(self) -> None:
        if self.reel and self._frames:
            self._documents.export(partial(gif_bytes, self._frames), self.reel)
        self.reel, self._frames = None, []
