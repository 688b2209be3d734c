import os
import sys
from pathlib import Path

import msgspec
import numpy as np
import pytest
import safetensors.numpy
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.runs import files
from game.runs.evaluation import evaluate
from game.runs.loop import Run
from learners.wording import InputError


def contents(record):
    return msgspec.to_builtins(record, enc_hook=lambda array: (array.dtype.name, array.shape, array.tobytes()))


@pytest.fixture(scope="module")
def saved(solved, tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "登月 1.learnarium"
    files.save(solved, path)
    return path


def test_a_run_comes_back_whole(solved, tmp_path):
    record = solved.branched(solved.checkpoints[5], solved.recipe.settings | {"world.wind": 1.5})
    files.save(record, tmp_path / "run")
    assert contents(files.load(tmp_path / "run")) == contents(record)


def test_a_file_of_format_1_still_opens_and_lands():
    record = files.load(Path(__file__).parent / "data" / "format-1.learnarium")
    assert (record.recipe.world, record.recipe.seed, len(record.checkpoints)) == ("lander", 3, 2)
    assert np.mean(list(evaluate(record, 30, seed=0))) > 170


@given(st.floats(0, 1, exclude_max=True), st.integers(1, 255), st.booleans())
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_damage_anywhere_is_noticed(saved, solved, tmp_path, where, flip, cut):
    data = bytearray(saved.read_bytes())
    data[int(where * len(data))] ^= flip
    path = tmp_path / "damaged"
    path.write_bytes(data[: int(where * len(data))] if cut else data)
    with pytest.raises(InputError, match=r"damaged|newer"):
        files.load(path)


def test_other_files_are_named_for_what_they_are(tmp_path, monkeypatch):
    path = tmp_path / "other"
    with pytest.raises(InputError, match=r"cannot read .*other"):
        files.load(path)
    with pytest.raises(InputError, match="cannot read"):
        files.load(tmp_path)
    safetensors.numpy.save_file({"weights": np.zeros(3)}, path)
    with pytest.raises(InputError, match="not a saved run"):
        files.load(path)
    safetensors.numpy.save_file({}, path, {"format": "learnarium", "version": "2"})
    with pytest.raises(InputError, match="newer Learnarium"):
        files.load(path)
    monkeypatch.setattr(files, "MAX_BYTES", 10)
    with pytest.raises(InputError, match="over the limit"):
        files.load(path)


@pytest.mark.parametrize("field", ["world", "agent"])
def test_a_name_in_a_file_is_never_imported(solved, tmp_path, field):
    record = solved.frozen()
    record.recipe = msgspec.structs.replace(record.recipe, **{field: "colorsys:CartPole-v1"})
    files.save(record, tmp_path / "run")
    sys.modules.pop("colorsys", None)
    with pytest.raises(InputError, match=f"unknown {field}"):
        Run(files.load(tmp_path / "run").recipe)
    assert "colorsys" not in sys.modules


def test_a_failed_save_leaves_the_old_file(solved, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "run").write_text("before")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        files.save(solved, tmp_path / "run")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("run", "before")]
