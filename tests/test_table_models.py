"""One suite for every model of a table, then known answers for each."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from sklearn.linear_model import LinearRegression

from game.runs.presets import presets
from game.runs.tables import fitting
from game.runs.tables.catalogue import LEARNERS
from game.runs.tables.datasets import DATASETS
from game.runs.tables.fitter import Fitter
from game.runs.tables.messages import Job, Work
from learners.controller import Controller
from learners.tabular import optimisers
from learners.tabular.question import Question
from learners.tabular.script import script
from learners.tabular.table import Column, Table


def data_for(entry):
    if entry.task == "unlabelled":
        return ["blobs", "apples"]
    return ["blobs", "basketball"] * entry.classes + ["height"] * entry.numbers


CASES = [(name, data) for name, entry in LEARNERS.items() for data in data_for(entry)]
SHORT = {"trials": 9, "rounds": 2, "epochs": 80, "trees": 20}


def asked(learner, data, features=None, **settings):
    dataset, last = DATASETS[data], len(DATASETS[data].columns) - 1
    target = None if LEARNERS[learner].task == "unlabelled" else last
    short = {knob.key: SHORT[knob.key] for knob in fitting.knobs_of(learner) if knob.key in SHORT}
    classify = bool(target and dataset.columns[last].levels)
    question = Question(learner, features or dataset.features, target, classify, short | settings)
    return dataset.table().split(0.25, 0, target if classify else None), question


def fit(table, question, steps=10**9):
    with fitting.plainly():
        model = fitting.build(table, question)
        while not model.finished and model.steps < steps:
            model.step()
    return model


def shown(table, question):
    """What the window would get."""
    answer = Fitter(None).work(Work("slot", table, Job(question, 3, 20, panels=True, probe=(0.3, 0.4))))
    assert (answer.hint is None) != (answer.view is None)
    return answer


@pytest.mark.parametrize(("learner", "data"), CASES)
def test_it_learns_and_shows_itself(learner, data):
    table, question = asked(learner, data)
    metrics = fit(table, question).scores().metrics
    if question.target is not None:
        assert metrics.get("accuracy", metrics.get("r2")) > {"blobs": 0.9, "basketball": 0.6, "height": 0.15}[data]
    answer = shown(table, question)
    assert answer.view.panels
    assert fitting.model_class(learner).card.name == LEARNERS[learner].title
    assert answer.why or learner == "gradient-descent"


@pytest.mark.parametrize(("learner", "data"), CASES)
def test_nothing_is_learned_from_held_out_rows(learner, data):
    table, question = asked(learner, data, gaps="fill")
    values = table.values.copy()
    values[::7, 0] = values[::7, 0] if learner == "gradient-descent" else np.nan
    moved = values.copy()
    moved[table.test, :-1] += 50
    moved[table.test, -1] = moved[table.test, -1][::-1]
    first, second = (fit(replace(table, values=one), question).scores().metrics for one in (values, moved))
    assert first != second
    assert {key: first[key] for key in first if "train" in key} == {
        key: second[key] for key in second if "train" in key
    }


@pytest.mark.parametrize(("learner", "data"), [case for case in CASES if case[0] != "gradient-descent"])
def test_its_script_gives_the_same_result_with_scikit_learn_alone(learner, data, capsys):
    """For k-means and the mixture, which are written by hand, this is the check against scikit-learn's own."""
    extras = {"early_stopping": 1} if learner == "network" else {}
    table, question = asked(learner, data, gaps=1, x2=1, **extras)
    values, nasty = table.values.copy(), '"""\nraise SystemExit #\'{x}\\'
    values[::9, 0] = np.nan
    model = fit(replace(table, values=values, columns=tuple(replace(c, name=nasty) for c in table.columns)), question)
    source = script(model)
    assert "learners" not in source
    exec(compile(source, "fit.py", "exec"), {"__name__": "__main__"})
    training, held_out = (line.split() for line in capsys.readouterr().out.splitlines())
    metrics = model.scores().metrics
    assert float(training[2]) == pytest.approx(metrics[f"train_{training[1]}"], abs=1e-6)
    assert float(held_out[2]) == pytest.approx(metrics[held_out[1]], abs=1e-6)


