import numpy as np
import pygame
import pytest
from driver import Driver

from game.runs import files
from game.runs.messages import Died, Diverged
from game.ui.language import _
from game.ui.preferences import Preferences
from game.worlds.lander.snapshot import Outcome


@pytest.fixture
def user():
    driver = Driver()
    yield driver
    driver.close()


@pytest.fixture
def trained(user, solved, tmp_path):
    """A user who has dropped a solved run on the window."""
    files.save(solved, tmp_path / "run.learnarium")
    user.drop(tmp_path / "run.learnarium")
    user.until(lambda: user.run.record.progress == solved.progress and user.run.staged)
    return user


def test_it_learns_with_no_click_and_three_pointers_show_once(user):
    user.until(lambda: user.run.record.progress.updates >= 2)
    assert len(user.run.record.curves["entropy"]) >= 2
    for _pointer in range(3):
        user.click("pointer/next")
    assert not user.sees("pointer")
    assert Preferences.load().pointers_seen


def test_pause_and_step(user):
    user.press("space")
    user.settle()
    tick, steps = user.run.playback.current.tick, user.steps
    user.click("pace/0.0")
    user.press(".")
    user.settle()
    assert user.run.playback.current.tick == tick + 2
    assert steps < user.steps <= steps + 2 * user.run.settings["envs"]


def test_pace_rewinding_and_duels_never_change_the_result(user, solved):
    user.click("pace/4.0")
    user.until(lambda: user.run.record.progress.updates >= 3)
    user.click("timeline", 0.3)
    user.until(lambda: user.run.rewound and user.run.staged)
    user.click("fly")
    user.until(lambda: user.run.staged)
    user.press("escape", "escape", "s")
    user.click("pace/inf")
    user.until(lambda: user.sees("offer"))
    assert user.run.watching
    assert user.run.record.progress.solved_at == solved.progress.solved_at
    expected = solved.curves["value_loss"]
    assert user.run.record.curves["value_loss"][: len(expected)].tolist() == expected.tolist()

    user.click("offer/storm")
    user.until(lambda: user.fleet.wind.any())
    user.click("start over")
    user.until(lambda: user.run.record.earlier)
    assert user.run.settings["world.wind"] == 1.5


def test_sliders_apply_live_and_typing_is_checked(user):
    user.until(lambda: user.steps > 0)
    record = user.run.record
    user.drag(user.place("knob/clip", 0.2), user.place("knob/clip", 1))
    user.type_into("knob/gamma/value", "0.5")
    user.until(lambda: user.run.explanation and "+ 0.5 ×" in user.run.explanation.workings[0].numbers)
    assert (user.run.record is record, user.run.settings["clip"]) == (True, 1)

    user.type_into("knob/gamma/value", "7")
    assert user.app.desk.notice.words == "Discount must be from 0 to 1, not 7"
    assert user.run.settings["gamma"] == 0.5
    user.click("reset settings")
    assert user.run.settings == {knob.key: knob.default for knob in user.run.knobs}


def test_a_setting_that_needs_a_restart_keeps_the_old_curve(trained, solved):
    trained.click("all settings")
    trained.scroll("knob/clip", 5)
    trained.type_into("knob/width/value", "8")
    trained.until(lambda: trained.run.settings["width"] == 8 and trained.run.staged)
    assert len(trained.run.playback.current.insight.activations[1]) == 8
    assert trained.run.record.earlier[0]["score"].tolist() == solved.curves["score"].tolist()
    trained.click("open")
    trained.click("open/2")
    trained.until(lambda: trained.run.record.progress == solved.progress)


def test_picking_and_shoving_a_ship(user):
    user.click("pointer/close")
    user.until(lambda: user.steps > 3000)
    user.press("space")
    user.settle()
    ship = int(np.where(user.fleet.outcome == 0, abs(user.fleet.position.real - 10), 0).argmax())
    point, before = user.app.lab.stage.to_screen(user.fleet.position[ship]), user.fleet.velocity[ship]
    user.drag(point, point + np.array([0, -70]))
    assert user.app.lab.stage.focus == ship
    user.press(".")
    user.settle()
    assert user.fleet.velocity[ship] - before == pytest.approx(3.2j, abs=0.6)


def test_going_on_from_an_earlier_checkpoint(trained, solved):
    trained.click("timeline", 0.25)
    checkpoint = trained.run.rewound
    assert 0 < checkpoint.progress.steps < solved.progress.steps / 2
    trained.type_into("knob/learning_rate/value", ".001")
    trained.click("branch")
    trained.until(lambda: trained.run.record.earlier and trained.steps > checkpoint.progress.steps)
    assert trained.steps < solved.progress.steps
    assert [(change.key, change.value) for change in trained.run.record.changes] == [("learning_rate", 0.001)]


