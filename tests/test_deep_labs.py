"""The deep agents, races and a person's own worlds, through the window."""

import json
import os
from pathlib import Path

import numpy as np
import psutil
import pytest
import torch
from driver import Driver
from test_own_worlds import FAULTY

from game.runs import files
from game.runs.agents import AGENTS
from game.runs.loop import Run
from game.runs.messages import Died
from game.runs.presets import presets_of
from game.runs.process import PLUGINS
from game.runs.races import STEPS, Lap, band
from game.runs.record import Recipe, Record
from game.ui.language import said


@pytest.fixture
def open_lab():
    drivers = []

    def open_lab(name):
        drivers.append(Driver(name))
        drivers[0].app.desk.preferences.pointers_seen = True
        return drivers[0]

    yield open_lab
    for driver in drivers:
        driver.close()


def pick(user, menu, option):
    user.choose(menu, option)
    user.until(lambda: not user.run.starting and user.run.staged)


def test_every_agent_flies_and_shows_its_pictures_and_its_update(open_lab):
    user = open_lab("lander")
    user.click("agent")
    assert user.sees("agent/ddpg/barred")
    assert not user.sees("agent/ddpg")
    user.press("escape")
    for agent, entry in AGENTS.items():
        if entry.family == "network" and agent != "ddpg":
            pick(user, "agent", agent)
            user.press("4")
            user.until(lambda: user.run.explanation)
            user.press("space")
            user.settle()
            if user.sees("offer"):
                user.click("offer/close")
            user.until(lambda: user.sees("figure"))
            assert user.run.record.recipe.agent == agent
            for key, dialog in (("p", "figures"), ("e", "update")):
                user.press(key)
                assert user.sees(dialog)
                user.press("escape")


def test_dqns_switches_add_its_pictures_and_throttles_bring_ddpg(open_lab):
    user = open_lab("lander")
    pick(user, "agent", "dqn")
    assert user.run.playback.current.insight.figures == ()
    for count, switch in enumerate(("dueling", "distributional"), 1):
        user.click(f"knob/{switch}")
        user.until(lambda count=count: len(user.run.playback.current.insight.figures) == count)
    record = user.run.record
    user.click("knob/double")
    assert (user.run.record, user.run.settings["double"]) == (record, 1)
    user.click("tab/world")
    user.click("engines/lander-continuous")
    user.until(lambda: user.run.playback.current.insight.kind == "throttles")
    assert user.run.record.recipe.agent == "ddpg"
    assert user.run.playback.current.insight.figures[0].heat.shape == (17, 17)


def test_a3c_shows_every_workers_ships_and_its_workers_go_with_it(open_lab):
    user = open_lab("lander")
    trainer = psutil.Process(user.run.trainer.process.pid)
    pick(user, "agent", "a3c")
    ships = int(user.run.settings["envs"])
    assert len(user.fleet.age) == 2 * ships
    user.until(lambda: user.fleet.age.min() > 3)
    user.press("space")
    user.settle()
    assert len(set(user.fleet.age.tolist())) <= 2
    speed = user.fleet.velocity[-1].real
    user.run.shove(2 * ships - 1, 8)
    user.press(".")
    user.until(lambda: user.fleet.velocity[-1].real > speed + 6)
    (hand,) = trainer.children()
    pick(user, "agent", "ppo")
    assert not hand.is_running()


def test_cloning_copies_the_persons_flight_which_is_saved(open_lab, tmp_path):
    user = open_lab("lander")
    user.click("fly")
    user.hold("left")
    user.until(lambda: user.run.record.recipe.shown)
    user.release("left")
    user.press("escape")
    pick(user, "agent", "cloning")
    user.until(lambda: user.run.playback.current.insight.outputs[1] > 0.95)
    files.save(user.run.record, tmp_path / "run")
    (flight,) = files.load(tmp_path / "run").recipe.to_copy()
    assert set(flight.actions) == {1}
    assert flight.states.shape == (len(flight.actions), 8)


def test_cloning_in_the_classroom_forgets_the_autopilot_once_steered(open_lab):
    user = open_lab("classroom")
    pick(user, "agent", "cloning")
    user.press("4")
    user.until(lambda: user.run.record.progress.solved_at)
    user.press("w", "w", "w")
    user.until(lambda: sum(len(shown.actions) for shown in user.run.record.recipe.shown) == 3)
    user.press("4")
    steered = user.run.record.recipe.shown[0].states
    user.until(lambda: user.run.playback.current.sheet.survey.policy[steered, 5].min() > 0.9)
    user.until(lambda: user.run.record.curves["optimality"][-1, 1] < 0)


