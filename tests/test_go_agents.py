"""Go as an environment, the agents that learn it, and the search in the other worlds."""

import json

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from agents.search.board_network import Positions
from game.cli import main
from game.runs import files
from game.runs.go import guides
from game.runs.loop import Run
from game.runs.record import Recipe, Record
from game.worlds.classroom.level import Level
from game.worlds.go import sgf
from game.worlds.go.env import GoVectorEnv
from game.worlds.go.game import Game, Turn
from game.worlds.go.points import point
from game.worlds.lander.env import LanderVectorEnv
from game.worlds.lander.simulator import level_and_brake
from learners.protocol import Explanation


def results(envs, act, games):
    """Of each copy's first few, so that short games are not favoured."""
    (observations, _info), found = envs.reset(seed=0), [[] for _ in range(envs.num_envs)]
    while min(map(len, found)) < games:
        observations, rewards, ended, *_ = envs.step(act(observations))
        for copy in ended.nonzero()[0]:
            found[copy].append(rewards[copy])
    return np.array([row[:games] for row in found])


def test_it_is_a_gymnasium_environment():
    check_env(gym.make("learnarium/Go-v0").unwrapped, skip_render_check=True)
    env = gym.make("learnarium/Go-v0", size=9, render_mode="rgb_array")
    assert env.reset(seed=0)[1]["action_mask"].shape == (82,)
    assert env.render().shape == (400, 400, 3)


def test_colours_take_turns_and_the_mask_bars_only_illegal_moves():
    envs, own_eyes = GoVectorEnv(64), 0
    observations, info = envs.reset(seed=0)
    assert observations[:, 5, 0, 0].mean() == 0.5
    for _ in range(30):
        observations, _rewards, ended, _cut, info = envs.step(envs.table.quick_actions(np.zeros(64)))
        walled = np.pad(observations[:, 0], ((0, 0), (1, 1), (1, 1)), constant_values=1)
        eyes = walled[:, :-2, 1:-1] * walled[:, 2:, 1:-1] * walled[:, 1:-1, :-2] * walled[:, 1:-1, 2:]
        own_eyes += (eyes.reshape(64, -1) * info["action_mask"][:, :-1])[~ended].sum()
        assert info["action_mask"][:, -1].all()
    assert own_eyes > 100


def test_each_opponent_is_stronger_than_random_play():
    envs = [GoVectorEnv(100, opponent=opponent) for opponent in range(4)]
    rates = [results(one, lambda _seen, one=one: one.table.quick_actions(np.zeros(100)), 2).mean() for one in envs]
    assert rates[0] == pytest.approx(0.5, abs=0.1)
    assert rates[0] > rates[1] > max(rates[2:])


def test_a_position_and_its_targets_turn_together():
    memory, planes = Positions(10, np.random.default_rng(0)), np.zeros((1, 2, 5, 5))
    planes[0, 0, 0, 1] = 1
    memory.add(planes, np.append(0.7 * planes[0, 0], 0.3)[None], np.ones(1))
    places = set()
    for _ in range(80):
        turned, shares, _results = memory.draw(1)
        assert shares[0].tolist() == pytest.approx([*(0.7 * turned[0, 0].numpy().ravel()), 0.3])
        places.add(int(shares.argmax()))
    assert len(places) == 8


def test_alphazero_learns_repeats_and_resumes(tmp_path):
    def trained(updates):
        run = Run(Recipe("go", "alphazero", 1, {"world.opponent": 0, "simulations": 8, "envs": 2}))
        while run.updates < updates:
            run.step()
        return run

    def strength(run):
        envs = GoVectorEnv(60)
        return results(envs, lambda _seen: envs.table.search_with(run.agent.judge, 8).best, 1).mean()

    np.testing.assert_equal(trained(2).agent.state(), trained(2).agent.state())
    run = trained(150)
    assert strength(run) > max(0.8, strength(trained(0)) + 0.2)
    record = Record(run.recipe)
    record.add(run.report())
    files.save(record, tmp_path / "run")
    np.testing.assert_equal(Run(record.recipe, files.load(tmp_path / "run").newest()).agent.state(), run.agent.state())