@pytest.mark.parametrize("engines", ["lander", "lander-continuous"])
def test_a_duel_has_one_start_and_obeys_the_keys(user, engines):
    def ships():
        return user.run.playback.current.snapshots

    user.click("tab/world")
    user.click(f"engines/{engines}")
    user.until(lambda: user.run.record.recipe.world == engines)
    user.press("f")
    user.until(lambda: user.run.staged)
    agent, person = ships()
    assert (agent.age, agent.velocity, agent.ground.tolist()) == (0, person.velocity, person.ground.tolist())
    user.hold("up")
    user.until(lambda: ships()[1].throttles[0].tolist() == [1, 0])
    user.release("up")
    user.hold("left")
    user.until(lambda: ships()[1].throttles[0].tolist() == [0, -1])
    user.until(lambda: ships()[1].outcome[0] in (Outcome.CRASHED, Outcome.LOST))
    user.press("r")
    user.until(lambda: user.run.staged)
    assert (ships()[1].age, ships()[1].velocity) == (0, person.velocity)


def test_a_duel_ends_with_a_result(trained):
    trained.click("offer/fly")
    trained.until(lambda: trained.sees("result/retry"))
    assert all(snapshot.outcome[0] for snapshot in trained.run.playback.current.snapshots)
    assert trained.run.playback.current.snapshots[1].outcome[0] != Outcome.LANDED


def test_explaining_while_paused_runs_one_update(trained, solved):
    trained.press("e")
    trained.click("update/next")
    trained.until(lambda: trained.sees("update/scroll/area"))
    assert trained.run.record.progress.updates == solved.progress.updates + 1
    trained.press("escape")
    assert trained.app.desk.dialog is None


def test_a_bad_file_leaves_the_run_alone(trained, solved, tmp_path):
    (tmp_path / "junk.learnarium").write_text("junk")
    trained.drop(tmp_path / "junk.learnarium")
    trained.until(lambda: trained.app.desk.notice.bad)
    assert "junk.learnarium is damaged" in trained.app.desk.notice.words

    misfit = solved.branched(solved.checkpoints[1], solved.recipe.settings | {"width": 5})
    files.save(misfit, tmp_path / "misfit")
    trained.drop(tmp_path / "misfit")
    trained.until(lambda: trained.app.desk.notice and "does not fit" in trained.app.desk.notice.words)
    trained.press("space")
    trained.until(lambda: trained.steps > solved.progress.steps)


def test_closing_keeps_the_run(trained, solved, tmp_path):
    trained.app.lab.close(keep=True)
    trained.app.documents.close()
    assert files.load(tmp_path / "home" / "last-lander.learnarium").progress == solved.progress


def test_divergence_offers_the_last_good_checkpoint(user):
    user.click("tab/world")
    user.click("engines/lander-continuous")
    user.click("tab/agent")
    user.until(lambda: user.run.record.recipe.world == "lander-continuous" and user.run.record.progress.updates >= 2)
    user.click("knob/learning_rate", 1)
    user.click("knob/entropy_bonus", 0.56)
    raised_at = user.run.record.changes[0].steps
    user.click("pace/inf")
    user.until(lambda: user.run.trouble)
    assert user.run.trouble == Diverged(next(knob for knob in user.run.knobs if knob.key == "learning_rate"))
    user.press("2")
    user.click("trouble/go on")
    user.until(lambda: not user.run.trouble)
    assert 0 < user.steps < raised_at + 2000
    assert user.run.settings["learning_rate"] < 0.1


@pytest.mark.parametrize("worker", ["trainer", "player"])
def test_a_killed_worker_leaves_the_window_working(trained, solved, worker):
    trained.click("timeline", 0.5)  # which needs the player
    getattr(trained.run, worker).process.kill()
    trained.until(lambda: isinstance(trained.run.trouble, Died))
    trained.click("timeline", 0.5)
    trained.click("trouble/go on")
    trained.until(lambda: trained.steps > solved.progress.steps and trained.run.staged)


def test_theme_language_size_and_keyboard(user):
    dark = user.pixels().mean()
    user.click("theme")
    assert user.pixels().mean() > dark + 100
    user.click("language")
    assert _("Gravity") == "重力"
    user.press("=", "=", mod=pygame.KMOD_CTRL)
    assert user.gui.canvas.scale == 1.5
    assert Preferences.load() == Preferences("zh_CN", "light", 1.5)

    user.click("tab/world")
    while user.gui.focus != "knob/world.gravity":
        user.press("tab")
    user.press("left")
    assert 9 < user.run.settings["world.gravity"] < 10
