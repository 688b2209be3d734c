"""One suite that every agent with a network passes, under each of its forms."""

import math
import re

import gymnasium as gym
import numpy as np
import pytest
import toy_worlds as toy
from gymnasium import spaces

from agents.protocol import Cues
from game.runs import files
from game.runs.agents import AGENTS
from game.runs.catalogue import Pairing
from game.runs.loop import Run
from game.runs.record import Recipe, Record

IDEAS = ("double", "dueling", "multi_step", "prioritised", "noisy", "distributional")
FORMS = {name: (name, {}) for name, entry in AGENTS.items() if entry.family == "network"} | {
    **{f"dqn {idea}": ("dqn", {idea: 1}) for idea in IDEAS},
    "dqn bare": ("dqn", {"replay": 0, "target": 0}),
    "reinforce bare": ("reinforce", {"reward_to_go": 0, "baseline": 0}),
    "q critic": ("actor-critic", {"critic": 1}),
    "ppo kl": ("ppo", {"form": 1}),
}
SMALL = {"width": 16, "workers": 1, "explore_steps": 2000, "rollout": 8, "gradient_steps": 6}
SMALL |= {"parents": 4, "mutation": 0.2, "trial": 20, "epochs": 4, "noise_hold": 1, "epsilon": 0.1, "target_period": 1}
# They maximise an episode's score, copy a teacher, or use whole episodes' returns, so none guesses beyond a cut.
NO_BOOTSTRAP = ("genetic", "cloning", "reinforce bare")


def forms(but=(), actions=None):
    chosen = [form for form, (name, _) in FORMS.items() if form not in but]
    fitting = [form for form in chosen if actions is None or AGENTS[FORMS[form][0]].actions in (actions, "either")]
    return pytest.mark.parametrize("form", fitting)


def build(form, envs, seed=0, **changes):
    name, own = FORMS[form]
    pairing = Pairing("CartPole-v1", name)
    settings = pairing.agent_settings(pairing.complete(pairing.known(SMALL | own | changes)))
    return pairing.kind(envs, settings, seed)


def taught(form, envs, lesson=None, seed=0, **changes):
    agent = build(form, envs, seed, **changes)
    if form == "cloning":
        agent.study(*lesson)
    return agent


def comes_to(agent, look, expected):
    """Twice running, so that passing through on the way somewhere else does not count."""
    seen = []
    while len(seen) < 30 and seen[-2:] != [expected] * 2:
        for _ in range(200):
            agent.step()
        seen.append(look())
    assert seen[-2:] == [expected] * 2


def usual_world(form):
    return "Pendulum-v1" if form == "ddpg" else "CartPole-v1"


def on_usual_world(form, seed=0):
    lesson = np.linspace(-1, 1, 800).reshape(200, 4), np.arange(200) // 100
    agent = taught(form, gym.make_vec(usual_world(form), 8), lesson, seed)
    for _ in range(160):
        agent.step()
    return agent


@forms(actions="choices")
def test_it_learns_which_choice_each_observation_calls_for(form):
    probes, best = {"which": np.arange(2)}, np.array([-1, 1])
    agent = taught(form, toy.fleet(toy.Target, spaces.Discrete(3, start=-1), best), (probes, best))
    comes_to(agent, lambda: agent.act(probes, best=True).tolist(), best.tolist())


@forms(actions="throttles")
def test_it_learns_which_throttles_each_observation_calls_for(form):
    probes, best = {"which": np.arange(2)}, np.array([[3.2, 4.6], [4.8, 3.4]])
    envs = toy.fleet(toy.Target, spaces.Box(2, 6, (2,)), best, copies=32)
    agent = taught(form, envs, (probes, best), mutation=0.05)
    comes_to(agent, lambda: agent.act(probes, best=True).ravel().tolist(), pytest.approx(best.ravel(), abs=0.3))


@forms(but=("cloning", "genetic"), actions="choices")
@pytest.mark.parametrize(("gamma", "action", "value"), [(0.95, 1, 1.9), (0.2, 0, 1.0)])
def test_the_discount_decides_whether_to_wait(form, gamma, action, value):
    agent, start = taught(form, toy.fleet(toy.Patience), gamma=gamma), np.zeros(1, int)
    comes_to(
        agent,
        lambda: (agent.act(start, True)[0], agent.inspect(start, 0).value),
        (action, pytest.approx(value, abs=0.1)),
    )


