import numpy as np
import pygame
import pytest
from driver import Driver

from game.labs.classroom.board import LAYERS
from game.runs import files
from game.runs.agents import AGENTS
from game.runs.presets import presets_of


@pytest.fixture
def user():
    driver = Driver("classroom")
    driver.lab = driver.app.lab
    yield driver
    driver.close()


def choose(user, menu, option):
    user.click(menu)
    user.until(lambda: user.sees(f"{menu}/{option}"))
    user.click(f"{menu}/{option}")
    user.until(lambda: all(run.staged and not run.starting for run in user.lab.runs))


def sheet(user):
    return user.run.playback.current.sheet


def cell(user, row, column):
    board = user.lab.stage.board
    return board.box(board.index((row, column))).center


def test_he_reaches_the_optimum_and_the_timeline_goes_back(user):
    user.click("pace/inf")
    user.until(lambda: user.run.record.progress.solved_at)
    user.click("timeline", 0)
    user.until(lambda: user.run.staged and user.run.watching)
    assert not sheet(user).survey.visits.any()
    user.click("present")
    user.until(lambda: sheet(user).survey.visits.sum() > 10_000)


def test_steering_is_one_update_with_its_numbers(user):
    choose(user, "preset", "windy")
    user.press("space")
    user.settle()
    before = user.fleet.state
    user.press("up")
    user.settle()
    picture = sheet(user).explanation.picture
    assert (picture["wrote"].tolist(), int(picture["action"]), user.fleet.action) == ([before], 0, 0)
    assert picture["read"].tolist() == [user.fleet.state]


def test_step_replays_the_worked_example(user):
    choose(user, "preset", "six-rooms")
    for ending in ("= 100", "= 80"):
        user.click("pace/0.0")
        user.settle()
        assert sheet(user).explanation.workings[0].numbers.endswith(ending)


def test_painting_while_he_learns_undoing_and_keeping(user, tmp_path):
    record = user.run.record
    user.click("tab/level")
    user.drag(cell(user, 4, 0), cell(user, 4, 6))
    user.click("brush/route")
    user.drag(cell(user, 0, 0), cell(user, 0, 3))
    user.until(lambda: user.fleet.level.route == ((0, 0), (0, 1), (0, 2), (0, 3)))
    assert (user.fleet.level.tiles[4], user.run.record is record) == ("#######", True)
    user.click("level/undo")
    user.until(lambda: len(user.fleet.level.route) == 5)

    kept = tmp_path / "home" / "last-level.learnarium"
    user.until(lambda: kept.exists() and files.load(kept).level == user.fleet.level)
    choose(user, "preset", "cliff")
    user.drop(kept)
    user.until(lambda: user.fleet.level.tiles[4:] == ("#######",))


def test_undoing_a_new_maze_brings_back_the_settings_too(user):
    user.until(lambda: user.steps > 0)
    lesson = user.run.record.recipe.level, dict(user.run.settings)
    user.click("tab/level")
    choose(user, "maze", 7)
    maze = user.run.record.recipe.level, dict(user.run.settings)
    assert maze[1] != lesson[1]
    for button, expected in (("level/undo", lesson), ("level/redo", maze)):
        user.click(button)
        user.until(lambda: user.run.staged and not user.run.starting)
        assert (user.run.record.recipe.level, user.run.settings) == expected


def test_a_planner_keeps_its_answer_up_to_date_in_a_large_maze(user):
    choose(user, "agent", "value-iteration")
    user.click("tab/level")
    choose(user, "maze", 40)
    user.click("pace/inf")
    user.until(lambda: np.allclose(sheet(user).survey.values, sheet(user).exact, atol=1e-3))
    user.press("space")
    user.click("brush/G")
    user.drag(cell(user, 2, 2))
    user.until(lambda: user.fleet.level.tiles[2][2] == "G")
    user.press("space")
    user.until(lambda: np.allclose(sheet(user).survey.values, sheet(user).exact, atol=1e-3))


def test_every_agent_draws_with_every_layer_and_a_pin(user):
    for layer in ("q", "visits", "exact"):
        user.click(f"layer/{layer}")
    choose(user, "pin", 3)
    for agent, entry in AGENTS.items():
        if entry.family not in ("bandit", "board") and agent != "ddpg":
            choose(user, "agent", agent)
            user.until(lambda: user.steps > 3)
            assert user.run.record.recipe.agent == agent
            assert len(sheet(user).survey.values) == 8 * 35
            if user.sees("layer/model"):
                user.click("layer/model")
    assert user.lab.stage.look.layers == set(LAYERS)
    choose(user, "agent", "ppo")
    user.press("l")
    assert "own choices" in user.app.desk.notice.words


def test_a_network_leaves_the_rivals_settings_alone(user):
    choose(user, "preset", "cliff")
    before = user.lab.rival.settings
    choose(user, "agent", "dqn")
    assert user.lab.rival.settings == before
    assert user.run.settings["epsilon"] != before["epsilon"]


def test_every_preset_opens_with_its_rival(user):
    user.click("language")
    for name, preset in presets_of("classroom").items():
        choose(user, "preset", name)
        assert [run.record.recipe.agent for run in user.lab.runs] == [preset.agent, *filter(None, [preset.rival])]
        assert user.run.settings.items() >= preset.settings.items()


def test_the_slot_machines_by_hand_and_their_bands(user):
    choose(user, "preset", "ten-armed")
    user.click("first/machine/6")
    user.settle()
    assert (user.fleet.action, user.run.paused) == (6, True)
    user.until(lambda: len(user.lab.seeds.bands) == 6)
    assert [agrees for _words, agrees in user.lab.seeds.verdicts()] == [True, True]
    user.click("bands")
    user.press("escape")
    choose(user, "agent", "thompson")
    choose(user, "rival", "ucb")
    user.click("many seeds")
    user.until(lambda: [band.name for band in user.lab.seeds.bands] == ["Thompson sampling", "UCB"])
    user.post(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0, unicode="")
    assert user.app.desk.dialog is None
