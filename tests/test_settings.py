import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.runs.catalogue import Pairing
from game.runs.presets import presets
from learners.wording import InputError

LANDER = Pairing("lander", "ppo")


@given(st.sampled_from([knob for knob in LANDER.knobs if not knob.options]), st.floats(0, 1))
def test_a_slider_gives_allowed_values_near_its_handle(knob, place):
    value = knob.value_at(place)
    assert knob.checked(value) == value
    assert knob.fraction(value) == pytest.approx(place, abs=0.11 if knob.whole or knob.scale == "near-one" else 0.03)


@pytest.mark.parametrize(("typed", "value"), [(".5", 0.5), ("5e-1", 0.5), ("+1", 1), (" 0.25 ", 0.25), ("０.５", 0.5)])
def test_numbers_are_read_as_people_type_them(typed, value):
    assert LANDER.complete({"gamma": typed})["gamma"] == value


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"gamma": "1.5"}, "gamma must be from 0 to 1, not 1.5"),
        ({"gamma": "nan"}, "gamma must be from 0 to 1"),
        ({"gamma": "0,9"}, "gamma must be a number, not '0,9'"),
        ({"epochs": "2.5"}, "epochs must be a whole number"),
        ({"epochs": "inf"}, "epochs must be a whole number"),
        ({"gravity": 3}, "unknown setting 'gravity'; try: world.gravity"),
    ],
)
def test_a_bad_setting_is_named(given, message):
    with pytest.raises(InputError, match=message):
        LANDER.complete(given)


@pytest.mark.parametrize("world", ["lander", "lander-continuous"])
@pytest.mark.parametrize("name", [name for name, preset in presets().items() if preset.lab == "lander"])
def test_presets_are_valid(world, name):
    settings = presets()[name].settings
    assert Pairing(world, "ppo").complete(settings).items() >= settings.items()
