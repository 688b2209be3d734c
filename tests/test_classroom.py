import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given
from hypothesis import strategies as st

import game.worlds.bandit.env  # noqa: F401 - registers it
from agents.tabular.mdp import Mdp
from game.runs.loop import Run
from game.runs.presets import presets
from game.runs.record import Recipe
from game.worlds.classroom import editing
from game.worlds.classroom.env import ClassroomEnv, ClassroomVectorEnv
from game.worlds.classroom.level import Level
from learners.wording import InputError

UP, RIGHT, DOWN, LEFT, LISTEN, WHISPER = range(6)


@pytest.mark.parametrize(
    ("name", "keywords"),
    [("Classroom", {}), ("Classroom", {"hidden": 1}), ("Classroom", {"level": "maximization-bias"}), ("Bandit", {})],
)
def test_gymnasiums_checker_passes(name, keywords):
    check_env(gym.make(f"learnarium/{name}-v0", **keywords).unwrapped)


def test_the_cliff_is_gymnasiums():
    world = {key[6:]: value for key, value in presets()["cliff"].settings.items() if key.startswith("world.")}
    ours, theirs = ClassroomEnv(level="cliff", **world).P, gym.make("CliffWalking-v1").unwrapped.P
    assert [ours[state] for state in range(37)] == [theirs[state] for state in range(37)]


def test_listening_whispering_and_being_seen():
    table, beside_friend, far_off = ClassroomEnv().P, 3 * 7 + 2, 0

    def pays(phase, cell, action):
        return sum(chance * reward for chance, _, reward, _ in table[phase * 35 + cell][action])

    assert {pays(phase, far_off, LISTEN) for phase in range(8)} == {1}
    assert pays(2, beside_friend, WHISPER) == pytest.approx(3)  # she has passed him, and walks away
    assert pays(5, beside_friend, WHISPER) == pytest.approx(-10)  # she is coming toward him
    assert pays(3, beside_friend, WHISPER) == pytest.approx(0.2 * 3 + 0.8 * -10)  # she is about to turn
    assert pays(2, far_off, WHISPER) == 0


def test_play_follows_the_published_table():
    env = ClassroomVectorEnv(20_000, "four-by-three")
    env.reset(seed=0)
    following = env.step(np.full(20_000, UP))[0]
    assert np.bincount(following, minlength=12)[[4, 8, 9]] / 20_000 == pytest.approx([0.8, 0.1, 0.1], abs=0.01)


@given(
    st.lists(
        st.tuples(st.integers(0, 4), st.integers(0, 6), st.sampled_from([*".#SGOC*DF", "wind", "ice"])), max_size=40
    )
)
def test_any_painting_can_be_played_and_solved(strokes):
    env, level = ClassroomVectorEnv(4), Level.named("classroom")
    env.reset(seed=0)
    for row, column, brush in strokes:
        level = editing.painted(level, (row, column), brush)
    env.configure(env.settings, level)
    assert env.mdp.chances.sum(axis=2) == pytest.approx(1)
    values = env.mdp.solve(0.9)
    assert env.mdp.look_ahead(values, 0.9).max(axis=1) == pytest.approx(values, abs=1e-5)
    for action in range(6):
        assert env.observation_space.contains(env.step(np.full(4, action))[0])


@given(st.sampled_from([7, 11, 40]), st.integers(0, 1000))
def test_a_maze_has_a_way_through(side, seed):
    env = ClassroomVectorEnv(1, editing.maze(side, seed))
    assert (env.level.shape, env.hints) == ((side, side), ())


@pytest.mark.parametrize("gamma", [0.99, 1])
def test_the_exact_solution_reaches_the_far_end_of_a_long_maze(gamma):
    mdp = ClassroomVectorEnv(1, editing.maze(40, 500_000), step=-0.1).mdp
    values = mdp.solve(gamma)
    assert mdp.look_ahead(values, gamma).max(axis=1) == pytest.approx(values, abs=1e-6)


def test_the_exact_solution_of_frozen_lake():
    lake = gym.make("FrozenLake-v1").unwrapped
    assert Mdp.from_toy_text(lake.P, lake.initial_state_distrib).solve(1)[0] == pytest.approx(14 / 17)


@pytest.mark.parametrize(
    ("tiles", "settings", "hint"),
    [
        (("..G",), {}, "no start"),
        (("S#G",), {}, "cannot reach the goal"),
        (("S..",), {}, "no goal"),
        (("S*G",), {"gamma": 1}, "a loop that pays"),
        (("S.#",), {"gamma": 1, "world.step": -1}, "no way to finish"),
    ],
)
@pytest.mark.parametrize("agent", ["q-learning", "value-iteration", "policy-iteration"])
def test_a_bad_level_gets_a_hint_and_goes_on(tiles, settings, hint, agent):
    run = Run(Recipe("classroom", agent, 0, settings, Level(tiles)))
    for _ in range(200):
        run.step()
    assert hint in " ".join(run.exam.sheet().hints)


def test_a_wall_on_the_pupil_sends_him_back():
    env = ClassroomVectorEnv(1, Level(("S..G",)))
    env.reset(seed=0)
    env.step(np.array([RIGHT]))
    env.configure(env.settings, editing.painted(env.level, (0, 1), "#"))
    assert (env.snapshot().cell, "painted on him" in env.hints[-1]) == (0, True)


@pytest.mark.parametrize(("level", "cause"), [(Level(("." * 41,)), "at most 40"), (Level(("..", ".")), "damaged")])
def test_a_level_that_cannot_be_is_refused(level, cause):
    with pytest.raises(InputError, match=cause):
        ClassroomVectorEnv(1, level)
