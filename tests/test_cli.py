import json
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from game.cli import main
from game.runs import files

MAIN = Path(__file__).parent.parent / "main.py"


@pytest.fixture
def ask(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def ask(line):
        assert main([*line.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return ask


def test_list(ask):
    names = ask("list")
    assert set(names) == {"labs", "worlds", "agents", "learners", "presets", "lessons"}
    assert {"lander", "lander-continuous"} <= set(names["worlds"])
    assert "hover-for-ever" in names["presets"]


@pytest.mark.parametrize(("world", "target"), [("lander-continuous", 200), ("CartPole-v1", 475)])
def test_train_until_solved_then_evaluate(ask, world, target):
    result = ask(f"train {world} ppo --out run.learnarium")
    assert result["solved"] is True
    assert result["score"] >= target
    scores = ask("evaluate run.learnarium --episodes 120")
    assert scores["episodes"] == 120
    assert scores["mean"] > 0.8 * target


def test_the_first_limit_stops_it_and_a_seed_repeats(ask):
    first, again, other = (ask(f"train lander ppo --steps 2e4 --until 200 --seed {seed}") for seed in (4, 4, 5))
    assert 20_000 <= first["steps"] < 20_200
    assert first["solved"] is False
    assert first["score"] == again["score"] != other["score"]
    assert -100 <= ask("train lander ppo --until -100")["score"] < -90


def test_what_has_no_meaning_is_null(ask):
    result = ask("train Pendulum-v1 ppo --steps 100")
    assert (result["solved"], result["score"], result["values"]) == (None, None, None)


def test_set_beats_the_preset_which_beats_the_defaults(ask):
    settings = ask("train lander ppo --steps 1 --preset storm --set world.wind=-1")["settings"]
    assert (settings["world.wind"], settings["world.gusts"], settings["world.gravity"]) == (-1, 2, 10)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train landr ppo", "unknown world 'landr'; try: lander"),
        ("train lander sac", "unknown agent 'sac'"),
        ("train lander ppo --preset nope", "unknown preset 'nope'"),
        ("train lander ppo --set clip=7", "clip must be from 0.01 to 1"),
        ("train lander ppo --set clip", "KEY=VALUE"),
        ("train lander ppo --steps -3", "--steps: must be at least 1"),
        ("train lander ppo --seed x", "--seed: must be a whole number"),
        ("train lander ppo --out no/such/run", "cannot write"),
        ("train CartPole-v1 ppo --set world.wind=1", "unknown setting 'world.wind'"),
        ("train Ant-v5 ppo", "cannot start the world 'Ant-v5'"),
        ("train lander", "AGENT"),
        ("evaluate missing", "cannot read missing"),
        ("evaluate notes.txt", "notes.txt is damaged, or is not a saved run"),
        ("evaluate run --env CartPole-v1", "differ from those of CartPole-v1"),
        ("evaluate run --env lander-continuous", "differ from those of lander-continuous"),
        ("--lab moon", "invalid choice: 'moon'"),
        ("--after 3", "--screenshot"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(line, cause, solved, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files.save(solved, Path("run"))
    Path("notes.txt").write_text("hello")
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_a_diverged_run_names_the_cause_and_is_saved_as_it_last_was(capsys, tmp_path):
    wild = "--set learning_rate=1 --set entropy_bonus=0.5 --set minibatch=32 --steps 1e6"
    assert main(["train", "lander-continuous", "ppo", *wild.split(), "--out", str(tmp_path / "run")]) == 2
    assert "diverged" in (err := capsys.readouterr().err)
    assert "learning_rate=1" in err or "entropy_bonus=0.5" in err
    assert files.load(tmp_path / "run").checkpoints


def test_screenshot(tmp_path):
    subprocess.run(
        [sys.executable, MAIN, "--lab", "lander", "--screenshot", tmp_path / "a.png", "--after", "1"], check=True
    )
    picture = pygame.surfarray.array3d(pygame.image.load(tmp_path / "a.png"))
    assert picture.shape[0] >= 1024
    assert len({tuple(pixel) for pixel in picture[::5, ::5].reshape(-1, 3).tolist()}) > 100
