import json

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from scipy.signal import correlate2d

from game.cli import main
from game.runs.record import Recipe
from game.runs.workshop import picture_folder
from game.runs.workshop.catalogue import MODELS
from game.runs.workshop.picture_folder import read_pictures
from game.runs.workshop.training import Training
from learners.images.ink import PEN, framed, inked
from learners.tiles import Probe
from learners.wording import InputError

DIGITS = {
    0: [[(5, 0), (2, 2), (1, 6), (3, 10), (7, 10), (8, 5), (7, 1), (5, 0)]],
    1: [[(5, 0), (5, 10)]],
    2: [[(2, 2), (5, 0), (8, 2), (2, 10), (8, 10)]],
    3: [[(2, 1), (6, 0), (7, 2), (4, 5), (8, 7), (6, 10), (2, 9)]],
    4: [[(5, 0), (1, 7), (9, 7)], [(7, 3), (7, 10)]],
    7: [[(2, 1), (8, 0), (5, 10)]],
}


def trained(name, source=None, **settings):
    training = Training(Recipe(source or MODELS[name].sources[0], name, 7, settings), watched=False)
    while not training.model.finished:
        training.step()
    return training


def test_the_cnn_reads_held_out_digits_and_drawn_ones_of_any_size():
    training = trained("cnn", steps=500)
    assert training.measure()["accuracy"] >= 0.97
    for digit, strokes in DIGITS.items():
        for size, corner in ((0.09, 0.05), (0.015, 0.8)):
            with training.model.looking():
                guess = training.model.answer(Probe(tuple(corner + size * np.array(one) for one in strokes)), 0)[0]
            assert guess.body.bars[0].label == str(digit)


@pytest.mark.parametrize("stride", [1, 2, 3])
def test_the_slide_is_scipys_correlation_and_an_edited_kernel_stays(stride):
    edges = {f"k{cell}": weight for cell, weight in enumerate((1, 0, -1, 2, 0, -2, 1, 0, -1), 1)}
    model = trained("cnn", steps=10, stride=stride, edited=1, **edges).model
    with model.looking():
        slide = model.answer(Probe(), 0)[1].body
    assert slide.kernel.ravel().tolist() == [*edges.values()]
    expected = correlate2d(slide.picture, slide.kernel, "same")[::stride, ::stride] + slide.bias
    np.testing.assert_allclose(slide.sums, expected, atol=1e-5)


@pytest.mark.parametrize("name", ["pixelcnn", "pixelrnn"])
def test_no_pixel_sees_its_future_and_each_sees_its_past(name):
    training = trained(name, steps=150, side=8)
    metrics, shades = training.measure(), torch.randint(4, (1, 8, 8), generator=torch.Generator().manual_seed(0))
    assert metrics["bits_per_pixel"] < metrics["independent_bits_per_pixel"] - 0.1
    with training.model.looking():
        scores = training.model.painter(shades).flatten(1, 2)[0]
        for at in range(64):
            changed = shades.clone()
            changed.view(-1)[at] = (changed.view(-1)[at] + 2) % 4
            moved = (training.model.painter(changed).flatten(1, 2)[0] != scores).any(1)
            assert not moved[: at + 1].any()
            assert at == 63 or moved[at + 1 :].any()


def test_the_wgan_reaches_all_eight_clusters():
    model = trained("wgan", steps=1500).model
    with model.looking():
        assert model.findings() == {"clusters": 8, "clusters_reached": 8}
        angles = torch.view_as_complex(model.sample(2000)).angle()
    assert ((angles * 4 / np.pi).round().long() % 8).bincount().min() > 100


def test_a_vae_with_no_pull_strays_further_from_the_prior():
    free, pulled = (trained("vae", steps=300, beta=beta).measure() for beta in (0, 1))
    assert free["kl"] > 2 * pulled["kl"]
    assert pulled["reconstruction"] < 90


def test_transfer_freezes_its_layers_and_only_the_head_learns():
    training = trained("transfer", pretraining=10, steps=10)
    model, frozen = training.model, [weights.clone() for weights in training.model.layers.parameters()]
    training.tune(training.recipe.settings | {"steps": 60})
    while not model.finished:
        training.step()
    assert all(map(torch.equal, frozen, model.layers.parameters()))
    assert len(model.data.training) == 5 * 6
    assert training.measure()["accuracy"] > 0.3


