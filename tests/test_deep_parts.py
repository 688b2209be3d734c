"""The pieces of the deep agents, against sums worked another way and against known answers."""

import numpy as np
import pytest
import torch
import toy_worlds as toy
from hypothesis import given
from hypothesis import strategies as st

from agents import dqn
from agents.a3c import A3C, A3CSettings
from agents.parts import replay
from agents.parts.critics import RewardUnit
from agents.parts.episodes import Episodes
from agents.parts.promises import Promises
from agents.parts.replay import Replay
from agents.parts.rollout import Rollout
from agents.reinforce import Reinforce, ReinforceSettings
from game.runs.loop import Run
from game.runs.record import Recipe
from learners.networks import MLP, dense

COPIES = 3


def play(seed, steps):
    """Random play whose state is its own place in time and among the copies."""
    rng = np.random.default_rng(seed)
    terminated, ended, real = np.zeros((3, steps, COPIES), bool)
    for t in range(steps):
        real[t] = ~ended[t - 1] if t else True
        ended[t] = real[t] & (rng.random(COPIES) < 0.25)
        terminated[t] = ended[t] & (rng.random(COPIES) < 0.5)
    states = np.arange((steps + 1) * COPIES).reshape(-1, COPIES)
    return Rollout(states, states[:-1] % 2, np.float32(rng.normal(size=real.shape) * real), terminated, ended, real)


def in_pieces(whole, length):
    for start in range(0, len(whole.real), length):
        yield Rollout(whole.states[start : start + length + 1], *(part[start : start + length] for part in whole[1:-1]))


@given(st.integers(0, 999), st.integers(9, 150), st.integers(1, 20), st.integers(1, 6))
def test_the_memory_gives_each_steps_true_multi_step_target(seed, capacity, length, n):
    whole, memory = play(seed, 30), Replay(capacity, COPIES, np.random.default_rng(0))
    for piece in in_pieces(whole, length):
        memory.add(piece, piece.real)
    batch = memory.transitions(memory.filled(), 0.9, n)
    oldest = whole.real.size - memory.capacity + COPIES
    assert sorted(batch.states) == [state for state in whole.states[:-1][whole.real] if state >= oldest]
    for state, action, earned, discount, following in zip(*batch[:5], strict=True):
        start, copy = divmod(state, COPIES)
        end = next(t for t in range(start, 30) if whole.ended[t, copy] or t in (29, start + n - 1))
        assert earned == pytest.approx(np.polyval(whole.rewards[start : end + 1, copy][::-1], 0.9), abs=1e-5)
        assert discount == pytest.approx(0 if whole.terminated[end, copy] else 0.9 ** (end + 1 - start))
        assert (action, following) == (state % 2, whole.states[end + 1, copy])


def test_the_memory_keeps_within_its_bytes(monkeypatch):
    monkeypatch.setattr(replay, "MAX_BYTES", 50_000)
    memory, whole = Replay(10**6, COPIES, np.random.default_rng(0)), play(0, 100)
    for _ in range(5):
        memory.add(whole._replace(states=np.zeros((101, COPIES, 100), np.float32)), whole.real)
    assert 45_000 < sum(column.nbytes for column in memory._columns.values()) <= 50_000


def test_priorities_set_the_chances_and_the_weights_half_undo_them():
    memory = Replay(1000, COPIES, np.random.default_rng(0))
    memory.add(play(0, 4), play(0, 4).real)
    filled = memory.filled()
    memory.reprioritise(filled, np.where(filled == filled[0], 16.0, 1.0))
    places, weights = memory.by_priority(20_000)
    assert set(places) == set(filled)
    assert (places == filled[0]).mean() == pytest.approx(4 / (3 + len(filled)), abs=0.002)
    assert weights.max() / weights.min() == pytest.approx(2, abs=0.01)


@given(st.integers(0, 999), st.integers(1, 20))
def test_episodes_and_promises_are_pieced_together_from_any_rollouts(seed, length):
    whole, episodes, promises, found = play(seed, 30), Episodes(COPIES), Promises(COPIES), []
    for piece in in_pieces(whole, length):
        found += episodes.finished_in(piece)
        promises.follow(piece, piece.states[:-1], np.full(piece.real.shape, 7.0), 0.95)
    assert len(found) == whole.ended.sum()
    earned = {said: got for got, said in promises.settled}
    for episode in found:
        (start, copy), steps = divmod(episode.states[0], COPIES), len(episode.states)
        assert start == 0 or not whole.real[start - 1, copy]
        assert whole.ended[start : start + steps, copy].tolist() == [False] * (steps - 1) + [True]
        assert (episode.cut_at is None) == whole.terminated[start + steps - 1, copy]
        rest = 0 if episode.cut_at is None else 7
        assert earned[episode.states[0]] == pytest.approx(np.polyval([rest, *episode.rewards[::-1]], 0.95), abs=1e-5)


