"""What a person can change about the lander's world. The defaults are LunarLander-v3."""

from typing import Annotated

import msgspec

from learners.settings import Settings, setting
from learners.wording import N_

FULL_PAD, FULL_TANK = 4.0, 20.0


def _weather(title: str, hint: str, low: float, high: float) -> msgspec.Meta:
    return setting(title, hint, low, high, unit="m/s²", group="world")


def _term(title: str, hint: str, low: float, high: float) -> msgspec.Meta:
    return setting(title, hint, low, high, group="reward")


class LanderSettings(Settings, frozen=True):
    gravity: Annotated[
        float, _weather(N_("Gravity"), N_("How hard the ground pulls. The main engine gives about 17.5."), 1, 16)
    ] = 10.0
    wind: Annotated[
        float, _weather(N_("Wind"), N_("A steady push on ships in the air. Positive blows to the right."), -4, 4)
    ] = 0.0
    gusts: Annotated[float, _weather(N_("Gusts"), N_("Wind that comes and goes, and rocks the ship."), 0, 4)] = 0.0

    pad: Annotated[
        float,
        setting(N_("Width of the pad"), N_("At its widest, a ship may land anywhere. Below that, only on it."),
                1.5, FULL_PAD, unit="m", group="ship"),
    ] = FULL_PAD  # fmt: skip
    fuel: Annotated[
        float,
        setting(N_("Fuel"), N_("How long the main engine can burn. The most lasts for a whole flight."),
                1, FULL_TANK, unit="s", scale="log", group="ship"),
    ] = FULL_TANK  # fmt: skip
    left_power: Annotated[
        float, setting(N_("Left engine's power"), N_("Below 1, the ship tilts left more slowly."), 0, 1, group="ship")
    ] = 1.0

    approach: Annotated[
        float, _term(N_("Nearing the pad"), N_("Paid for getting closer, and taken back for drifting off."), 0, 300)
    ] = 100.0
    brake: Annotated[
        float, _term(N_("Slowing down"), N_("Paid for losing speed, and taken back for gaining it."), 0, 300)
    ] = 100.0
    level: Annotated[
        float, _term(N_("Staying level"), N_("Paid for straightening up, and taken back for tilting."), 0, 300)
    ] = 100.0
    legs: Annotated[
        float, _term(N_("Legs down"), N_("Paid as each leg touches, and taken back if it lifts."), 0, 50)
    ] = 10.0
    main_fuel: Annotated[float, _term(N_("Main engine"), N_("For each step that the main engine fires."), -2, 0)] = -0.3
    side_fuel: Annotated[float, _term(N_("Side engines"), N_("For each step that a side engine fires."), -1, 0)] = -0.03
    airtime: Annotated[float, _term(N_("Time in the air"), N_("For each step with no leg on the ground."), -3, 3)] = 0.0
    crash: Annotated[
        float, _term(N_("Crash"), N_("Once, when the hull hits the ground or the ship leaves the screen."), -300, 100)
    ] = -100.0
    landing: Annotated[float, _term(N_("Landing"), N_("Once, when the ship comes to rest."), -100, 300)] = 100.0


REWARD_TERMS = ("approach", "brake", "level", "legs", "main_fuel", "side_fuel", "airtime", "crash", "landing")
