"""Saved files of every kind, whole and then altered behind a correct checksum, opened in the window."""

import json
import os
import random
import zlib
from pathlib import Path

import pytest
import safetensors
import safetensors.numpy
from driver import Driver

from game.runs import files
from learners.wording import InputError

SAVED = sorted(Path(__file__).parent.glob("data/*.learnarium"))
ODD = (None, -1, 0, 1, 7, 2**40, 0.5, 1e308, "", "0", "1", "go", "gpt", "knn", "lander", "data", "{x}", [], {}, True)
TRIES = int(os.environ.get("LEARNARIUM_FUZZ_TRIES", "25"))


@pytest.fixture
def user():
    driver = Driver("data")
    yield driver
    driver.close()


def altered(path, rng):
    with safetensors.safe_open(path, "numpy") as file:
        metadata, arrays = file.metadata(), {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    whole = part = json.loads(metadata["run"])
    while isinstance(
        inner := part[key := rng.choice([*part] if isinstance(part, dict) else range(len(part)))], dict | list
    ):
        if not inner or rng.random() < 0.1:
            break
        part = inner
    if rng.random() < 0.15:
        del part[key]
    else:
        part[key] = rng.choice(ODD)
    text = json.dumps(whole)
    total = zlib.crc32(b"".join((text.encode(), *(arrays[name].tobytes() for name in sorted(arrays)))))
    return safetensors.numpy.save(arrays, metadata | {"run": text, "checksum": f"{total:08x}"})


def test_a_file_of_each_kind_in_format_1_opens(user):
    documents = [*map(files.load, SAVED)]
    assert {type(document) for document in documents} == {*files.Document.__args__}
    for document in documents:
        user.app.desk.dialog = user.app.desk.notice = None
        user.app.open(document)
        user.until(user.app.lab.standing)
        assert not (user.app.desk.notice and user.app.desk.notice.bad)


def test_an_altered_file_opens_or_gets_a_message(user, tmp_path):
    rng, opened = random.Random(0), 0
    for path in SAVED * TRIES:
        (tmp_path / "altered").write_bytes(altered(path, rng))
        try:
            document = files.load(tmp_path / "altered")
        except InputError:
            continue
        user.app.desk.dialog, opened = None, opened + 1
        user.app.open(document)
        user.frames(4)
    assert 0 < opened < len(SAVED) * TRIES
