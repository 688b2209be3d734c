from itertools import pairwise

import gymnasium as gym
import numpy as np
import pytest
import torch
from gymnasium import spaces
from hypothesis import given
from hypothesis import strategies as st
from toy_worlds import Drip, Patience, Recall, Target, fleet

from agents.parts.policies import GaussianPolicy, HeldNoise, SoftmaxPolicy
from agents.parts.rollout import Rollout, generalised_advantages
from agents.ppo import PPO, PPOSettings, adapted, clipped_objective, divergences
from agents.protocol import Cues
from agents.recurrent_ppo import RecurrentPPO
from learners.adam import Adam
from learners.networks import MLP, dense
from learners.scaling import Standardiser
from learners.wording import InputError


def network(*sizes, seed=0):
    generator = torch.Generator().manual_seed(seed)
    return MLP([dense(*shape, generator) for shape in pairwise(sizes)])


def trained(envs, updates=30, seed=0, kind=PPO, **settings):
    agent = kind(envs, PPOSettings(**{"rollout": 16, "width": 16, "learning_rate": 0.01, **settings}), seed)
    for _ in range(updates * agent.settings.rollout):
        agent.step()
    return agent


def test_a_time_limit_is_not_an_end():
    agent = trained(fleet(Drip, 3, True), gamma=0.8)
    assert agent.inspect(np.ones((1, 1)), 0).value == pytest.approx(1 / (1 - 0.8), abs=0.1)


def test_nothing_follows_a_real_end():
    agent = trained(fleet(Drip, 1, False), gamma=0.8)
    assert agent.inspect(np.ones((1, 1)), 0).value == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize(("gamma", "action", "value"), [(0.9, 1, 1.8), (0.2, 0, 1.0)])
def test_the_discount_decides_whether_to_wait(gamma, action, value):
    agent, start = trained(fleet(Patience), gamma=gamma), np.zeros(1, int)
    assert agent.act(start, best=True) == [action]
    assert agent.inspect(start, 0).value == pytest.approx(value, abs=0.1)


@pytest.mark.parametrize(
    ("space", "targets"),
    [
        (spaces.Discrete(3, start=-1), [-1, 1]),
        (spaces.MultiDiscrete([2, 3]), [[1, 0], [0, 2]]),
        (spaces.Box(2, 6, (2,)), [[3, 5], [5.5, 2.5]]),
        (spaces.Box(-np.inf, np.inf, (1, 1)), [[[-1]], [[1]]]),
    ],
)
def test_it_finds_the_best_action_in_every_kind_of_space(space, targets):
    agent = trained(fleet(Target, space, targets), updates=50, learning_rate=0.004)
    assert agent.act({"which": np.arange(2)}, best=True) == pytest.approx(np.array(targets), abs=0.25)


@given(st.integers(0, 2**32 - 1), st.floats(0, 1), st.floats(0, 1))
def test_advantages_match_the_papers_sum(seed, gamma, lam):
    rng = np.random.default_rng(seed)
    rewards, values = rng.normal(size=(12, 1)), rng.normal(size=(13, 1))
    terminated = rng.random((12, 1)) < 0.15
    ended = terminated | (rng.random((12, 1)) < 0.15)
    _, advantages = generalised_advantages(Rollout(None, None, rewards, terminated, ended, None), values, gamma, lam)
    for start in range(12):
        expected = 0
        for t in range(start, 12):
            following = 0 if terminated[t, 0] else values[t + 1, 0]
            expected += (gamma * lam) ** (t - start) * (rewards[t, 0] + gamma * following - values[t, 0])
            if ended[t, 0]:
                break
        assert advantages[start, 0] == pytest.approx(expected, abs=1e-5)


def test_the_clip_stops_gains_but_not_losses():
    ratios = torch.tensor([1.5, 1.5, 0.5, 0.5], requires_grad=True)
    objective = clipped_objective(ratios, torch.tensor([1.0, -1.0, 1.0, -1.0]), 0.2)
    assert objective.tolist() == pytest.approx([1.2, -1.5, 0.5, -0.8])
    assert torch.autograd.grad(objective.sum(), ratios)[0].tolist() == [0, -1, 1, 0]


@pytest.mark.parametrize("space", [spaces.Discrete(5), spaces.Box(-1, 1, (3,))])
@torch.no_grad()
def test_policies_agree_with_torchs_distributions(space):
    generator = torch.Generator().manual_seed(0)
    policy = (
        SoftmaxPolicy(network(4, 8, 5), 5)
        if isinstance(space, spaces.Discrete)
        else GaussianPolicy(network(4, 8, 3), 3, True)
    )
    for parameter in policy.parameters():
        parameter.normal_(0, 0.5, generator=generator)
    inputs = torch.randn(50, 4, generator=generator)
    outputs, kinds = policy.network(inputs), torch.distributions
    if isinstance(space, spaces.Discrete):
        reference = kinds.Categorical(logits=outputs)
    else:
        reference = kinds.Independent(kinds.Normal(outputs.tanh(), policy.log_spread.exp()), 1)
    actions = torch.from_numpy(policy.choose(outputs, policy.noise(np.random.default_rng(0), 50)))
    log_probs, entropy = policy.judge(inputs, actions)
    torch.testing.assert_close(log_probs, reference.log_prob(actions))
    torch.testing.assert_close(entropy, reference.entropy().mean())


