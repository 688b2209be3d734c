"""The map, homework, presenting and missions, in the real window."""

import os
import time

import numpy as np
import pygame
import pytest
from driver import Driver
from PIL import Image

from game.folders import home
from game.runs import files
from game.runs.school.lessons import Lesson, Task, lessons


@pytest.fixture
def open_app():
    drivers = []

    def opened(lab, keep=False):
        if drivers:
            drivers.pop().app.close(keep)
        drivers.append(Driver(lab))
        return drivers[-1]

    yield opened
    drivers.pop().close()


def write(user, name, words):
    user.click(name)
    user.post(pygame.TEXTINPUT, text=words)


def saved(user, path):
    user.until(lambda: path.is_file() and not user.app.documents.busy)
    return path


def test_homework_goes_out_with_its_locks_and_comes_back_as_a_table(open_app, chosen_path):
    teacher = open_app("data")
    teacher.choose("dataset", "apples")
    teacher.until(teacher.app.lab.standing)
    teacher.choose("class", 3)
    write(teacher, "form/title", "Go")
    write(teacher, "form/task", "{0} Learn it by heart")
    teacher.choose("form/goal", "train_accuracy")
    write(teacher, "form/bound", "0.5")
    teacher.click("form/save")
    assert "met already" in teacher.app.desk.notice.words
    teacher.click("form/bound")
    teacher.press("a", mod=pygame.KMOD_CTRL)
    teacher.post(pygame.TEXTINPUT, text="100%")
    for name in ("form/lock/method", "form/lock/metric", "form/save"):
        teacher.click(name)
    handout = saved(teacher, chosen_path / "Go.learnarium").rename(chosen_path.parent / "out.learnarium")

    student = open_app("lander")
    student.click("language")
    student.drop(handout)
    tutor = student.app.school.tutor
    student.until(lambda: tutor.attempt and tutor.readings)
    assert tutor.words(tutor.attempt.lesson.title) == "Go"
    for name in ("knob/metric/1", "model", "lab/go", "knob/noise", "column/0", "lab/fruit/plot"):
        student.click(name)
    assert (tutor.readings["set.metric"], student.sees("model/svm"), student.app.desk.lab) == (0, False, "data")
    assert not student.app.lab.bench.sheet.can_undo
    student.click("knob/k", 0)
    student.until(lambda: tutor.attempt.finished)
    student.click("lesson/on")
    write(student, "form/student", "李华")
    write(student, "form/answer", "k = 1")
    student.click("form/save")
    work = files.load(saved(student, chosen_path / "李华.learnarium"))
    assert (work.goal_met, work.locks_kept, work.settings["k"], len(work.pictures)) == (True, True, 1, 2)
    assert (chosen_path / "李华.learnarium").stat().st_size < 300_000
    student.click("language")
    student.choose("class", 5)
    student.click("gradebook/csv")
    assert "李华,Go," in saved(student, chosen_path / "hand-ins.csv").read_text(encoding="utf-8")


def test_a_lesson_leaves_drawn_points_alone_and_the_app_reopens_in_it(open_app):
    user = open_app("data")
    user.choose("dataset", "apples")
    user.fitted(user.app.lab.bench)
    user.click(user.app.lab.bench.name + "/plot", 0.1, 0.1)
    user.click("lessons")
    user.click("atlas/next")
    user.click("lesson/option/0")
    assert user.app.lab.bench.sheet.table.drawn.sum() == 0
    user.click("knob/k", 0)
    user.until(lambda: user.app.school.tutor.attempt.tasks_done)

    user = open_app(None, keep=True)
    attempt = user.app.school.tutor.attempt
    assert (attempt.name, attempt.prediction, attempt.tasks_done) == ("neighbours", 0, 1)
    user.until(user.app.lab.standing)
    assert user.app.lab.standing().settings["k"] == 1
    user.type_into("knob/k/value", "9")
    user.until(lambda: attempt.finished)
    user.click("lesson/leave")
    assert user.app.lab.bench.sheet.table.drawn.sum() == 1
    assert open_app("data").app.school.atlas.next_lesson == [*lessons()][1]


def test_an_answer_is_there_when_its_homework_is_opened_again(open_app):
    scene = lessons()["neighbours"].scene
    for keep, title, found in ((False, "A", ""), (True, "B", ""), (False, "A", "what I found in A")):
        user = open_app("data", keep)
        user.app.open(Lesson(title, scene, (Task("Look"),)))
        user.until(user.app.lab.standing)
        assert user.app.school.tutor.attempt.answer == found
        user.click("lesson/on")
        write(user, "form/answer", f"what I found in {title}")
        user.click("hand in/close")
        user.click("lesson/leave")


def test_bookmarks_keep_their_names_and_order(open_app):
    user = open_app("data")
    for model in ("svm", "tree"):
        user.choose("model", model)
        user.press("b", mod=pygame.KMOD_CTRL)
    user.choose("class", 2)
    write(user, "bookmark/1/title", "决策树")
    user.click("bookmark/1/earlier")
    user = open_app("data")
    assert [*user.app.school.bookmarks.titles.values()] == ["决策树", ""]
    user.press("page down")
    user.until(lambda: user.app.lab.bench.learner == "tree")


