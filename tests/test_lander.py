import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from hypothesis import strategies as st

from game.worlds.lander import geometry
from game.worlds.lander.env import LanderEnv, LanderVectorEnv
from game.worlds.lander.settings import REWARD_TERMS
from game.worlds.lander.snapshot import Outcome

IDLE, LEFT, MAIN, RIGHT = range(4)


def autopilot(observations):
    """A plain feedback controller: lean toward the pad, sink at a rate that suits the height, and rest on touching."""
    x, y, vx, vy, angle, spin, right_leg, left_leg = observations.T
    turn = (0.6 * x + vx).clip(-0.35, 0.35) - angle - 1.5 * spin
    lift = -0.08 - 0.5 * (y - 0.6 * abs(x)) - vy
    flying = np.where(lift > 2 * abs(turn), MAIN, np.select([turn > 0.06, turn < -0.06], [LEFT, RIGHT], IDLE))
    return np.where(right_leg + left_leg > 0, IDLE, flying)


def first_flights(env, pilot, seed=0):
    """Each ship's total reward, and its outcome."""
    observations, _ = env.reset(seed=seed)
    totals, outcomes = np.zeros(env.num_envs), np.zeros(env.num_envs, int)
    while not outcomes.all():
        observations, rewards, *_ = env.step(pilot(observations))
        totals += rewards * (outcomes == 0)
        outcomes = np.where(outcomes, outcomes, env.snapshot().outcome)
    return totals, outcomes


@pytest.mark.parametrize("name", ["learnarium/Lander-v0", "learnarium/LanderContinuous-v0"])
def test_gymnasiums_checker_passes(name):
    check_env(gym.make(name).unwrapped)


def test_spaces_are_the_references():
    limits = np.array([2.5, 2.5, 10, 10, 2 * np.pi, 10, 1, 1], np.float32)
    assert LanderEnv().observation_space == gym.spaces.Box(np.float32([*-limits[:6], 0, 0]), limits)
    assert LanderEnv().action_space == gym.spaces.Discrete(4)
    assert LanderEnv(continuous=True).action_space == gym.spaces.Box(-1, 1, (2,))


@pytest.mark.parametrize(
    ("action", "expected"),
    # The change in (vx, vy, spin) in one step from level flight, by the reference's impulses, mass and units.
    [
        (IDLE, (0, -0.0267, 0)),
        (MAIN, (0, 0.0199, 0)),
        (LEFT, (-0.0097, -0.0267, 0.04)),
        (RIGHT, (0.0097, -0.0267, -0.04)),
    ],
)
def test_engines_push_as_the_references_do(action, expected):
    env = LanderVectorEnv(500)
    before, _ = env.reset(seed=0)
    after, *_ = env.step(np.full(500, action))
    assert (after - before).mean(axis=0)[[2, 3, 5]] == pytest.approx(expected, abs=0.002)


def test_throttles_have_the_references_dead_zones():
    env = LanderVectorEnv(4, continuous=True)
    env.reset(seed=0)
    env.step(np.array([[-0.1, 0.5], [0.01, -0.51], [0.5, 0.8], [9, -9]]))
    assert env.snapshot().throttles == pytest.approx(np.array([[0, 0], [0.505, -0.51], [0.75, 0.8], [1, -1]]))


@given(st.integers(0, 2**31))
@settings(max_examples=10)
def test_rewards_follow_the_references_formula(seed):
    def shaping(o):
        return -100 * (np.hypot(o[0], o[1]) + np.hypot(o[2], o[3]) + abs(o[4])) + 10 * (o[6] + o[7])

    env, rng = LanderEnv(), np.random.default_rng(seed)
    before, _ = env.reset(seed=seed)
    while True:
        action = int(rng.integers(4))
        after, reward, terminated, *_ = env.step(action)
        if terminated:
            break
        assert reward == pytest.approx(shaping(after) - shaping(before) - (0, 0.03, 0.3, 0.03)[action], abs=1e-3)
        before = after
    assert abs(reward) == 100


def test_a_random_pilot_scores_as_on_the_reference():
    rng = np.random.default_rng(0)
    totals, outcomes = first_flights(LanderVectorEnv(500), lambda _: rng.integers(4, size=500))
    assert totals.mean() == pytest.approx(-180, abs=35)
    assert (outcomes == Outcome.LANDED).mean() < 0.01


