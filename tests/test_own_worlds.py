"""A person's own worlds and agents on the command line, and what they take away."""

import csv
import json
import re
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import psutil
import pytest
import torch

from game.runs import files
from game.runs.curves_csv import table_bytes
from game.runs.exporter import exported_policy
from game.runs.loop import Run
from game.runs.record import Recipe
from game.worlds.lander.env import LanderVectorEnv
from learners.wording import InputError

ROOT = Path(__file__).parent.parent
PLUGINS = ["--plugin", ROOT / "examples/cross_entropy.py", "--plugin", ROOT / "examples/corridor.py"]
FAULTY = """
import gymnasium as gym

class Faulty(gym.Env):
    observation_space, action_space, steps = gym.spaces.Discrete(3), gym.spaces.Discrete(2), 0

    def __init__(self, fault):
        self.fault = 1 / 0 if fault == "start" else fault
        self.action_space = gym.spaces.Text(3) if fault == "space" else self.action_space

    def reset(self, seed=None, options=None):
        return 0, {}

    def step(self, action):
        self.steps += 1
        if self.steps == 100 and self.fault == "step":
            raise RuntimeError("the {wheels} came off")
        return (7 if self.fault == "range" else 0), 1.0, self.steps % 9 == 0, False, {}

for fault in ("start", "space", "step", "range"):
    gym.register(f"Faulty{fault.title()}-v0", "faulty:Faulty", kwargs={"fault": fault})
"""


def call(folder, line, *more):
    return subprocess.run(
        [sys.executable, ROOT / "main.py", *line.split(), *more], cwd=folder, capture_output=True, text=True
    )


def test_the_example_agent_learns_the_example_world_and_its_file_says_what_it_needs(tmp_path):
    done = call(tmp_path, "train Corridor-v0 cross-entropy --set elite=5 --json --out run --out curves.csv", *PLUGINS)
    assert json.loads(done.stdout)["solved"], done.stderr
    assert json.loads(call(tmp_path, "evaluate run --json", *PLUGINS).stdout)["mean"] == -8

    rows = list(csv.DictReader((tmp_path / "curves.csv").read_text("utf-8-sig").splitlines()))
    written = [[float(row["steps"]), float(row["value"])] for row in rows if row["curve"] == "bar"]
    assert written == files.load(tmp_path / "run").curves["bar"].tolist() != []

    without = call(tmp_path, "evaluate run")
    assert without.returncode == 2
    assert "needs the plugin corridor.py, cross_entropy.py" in without.stderr


def test_the_page_on_plugins_shows_the_examples_as_they_are():
    assert (ROOT / "examples/cross_entropy.py").read_text("utf-8") in (ROOT / "docs/your-own.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train FaultyStart-v0 sarsa --plugin faulty.py", "cannot start the world 'FaultyStart-v0': ZeroDivisionError"),
        ("--plugin faulty train FaultySpace-v0 dqn", "actions of the form Text"),
        ("train FaultyStep-v0 a3c --plugin faulty.py", "RuntimeError: the {wheels} came off"),
        ("train FaultyRange-v0 sarsa --plugin faulty.py", "an observation is outside Discrete(3)"),
        ("list --plugin missing.py", "cannot load the plugin missing.py: FileNotFoundError"),
        ("list --plugin random.py", "cannot load the plugin random.py: NameError at random.py, line 2"),
        ("train faulty:FaultyStep-v0 ppo", "unknown world"),
        ("train CartPole-v1 ddpg", "ddpg cannot learn CartPole-v1: it needs continuous actions"),
        ("train FrozenLake-v1 sarsa --out policy.pt2", "only an agent with a network"),
    ],
)
def test_a_fault_gets_one_line(tmp_path, line, cause):
    (tmp_path / "faulty.py").write_text(FAULTY)
    (tmp_path / "random.py").write_text("import random\nrandom.seed(slip)")
    done = call(tmp_path, line)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    assert cause in done.stderr


def test_a_run_that_its_world_breaks_off_is_still_saved(tmp_path):
    (tmp_path / "faulty.py").write_text(FAULTY)
    assert call(tmp_path, "train FaultyStep-v0 sarsa --plugin faulty.py --out run").returncode == 2
    assert files.load(tmp_path / "run").progress.episodes == 11


