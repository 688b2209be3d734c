"""The .learnarium file: safetensors arrays, with everything else as JSON in its metadata. See docs/file-format.md."""

import errno
import os
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
import numpy as np
import safetensors
import safetensors.numpy

from game.runs.record import Record, SavedLevel
from game.runs.school.bests import Bests
from game.runs.school.hand_ins import HandIn, Pile
from game.runs.school.lessons import Lesson, Place
from game.runs.school.scene import Scene
from game.runs.tables.saved import SavedFit
from game.runs.workshop.supply import Supply
from game.worlds.go.game import Game, Records
from learners.protocol import Arrays
from learners.wording import N_, InputError

SUFFIX = ".learnarium"
VERSION = 1
MAX_BYTES = 512 * 2**20

Document = Record | SavedFit | SavedLevel | Supply | Scene | Lesson | HandIn | Place | Bests
Work = Record | SavedFit | SavedLevel | Supply | Game | Records  # all that a lab can be given
Opened = Document | Work | Pile


def save(document: Document, path: Path, make_folder: bool = False) -> None:
    arrays: Arrays = {}

    def set_aside(array: Any) -> str:
        name = str(len(arrays))
        arrays[name] = np.require(array, requirements="C")
        return name

    text = msgspec.json.encode(document, enc_hook=set_aside).decode()
    metadata = {"format": "learnarium", "version": str(VERSION), "run": text, "checksum": _checksum(text, arrays)}
    write_atomically(path, safetensors.numpy.save(arrays, metadata), make_folder)


def write_atomically(path: Path, data: bytes, make_folder: bool = False) -> None:
    """Either the whole of the data is at `path`, or what was there before still is."""
    if make_folder:
        with suppress(OSError):  # the write then says what is wrong
            path.parent.mkdir(parents=True, exist_ok=True)
    with _draft_beside(path) as draft:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def check_writable(path: Path) -> None:
    """Fail now, rather than after the work whose result could not be kept."""
    with _draft_beside(path):
        if path.is_dir():
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))


def check_savable(path: Path) -> None:
    """As `check_writable`, and a slip of the name must not cost some other file."""
    check_writable(path)
    if path.is_file() and path.stat().st_size and not is_ours(path):
        raise InputError(N_("{path} is already there, and is not a Learnarium file"), path=path)


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    draft = path.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        draft.touch(exist_ok=False)
        try:
            yield draft
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(N_("cannot write {path}: {cause}"), path=path, cause=error.strerror) from None


@contextmanager
def opened(path: Path, limit: int) -> Iterator[BinaryIO]:
    """A file to read, once it is known to be no larger than `limit` bytes."""
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > limit:
                raise InputError(N_("{path} is over the limit of {limit} MB"), path=path, limit=limit >> 20)
            yield file
    except OSError as error:
        raise InputError(N_("cannot read {path}: {cause}"), path=path, cause=error.strerror or error) from None


def content_of(path: Path, limit: int = MAX_BYTES) -> bytes:
    with opened(path, limit) as file:
        return file.read()


def is_ours(path: Path) -> bool:
    """By its suffix or, if it has been renamed, by how a safetensors file begins."""
    with opened(path, MAX_BYTES) as file:
        return path.suffix.lower() == SUFFIX or file.read(9)[4:] == b"\0\0\0\0{"


def load(path: Path, limit: int | None = None) -> Document:
    with opened(path, limit or MAX_BYTES):
        try:
            return _read(path)
        except InputError:
            raise
        except (safetensors.SafetensorError, ValueError, TypeError, KeyError):
            raise InputError(N_("{path} is damaged, or is not a saved run"), path=path) from None


def _read(path: Path) -> Document:
    with safetensors.safe_open(path, "numpy") as file:
        metadata = file.metadata() or {}
        if metadata["format"] != "learnarium":
            raise ValueError
        if int(metadata["version"]) > VERSION:
            raise InputError(N_("{path} was saved by a newer Learnarium; update to open it"), path=path)
        arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 - it is no dict
    if metadata["checksum"] != _checksum(metadata["run"], arrays):
        raise ValueError
    document = msgspec.json.decode(metadata["run"], type=Document, dec_hook=lambda _, name: arrays[name])
    if not document.is_sound():
        raise ValueError
    return document


def _checksum(text: str, arrays: Arrays) -> str:
    total = zlib.crc32(text.encode())
    for name in sorted(arrays):
        total = zlib.crc32(arrays[name].tobytes(), total)
    return f"{total:08x}"


def printable(name: str) -> str:
    """A file's name need not be valid Unicode."""
    return name.encode(errors="replace").decode()