ODD_POINTS = {
    "no points": ([], "No points"),
    "one point": ([(0, 0, 0)], "two training points"),
    "identical points": ([(1, 1, 0), (1, 1, 1)] * 3, "same inputs"),
    "two points": ([(0, 0, 0), (1, 1, 1)], None),
    "one class": ([(0, 0, 1), (1, 0.5, 1), (0.5, 1, 1)], None),
    "a constant column": ([(index / 9, 0.5, index % 2) for index in range(10)], None),
    "a class that is only held out": (
        [(index / 9, index % 3 / 3, 1 + index % 2) for index in range(10)] + [(0, 1, 0)],
        None,
    ),
}


@pytest.mark.parametrize("odd", ODD_POINTS)
@pytest.mark.parametrize(("learner", "data"), [case for case in CASES if case[1] in ("blobs", "height")])
def test_odd_points_get_a_fit_or_a_plain_hint(learner, data, odd):
    rows, expected = ODD_POINTS[odd]
    _, question = asked(learner, data)
    table = Table.of(
        DATASETS["blobs"].columns if data == "blobs" else (Column("a"), Column("b"), Column("c")),
        np.array(rows, float).reshape(-1, 3),
    )
    table = replace(table, test=np.arange(len(table)) == 10)
    hint = str(shown(table, replace(question, target=question.target and 2)).hint)
    assert "could not be fitted" not in hint
    assert (expected or "") in hint
    if odd == "one class" and question.classify:
        assert "one class" in hint


def test_a_large_k_and_a_constant_column_are_pointed_out():
    table = Table.of(DATASETS["blobs"].columns, np.array(ODD_POINTS["a constant column"][0], float))
    notes = [str(note) for note in shown(table, Question("knn", (0, 1), 2, True, {"k": 30})).view.notes]
    assert notes == ["'y' never changes, so it cannot help.", "k is 30, but there are only 10 training points."]


@given(st.lists(st.integers(0, 3), min_size=1, max_size=80), st.floats(0, 0.9), st.floats(0, 0.1))
def test_a_split_is_even_among_classes_and_grows_by_adding(kinds, share, more):
    table = Table.of((Column("kind"),), np.array(kinds, float)[:, None])
    test, larger = (table.split(one, 0, 0).test for one in (share, share + more))
    assert test.sum() == round(share * len(kinds))
    assert larger[test].all()
    for kind in set(kinds):
        assert test[table.values[:, 0] == kind].sum() == pytest.approx(share * kinds.count(kind), abs=2)


def test_least_squares_solves_the_normal_equations_with_a_text_column():
    rng = np.random.default_rng(0)
    size, group = rng.normal(1000, 50, 40), rng.integers(3, size=40)
    y = 7 + 0.3 * size + np.array([0, 5, -2])[group] + rng.normal(size=40)
    table = Table.of(
        (Column("size"), Column("group", levels=("a", "b", "c")), Column("y")), np.column_stack((size, group, y))
    )
    found = fit(table, Question("linear", (0, 1), 2)).findings()
    expected = np.linalg.lstsq(np.column_stack((np.ones(40), size, group == 1, group == 2)), y)[0]
    assert list(found["coefficients"]) == ["size", "group=b", "group=c"]
    assert [found["intercept"], *found["coefficients"].values()] == pytest.approx(expected)


def test_nutrition_and_exercise_help_and_a_lucky_number_does_not():
    def train_r2(*features):
        return fit(*asked("linear", "height", features)).scores().metrics["train_r2"]

    bars = fit(*asked("linear", "height", (0, 1, 2, 3))).panels()[1].bars
    lost = {bar.label.split("  ")[0]: float(bar.reading) for bar in bars}
    assert lost["Nutrition"] == pytest.approx(train_r2(0, 1, 2, 3) - train_r2(0, 2, 3), abs=1e-3)
    assert min(lost["Nutrition"], lost["Exercise"]) > 0.05
    assert lost["Lucky number"] < 0.01


def test_features_are_scaled_so_units_do_not_matter():
    table, question = asked("knn", "fruit")
    in_microns = replace(table, values=table.values * (1e4, 1, 1))
    assert fit(table, question).scores().metrics == fit(in_microns, question).scores().metrics


