import json
import signal
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from game.cli import main
from game.runs import files
from game.runs.record import SavedLevel
from game.runs.workshop.training import Training
from game.worlds.classroom.editing import maze

MAIN = Path(__file__).parent.parent / "main.py"


@pytest.fixture
def ask(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def ask(line):
        assert main([*line.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return ask


@pytest.mark.parametrize("steps", [30, 300, 3000])
def test_policy_iteration_answers_in_json_wherever_it_is_stopped(ask, tmp_path, steps):
    files.save(SavedLevel(maze(39, 930_000), {}), tmp_path / "maze.learnarium")
    assert ask(f"train classroom policy-iteration --level maze.learnarium --steps {steps}")["solved"] in (True, False)


def test_list(ask):
    names = ask("list")
    assert set(names) == {"labs", "worlds", "agents", "learners", "data", "presets", "lessons"}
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
        ("train lander ppo --preset nope", "no preset 'nope'"),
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
        ("fit lasso", "unknown learner 'lasso'"),
        ("fit knn fruit --y Frut", "there is no column 'Frut'; try: Fruit"),
        ("fit knn fruit --set metric=cosine", "metric must be one of euclidean, manhattan"),
        ("fit linear fruit", "is text, and this model predicts numbers"),
        ("fit svm height", "too many to be classes"),
        ("fit knn notes.txt", "no table here"),
        ("fit knn notes.txt --out notes.txt", "would overwrite"),
        ("fit knn run", "holds an agent"),
        ("fit knn --preset two-spirals", "is for network"),
        ("trian lander ppo", "'trian' is neither a file nor a command"),
        ("train lander ppo --out notes.txt", "is not a Learnarium file"),
        ("train CartPole-v1 ppo --preset storm", "is not for CartPole-v1"),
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


def test_fit_reads_a_file_and_gives_the_line(ask):
    Path("t.csv").write_text(
        "Heights\n\nparent;sex;child\n160;f;160,5\n170;F;165,5\n160;m;170,5\n180;m;180,5\n175;NA;1\n"
    )
    result = ask("fit linear t.csv --x Parent sex --y child --set holdout=0")
    assert (result["rows"], result["skipped_rows"], result["metrics"]["r2"]) == (4, 1, None)
    assert result["intercept"] == pytest.approx(80.5)
    assert result["coefficients"] == pytest.approx({"parent": 0.5, "sex=m": 10})
    assert ask("fit linear t.csv --set gaps=fill --set holdout=0")["rows"] == 5


def test_fit_holds_out_a_fifth_and_tells_classes_from_numbers(ask):
    Path("t.csv").write_text("x,grade\n" + "".join(f"{x}.5,{x // 10}\n" for x in range(40)))
    result = ask("fit knn t.csv")
    assert (result["held_out_rows"], set(result["metrics"])) == (8, {"accuracy", "train_accuracy"})
    assert "r2" in ask("fit knn t.csv --set target=numbers")["metrics"]


def test_a_saved_fit_and_its_exported_points_give_the_same_result(ask):
    first = ask("fit svm circles --set kernel=poly --set c=10 --set noise=0.7 --seed 2 --out fit.learnarium")
    assert ask("fit svm fit.learnarium --out points.csv") == first
    assert ask("fit svm points.csv --set kernel=poly --set c=10 --out picture.png") == first
    assert pygame.image.load("picture.png").size == (1600, 1280)


def test_a_fit_of_format_1_still_opens(ask):
    result = ask(f"fit svm {Path(__file__).parent / 'data' / 'format-1-fit.learnarium'}")
    assert (result["rows"], result["held_out_rows"], result["metrics"]["accuracy"]) == (200, 40, 1)


def test_fit_stops_when_its_time_is_up_and_still_scores(ask):
    result = ask("fit automl xor --seconds 0")
    assert (result["steps"], len(result["leaderboard"])) == (1, 1)
    assert result["metrics"]["accuracy"] is not None


def test_a_level_of_format_1_still_opens(ask):
    result = ask(
        f"train classroom value-iteration --level {Path(__file__).parent / 'data' / 'format-1-level.learnarium'}"
    )
    assert (result["solved"], len(result["values"]), result["settings"]["world.step"]) == (True, 7, -1)


def test_ctrl_c_keeps_what_a_network_has_learned(tmp_path, monkeypatch):
    step = Training.step

    def interrupted(training):
        step(training)
        if training.model.steps == 3:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Training, "step", interrupted)
    assert main(["fit", "gcn", "--out", str(tmp_path / "run.learnarium")]) == 0
    assert files.load(tmp_path / "run.learnarium").progress.steps == 3