@given(st.floats(0.05, 1), st.floats(0, 1), st.floats(0, 1))
def test_size_and_place_do_not_matter(size, left, top):
    strokes = [np.array(stroke) / 10 for stroke in DIGITS[4]]
    moved = [stroke * size + (left, top) for stroke in strokes]
    np.testing.assert_allclose(inked(framed(moved, PEN), PEN), inked(framed(strokes, PEN), PEN), atol=1e-3)


def drawing(kind, size=(200, 200), ink="black", ground="white", mode="RGB", width=0.03):
    picture, side = Image.new(mode, size, ground), min(size)
    points = np.array(DIGITS[kind][0]) * side / 14 + side / 8
    ImageDraw.Draw(picture).line([*map(tuple, points)], ink, max(1, round(width * side)))
    return picture


def test_pictures_as_people_save_them_give_the_same_ink(tmp_path):
    folder = tmp_path / "wrapper" / "二"
    folder.mkdir(parents=True)
    drawing(2).save(folder / "a clean.png")
    drawing(2, (3000, 2000), width=0.003).save(folder / "large and fine.JPG")
    drawing(2, (40, 64), width=0.05).save(folder / "small.bmp")
    drawing(2, ink="white", ground="black").save(folder / "chalk.webp")
    for name, ink in (("dark", "black"), ("light", "white")):
        drawing(2, ink=ink, ground=(0, 0, 0, 0), mode="RGBA").save(folder / f"{name} on clear.png")
    card = Image.new("RGBA", (300, 300))
    card.paste(drawing(2), (50, 50))
    card.save(folder / "card.png")
    drawing(2).convert("P").save(folder / "palette.gif")
    drawing(2).convert("CMYK").save(folder / "print.jpg")
    Image.fromarray(np.asarray(drawing(2).convert("L"), np.uint16) * 200 + 5000).save(folder / "deep.png")
    Image.fromarray((np.asarray(drawing(2)) * np.linspace(0.6, 0.9, 200)[:, None]).astype(np.uint8)).save(
        folder / "shadow.jpg"
    )
    exif = Image.Exif()
    exif[0x0112] = 6
    drawing(2).rotate(90).save(folder / "phone.jpg", exif=exif)
    strays = {
        "notes.txt": b"hello",
        ".DS_Store": b"\0",
        "._a.png": b"\0",
        "cut.png": (folder / "a clean.png").read_bytes()[:200],
    }
    for name, content in strays.items():
        (folder / name).write_bytes(content)
    Image.new("RGB", (50, 50), "white").save(folder / "blank.png")
    Image.new("1", (9000, 9000)).save(folder / "huge.png")

    supply = read_pictures(tmp_path)
    album = supply.material
    assert (album.names, len(album), len(supply.skipped), album.is_sound()) == (("二",), 12, 6, True)
    assert np.corrcoef(album.pixels.reshape(12, -1))[0].min() > 0.8


def test_fit_learns_a_folder_by_shape_or_by_colour(tmp_path, capsys):
    rng = np.random.default_rng(0)
    for name, kind, ink in (("red two", 2, "red"), ("green two", 2, "green"), ("three", 3, "red")):
        for index in range(10):
            (folder := tmp_path / ("train", "test")[index % 2] / name).mkdir(parents=True, exist_ok=True)
            drawing(kind, tuple(rng.integers(60, 300, 2)), ink).rotate(rng.normal(0, 6), fillcolor="white").save(
                folder / f"{index}.png"
            )
    (tmp_path / "README").write_text("stray")
    assert main(["fit", "cnn", str(tmp_path), "--set", "steps=400", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["rows"], result["skipped"], result["metrics"]["accuracy"]) == (30, ["README"], 1)
    assert result["classes"] == ["green two", "red two", "three"]


def test_too_little_or_too_much_is_refused_with_the_cause(tmp_path, monkeypatch, capsys):
    with pytest.raises(InputError, match="no pictures"):
        read_pictures(tmp_path)
    for index in range(3):
        drawing(2).save(tmp_path / f"{index}.png")
    assert main(["fit", "cnn", str(tmp_path)]) == 2
    assert "two classes" in capsys.readouterr().err
    monkeypatch.setattr(picture_folder, "MOST_PICTURES", 2)
    with pytest.raises(InputError, match="limit of 2 files"):
        read_pictures(tmp_path)