def test_the_tree_shows_entropy_and_what_pruning_took():
    rows = [(index, index % 2, index >= 6) for index in range(8)]
    root = (
        fit(Table.of(DATASETS["blobs"].columns, np.array(rows, float)), Question("tree", (0, 1), 2, True))
        .panels()[0]
        .root
    )
    assert (root.words, root.impurity, [child.words for child in root.children]) == (
        "x ≤ 5.5",
        "H 0.81 · n 8",
        ["A", "B"],
    )

    before, after = fit(*asked("tree", "apples", **presets()["pruning"].settings)).panels()[1].bars
    assert int(before.label.values["count"]) > 3 * int(after.label.values["count"])
    assert after.length > before.length


@pytest.mark.parametrize("kernel", ["rbf", "linear", "poly"])
@pytest.mark.parametrize("classes", [2, 5])
def test_the_svms_matrix_products_answer_as_libsvm_does(kernel, classes):
    rng = np.random.default_rng(classes)
    points = rng.random((120, 2))
    labels = (classes * points[:, 0] + rng.normal(0, 0.5, 120)).clip(0, classes - 1) // 1
    columns = (Column("x", 0, 1), Column("y", 0, 1), Column("kind", 0, classes - 1))
    table = Table(columns, np.column_stack((points, labels)), np.zeros(120, bool), np.zeros(120, bool))
    model, places = fit(table, Question("svm", (0, 1), 2, True, {"kernel": kernel})), rng.normal(size=(30_000, 2))
    assert (model.predict(places) == model.estimator.predict(places)).all()
    assert np.allclose(abs(model._contests(places)).ravel(), abs(model.estimator.decision_function(places)).ravel())


def test_a_hard_margin_lies_between_the_nearest_points():
    table = Table.of(DATASETS["blobs"].columns, np.array([(-1, 0, 0), (-0.5, 0, 0), (0.5, 0, 1), (1.2, 0, 1)], float))
    marks = fit(table, Question("svm", (0, 1), 2, True, {"kernel": "linear", "c": 1000})).picture(30).marks
    assert sorted(mark.points[:, 0].mean() for mark in marks if mark.kind == "dashed") == pytest.approx(
        [-0.5, 0.5], abs=0.01
    )
    assert next(mark.points for mark in marks if mark.kind == "rings").tolist() == [[-0.5, 0], [0.5, 0]]


@pytest.mark.parametrize("data", ["blobs", "fruit", "height"])
@pytest.mark.parametrize("activation", [0, 1])
def test_the_error_that_flows_back_is_the_gradient_of_the_loss(data, activation):
    model = fit(*asked("network", data, activation=activation), steps=3)
    x, y = model.x, model.problem.y_train
    outputs = model.forward(x)[-1]
    reference = (
        model.estimator.predict_proba(x)[:, -outputs.shape[1] :]
        if data != "height"
        else model.estimator.predict(x)[:, None]
    )
    assert outputs == pytest.approx(reference)
    gradient, weights = x.T @ model.backward(model.forward(x), y)[0] / len(x), model.estimator.coefs_[0]
    before = model.loss(x, y)
    weights[0, 2] += 1e-7
    assert (model.loss(x, y) - before) / 1e-7 == pytest.approx(gradient[0, 2], abs=1e-5)


def test_early_stopping_goes_back_to_the_best_epoch():
    model = fit(*asked("network", "apples", **presets()["early-stopping"].settings, epochs=2000))
    graph = model.panels()[1]
    validation = graph.marks[1].points
    assert model.steps < 2000
    assert graph.pointer == validation[validation[:, 1].argmin(), 0] < model.steps
    assert validation[-1, 1] > 1.1 * validation[:, 1].min()


@pytest.mark.parametrize(("name", "learner"), [("two-spirals", "network"), ("circle-trick", "logistic")])
def test_presets_solve_their_puzzles(name, learner):
    preset = presets()[name]
    assert fit(*asked(learner, preset.data, **preset.settings)).scores().metrics["accuracy"] >= 0.95
    assert fit(*asked("logistic", preset.data)).scores().metrics["accuracy"] < 0.7