def test_a_change_of_unit_changes_no_guess():
    unit, network, whole = RewardUnit(COPIES), MLP([dense(1, 1, torch.Generator())]), play(0, 20)
    unit.absorb(whole, 0.9, network)
    size, guess = unit.size, unit.size * network(torch.ones(1)).item()
    unit.absorb(whole._replace(rewards=50 * whole.rewards), 0.9, network)
    assert unit.size > 20 * size
    assert unit.size * network(torch.ones(1)).item() == pytest.approx(guess)


def test_double_dqn_picks_with_one_network_and_judges_with_the_other():
    held, live = torch.tensor([[[1.0], [5.0], [3.0]]]), torch.tensor([[[9.0], [0.0], [2.0]]])
    assert dqn.best_next(held, held, None).item() == 5
    assert dqn.best_next(held, live, None).item() == 1
    assert dqn.best_next(held, live, np.array([[False, True, True]])).item() == 3


def stepped(agent, steps):
    for _ in range(steps):
        agent.step()
    return agent


def test_the_quantiles_of_a_coin_toss_and_dueling_heads_that_add_up():
    settings = dqn.DQNSettings(distributional=1, dueling=1, width=16, learning_rate=0.003)
    insight = stepped(dqn.DQN(toy.fleet(toy.Lottery), settings, 0), 1200).inspect(np.ones((1, 1)), 0)
    distribution, heads = insight.figures
    for line in distribution.marks:
        assert line.points[:4, 0] == pytest.approx(0, abs=0.35)
        assert line.points[-4:, 0] == pytest.approx(4, abs=0.35)
    advantages, value = heads.marks[0].points[:, 1], float(heads.title.values["value"])
    assert advantages.sum() == pytest.approx(0, abs=1e-4)
    assert value + advantages == pytest.approx(insight.outputs, abs=0.06)


def test_noisy_weights_explore_but_never_in_best_play():
    agent = stepped(dqn.DQN(toy.fleet(toy.Lottery), dqn.DQNSettings(noisy=1, explore_steps=100), 0), 20)
    assert agent.epsilon == 0
    for best, kinds in ((False, 2), (True, 1)):
        assert len({agent.act(np.ones((16, 1)), best)[0] for _ in range(40)}) == kinds


def test_without_replay_only_the_newest_steps_are_learned_from():
    for switch, oldest in ((0, 16 * 16), (1, 160 * 16)):
        agent = stepped(dqn.DQN(toy.fleet(toy.Drip, 9, False), dqn.DQNSettings(replay=switch), 0), 160)
        assert 0.9 * oldest < agent.memory.ages(agent._last.places).max() < oldest


def test_each_of_reinforces_switches_lowers_the_variance():
    def variance(**switches):
        settings = ReinforceSettings(learning_rate=1e-9, gamma=0.8, noise_hold=1, episodes=48, **switches)
        agent = Reinforce(toy.fleet(toy.Drip, 20, False), settings, 0)
        return np.mean([step["variance"] for _ in range(1500) if (step := agent.step())][-10:])

    names = ("reward_to_go", "discount", "baseline")
    ladder = [variance(**{name: int(index < on) for index, name in enumerate(names)}) for on in range(4)]
    assert (np.diff(ladder) < -0.3).all(), ladder


def test_a3c_workers_push_to_one_hub_and_count_staleness():
    first, second = (A3C(toy.fleet(toy.Patience), A3CSettings(rollout=4), seed) for seed in (0, 1))
    second.join(first.hub, 1)
    before = first.hub.weights.clone()
    stepped(second, 12)
    assert torch.equal(first._adam.weights, before)
    assert not torch.equal(first.hub.weights, before)
    assert stepped(first, 4).explain().workings[-1].numbers == "3 − 0 = 3"
    assert torch.equal(first._adam.weights, first.hub.weights)


@pytest.mark.parametrize("prioritised", [0, 1])
def test_dqn_lives_with_a_memory_that_is_shorter_than_one_held_action(prioritised):
    run = Run(Recipe("lander", "dqn", 0, {"envs": 256, "memory": 1000, "prioritised": prioritised}))
    for _ in range(200):
        run.step()
    assert all(np.isfinite(array).all() for array in run.agent.state().values())
