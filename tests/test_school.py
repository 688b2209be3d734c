"""The map, hand-ins, sound and the missions' rules, with no window."""

import csv
import io

import numpy as np
import pygame
import pytest
from msgspec.structs import replace
from PIL import Image

from game.labs.frame.source import coloured
from game.labs.lander.missions import missions
from game.labs.school.atlas import find
from game.labs.school.camera import gif_bytes, jpeg_bytes
from game.runs import files
from game.runs.importer import read_document
from game.runs.school.field import the_field
from game.runs.school.hand_ins import HandIn
from game.runs.school.marking import pile_csv
from game.runs.school.methods import methods, source_of
from game.runs.school.scene import Scene
from game.ui.preferences import Preferences
from game.ui.sound import WAVES, Speaker, samples
from game.worlds.lander.env import LanderVectorEnv
from game.worlds.lander.snapshot import Outcome
from learners.wording import InputError


def test_every_method_is_on_the_map_once_and_has_its_source():
    on_map = [method for branch in the_field().branches for twig in branch.twigs for method in twig.methods]
    assert sorted(on_map) == sorted(methods())
    assert the_field().aliases.keys() <= {*on_map}
    for method in on_map:
        _path, code, name = source_of(method)
        assert f"\nclass {name}" in code


def test_source_is_coloured_by_its_tokens():
    assert coloured("def f():  # note\n    return 'if'\n") == {
        1: [(0, 3, "pink"), (4, 5, "accent"), (10, 16, "muted")],
        2: [(4, 10, "pink"), (11, 15, "good")],
    }


@pytest.mark.parametrize(
    ("typed", "method"),
    [("PPO", "ppo"), ("q learning", "q-learning"), ("支持向量机", "svm"), ("聚类", "k-means"), ("Double DQN", "dqn"),
     ("random for", "forest"), ("gan", "gan"), ("蒙特卡洛树", "mcts")],
)  # fmt: skip
def test_a_method_is_found_in_either_language(typed, method):
    assert find(typed)[0] == method


def work(student, **changes):
    picture = np.frombuffer(jpeg_bytes(pygame.Surface((300, 200), depth=32)), np.uint8)
    usual = HandIn(student, "k", "", "", True, True, "knn", "fruit", 0, {"k": 3}, {"accuracy": 0.9}, (picture,), "")
    return replace(usual, **changes)


def test_sixty_hand_ins_make_a_table_and_damaged_ones_are_listed(tmp_path):
    for number in range(57):
        files.save(work(f"student {number:02}"), tmp_path / f"{number}.learnarium")
    files.save(work("李华", answer='=HYPERLINK("x")\n,'), tmp_path / "own folder" / "a.LEARNARIUM", make_folder=True)
    (tmp_path / "cut.learnarium").write_bytes((tmp_path / "0.learnarium").read_bytes()[:-9])
    (tmp_path / "._0.learnarium").write_bytes(b"from a Mac")
    files.save(Scene("data"), tmp_path / "scene.learnarium")
    pile = read_document(tmp_path)
    assert [str(cause) for _name, cause in pile.unread] == [
        "cut.learnarium is damaged, or is not a saved run",
        "scene.learnarium is not a hand-in",
    ]
    rows = list(csv.DictReader(io.StringIO(pile_csv(pile).decode("utf-8-sig"))))
    assert len(rows) == 60
    assert (rows[57]["student"], rows[57]["answer"]) == ("李华", '\'=HYPERLINK("x")\n,')
    assert (rows[0]["result.accuracy"], rows[0]["set.k"], rows[58]["file"]) == ("0.9", "3.0", "cut.learnarium")


def test_a_picture_that_is_huge_or_no_picture_is_refused(tmp_path):
    Image.new("L", (4000, 8)).save(wide := io.BytesIO(), "JPEG")
    for content in (wide.getvalue(), b"plain words"):
        files.save(work("a", pictures=(np.frombuffer(content, np.uint8),)), tmp_path / "a.learnarium")
        with pytest.raises(InputError, match="damaged"):
            files.load(tmp_path / "a.learnarium")


def test_a_gif_has_its_frames_in_order():
    frames = [pygame.Surface((20, 10), depth=32) for _ in range(3)]
    for frame, colour in zip(frames, ("red", "green", "blue"), strict=True):
        frame.fill(colour)
    film = Image.open(io.BytesIO(gif_bytes(frames)))
    assert [film.seek(at) or np.argmax(film.convert("RGB").getpixel((0, 0))) for at in range(film.n_frames)] == [
        0,
        1,
        2,
    ]


@pytest.mark.parametrize("name", WAVES)
def test_a_sound_is_audible_and_does_not_clip(name):
    assert 0.05 < abs(WAVES[name]()).max() < 1
    assert len(samples(name)) > 500


@pytest.mark.parametrize(
    ("device", "muted", "heard"), [("dummy", False, True), ("dummy", True, False), ("none", False, False)]
)
def test_sound_needs_a_device_and_obeys_the_mute(monkeypatch, device, muted, heard):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", device)
    speaker = Speaker(Preferences(muted=muted))
    speaker.play("crash")
    speaker.hum("main engine")
    speaker.end_frame()
    assert bool(pygame.mixer.get_init() and pygame.mixer.get_busy()) == heard
    pygame.mixer.quit()


def flights(pilot, ships=16, **settings):
    """The last snapshot of each ship's first flight, as (outcome, x, fuel)."""
    envs, ends = LanderVectorEnv(ships, **settings), {}
    observations, _ = envs.reset(seed=5)
    while len(ends) < ships:
        observations, *_ = envs.step(pilot(envs, observations))
        now = envs.snapshot()
        for ship in now.outcome.nonzero()[0]:
            ends.setdefault(ship, (now.outcome[ship], now.position[ship].real, now.fuel[ship]))
    return [*ends.values()]


def hands_off(envs, observations):
    return np.array([envs.assisted(row, 0) for row in observations])


def toward_the_pad(envs, observations):
    wishes = np.select([observations[:, 0] > 0.04, observations[:, 0] < -0.04], [1, 3])
    return np.array([envs.assisted(row, int(wish)) for row, wish in zip(observations, wishes, strict=True)])


def test_a_narrow_pad_counts_only_the_ships_between_its_flags():
    rested = [
        (outcome, x) for outcome, x, _ in flights(hands_off, pad=2) if outcome in (Outcome.LANDED, Outcome.MISSED)
    ]
    assert {outcome for outcome, _ in rested} == {Outcome.LANDED, Outcome.MISSED}
    assert all((abs(x - 10) <= 1) == (outcome == Outcome.LANDED) for outcome, x in rested)


def test_an_empty_tank_gives_no_thrust_and_a_weak_engine_less():
    envs = LanderVectorEnv(3, fuel=1, left_power=0.25)
    envs.reset(seed=0)
    throttles = [envs.step(np.array([2, 1, 3])) and envs.snapshot().throttles for _ in range(52)]
    assert round(sum(one[0, 0] for one in throttles)) == 50
    assert throttles[0][1:, 1].tolist() == [-0.25, 1]


@pytest.mark.parametrize("name", missions())
def test_a_beginner_who_only_steers_can_pass_each_mission_with_the_assist(name):
    settings = {key.removeprefix("world."): value for key, value in missions()[name].settings.items()}
    assert sum(outcome == Outcome.LANDED for outcome, *_ in flights(toward_the_pad, **settings)) >= 4
