"""What holds for every network that learns from a person's material."""

import re
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from game.labs.workshop.export import tiles_png
from game.runs import files
from game.runs.divergence import DivergenceError
from game.runs.presets import presets_of
from game.runs.record import Recipe, Record
from game.runs.workshop.catalogue import MODELS, SOURCES
from game.runs.workshop.training import Training, completed, knobs_of, ready_made
from learners.material import Album, Corpus, Ratings, Spray, Web, album_of
from learners.tiles import Probe
from learners.wording import InputError

AWKWARD = Probe(
    (np.array([[0.5, 0.5]]), np.array([[0, 0], [1, 1.0]])),
    "😀 ＿?\t我 = " * 40,
    dict.fromkeys(("kernel", "goal", "head", "token", "person"), (99, 99)),
)
SHORT = {"pretraining": 2, "side": 6, "child_steps": 5}
every_model = pytest.mark.parametrize("name", MODELS)


def recipe_of(name, **changes):
    """On a little of its usual material."""
    settings = {knob.key: SHORT[knob.key] for knob in knobs_of(name) if knob.key in SHORT}
    material = ready_made(MODELS[name].sources[0])
    if isinstance(material, Corpus):
        material = Corpus("\n".join(material.text.splitlines()[:: len(material) // 20_000 | 1]))
    return replace(Recipe(MODELS[name].sources[0], name, 5, settings, material=material), **changes)


def look(model, probe):
    with model.looking():
        return model.answer(probe, 3), model.overview(probe)


@every_model
def test_neither_looking_nor_saving_changes_what_it_learns(name, tmp_path):
    plain, watched = Training(recipe_of(name), watched=False), Training(recipe_of(name))
    record, untrained = Record(watched.recipe), plain.model.state()
    assert plain.model.explain() is None
    look(watched.model, Probe())
    for _ in range(3):
        watched.step()
    for probe in (Probe(), AWKWARD):
        assert tiles_png(look(watched.model, probe), "dark").startswith(b"\x89PNG")
    assert all("nan" not in working.numbers for working in watched.model.explain().workings)
    record.add(watched.report())
    files.save(record, tmp_path / "run")
    opened = files.load(tmp_path / "run")
    resumed = Training(opened.recipe, opened.newest())
    for training, steps in ((plain, 5), (resumed, 2)):
        for _ in range(steps):
            training.step()
    np.testing.assert_equal(resumed.model.state(), plain.model.state())
    assert sum((array != untrained[key]).any() for key, array in plain.model.state().items()) > 1


def poor_material(kind):
    blob, nowhere = np.ones((1, 4, 4)), np.zeros((0, 2), np.float32)
    two = np.array([[0.2, 0.2], [0.8, 0.8]], np.float32)
    return {
        Album: [album_of(("a", "b"), blob.repeat(len(labels), 0), labels) for labels in ([], [0], [1, 1], [0, 1])],
        Spray: [Spray(nowhere), Spray(two[:1].repeat(9, 0))],
        Corpus: [*map(Corpus, ("", "a", "😀" * 50, "a=b\nc=d\ne=b\n😀=d", "One. Two. Three. Four. " * 3))],
        Web: [Web(two, np.zeros((0, 2), np.int64), np.array(labels), np.full(2, -1)) for labels in ([-1, -1], [0, 1])],
        Ratings: [Ratings(("a", "b"), np.array(stars, np.uint8)) for stars in ([[0, 0]], [[0, 0], [1, 2], [5, 4]])],
    }[kind]


@every_model
def test_poor_material_gets_a_hint_or_a_result(name):
    hints = []
    for material in poor_material(SOURCES[MODELS[name].sources[0]].kind):
        try:
            training = Training(recipe_of(name, material=material))
        except InputError as error:
            hints.append(str(error))
            continue
        for _ in range(3):
            training.step()
        assert np.isfinite([*training.measure().values()]).all()
        assert look(training.model, Probe())[0]
        with training.model.looking():
            assert isinstance(training.model.findings(), dict)
    assert hints or name == "memory-race"


def test_the_explained_step_is_the_one_that_was_taken():
    model = Training(recipe_of("cnn"), watched=False).model
    for _ in range(40):
        model.step()
    before = model.state()
    model.step()
    numbers = model.explain().workings[-1].numbers.replace("−", "-")
    old, *_, new = map(float, re.findall(r"-?\d+\.\d+", numbers))
    after = model.state()
    assert abs(old - new) > 1e-4
    assert any(((abs(before[key] - old) < 1e-5) & (abs(after[key] - new) < 1e-5)).any() for key in before)


def test_divergence_blames_the_learning_rate_and_keeps_only_sound_checkpoints():
    training = Training(recipe_of("vae", settings={"learning_rate": 1}))
    with pytest.raises(DivergenceError) as caught:
        [training.step() for _ in range(500)]
    assert caught.value.diverged.suspect.key == "learning_rate"
    assert all(np.isfinite(array).all() for kept in training.report().checkpoints for array in kept.state.values())


def test_a_network_saved_in_format_1_still_opens_and_answers():
    record = files.load(Path(__file__).parent / "data" / "format-1-network.learnarium")
    assert Training(record.recipe, record.newest()).measure()["accuracy"] > 0.9


def test_every_source_is_sound_and_every_preset_fits_its_model():
    assert all(ready_made(name).is_sound() for name, source in SOURCES.items() if source.maker)
    for preset in presets_of("sketch", "words").values():
        source = preset.data or MODELS[preset.learner].sources[0]
        material = ready_made(MODELS[preset.learner].sources[0])
        assert (
            completed(Recipe(source, preset.learner, 0, preset.settings, material=material)).settings.items()
            >= preset.settings.items()
        )
