"""Reading a folder of pictures, with a subfolder for each class."""

import os
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from game.runs import files
from game.runs.workshop.supply import Supply
from learners.images.ink import ALBUM_SIDE
from learners.images.tracing import WORKING_SIDE, traced
from learners.material import MOST_CLASSES, MOST_PICTURES, Album
from learners.pictures import Array
from learners.wording import N_, InputError

MOST_BYTES, MOST_PIXELS = 2 * 2**30, 64_000_000
READERS = 2  # each may hold a whole picture
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM", "AVIF")  # not EPS, which Pillow hands to Ghostscript
SUFFIXES = {suffix for suffix, name in Image.registered_extensions().items() if name in FORMATS}


def _files_in(folder: Path) -> list[Path]:
    found, size, visited = [], 0, 0
    for parent, _folders, names in os.walk(folder, followlinks=True):
        found += [path.relative_to(folder) for name in names if (path := Path(parent, name)).is_file()]
        if max(len(found), visited := visited + 1) > MOST_PICTURES:
            raise InputError(
                N_("{path} has more than the limit of {limit} files"), path=folder, limit=f"{MOST_PICTURES:,}"
            )
    for path in filter(_looks_like_a_picture, found):
        if (size := size + (folder / path).stat().st_size) > MOST_BYTES:
            raise InputError(N_("{path} is over the limit of {limit} MB"), path=folder, limit=MOST_BYTES >> 20)
    return sorted(found)


def _looks_like_a_picture(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not any(part.startswith((".", "__MACOSX")) for part in path.parts)


def _read(path: Path) -> Array | None:
    """Upright, as red, green, blue and opacity from 0 to 1. None if it is damaged or too large."""
    try:
        with Image.open(path, formats=FORMATS) as file:
            if file.width * file.height > MOST_PIXELS:
                return None
            width, height = (-(-WORKING_SIDE * side // max(file.size)) for side in file.size)
            file.draft("RGB", (width, height))
            picture = ImageOps.exif_transpose(file)
            if picture.mode[0] in "IF":  # Pillow would cut deep greys off at 255
                greys = np.asarray(picture, np.float32)
                picture = Image.fromarray((255 * greys / (greys.max() or 1)).astype(np.uint8))
            picture = picture.convert("RGBA")
            return np.asarray(picture.reduce(-(-max(picture.size) // (2 * WORKING_SIDE))), np.float32) / 255
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def _classes_of(paths: list[Path], folder: Path) -> dict[Path, str]:
    """By the first level of folders that holds pictures. A wrapping folder, or train and test, are looked through."""
    depth = min((len(path.parts) for path in paths if len(path.parts) > 1), default=1)
    return {
        path: path.parts[depth - 2] if depth > 1 else folder.resolve().name
        for path in paths
        if len(path.parts) >= depth
    }


def read_pictures(folder: Path) -> Supply:
    found = _files_in(folder)
    classes = _classes_of([*filter(_looks_like_a_picture, found)], folder)
    if len(set(classes.values())) > MOST_CLASSES:
        raise InputError(N_("{path} has more than the limit of {limit} classes"), path=folder, limit=MOST_CLASSES)
    with warnings.catch_warnings(action="ignore"), ThreadPoolExecutor(READERS) as pool:
        read = pool.map(lambda path: None if (picture := _read(folder / path)) is None else traced(picture), classes)
        tracings = {path: tracing for path, tracing in zip(classes, read, strict=True) if tracing}
    if not tracings:
        template = N_(
            "{path} has no Go records, and no pictures that can be read: PNG, JPEG and the like, of up to 64 megapixels"
        )
        raise InputError(template, path=folder)
    names = sorted({classes[path] for path in tracings})
    pixels, hues, pens = zip(*tracings.values(), strict=True)
    album = Album(
        tuple(map(files.printable, names)),
        (255 * np.reshape(pixels, (-1, ALBUM_SIDE, ALBUM_SIDE))).round().astype(np.uint8),
        np.array([names.index(classes[path]) for path in tracings], np.int64),
        np.array(hues, np.float32),
        float(np.median(pens).clip(0.06, 0.15)),
    )
    return Supply("folder", album, tuple(files.printable(str(path)) for path in found if path not in tracings))
