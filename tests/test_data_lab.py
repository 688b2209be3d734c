import sys

import numpy as np
import pygame
import pytest
from driver import Driver

from game.labs.data.lab import TABS
from game.runs import files
from game.runs.presets import presets_of
from game.ui.language import said


@pytest.fixture
def user():
    driver = Driver("data")
    driver.lab = driver.app.lab
    driver.fitted(driver.lab.bench)
    yield driver
    driver.close()


def at(user, x, y):
    return user.lab.easel.axes.at(x, y)


def test_the_side_panel_refits_during_a_stroke_and_expands_with_the_same_points():
    user = Driver()
    try:
        easel = user.app.lab.side.easels["height"]
        before = said(user.fitted(easel.bench).picture.caption)
        user.mouse(pygame.MOUSEBUTTONDOWN, easel.axes.at(187, 175))
        user.mouse(pygame.MOUSEMOTION, easel.axes.at(187, 152))
        assert said(user.fitted(easel.bench).picture.caption) != before
        user.mouse(pygame.MOUSEBUTTONUP, easel.axes.at(187, 152))
        user.until(lambda: easel.bench.why)
        assert "× 187" in said(easel.bench.why.reason)

        user.choose("height/model", "tree")
        user.click("height/expand")
        bench = user.app.lab.bench
        assert (bench.learner, user.run.paused) == ("tree", True)
        assert bench.sheet.table.values[-1, [0, 4]] == pytest.approx([187, 152], abs=0.2)
        user.click("lab/lander")
        user.click("fruit/fold")
        assert (user.sees("fruit/plot"), user.run.paused) == (False, False)
    finally:
        user.close()


def test_drawing_testing_spraying_erasing_and_undoing(user):
    sheet = user.lab.bench.sheet
    user.click("pen/class/more")
    user.drag(at(user, 11, 0.9))
    user.click("pen/test")
    user.drag(at(user, 11.5, 0.8))
    assert (sheet.table.values[60:, 2].tolist(), sheet.table.test[60:].tolist()) == ([2, 2], [False, True])
    view = user.fitted(user.lab.bench)
    assert (view.scores.counts, view.classes[2]) == ((49, 13), ("Lemon", 2))

    user.click("pen/spray")
    user.drag(*(at(user, 5, y) for y in np.linspace(0.1, 0.2, 8)))
    sprayed = len(sheet.table)
    assert sprayed > 64
    user.click("pen/erase")
    user.drag(at(user, 10.5, 1), at(user, 11.9, 0.72))
    assert len(sheet.table) == sprayed - 2
    user.click("pen/clear")
    user.fitted(user.lab.bench)
    assert "No points" in said(user.lab.bench.hint)
    user.press("z", "z", "z", mod=pygame.KMOD_CTRL)
    assert len(sheet.table) == 62
    user.click("pen/redo")
    assert len(sheet.table) == sprayed


def test_points_are_on_disk_without_closing_and_come_back(user, tmp_path):
    path = tmp_path / "home" / "points" / "fruit.learnarium"
    user.drag(at(user, 11, 0.9))
    user.until(path.exists)
    assert len(files.load(path).table) == 61
    assert len(type(user.app.studio)(user.app.desk, user.app.documents).sheet("fruit").table) == 61

    path.write_bytes(b"damaged")
    assert len(type(user.app.studio)(user.app.desk, user.app.documents).sheet("fruit").table) == 60
    assert path.with_suffix(".unread.learnarium").read_bytes() == b"damaged"


def test_the_split_and_the_noise_keep_what_was_drawn(user):
    user.choose("dataset", "circles")
    bench = user.lab.bench
    user.fitted(bench)
    user.drag(at(user, 1.2, 1.2))
    before = bench.sheet.table
    user.drag(user.place("knob/noise", 0.4), user.place("knob/noise", 0.9))
    assert bench.sheet.table.values[-1].tolist() == before.values[-1].tolist()
    assert bench.sheet.table.values[0].tolist() != before.values[0].tolist()
    user.click("pen/undo")
    assert bench.sheet.table is before
    user.type_into("knob/holdout/value", "0.5")
    assert user.fitted(bench).scores.counts == (101, 100)
    user.type_into("knob/holdout/value", "0.9")
    assert not bench.sheet.table.test[-1]


@pytest.mark.parametrize("tab", TABS)
def test_every_model_draws_in_both_themes(user, tab):
    user.click(f"task/{tab}")
    bench = user.lab.bench
    for learner in bench.learners:
        user.choose("model", learner)
        user.until(lambda: bench.view)
        user.mouse(pygame.MOUSEMOTION, user.place(f"{bench.name}/plot"))
        user.until(lambda: bench.why or tab == "descent")
        user.click("theme")
        user.click("card")
        user.press("escape")
        assert (bench.learner, bench.hint) == (learner, None)


def test_every_preset_opens_on_its_model(user):
    user.click("language")
    for name, preset in presets_of("data").items():
        user.choose("preset", name)
        user.until(lambda: user.lab.bench.view)
        assert user.lab.bench.question().settings == preset.settings
        assert (user.lab.bench.dataset, user.lab.bench.learner) == (preset.data, preset.learner)


