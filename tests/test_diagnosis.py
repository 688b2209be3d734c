"""“Why isn't it learning?”, on real runs that were broken on purpose and on healthy ones."""

import pytest

from game.labs.data.sheet import ready_made
from game.runs.divergence import DivergenceError
from game.runs.loop import Run
from game.runs.record import Recipe, Record
from game.runs.school.diagnosis import diagnose
from game.runs.school.standing import Standing, results_of, with_defaults
from game.runs.tables import fitting
from game.runs.tables.catalogue import LEARNERS
from game.runs.workshop.catalogue import MODELS
from game.runs.workshop.training import Training, knobs_of
from game.worlds.classroom.level import Level
from learners.tabular.question import Question


def fitted(method, data, settings):
    state = ready_made(data)
    features = state.features[:1] if method == "gradient-descent" else state.features
    model = fitting.build(state.table, Question(method, features, state.target, state.classify, settings))
    while not model.finished:
        model.step()
    scores, knobs = model.scores(), fitting.knobs_of(method)
    results = scores.metrics | {"held_out": scores.counts[1], "finished": 1}
    return Standing(method, data, 0, knobs, with_defaults(knobs, settings), results)


def standing(method, source, steps, settings):
    if method in LEARNERS:
        return fitted(method, source, settings)
    if method in MODELS:
        run, knobs = Training(Recipe(source, method, 1, settings | {"steps": steps})), knobs_of(method)
    else:
        world, _, level = source.partition(":")
        run = Run(Recipe(world, method, 1, settings, Level.named(level) if level else None))
        knobs = run.pairing.knobs
    record, diverged = Record(run.recipe), False
    try:
        while (run.model if method in MODELS else run.world).steps < steps:
            run.step()
    except DivergenceError:
        diverged = True
    record.add(run.report())
    return Standing(method, source, 1, knobs, run.recipe.settings, results_of(record), record.curves, None, diverged)


@pytest.mark.parametrize(
    ("fault", "method", "source", "steps", "settings"),
    [
        ("divergence", "gradient-descent", "height", 0, {"step_size": 1.2, "rule": 1}),
        ("divergence", "gpt", "stories", 60, {"learning_rate": 1}),
        ("collapsed entropy", "ppo", "lander", 60_000, {"learning_rate": 0.5}),
        ("collapsed entropy", "ppo", "classroom:classroom", 80_000, {"entropy_bonus": 0}),
        ("overestimation", "dqn", "CartPole-v1", 15_000, {"target": 0}),
        ("overfitting", "polynomial", "wave", 0, {"degree": 15, "ridge": 1e-9}),
        ("overfitting", "svm", "apples", 0, {"gamma": 100}),
        ("overfitting", "tree", "apples", 0, {"depth": 20}),
        ("underfitting", "polynomial", "wave", 0, {"degree": 0}),
        ("underfitting", "network", "xor", 0, {"layer1": 0, "layer2": 0}),
        ("underfitting", "tree", "xor", 0, {"depth": 1}),
        ("mode collapse", "gan", "ring", 3000, {"eagerness": 2, "turns": 2, "learning_rate": 0.001}),
        ("no reward", "q-learning", "classroom:dyna-maze", 5000, {"world.goal": 0}),
        ("wrong reward", "ppo", "lander", 60_000, {"world.airtime": 3}),
        ("crawling", "ppo", "CartPole-v1", 10_000, {"learning_rate": 1e-5}),
        ("old data", "ppo", "CartPole-v1", 10_000, {"fresh": 0}),
    ],
)
def test_a_fault_is_named_and_its_cure_removes_it(fault, method, source, steps, settings):
    finding = diagnose(standing(method, source, steps, settings))
    assert finding.fault == fault
    cured = standing(finding.instead or method, source, steps, {} if finding.instead else settings | finding.cure)
    assert diagnose(cured).fault == ""


@pytest.mark.parametrize(
    ("method", "source", "steps"),
    [
        *((method, data, 0) for method in ("knn", "svm", "tree", "forest") for data in ("fruit", "xor")),
        ("logistic", "fruit", 0),
        ("linear", "height", 0),
        ("ppo", "lander", 250_000),
        ("dqn", "lander", 100_000),
        ("ddpg", "Pendulum-v1", 10_000),
        ("reinforce", "CartPole-v1", 30_000),
        ("q-learning", "classroom:classroom", 10_000),
        ("cnn", "digits", 200),
        ("vae", "digits", 500),
    ],
)
def test_a_healthy_run_is_left_alone(method, source, steps):
    assert diagnose(standing(method, source, steps, {})).fault == ""
