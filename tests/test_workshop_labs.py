from itertools import pairwise

import numpy as np
import pygame
import pytest
from driver import Driver

from game.folders import home
from game.runs import files
from game.runs.workshop.training import Training
from game.ui.language import said

RING = [(0.5 + 0.3 * np.sin(turn), 0.5 - 0.3 * np.cos(turn)) for turn in np.linspace(0, 6.3, 9)]
SLASH = [(0.2, 0.8), (0.8, 0.2)]


@pytest.fixture
def user(request):
    driver = Driver(request.param)
    yield driver
    driver.close()


def in_lab(name):
    return pytest.mark.parametrize("user", [name], indirect=True)


def draw(user, path):
    user.drag(*(user.place("pad", *place) for place in path))


def settled(user, run):
    user.until(lambda: not run.starting and (run.hint or run.answer))


@in_lab("sketch")
def test_own_drawings_are_learned_named_kept_and_never_lost(user, tmp_path):
    run = user.run
    user.click("teach")
    user.until(lambda: run.hint)
    user.click("class/0/add")
    assert "pad is empty" in user.app.desk.notice.words
    for label, path in enumerate((RING, SLASH)):
        draw(user, path)
        user.click(f"class/{label}/add")
    user.click("class/1/name")
    user.press("a", mod=pygame.KMOD_CTRL)
    user.post(pygame.TEXTINPUT, text="斜线 <b>")
    user.press("return")
    draw(user, [(0.6, 0.9), (0.9, 0.55)])
    user.until(lambda: run.answer and run.record.progress.steps > 60 and run.answer[0].body.bars[0].label == "斜线 <b>")

    user.app.documents.save(run.record.frozen(), tmp_path / "two.learnarium")
    user.click("class/1/add")
    user.until(lambda: not user.app.documents.busy)
    assert len(files.load(home() / "material/drawings.learnarium").material) == 3
    user.drop(tmp_path / "two.learnarium")
    user.until(lambda: len(run.record.recipe.material) == 2 and run.paused and not user.app.documents.busy)
    assert [len(files.load(path).material) for path in user.app.lab.shelf.earlier] == [3]
    user.press("z", mod=pygame.KMOD_CTRL)
    user.until(lambda: len(run.record.recipe.material) == 3)

    user.click("pause")
    user.click("timeline", 0)
    user.until(lambda: run.rewound and run.answer[0].body.bars[0].length < 0.7)
    user.click("present")
    user.drag(user.place("tile/1", 0.5, 0.55), user.place("tile/1", 0.5, 0.1))
    user.until(lambda: run.settings["edited"] == 1 and run.answer[1].body.kernel.max() > 1.2)

    user.choose("model", "gan")
    user.click("clear")
    user.until(lambda: run.hint)
    draw(user, RING)
    user.until(lambda: not run.hint and run.record.progress.steps)
    assert run.record.recipe.world == "sprayed"


@in_lab("words")
def test_typing_with_an_input_method_and_dropping_a_text(user, tmp_path):
    run = user.run
    user.choose("preset", "who-eats-what")
    user.click("pace/inf")
    user.click("prompt")
    user.post(pygame.TEXTEDITING, text="ping guo", start=8, length=0)
    user.press("backspace", "space")
    assert (run.probe.text, run.paused) == ("", False)
    user.post(pygame.TEXTINPUT, text="苹果我?")
    user.press("?", "backspace", "left")
    user.post(pygame.TEXTINPUT, text="吃")
    assert (run.probe.text, user.app.desk.dialog) == ("苹果吃我", None)
    user.until(lambda: run.finished and len(run.answer) == 1 and run.answer[0].body.pieces[2].words == "讲不通")

    user.choose("model", "lstm")
    user.click("teach")
    user.click("typed")
    user.post(pygame.TEXTINPUT, text="tick tock " * 20)
    user.until(
        lambda: (
            run.record.recipe.world == "typed"
            and run.overview
            and "tock tick tock" in run.overview[0].body.pieces[1].words
        )
    )
    (tmp_path / "短.txt").write_bytes("太短了，学不了。".encode("utf-16"))
    user.drop(tmp_path / "短.txt")
    user.until(lambda: run.hint and "40 characters" in said(run.hint))
    assert files.load(home() / "material/typed.learnarium").material.text == "tick tock " * 20


@in_lab("data")
def test_a_drawn_graph_and_own_ratings(user):
    user.click("task/graph")
    run = user.app.lab.workshop.run
    settled(user, run)
    user.click("clear")
    spots = [user.place("web", across, 0.5) for across in (0.1, 0.35, 0.65, 0.9)]
    user.drag(spots[0])
    for pair in pairwise(spots):
        user.drag(*pair)
    user.until(lambda: not run.starting and run.hint)
    for tool, spot in ((0, spots[0]), (1, spots[3])):
        user.click(f"tool/{tool}")
        user.drag(spot)
    user.click("pace/inf")
    user.until(
        lambda: (
            not run.starting
            and run.finished
            and [len(mark.points) for mark in run.answer[0].body.marks if mark.label] == [2, 2]
        )
    )

    user.click("task/ratings")
    run = user.app.lab.workshop.run
    user.until(lambda: run.overview)
    user.click("pace/inf")
    spots = user.gui._kept["ratings"][-1]
    for stars, dishes in ((5, [10]), (1, [0, 1])):
        user.click(f"stars/{stars}")
        for spot in spots:
            if spot.place[0] == 0 and spot.place[1] in dishes:
                user.drag(spot.box.center)
    user.until(lambda: not run.starting and run.finished)
    user.until(
        lambda: (
            len(run.overview[1].body.bars) == 9 and said(run.overview[1].body.bars[0].label) in ("Ice cream", "Melon")
        )
    )


@in_lab("sketch")
def test_a_hidden_lab_gives_up_its_worker_and_goes_on_as_if_it_had_not(user, monkeypatch):
    run = user.run
    user.app.lab.choose("cnn", settings={"steps": 60})
    user.until(lambda: not run.starting and run.record.progress.steps > 5)
    user.click("pause")
    user.click("lab/data")
    user.until(lambda: run.record.checkpoints[-1].progress.steps == run.record.progress.steps)
    assert not run.finished
    with monkeypatch.context() as patch:
        patch.setattr("game.labs.frame.run_lab.DOZE_SECONDS", 0)
        user.until(lambda: not run.trainer.process.is_alive())
    user.click("lab/sketch")
    user.until(lambda: not run.starting)
    assert (run.paused, run.trouble) == (True, None)
    user.click("pause")
    user.until(lambda: run.record.checkpoints[-1].progress.steps == 60)
    straight = Training(run.record.recipe)
    while not straight.model.finished:
        straight.step()
    np.testing.assert_equal(run.record.checkpoints[-1].state, straight.model.state())