def test_typing_finds_a_card_which_leads_to_the_source_and_the_lab(open_app):
    user = open_app("data")
    for button in ("source", "try"):
        user.press("f", mod=pygame.KMOD_CTRL)
        user.post(pygame.TEXTINPUT, text="随机森林")
        user.press("return")
        user.click(f"method card/{button}")
        if button == "source":
            assert user.app.desk.dialog.path == "learners/tabular/ensembles.py"
            user.press("escape")
    assert (user.app.lab.bench.learner, user.app.desk.dialog) == ("forest", None)


def test_a_lecture_steps_through_bookmarks_paused_and_enlarges_a_panel(open_app, solved, chosen_path):
    user = open_app("lander")
    user.app.open(solved.frozen())
    user.until(lambda: user.run.record.progress == solved.progress)
    user.press("b", mod=pygame.KMOD_CTRL)
    user.click("lab/data")
    user.choose("model", "svm")
    user.press("b", mod=pygame.KMOD_CTRL)

    user = open_app("data")
    user.press("f5", "page down")
    user.until(lambda: user.app.desk.lab == "lander" and user.app.lab.standing())
    run = user.app.lab.run
    assert run.paused
    user.press("f5", "f5")
    assert all(
        np.array_equal(run.record.checkpoints[-1].state[key], kept)
        for key, kept in solved.checkpoints[-1].state.items()
    )
    user.press("page down")
    user.until(lambda: user.app.desk.lab == "data" and user.app.lab.standing())
    assert user.app.lab.bench.learner == "svm"
    scale, plot = user.gui.canvas.scale, user.app.lab.bench.name + "/plot"
    user.mouse(pygame.MOUSEMOTION, user.place(plot))
    user.press("z")
    assert user.gui.canvas.scale > 1.1 * scale
    centre = user.app.window.native.get_surface().get_rect().center
    user.post(pygame.MOUSEMOTION, pos=centre)
    assert user.gui.hot == plot
    user.press("escape", "f5")

    user.choose("exports", 3)
    assert Image.open(saved(user, chosen_path / "data.png")).width > 1000
    user.choose("exports", 4)
    user.type_into("knob/gamma/value", "50")
    user.frames(60)
    user.choose("exports", 4)
    assert Image.open(saved(user, chosen_path / "data.gif")).n_frames > 1


def test_a_mission_gives_stars_to_an_agent_and_to_a_person(open_app):
    user = open_app("lander")
    missions = user.app.lab.missions
    user.click("missions")
    user.click("mission/narrow-pad/agent")
    user.until(lambda: missions.stars("narrow-pad", "agent"))
    user.click("missions")
    user.click("mission/narrow-pad/person")
    user.choose("duel/rival", 0)
    assert user.run.rewound is user.run.record.checkpoints[0]
    user.until(lambda: user.sees("result/retry"))
    assert missions.stars("narrow-pad", "person") == 0  # nobody touched the controls
    flight = user.run.playback.current.snapshots[-1]
    flight.outcome[0], flight.score[0] = 1, 300
    assert (missions.judge_flight(flight, assisted=True), missions.stars("narrow-pad", "person")) == (2, 2)
    assert (missions.judge_flight(flight, assisted=False), missions.stars("narrow-pad", "person")) == (3, 3)


def test_homework_brings_its_columns_and_split_and_is_handed_in_from_its_own_lab(open_app):
    user = open_app("data")
    user.click("task/height")
    user.click("column/1")
    user.fitted(user.app.lab.bench)
    columns = user.app.school.scene()
    user.click("column/1")
    user.type_into("knob/holdout/value", "0.5")
    user.fitted(user.app.lab.bench)
    split = user.app.school.scene()
    user.press("z", mod=pygame.KMOD_CTRL)

    def is_shown(scene):
        bench = user.app.lab.bench
        return (bench.question().features, bench.sheet.table.test.sum()) == (
            scene.fit.question.features,
            scene.fit.table.test.sum(),
        )

    for scene in (columns, split):
        assert not is_shown(scene)
        user.app.open(Lesson("Homework", scene, (Task("Look"),)))
        user.frames(2)
        assert is_shown(scene)
        user.click("lesson/leave")
    assert not is_shown(split)
    user.choose("class", 6)
    user.until(lambda: user.app.school.tutor.attempt)
    assert is_shown(split)
    user.click("lab/classroom")
    user.until(user.app.lab.standing)
    user.choose("class", 4)
    assert (user.app.desk.dialog, "Data lab" in user.app.desk.notice.words) == (None, True)


def test_after_a_crash_newer_points_are_not_covered_by_the_place_of_an_earlier_day(open_app):
    user = open_app("data")
    user.fitted(user.app.lab.bench)
    user = open_app(None, keep=True)
    user.fitted(user.app.lab.bench)
    os.utime(home() / "place.learnarium", (0, time.time() - 86400))
    user.click(user.app.lab.bench.name + "/plot", 0.1, 0.1)
    user = open_app(None)
    assert (user.app.desk.lab, user.app.lab.bench.sheet.table.drawn.sum()) == ("data", 1)
