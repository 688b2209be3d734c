"""A student's work in one small file, and a folder of them."""

import io

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from PIL import Image

from learners.wording import Phrase

LARGEST_PICTURE = 2000  # pixels along a side


class HandIn(Struct, frozen=True, tag="hand-in", tag_field="kind"):
    student: str
    lesson: str
    prediction: str
    answer: str
    goal_met: bool | None  # None where there was no goal
    locks_kept: bool
    method: str
    source: str
    seed: int
    settings: dict[str, float]
    results: dict[str, float]
    pictures: tuple[NDArray[np.uint8], ...]  # the bytes of JPEG files
    when: str
    measure: str = ""  # the result that the goal was about
    summary: tuple[
        tuple[str, str], ...
    ] = ()  # the name and the value of each result and setting, as the student saw them

    def is_sound(self) -> bool:
        try:
            sizes = [Image.open(io.BytesIO(one.tobytes()), formats=["JPEG"]).size for one in self.pictures]
        except (OSError, Image.DecompressionBombError):
            return False
        return all(max(size) <= LARGEST_PICTURE for size in sizes)


class Pile(Struct, frozen=True):
    hand_ins: tuple[tuple[str, HandIn], ...]  # each with the name of its file
    unread: tuple[tuple[str, Phrase], ...] = ()  # each file's name, and what is wrong with it
