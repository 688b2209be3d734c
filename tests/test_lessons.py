"""Every lesson, played through in one window as a student would."""

import pygame
import pytest
from driver import Driver
from msgspec.structs import replace

from game.runs.school.field import the_field
from game.runs.school.lessons import Task, lessons


def click(*names):
    return lambda user: [user.click(name) for name in names]


def enter(key, value, *then):
    return lambda user: (user.type_into(f"knob/{key}/value", value), click(*then)(user))


def to_the_end(key, across=1):
    return lambda user: user.click(f"knob/{key}", across)


def draw_a_one(user):
    user.drag(user.place("pad", 0.5, 0.1), user.place("pad", 0.5, 0.5), user.place("pad", 0.5, 0.9))


def stop_paying_for_air(user):
    user.click("tab/reward")
    enter("world.airtime", "0", "start over")(user)


def walk(user):
    while not user.app.school.tutor.attempt.finished:
        user.until(lambda: user.app.lab.play.match.current)
        user.click("pace/0.0")
        user.until(lambda: user.app.lab.play.match.walked)


def tick(key):
    return lambda user: (user.click(f"knob/{key}"), user.until(user.app.lab.standing), user.click(MAX))


def look_at(name):
    return lambda user: (user.click(name), user.frames(3), user.press("escape"))


WAIT, MAX = None, "pace/inf"
SOLUTIONS = {
    "neighbours": [to_the_end("k", 0), enter("k", "9")],
    "columns": [click("column/3"), click("column/1"), click("column/2")],
    "overfitting": [to_the_end("degree"), enter("degree", "3")],
    "descent": [to_the_end("step_size"), click("why", "doctor/cure")],
    "margin": [to_the_end("gamma")],
    "hidden-layer": [click("layer/add")],
    "kernels": [WAIT, draw_a_one],
    "memory": [enter("distance", "100")],
    "attention": [WAIT, look_at("explain")],
    "groups": [enter("k", "3"), enter("k", "6")],
    "forgery": [WAIT, lambda user: user.choose("model", "wgan")],
    "discount": [click(MAX), enter("gamma", "0.9", "start over")],
    "planning": [enter("planning", "50", "start over")],
    "reward": [click(MAX), stop_paying_for_air],
    "fresh-data": [click(MAX), click("knob/fresh/1", "start over")],
    "target-network": [click(MAX), click("knob/target", "start over")],
    "double": [tick("double"), look_at("explain")],
    "dueling": [tick("dueling"), look_at("figure")],
    "multi-step": [tick("multi_step"), look_at("explain")],
    "workers": [enter("workers", "2", MAX)],
    "search": [walk],
}
BY_HAND = ("set.", "is.", "saw.", "column.", "strokes", "backed_up")  # readings that time alone never moves


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_VIDEODRIVER", "dummy")
        patch.setenv("LEARNARIUM_HOME", str(tmp_path_factory.mktemp("home")))
        driver = Driver("data")
        yield driver
        driver.close()


def comes_free(user, lesson):
    """Whether doing nothing could finish it. Either it asks for a deed, or its run has ended short of the goal."""
    tutor = user.app.school.tutor
    user.until(lambda: tutor.readings)
    readings, tasks = tutor.readings, lesson.tasks
    if any(not one.holds(key, readings.get(key)) for one in tasks for key in one.watched if key.startswith(BY_HAND)):
        return False
    user.until(lambda: tutor.readings.get("finished"))
    user.frames(len(tasks))
    return tutor.attempt.finished


def begin(user, lesson):
    user.app.desk.wish = lesson
    user.until(lambda: user.app.school.tutor.attempt and user.app.school.tutor.attempt.lesson is lesson)
    user.frames()
    user.click(f"lesson/option/{lesson.right}")


@pytest.mark.parametrize("name", lessons())
def test_a_lesson_waits_for_the_student_and_can_be_finished(user, name):
    lesson, tutor = lessons()[name], user.app.school.tutor
    begin(user, lesson)
    assert not comes_free(user, lesson)
    for done, (task, deed) in enumerate(zip(lesson.tasks, SOLUTIONS[name], strict=True)):
        if deed:
            user.until(lambda task=task: any(user.sees(ring) and user.gui.regions[ring].box.h for ring in task.ring))
            assert tutor.attempt.tasks_done == done
            deed(user)
        user.until(lambda done=done: tutor.attempt.tasks_done > done)
    assert user.app.studio.trophies.best(f"lesson/{name}")


def test_dragging_through_a_goal_does_not_meet_it(user):
    begin(user, lessons()["neighbours"])
    tutor = user.app.school.tutor
    user.mouse(pygame.MOUSEBUTTONDOWN, user.place("knob/k", 0))
    user.until(lambda: tutor.task and tutor.task.is_met(tutor.readings))
    user.mouse(pygame.MOUSEMOTION, user.place("knob/k", 1))
    user.mouse(pygame.MOUSEBUTTONUP, user.place("knob/k", 1))
    assert tutor.attempt.tasks_done == 0


def test_a_goal_that_is_met_by_waiting_is_caught(user):
    lazy = replace(lessons()["groups"], tasks=(Task("Wait.", most={"train_squared_distance": 5}),))
    begin(user, lazy)
    assert comes_free(user, lazy)


def test_the_map_has_each_lesson_in_order_and_each_myth_has_one():
    assert [name for branch in the_field().branches for name in branch.lessons] == [*lessons()]
    assert {myth.lesson for myth in the_field().myths} <= lessons().keys()