def test_alphago_goes_through_its_stages_and_each_trains_its_own_network():
    run, states = Run(Recipe("go", "alphago", 0, {"stage_length": 10, "games": 16, "simulations": 8})), {}
    while run.agent.stage < 3:
        states.setdefault(run.agent.stage, run.agent.state())
        run.step()
    states[3] = run.agent.state()
    for stage, name in enumerate(("imitator", "player", "valuer")):
        counts = [int(states[at][f"{name}.points.weight.count"]) for at in range(4)]
        assert counts[stage] == 0 < counts[stage + 1] == counts[3]
    assert run.agent.inspect(run.world.observations, 0).prior.sum() == pytest.approx(1, abs=1e-4)


def test_alphago_imitates_a_folder_of_records(tmp_path, capsys):
    for number in range(4):
        (tmp_path / f"{number}.sgf").write_bytes(sgf.written(Game(7, turns=(Turn(1, point(3, 3)),))))
    (tmp_path / "damaged.sgf").write_text("(;B[")
    line = f"train go alphago --records {tmp_path} --steps 200 --set envs=2 --json --out {tmp_path}/run --newest-only"
    assert main(line.split()) == 0
    assert json.loads(capsys.readouterr().out)["settings"]["world.size"] == 7
    record = files.load(tmp_path / "run")
    assert (len(record.recipe.records), len(record.checkpoints)) == (4, 1)
    assert record.curves["agreement"][-1, 1] == 1


@pytest.mark.parametrize(
    ("name", "size", "opponent", "least"), [("alphazero-5", 5, 2, 0.85), ("alphago-9", 9, 1, 0.85)]
)
def test_the_shipped_agents_play_well(name, size, opponent, least):
    guide, envs = guides.guide_of(guides.shipped(name)), GoVectorEnv(16, size=size, opponent=opponent)
    assert (
        results(envs, lambda _seen: envs.table.search_with(guide.judge, 60, None, guide.rollouts).best, 1).mean()
        > least
    )


@pytest.mark.parametrize("agent", ["dqn", "ppo", "a3c"])
def test_the_deep_agents_take_up_go(agent):
    run = Run(Recipe("go", agent, 0, {"workers": 1} if agent == "a3c" else {}))
    while (run.full_score or 0) < 0.6:
        run.step()
        assert run.world.steps < 3_000_000


def scores(world, episodes, **settings):
    run = Run(Recipe(world, "mcts", 0, settings))
    while run.world.episodes < episodes:
        run.step()
    return run


@pytest.mark.parametrize(("world", "level"), [("go", None), ("classroom", "six-rooms"), ("classroom", "cliff")])
def test_the_search_can_show_and_explain_every_step(world, level):
    run = Run(Recipe(world, "mcts", 0, {"simulations": 200}, level and Level.named(level)))
    for _ in range(60):
        run.step()
        assert run.agent.inspect(run.world.observations, 0).outputs.max() >= -200
        for working in (run.agent.explain() or Explanation(())).workings:
            assert "nan" not in working.numbers


def test_the_search_finds_the_friend_in_the_classroom():
    exam = scores("classroom", 20).exam
    assert exam.metrics()["optimality"] > 0.92
    assert exam.sheet().exact is not None


def test_the_search_walks_gymnasiums_cliff_within_two_steps_of_the_shortest_path():
    assert scores("CliffWalking-v1", 1, simulations=20_000).world.recent[0].score >= -15


def test_the_search_lands_though_its_rollouts_cannot():
    assert scores("lander", 2).progress().mean() > 200
    envs = LanderVectorEnv(50)
    observations = envs.reset(seed=0)[0]
    for _ in range(1000):
        observations, *_, info = envs.step(level_and_brake(observations))
        assert not info["success"].any()


def test_imagining_leaves_the_real_ship_alone_and_foretells_its_fall():
    real = LanderVectorEnv(1)
    observation = real.reset(seed=3)[0][0]
    simulator = real.simulator()
    simulator.begin(observation, 41, 1, 0)
    returns, trails = simulator.imagine(np.zeros((simulator.batch, 16), int))
    earned = sum(real.step(np.zeros(1, int))[1][0] for _ in range(41))
    assert returns == pytest.approx(earned, abs=0.1)
    assert trails[:, -1] == pytest.approx(real.snapshot().position[0], abs=0.01)