@torch.no_grad()
def test_held_noise_keeps_the_probabilities_and_lasts_as_long_as_asked():
    policy = SoftmaxPolicy(network(1, 3), 3)
    policy.network.layers[0].bias[:] = torch.tensor([0.1, 0.3, 0.6]).log()
    held = HeldNoise(policy.noise, np.random.default_rng(0), 2000)
    draws = np.array([held.draw(10).copy() for _ in range(100)])
    actions = np.concatenate([policy.choose(policy.network(torch.zeros(2000, 1)), noise) for noise in draws])
    assert np.bincount(actions) / len(actions) == pytest.approx([0.1, 0.3, 0.6], abs=0.015)
    assert (draws[1:] != draws[:-1]).mean() == pytest.approx(0.1, abs=0.005)


def test_adam_agrees_with_torchs_optimiser():
    ours, theirs = (network(3, 5, 1) for _ in range(2))
    adam, reference = Adam(ours), torch.optim.Adam(theirs.parameters(), 0.01, eps=1e-5)
    inputs = torch.linspace(-1, 1, 30).reshape(10, 3)
    for _ in range(20):
        adam.descend(ours(inputs).square().mean(), 0.01)
        reference.zero_grad()
        theirs(inputs).square().mean().backward()
        reference.step()
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict())


@given(st.lists(st.lists(st.floats(-100, 100), min_size=1, max_size=9), min_size=1, max_size=6))
def test_running_moments_equal_those_of_all_the_rows(batches):
    scale = Standardiser((), floor=0)
    for batch in batches:
        scale.absorb(np.array(batch))
    rows = np.concatenate(batches)
    assert (float(scale.mean), float(scale.spread)) == pytest.approx((rows.mean(), rows.std()), abs=1e-3)


def test_the_kl_estimate_matches_the_exact_divergence():
    old, new = (
        torch.distributions.Categorical(torch.tensor(chances)) for chances in ([0.2, 0.5, 0.3], [0.4, 0.1, 0.5])
    )
    assert old.probs @ divergences(new.logits - old.logits) == pytest.approx(
        torch.distributions.kl_divergence(old, new)
    )
    assert [adapted(4, distance, 0.01) for distance in (0.016, 0.014, 0.007, 0.006)] == [8, 4, 4, 2]


def test_the_penalty_holds_each_update_near_its_target():
    def distance(target):
        agent, moved = trained(gym.make_vec("CartPole-v1", 16), 10, form=1, kl_target=target, rollout=32), []
        probes = np.random.default_rng(0).normal(0, (0.1, 0.5, 0.08, 0.7), (300, 4))
        for _ in range(8):
            old = agent.survey(probes).policy
            while not agent.step():
                pass
            moved.append((old * np.log(old / agent.survey(probes).policy)).sum(axis=1).mean())
        return np.median(moved)

    assert 0.0002 < distance(0.001) < 0.004 < distance(0.05)


@pytest.mark.parametrize(("kind", "low", "high"), [(RecurrentPPO, 0.97, 1), (PPO, 0.4, 0.6)])
def test_only_a_memory_recalls_the_cue(kind, low, high):
    agent, envs = trained(fleet(Recall), updates=25, kind=kind), fleet(Recall, copies=200)
    observations, cues = envs.reset(seed=0)[0], Cues()
    for _ in range(3):
        observations, rewards, *_ = envs.step(agent.act(observations, True, cues))
        cues = Cues(None, rewards, np.zeros(200, bool))
    assert low <= rewards.mean() <= high


def test_a_memory_replays_just_what_it_acted_on():
    agent = trained(gym.make_vec("CartPole-v1", 4), updates=2, kind=RecurrentPPO, learning_rate=1e-9, rollout=30)
    acted, choose = [], agent.actor.choose
    agent.actor.choose = lambda outputs, *rest: (acted.append(outputs), choose(outputs, *rest))[1]
    agent.learn = agent._inputs_of
    replayed = [agent.step() for _ in range(30)][-1]
    torch.testing.assert_close(agent.network(replayed[:-1]), torch.stack(acted), atol=1e-6, rtol=1e-4)


def test_unsupported_spaces_and_autoreset_are_named():
    with pytest.raises(InputError, match="actions of the form Text"):
        trained(fleet(Target, spaces.Text(3), []))
    same_step = gym.vector.SyncVectorEnv([Patience], autoreset_mode=gym.vector.AutoresetMode.SAME_STEP)
    with pytest.raises(InputError, match="next-step"):
        trained(same_step)