@forms(but=NO_BOOTSTRAP)
@pytest.mark.parametrize(("cut", "value"), [(True, 1 / (1 - 0.7)), (False, 1)])
def test_a_time_limit_is_not_an_end_but_an_end_is(form, cut, value):
    envs = toy.fleet(toy.Drip, 1, cut)
    if form == "ddpg":
        envs.single_action_space = spaces.Box(-1, 1, (1,))
        envs.action_space = spaces.Box(-1, 1, (16, 1))
    agent = taught(form, envs, gamma=0.7)
    comes_to(agent, lambda: agent.inspect(np.ones((1, 1)), 0).value, pytest.approx(value, rel=0.05))


def test_a_genome_whose_episode_never_ends_is_judged_at_the_limit():
    agent = build("genetic", toy.fleet(toy.Drip, 10**6, False), trial=15)
    assert [step["best"] for _ in range(45) if (step := agent.step())] == [15, 15, 15]


@forms(actions="choices")
def test_it_never_takes_a_barred_action_nor_counts_on_one(form):
    probes, cues = np.arange(2), Cues(toy.Barred.masks.astype(bool))
    agent = taught(form, toy.fleet(toy.Barred), (probes, np.array([2, 1])), gamma=1)
    comes_to(agent, lambda: agent.act(probes, True, cues).tolist(), [2, 1])
    assert agent.survey(probes, cues).policy[1, 2] == 0
    if form not in ("genetic", "cloning"):
        comes_to(agent, lambda: agent.inspect(probes, 0, cues).value, pytest.approx(3, abs=0.2))


@forms(but=("genetic", "cloning", "dqn bare", "q critic", *(f"dqn {idea}" for idea in IDEAS)), actions="choices")
def test_it_reads_a_picture(form):
    agent, envs = taught(form, toy.fleet(toy.Lamp)), toy.fleet(toy.Lamp, copies=100)
    comes_to(agent, lambda: envs.step(agent.act(envs.reset(seed=1)[0], True))[1].mean(), pytest.approx(1, abs=0.05))


@forms()
def test_a_seed_repeats_and_a_state_carries_over(form):
    first, again, other = (on_usual_world(form, seed) for seed in (1, 1, 2))
    np.testing.assert_equal(first.state(), again.state())
    probe = np.full((1, first.encoder.size), 0.1)
    assert (other.inspect(probe, 0).outputs != first.inspect(probe, 0).outputs).any()
    other.load(first.state())
    np.testing.assert_equal(other.state(), first.state())
    assert (other.inspect(probe, 0).outputs == first.inspect(probe, 0).outputs).all()


@forms()
def test_the_explanations_arithmetic_is_true(form):
    assert build(form, gym.make_vec(usual_world(form), 8)).explain() is None
    explanation = on_usual_world(form).explain()
    assert len(explanation.workings) >= 2
    assert explanation.figures
    for working in explanation.workings:
        sum_, result = working.numbers.replace("−", "-").replace("×", "*").split(" = ")
        slack = 2e-3 * max(1, *(float(number) for number in re.findall(r"\d+\.?\d*(?:e.\d+)?", sum_)))  # four digits
        assert eval(sum_, {"ln": math.log}) == pytest.approx(float(result), rel=0.005, abs=slack), working.title


@forms()
@pytest.mark.parametrize("place", ["lander", "classroom", "go"])
def test_it_saves_and_resumes_in_each_world(form, place, tmp_path):
    name, own = FORMS[form]
    if (name == "ddpg" and place != "lander") or (name, place) == ("cloning", "go"):
        with pytest.raises(ValueError, match=f"{name} cannot learn {place}: it needs"):
            Run(Recipe(place, name))
        return
    world = "lander-continuous" if name == "ddpg" else place
    run = Run(Recipe(world, name, 1, Pairing(world, name).known({"workers": 1}) | own))
    record = Record(run.recipe)
    while run.updates < 2:
        run.step()
    record.add(run.report())
    files.save(record, tmp_path / "run")
    opened = files.load(tmp_path / "run")
    resumed = Run(opened.recipe, opened.newest())
    np.testing.assert_equal(resumed.agent.state(), run.agent.state())
    while resumed.updates < 3:
        resumed.step()
    assert resumed.world.steps > run.world.steps
    if (name, place) != ("genetic", "classroom"):  # where no child beats parents that always listen
        assert any((array != run.agent.state()[key]).any() for key, array in resumed.agent.state().items())