def test_stepping_and_dragging_a_centre(user):
    user.click("task/unlabelled")
    bench = user.lab.bench
    centre = next(mark for mark in user.fitted(bench).picture.marks if mark.kind == "handles").points[0]
    user.click("pace/back")
    user.fitted(bench)
    user.drag(at(user, *centre), at(user, -1, 1))
    assert "Drag the centres" in said(user.fitted(bench).picture.caption)
    assert (bench.starts[0], len(bench.sheet.table)) == (pytest.approx((-1, 1), abs=0.01), 150)
    for phase in ("Assign", "Move", "Assign"):
        user.click("pace/step")
        assert phase in said(user.fitted(bench).picture.caption)


def test_dropping_a_ball_and_editing_a_network(user):
    user.click("task/descent")
    user.click("landscape", 0.75, 0.75)
    assert user.lab.bench.starts[0] == pytest.approx((1.75, -1.75), abs=0.05)
    user.click("task/fruit")
    user.choose("model", "network")
    for button in ("layer/0/more", "layer/add", "layer/1/fewer", "pace/end"):
        user.click(button)
    assert [len(layer) for layer in user.fitted(user.lab.bench).panels[0].maps] == [2, 7, 3, 4, 1]


def test_compare_fits_every_model_and_opens_the_one_clicked(user):
    user.click("compare")
    slots = [user.app.studio.fits.slot(f"compare/{name}") for name in user.lab.bench.learners]
    user.until(lambda: all(slot.view and slot.fitted.finished for slot in slots))
    assert len(slots) == 9
    user.click("compare/svm")
    assert (user.lab.bench.learner, user.sees("compare/svm")) == ("svm", False)


def test_a_dropped_table_its_columns_and_its_gaps(user, tmp_path):
    rows = "".join(f"{'ab'[i % 2]};{i},5;{'NA' if i == 3 else i * i % 7};{2 * i}\n" for i in range(30))
    (tmp_path / "<b>.csv").write_text("<img src=x>;大小;{luck};y\n" + rows, encoding="gbk")
    user.drop(tmp_path / "<b>.csv")
    user.until(lambda: user.lab.bench.sheet.title == "<b>.csv")
    bench = user.lab.bench
    view = user.fitted(bench)
    assert (bench.question().features, view.skipped, view.scores.metrics["r2"]) == ((1, 2, 0), 1, pytest.approx(1))
    user.click("knob/gaps/1")
    assert user.fitted(bench).skipped == 0
    user.choose("axis/0", 0)
    user.click("column/2")
    assert bench.question().features == (0, 1)
    user.choose("target", 0)
    assert [name for name, _tone in user.fitted(bench).classes] == ["a", "b"]


def test_pasting_a_table(user):
    pygame.scrap.put_text("x\ty\tkind\n" + "".join(f"{i}\t{i % 3}\t{'ab'[i > 4]}\n" for i in range(10)))
    user.press("v", mod=pygame.KMOD_CTRL)
    user.until(lambda: user.lab.bench.sheet.title == "Pasted table")
    assert user.fitted(user.lab.bench).scores.counts == (8, 2)


def test_a_saved_fit_opens_where_it_was_and_no_drawing_is_lost(user, tmp_path):
    user.choose("model", "forest")
    bench = user.lab.bench
    bench.go_to(7)
    scores = user.fitted(bench).scores.metrics
    files.save(bench.sheet.saved(bench.question(), 7), tmp_path / "fit.learnarium")
    user.choose("model", "knn")
    user.drag(at(user, 11, 0.9))
    user.drop(tmp_path / "fit.learnarium")
    user.until(lambda: bench.learner == "forest")
    assert (user.fitted(bench).scores.metrics, bench.fitted.steps, len(bench.sheet.table)) == (scores, 7, 60)
    assert len(user.app.studio.sheet("fruit").table) == 61

    user.drag(at(user, 11, 0.9), at(user, 11, 0.8))
    user.drop(tmp_path / "fit.learnarium")
    user.until(lambda: len(bench.sheet.table) == 60)
    user.choose("open", 2)
    user.until(lambda: len(bench.sheet.table) == 61)


def test_a_slow_model_can_be_cancelled_and_a_killed_worker_replaced(user, tmp_path):
    rng = np.random.default_rng(0)
    rows = np.column_stack((rng.normal(size=(60_000, 8)), rng.integers(2, size=60_000)))
    np.savetxt(tmp_path / "big.csv", rows, "%.4f", ",")
    user.drop(tmp_path / "big.csv")
    bench = user.lab.bench
    user.until(lambda: bench.sheet.title == "big.csv")
    user.choose("model", "svm")
    user.click("lab/fruit/cancel")
    assert said(bench.hint) == "Cancelled."
    user.click("lab/fruit/cancel")
    user.until(lambda: bench.slot.asked)
    user.app.studio.fits.worker.process.kill()
    user.until(lambda: bench.hint)
    assert "stopped" in said(bench.hint)
    user.choose("model", "naive-bayes")
    assert user.fitted(bench).scores.counts == (48_000, 12_000)


def test_a_table_that_was_only_erased_from_is_kept_when_another_is_opened(user, tmp_path):
    def opened(name):
        (tmp_path / name).write_text("x,y\n" + "".join(f"{at},{at * at}\n" for at in range(20)))
        user.app.documents.open(tmp_path / name)
        user.until(lambda: user.lab.bench.sheet.title == name.encode(errors="replace").decode())

    opened("untouched.csv")
    opened("caf\udce9.csv" if sys.platform == "linux" else "café.csv")
    user.lab.bench.sheet.mark()
    user.lab.bench.sheet.erase(np.arange(20) < 5)
    opened("next.csv")
    user.until(lambda: not user.app.documents.busy)
    assert [len(files.load(path).table) for path in user.app.studio.earlier] == [15]