def test_a_careful_pilot_does_as_well_as_on_the_reference():
    # On LunarLander-v3 this pilot lands 84% of 1,000 flights, with a mean of 241 and a median of 273.
    totals, outcomes = first_flights(LanderVectorEnv(500), autopilot)
    assert (outcomes == Outcome.LANDED).mean() == pytest.approx(0.84, abs=0.06)
    assert (totals.mean(), np.median(totals)) == pytest.approx((241, 273), abs=15)


def test_hovering_is_cut_at_a_thousand_steps_and_the_next_step_relaunches():
    def hover(observations):
        return autopilot(observations - np.array([0, 0.9, 0, 0, 0, 0, 0, 0]))

    env = LanderVectorEnv(1)
    observations, _ = env.reset(seed=1)
    ground = env.snapshot().ground
    for step in range(1, 1001):
        observations, _, terminated, truncated, _ = env.step(hover(observations))
        assert (terminated[0], truncated[0]) == (False, step == 1000)
    observations, reward, terminated, truncated, _ = env.step(np.array([MAIN]))
    assert (reward[0], terminated[0], truncated[0]) == (0, False, False)
    assert observations[0, 1] == pytest.approx(1.41, abs=0.02)
    assert not np.allclose(env.snapshot().ground, ground)


def test_ships_end_on_the_ground_that_is_drawn_for_them():
    env = LanderVectorEnv(64)
    env.reset(seed=0)
    crashes = 0
    for _ in range(500):
        env.step(np.zeros(64, int))
        snapshot = env.snapshot()
        for ship in np.flatnonzero(snapshot.outcome == Outcome.CRASHED):
            corners = snapshot.position[ship] + geometry.HULL * np.exp(1j * snapshot.angles[ship, 0])
            edge = np.linspace(corners, np.roll(corners, 1), 9).ravel()
            assert (
                abs((edge.imag - np.interp(edge.real, geometry.GROUND_X, snapshot.ground[ship])).min()) < 0.6
            )  # two steps of a 15 m/s fall
            crashes += 1
    assert crashes > 300


def test_a_designed_reward_is_itemised_and_leaves_the_score_alone():
    designed, standard = LanderVectorEnv(1, airtime=2, crash=-7, brake=0), LanderVectorEnv(1)
    (paid,), _ = first_flights(designed, lambda _: np.array([IDLE]))
    (score,), _ = first_flights(standard, lambda _: np.array([IDLE]))
    points = dict(zip(REWARD_TERMS, designed.snapshot().points[0], strict=True))
    assert (points["crash"], points["brake"], points["main_fuel"]) == (-7, 0, 0)
    assert points["airtime"] > 80
    assert sum(points.values()) == pytest.approx(paid, abs=1e-3)
    assert designed.snapshot().score[0] == pytest.approx(score, abs=1e-3)


def test_gravity_wind_and_a_shove_accelerate_as_stated():
    env = LanderVectorEnv(2, gravity=4, wind=2)
    env.reset(seed=0)
    before = env.snapshot().velocity
    env.shove(1, 3j)
    for _ in range(25):
        env.step(np.zeros(2, int))
    assert env.snapshot().velocity - before == pytest.approx([1 - 2j, 1 + 1j], abs=0.03)


def test_a_seed_repeats_after_other_flights():
    env = LanderVectorEnv(8, gusts=1)
    first, other, again = (first_flights(env, autopilot, seed)[0] for seed in (5, 6, 5))
    assert first.tolist() == again.tolist() != other.tolist()


@pytest.mark.parametrize("action", [-1, 4, 1.5])
def test_a_wrong_action_is_refused(action):
    env = LanderEnv()
    env.reset(seed=0)
    with pytest.raises(ValueError, match="0, 1, 2 or 3"):
        env.step(action)


def test_the_picture_shows_the_ship_where_it_is():
    def hull_row(picture):
        assert (picture.shape, picture.dtype) == ((400, 600, 3), np.uint8)
        return np.median(np.nonzero((picture > 238).all(axis=2))[0])

    env = LanderEnv(render_mode="rgb_array")
    high, _ = env.reset(seed=0)
    before = hull_row(env.render())
    for _ in range(40):
        low, *_ = env.step(IDLE)
    assert hull_row(env.render()) - before == pytest.approx((high[1] - low[1]) * 20 / 3 * 29, abs=4)