def test_the_gym_draws_a_world_and_lives_through_those_that_fail(open_lab, tmp_path, monkeypatch):
    (tmp_path / "faulty.py").write_text(FAULTY)
    plugins = [Path(__file__).parent.parent / "examples/corridor.py", tmp_path / "faulty.py"]
    monkeypatch.setenv(PLUGINS, json.dumps([*map(os.fspath, plugins)]))
    user = open_lab("gym")
    user.until(lambda: user.run.record.recipe.world == "Corridor-v0" and user.run.staged)
    assert (user.pixels() == (240, 200, 60)).all(axis=2).sum() > 1000
    pick(user, "agent", "dqn")
    pick(user, "world", "Pendulum-v1")
    user.until(lambda: user.run.record.recipe.world == "Pendulum-v1")
    assert user.run.record.recipe.agent == "ppo"
    pick(user, "world", "FaultyStart-v0")
    assert "ZeroDivisionError" in user.app.desk.notice.words
    pick(user, "world", "FaultyStep-v0")
    assert "no rgb_array" in str(user.fleet.pixels)
    user.press("4")
    user.until(lambda: isinstance(user.run.trouble, Died))
    assert "the {wheels} came off" in said(user.run.trouble.cause)
    pick(user, "world", "FrozenLake-v1")
    pick(user, "agent", "q-learning")
    assert user.fleet.pixels.shape == (256, 256, 3)
    assert len(user.run.playback.current.insight.outputs) == 4


def test_a_run_that_needs_a_plugin_shows_its_curves(open_lab, tmp_path):
    run = Run(Recipe("CartPole-v1", "ppo"))
    while not run.step():
        pass
    record = Record(Recipe("Elsewhere-v0", "ppo", plugins=("mine.py",)))
    record.add(run.report())
    files.save(record, tmp_path / "run")
    user = open_lab("gym")
    user.drop(tmp_path / "run")
    user.until(lambda: user.sees("unopened/score"))
    assert "mine.py" in str(user.app.desk.dialog.keywords["cause"])


def test_a_race_from_a_lab_runs_the_same_seeds_and_exports_them(open_lab):
    user = open_lab("lander")
    user.type_into("knob/learning_rate/value", "0.001")
    user.click("race")
    field = user.app.lab.field
    user.click("limit/0")
    user.type_into("knob/length/value", "20000")
    user.type_into("knob/seeds/value", "2")
    user.click("add")
    user.until(lambda: all(len(runner.finished) == 2 for runner in field.runners))
    first, default, twin = field.runners
    assert first.label(field.runners) == "PPO · Learning rate: 0.001"
    scores = [[lap.final("score") for lap in runner.laps] for runner in field.runners]
    assert scores[0] == scores[2] != scores[1]
    assert scores[0][0] != scores[0][1]
    assert {line.split(",")[2] for line in field.csv().decode().splitlines()[1:]} == {"3", "4"}

    user.choose("agent", "genetic")
    user.until(lambda: twin.laps and twin.recipe.agent == "genetic")
    assert len(first.finished) == 2
    user.click("remove")
    assert field.runners == [first, default]
    for name, preset in presets_of("race").items():
        user.choose("preset", name)
        user.until(lambda: all(runner.laps and runner.playback.current for runner in field.runners))
        assert [runner.recipe.agent for runner in field.runners] == [one.agent for one in preset.race.entrants]


def test_a_band_spans_the_seeds_as_far_as_all_have_got():
    def lap(end, slope):
        return Lap(0, 0, (end, 1.0), {"score": np.array([[0, 0, 0], [end, 1, slope * end]], float)})

    rows = band([lap(10, 1), lap(20, 2), lap(30, 6)], "score", STEPS)
    assert rows[-1].tolist() == [10, 30, 10, 60]


def test_a_hidden_lander_gives_up_its_player_and_its_policy_can_be_exported(open_lab, monkeypatch, chosen_path):
    user = open_lab("lander")
    user.click("pace/inf")
    user.until(lambda: user.run.watching and user.run.staged)
    user.click("lab/data")
    with monkeypatch.context() as patch:
        patch.setattr("game.labs.frame.run_lab.DOZE_SECONDS", 0)
        user.until(lambda: user.run.player is None)
    user.click("lab/lander")
    user.until(lambda: user.run.player and user.run.staged)
    user.choose("exports", 1)
    user.until((path := chosen_path / "lander-ppo.pt2").is_file)
    assert torch.export.load(path).module()(torch.zeros(3, 8)).shape == (3,)
