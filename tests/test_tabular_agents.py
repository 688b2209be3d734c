import json
import re

import numpy as np
import pytest

from game.cli import main
from game.runs import files
from game.runs.agents import AGENTS
from game.runs.bands import Enquiry
from game.runs.loop import Run
from game.runs.presets import Entrant, Study, level_of, presets, presets_of
from game.runs.record import Recipe, Record
from game.runs.study import bands
from game.worlds.classroom.level import Level

TABULAR = [name for name, entry in AGENTS.items() if entry.family in ("table", "planner")]
BANDITS = [name for name, entry in AGENTS.items() if entry.family == "bandit"]
BOOKS = [
    (name, agent)
    for name, preset in presets_of("classroom").items()
    for agent in dict.fromkeys(
        [preset.agent] * bool(preset.book)
        + [one.agent for one in (preset.study.entrants if preset.study else ()) if one.book]
    )
]


@pytest.fixture
def train(capsys):
    def train(line):
        assert main(["train", *line.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return train


def ran(recipe, steps):
    run = Run(recipe)
    while run.world.steps < steps:
        run.step()
    return run


def recipe_of(name, agent=None):
    preset = presets()[name]
    return Recipe(preset.world, agent or preset.agent, 0, preset.settings, level_of(preset))


@pytest.mark.parametrize(("name", "agent"), BOOKS)
def test_each_preset_agrees_with_its_book(train, name, agent):
    checks = train(f"{presets()[name].world} {agent} --preset {name}")["checks"]
    assert checks
    assert [check for check in checks if not check["agrees"]] == []


def test_values_are_rows_with_null_for_a_wall_and_a_wrong_answer_is_caught(train):
    values = train("classroom policy-iteration --preset russell-norvig")["values"]
    assert (values[1][1], values[0][3], values[2][0]) == (None, 1, pytest.approx(0.705, abs=5e-4))
    assert train("classroom value-iteration --preset sutton-barto-3.2")["checks"][0]["agrees"] is False


@pytest.mark.parametrize("agent", TABULAR)
def test_each_finds_the_values_of_a_corridor_despite_a_time_limit(agent):
    """Two cells and a goal worth 1, with γ = ½. A random walker's values solve to 2/11 and 6/11."""
    settings = {"gamma": 0.5, "world.goal": 1, "world.limit": 3, "initial": 0, "epsilon": 0.02, "alpha": 0.02}
    run = Run(Recipe("classroom", agent, 0, {}, Level(("S.G",), ("left", "right"))))
    run = ran(Recipe("classroom", agent, 0, run.pairing.known(settings), run.recipe.level), 4000)
    expected = [2 / 11, 6 / 11] if run.agent.predicts else [0.5, 1]
    assert run.agent.survey(np.arange(2)).values == pytest.approx(expected, abs=0.09 if run.agent.predicts else 0.03)


@pytest.mark.parametrize("agent", [*TABULAR, *BANDITS])
def test_each_repeats_saves_and_explains_truly(agent, tmp_path):
    recipe = Recipe("bandit" if agent in BANDITS else "classroom", agent, 5)
    first, again = ran(recipe, 300), ran(recipe, 300)
    record = Record(first.recipe)
    record.add(first.report())
    files.save(record, tmp_path / "run")
    resumed = Run(recipe, files.load(tmp_path / "run").newest())
    np.testing.assert_equal(again.agent.state(), first.agent.state())
    np.testing.assert_equal(resumed.agent.state(), first.agent.state())
    resumed.step()
    numbers = re.split(r"[.,] [Ta]", str(first.agent.explain().workings[0].numbers))[0]  # words may follow the sum
    sum_, result = numbers.replace("−", "-").replace("×", "*").split(" = ")
    assert re.search("[1-9]", sum_)
    assert eval(sum_) == pytest.approx(float(result), rel=0.02, abs=0.06)


@pytest.mark.parametrize("agent", ["q-learning", "sarsa", "double-q-learning", "monte-carlo", "dyna-q", "td"])
def test_none_takes_a_door_that_is_not_there(agent):
    recipe = recipe_of("six-rooms")
    run = ran(Recipe("classroom", agent, 0, {}, recipe.level), 500)
    barred = ~run.world.unwrapped.mdp.allowed
    survey = run.agent.survey(np.arange(6))
    assert not survey.policy[barred & (survey.visits > 0)[:, None]].any()
    assert run.agent.predicts or not run.agent.visits[barred].any()


def test_the_worked_example_of_the_six_rooms():
    first, second = (ran(recipe_of("six-rooms"), steps).agent.q for steps in (1, 2))
    assert (first[1, 5], first.sum(), second[3, 1], second.sum()) == (100, 100, 80, 180)


def test_a_trace_carries_a_reward_back_along_the_path():
    settings = {"gamma": 0.5, "trace": 0.5, "alpha": 1, "initial": 0, "world.goal": 16}
    run = ran(Recipe("classroom", "sarsa-lambda", 0, settings, Level(("S..G",), ("right",))), 3)
    assert run.agent.q[:3, 0].tolist() == [1, 4, 16]


@pytest.mark.parametrize(
    ("name", "td", "monte_carlo"), [("one-batch", [0.75, 0.75], [0, 0.75]), ("look-alikes", [0.5, 0.5], [1, 0])]
)
def test_td_and_monte_carlo_give_their_different_answers(train, name, td, monte_carlo):
    for agent, expected in (("td", td), ("monte-carlo-prediction", monte_carlo)):
        assert train(f"classroom {agent} --preset {name}")["state_values"][:2] == pytest.approx(expected, abs=0.08)


@pytest.mark.parametrize(("name", "better"), [("random-walk", 0), ("initial-values", 1)])
def test_noise_hurts_monte_carlo_and_a_bad_start_hurts_td(name, better):
    errors = [band.mean[-20:].mean() for band in bands(Enquiry(recipe_of(name), presets()[name].study))]
    assert errors[better] < 0.7 * errors[1 - better]


def test_every_way_of_exploring_beats_none():
    study = Study(tuple(Entrant(agent, after=900) for agent in BANDITS), "reward", 500, 1000)
    greedy, *others = (band.figure for band in bands(Enquiry(Recipe("bandit", "greedy"), study)))
    assert greedy + 0.15 < min(others) <= max(others) < 1.62


@pytest.mark.parametrize("agent", ["q-learning", "ppo"])
def test_he_learns_when_it_is_safe_to_whisper(train, agent):
    result = train(f"classroom {agent}")
    assert (result["solved"], result["optimality"] >= 0.95, result["values"]) == (True, True, None)


def test_a_hidden_teacher_costs_him_the_whispering(train):
    assert train("classroom q-learning --preset hidden-teacher --steps 40000")["optimality"] < 0.3


def test_gymnasiums_own_worlds(train, tmp_path, capsys):
    planned = train(f"FrozenLake-v1 value-iteration --out {tmp_path / 'run'}")
    assert (planned["solved"], planned["values"][0][0]) == (True, pytest.approx(0.542, abs=1e-3))
    assert main(["evaluate", str(tmp_path / "run"), "--episodes", "500", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["mean"] == pytest.approx(0.74, abs=0.06)
    assert train("FrozenLake-v1 q-learning --steps 100000 --set initial=1")["values"][3][2] == pytest.approx(
        0.86, abs=0.15
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("lander q-learning", "counted from 0"),
        ("bandit value-iteration", "transition table"),
        ("classroom value-iteration --preset hidden-teacher", "whole state"),
        ("classroom value-iteration --set gamma=1", "a loop that pays"),
        ("lander ppo --preset cliff", "is not for lander"),
    ],
)
def test_what_cannot_work_is_named(line, cause, capsys):
    assert main(["train", *line.split()]) == 2
    assert cause in capsys.readouterr().err
