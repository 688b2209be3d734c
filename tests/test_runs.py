import gymnasium as gym
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy_worlds import Drip, Poison

from game.runs import record as limits
from game.runs.divergence import DivergenceError
from game.runs.evaluation import evaluate
from game.runs.loop import Run
from game.runs.metronome import Metronome
from game.runs.presets import preset
from game.runs.record import Checkpoint, Progress, Recipe, Record, Report

gym.register("toy/Drip-v0", Drip, kwargs={"length": 5, "cut": True}, reward_threshold=5)
gym.register("toy/Poison-v0", Poison, disable_env_checker=True)


def train(steps, start=None, world="lander", seed=0, **settings):
    run = Run(Recipe(world, "ppo", seed, settings), start)
    record = Record(run.recipe)
    while run.world.steps < steps:
        run.step()
    record.add(run.report())
    return record


def test_ppo_learns_to_land(solved):
    assert solved.progress.mean() >= 200
    assert solved.curves["score"][10, 1] < -100
    assert np.mean(list(evaluate(solved, 50, seed=1))) > 170


def test_steps_and_episodes_leave_out_the_resets():
    progress = train(1000, world="toy/Drip-v0", envs=10).progress
    assert (progress.steps, progress.episodes, progress.mean(), progress.mean("length")) == (1000, 200, 5, 5)
    assert progress.solved_at == 500  # not before a hundred episodes have ended


def test_paying_for_airtime_teaches_hovering():
    progress = train(400_000, **preset("hover-for-ever", "lander").settings).progress
    assert progress.mean("length") > 800
    assert progress.mean("success") < 0.05
    assert progress.mean("reward") > 1200
    assert progress.solved_at is None


def test_fining_airtime_teaches_crashing():
    progress = train(200_000, **preset("crash-early", "lander").settings).progress
    assert progress.mean("length") < 75  # a random pilot lasts 92 steps
    assert progress.mean("success") == 0


def test_going_on_from_a_checkpoint_repeats_and_keeps_the_skill(solved):
    start = solved.newest()
    first, again = (train(start.progress.steps + 60_000, start) for _ in range(2))
    np.testing.assert_equal(first.checkpoints[-1].state, again.checkpoints[-1].state)
    assert first.progress.updates > start.progress.updates
    assert first.progress.mean() > 130


def test_a_branch_keeps_the_past_and_the_old_curve(solved):
    checkpoint = solved.checkpoints[8]
    branch = solved.branched(checkpoint, solved.recipe.settings | {"clip": 0.5})
    steps = checkpoint.progress.steps
    assert [old.progress.steps for old in branch.checkpoints] == [old.progress.steps for old in solved.checkpoints[:9]]
    assert branch.curves["entropy"][-1, 0] == steps
    assert branch.earlier[-1]["score"] is solved.curves["score"]
    assert [(change.steps, change.key, change.value) for change in branch.changes] == [(steps, "clip", 0.5)]
    assert solved.recipe.settings["clip"] != 0.5


def test_only_curves_that_can_be_compared_outlast_a_restart(solved):
    assert "entropy" in solved.started_over(solved.recipe).earlier[0]
    assert [set(old) for old in solved.started_over(Recipe("lander-continuous", "ddpg")).earlier] == [{"score"}]
    assert solved.started_over(Recipe("CartPole-v1", "ppo")).earlier == []


@pytest.mark.parametrize("weights", [10, 1_000_000])
def test_the_record_stays_bounded_and_keeps_both_ends(weights):
    record, state = Record(Recipe("lander", "ppo")), {"weights": np.zeros(weights)}
    for update in range(3000):
        progress = Progress(steps=1000 * update)
        points = np.array([[progress.steps, update]] * 4, float)
        record.add(Report(progress, {"score": points}, [Checkpoint(progress, {}, state)]))
    kept = [checkpoint.progress.steps for checkpoint in record.checkpoints]
    assert len(kept) <= limits.MAX_CHECKPOINTS
    assert len(kept) * state["weights"].nbytes <= limits.MAX_CHECKPOINT_BYTES
    assert (kept[0], kept[-1]) == (0, 2_999_000)
    assert sum(steps < 200_000 for steps in kept) > len(kept) / 3
    curve = record.curves["score"]
    assert len(curve) <= limits.MAX_POINTS
    assert (curve[:, 0] == 1000 * curve[:, 1]).all()
    assert (curve[0, 1], curve[-1, 1]) == (0, 2999)


@pytest.mark.parametrize(("settings", "suspect"), [({}, None), ({"learning_rate": 0.9, "clip": 0.3}, "learning_rate")])
def test_divergence_names_the_setting_furthest_out(settings, suspect):
    with pytest.raises(DivergenceError) as caught:
        train(10_000, world="toy/Poison-v0", **settings)
    assert getattr(caught.value.diverged.suspect, "key", None) == suspect


@given(st.floats(0.001, 0.4), st.integers(32, 512))
def test_frames_stay_evenly_spaced_through_updates(update_cost, rollout):
    metronome, now, dues = Metronome(), 100.0, []
    for step in range(1, 4 * rollout):
        began = now = now + metronome.wait(now, 0.02)
        now += 0.0005 + update_cost * (step % rollout == 0)
        dues.append(metronome.beat(began, now, 0.02))
        assert dues[-1] >= now
    assert np.diff(dues[rollout:]).max() == pytest.approx(0.02)