def test_a_high_degree_overfits_and_a_ridge_calms_it():
    wild, calm, low = (
        fit(*asked("polynomial", "wave", degree=d, ridge=r)).scores().metrics
        for d, r in ((15, 1e-9), (5, 0.1), (0, 1e-9))
    )
    assert wild["train_r2"] > calm["train_r2"] > low["train_r2"] == pytest.approx(0, abs=1e-6)
    assert wild["r2"] < 0.5 < calm["r2"]


def test_placed_centres_decide_where_k_means_settles():
    table, question = asked("k-means", "blobs")
    poor = replace(question, starts=((1.2, 1.2), (1.3, 1.3), (0, 0)))
    assert fit(table, poor, steps=1).findings()["centres"][0] == pytest.approx({"x": 1.2, "y": 1.2})
    distances = [fit(table, poor, steps).scores().metrics["train_squared_distance"] for steps in range(1, 12)]
    assert distances == sorted(distances, reverse=True)
    assert distances[-1] > 2 * fit(table, question).scores().metrics["train_squared_distance"]


def test_the_drawn_density_is_scikit_learns():
    model = fit(*asked("kde", "fruit"))
    weights = model.picture(12).weights[..., -1].ravel()
    density = np.exp(model.estimator.score_samples(model.over_grid(12)))
    assert (weights / weights.max()) ** (1 / 0.8) == pytest.approx(density / density.max(), abs=1e-6)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (lambda *given: optimisers.plain(*given, 0.1), lambda given: torch.optim.SGD(given, 0.1)),
        (lambda *given: optimisers.momentum(*given, 0.1, 0.8), lambda given: torch.optim.SGD(given, 0.1, 0.8)),
        (lambda *given: optimisers.adam(*given, 0.1), lambda given: torch.optim.Adam(given, 0.1)),
    ],
)
def test_the_rules_of_descent_are_torchs(ours, theirs):
    place = torch.tensor([2.0, -1.0], dtype=torch.float64, requires_grad=True)
    reference, path = theirs([place]), ours(place.detach().numpy().copy(), np.sinh)
    for _ in range(30):
        place.grad = place.detach().sinh()
        reference.step()
        assert next(path) == pytest.approx(place.tolist())


@pytest.mark.parametrize(("step_size", "outcome"), [(0.3, "settled"), (1, "bouncing"), (1.1, "diverging")])
def test_the_step_size_decides_the_outcome(step_size, outcome):
    model = fit(*asked("gradient-descent", "height", step_size=step_size, rule="plain"))
    found = model.findings()
    assert found["outcomes"] == {"plain": outcome}
    if outcome == "settled":
        best = LinearRegression().fit(model.problem.x_train, model.problem.y_train)
        assert [found["intercept"], *found["coefficients"].values()] == pytest.approx([best.intercept_, *best.coef_])


def test_a_search_keeps_its_held_out_rows_sealed_until_the_end():
    table, question = asked("automl", "xor")
    early, late = fit(table, question, steps=1).scores(), fit(table, question).scores()
    assert (early.metrics["accuracy"], early.confusion) == (None, None)
    assert early.metrics["train_accuracy"] < 0.75 < 0.9 < late.metrics["accuracy"]


def test_the_controller_learns_which_choices_are_rewarded():
    controller, wanted = Controller([4, 3, 5], seed=0), (2, 0, 3)
    for _ in range(80):
        controller.reinforce([np.equal(design, wanted).mean() for design in controller.propose(8)], 0.02)
    assert tuple(option for option, _ in controller.favourites()) == wanted


def test_a_hidden_text_column_is_held_at_its_mix_and_a_giveaway_is_named():
    rows = np.array([(index, index % 4 == 0, 10.0 * (index % 4 == 0)) for index in range(20)])
    table = Table.of((Column("x", 0, 20), Column("sex", levels=("f", "m")), Column("y", 0, 10)), rows)
    assert fit(table, Question("linear", (0, 1), 2)).picture(10).marks[-1].points[:, 1] == pytest.approx(2.5)
    assert "'sex' gives the answer away" in str(fit(table, Question("knn", (0, 1), 2, True)).notes[0])