def test_the_documented_lines_play_a_policy_without_learnarium(tmp_path):
    assert call(tmp_path, "train CartPole-v1 ppo --out policy.pt2").returncode == 0
    code = re.search(
        r"```python\n(import gymnasium[^`]*policy.pt2[^`]*)```", (ROOT / "docs/your-own.md").read_text("utf-8")
    )
    fence = "import sys; sys.modules.update(agents=None, game=None, learners=None)\n"
    done = subprocess.run([sys.executable, "-c", fence + code[1]], cwd=tmp_path, capture_output=True, text=True)
    assert float(done.stdout) > 300, done.stderr


@pytest.mark.parametrize(
    ("world", "agent", "settings"),
    [
        ("lander", "rainbow", {}),
        ("lander-continuous", "genetic", {}),
        ("Pendulum-v1", "ddpg", {}),
        ("classroom", "ppo", {"network": 1}),
        ("Taxi-v4", "dqn", {}),
        ("go", "ppo", {}),
    ],
)
def test_an_exported_policy_acts_as_the_agent_does(world, agent, settings, tmp_path):
    run = Run(Recipe(world, agent, 0, settings))
    while run.updates < 2:
        run.step()
    (tmp_path / "policy.pt2").write_bytes(exported_policy(run.recipe, run.agent.state()))
    policy, observations, cues = (
        torch.export.load(tmp_path / "policy.pt2").module(),
        run.world.observations,
        run.world.cues,
    )
    expected = run.agent.act(observations, True, cues)
    for count in (1, len(observations)):
        given = [torch.tensor(rows[:count]) for rows in (observations, cues.masks) if rows is not None]
        np.testing.assert_allclose(policy(*given).numpy(), expected[:count], atol=1e-5)


def test_a_name_is_never_a_formula():
    assert table_bytes(("a", "b"), [("=1+1", -2.5)]).decode("utf-8-sig").split() == ["a,b", "'=1+1,-2.5"]


def test_a3cs_workers_pass_to_the_next_run_and_bring_no_work_with_them():
    with closing(Run(Recipe("lander", "a3c", 1))) as old:
        (hand,) = old.crew.hands
        for _ in range(50):
            old.step()
        with closing(Run(Recipe("CartPole-v1", "a3c", 2), hired=old.crew.hands)) as new:
            old.close()
            assert (new.crew.hands, new.world.steps) == ([hand], 0)
            new.step(flat_out=False)
            assert new.world.steps == 2 * new.world.num_envs


def test_a3cs_workers_share_the_work_pause_resume_and_end():
    before = set(psutil.Process().children())
    with closing(Run(Recipe("lander", "a3c", 1, {"workers": 3}))) as run:
        hands = [child for child in set(psutil.Process().children()) - before if "spawn_main" in str(child.cmdline())]
        assert len(hands) == 2

        def pushes():
            return run.agent.hub.pushes[..., 1].amax(dim=1)

        for _ in range(10):
            run.step(flat_out=False)
        assert run.world.steps == 10 * 3 * run.world.num_envs
        for _stretch in range(2):
            paused = pushes()
            while not (pushes() > paused + 5).all():
                run.step()
            run.step(flat_out=False)
            paused = pushes()
            time.sleep(0.3)
            assert torch.equal(pushes(), paused)
        assert run.cpu_seconds > run.crew.cpu_seconds > 0
        hands[0].kill()
        with pytest.raises(InputError, match="one of A3C's workers has stopped"):
            run.step(flat_out=False)
    assert not any(hand.is_running() for hand in hands)


def test_an_episode_that_a_new_generation_cuts_short_still_counts():
    run = Run(Recipe("CartPole-v1", "genetic", 0, {"trial": 10, "envs": 8}))
    while not run.step():
        pass
    assert run.world.episodes == 8
    assert max(episode.score for episode in run.world.recent) == 10


def test_the_autopilot_lands():
    envs = LanderVectorEnv(50)
    observations, ends, landings = envs.reset(seed=0)[0], 0, 0
    for _ in range(700):
        observations, _rewards, terminated, truncated, info = envs.step(envs.autopilot(observations))
        ends, landings = ends + (terminated | truncated).sum(), landings + info["success"].sum()
    assert landings > 0.85 * ends > 50
