"""Why a run is not learning, read from its curves, with a change that should help."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import numpy as np

from game.runs.record import NO_POINTS
from game.runs.school.standing import Standing
from learners.wording import N_, Phrase, figure

FEWEST_POINTS, FEWEST_EPISODES, FEWEST_STEPS = 8, 20, 2000
BLOWN_UP = 3  # times its first value, for a loss
COLLAPSED, OVERESTIMATED, OVERFITTED, COVERED, CRAWLING = 0.05, 1.0, 0.12, 0.75, 0.05
LOSSES = ("loss", "reconstruction", "bits_per_character", "bits_per_pixel", "rmse", "cycle")
# For each setting that gives a model room to learn the noise: a plain value, and the side of it on which the room is.
ROOM = {
    "k": (9, -1), "degree": (3, 1), "ridge": (0.01, -1), "depth": (3, 1), "c": (1, 1), "gamma": (1, 1),
    "early_stopping": (1, -1), "augment": (1, -1), "holdout": (0.2, 1),
}  # fmt: skip
POOR = {"train_accuracy": 0.7, "train_r2": 0.3}  # real data seldom allow much more
# For each setting that can leave a model too little room: the side of its default on which it does.
STIFFENING = {"k": 1, "degree": -1, "ridge": 1, "depth": -1, "c": -1, "gamma": -1, "layer1": -1, "layer2": -1}


@dataclass(frozen=True)
class Finding:
    fault: str  # empty if there is none
    sentence: Phrase
    cure: dict[str, float] = field(default_factory=dict)  # settings to start over with
    instead: str = ""  # a method to start over with


def _curve(run: Standing, key: str) -> np.ndarray:
    return run.curves.get(key, NO_POINTS)


def _lately(run: Standing, key: str) -> float | None:
    """The mean over the last fifth of the run, once there is enough of it."""
    curve = _curve(run, key)
    return float(curve[curve[:, 0] >= 0.8 * curve[-1, 0], -1].mean()) if len(curve) >= FEWEST_POINTS else None


def _restored(run: Standing, wanted: Callable[[str, float, float], bool]) -> dict[str, float]:
    """The defaults of the moved settings for which `wanted(key, value, default)` holds."""
    moved = (knob for knob in run.knobs if run.settings[knob.key] != knob.default)
    return {knob.key: knob.default for knob in moved if wanted(knob.key, run.settings[knob.key], knob.default)}


def _gentler(run: Standing) -> dict[str, float]:
    risky = {knob.key for knob in run.knobs if knob.risky} - {"entropy_bonus"} | {"step_size"}
    return _restored(run, lambda key, value, default: key in risky and value > default)


def _doing_well(run: Standing) -> bool:
    results = run.results
    return results.get("optimality", 0) > 0.9 or results.get("success", 0) > 0.5 or bool(results.get("solved"))


def _divergence(run: Standing) -> Finding | None:
    grown = [key for key in LOSSES if (now := _lately(run, key)) and now > BLOWN_UP * abs(_curve(run, key)[0, -1])]
    wild = "step_size" in run.settings and run.settings["step_size"] > 1 and run.results.get("train_r2", 0) < 0
    if run.diverged or wild or (grown and "score" not in run.curves):
        return Finding(
            "divergence",
            Phrase(N_("It has diverged: its steps overshoot, so its error grows where it should shrink.")),
            _gentler(run) or _restored(run, lambda key, *_: "." not in key),
        )
    return None


def _no_reward(run: Standing) -> Finding | None:
    paid, results = _curve(run, "reward")[:, -1], run.results
    if "episodes" not in results or results["steps"] < FEWEST_STEPS or len(paid) < FEWEST_EPISODES or paid.any():
        return None
    unpaid = _restored(run, lambda key, value, _default: key.startswith("world.") and value == 0)
    cut_short = _restored(run, lambda key, value, default: key == "world.limit" and value < default)
    return Finding(
        "no reward",
        Phrase(
            N_("It has not seen one reward in {episodes} episodes, so nothing tells it that any action is better."),
            episodes=int(results["episodes"]),
        ),
        unpaid | cut_short or {key: 1.0 for key in ("initial", "epsilon") if key in run.settings},
    )


def _overestimation(run: Standing) -> Finding | None:
    excess, scores = _lately(run, "overestimate"), _curve(run, "episode")[:, -1]
    if excess is None or not len(scores) or excess < OVERESTIMATED * abs(scores).max():
        return None
    return Finding(
        "overestimation",
        Phrase(
            N_("It overestimates: it expects {excess} more than it gets, and builds each guess on an inflated one."),
            excess=figure(excess),
        ),
        _gentler(run) | {key: 1 for key in ("target", "double") if run.settings.get(key) == 0},
    )


def _collapse(run: Standing) -> Finding | None:
    entropy, now = _curve(run, "entropy")[:, -1], _lately(run, "entropy")
    if now is None or now > COLLAPSED * entropy.max() or _doing_well(run):
        return None
    cure = _gentler(run) | _restored(run, lambda key, value, default: key == "entropy_bonus" and value < default)
    return Finding(
        "collapsed entropy",
        Phrase(
            N_("Its entropy has collapsed from {first} to {now}: it always does the same, so it finds nothing better."),
            first=figure(entropy.max(), 2),
            now=f"{now:.2f}",
        ),
        cure or {"entropy_bonus": min(max(3 * run.settings["entropy_bonus"], 0.05), 3)},
    )


def _mode_collapse(run: Standing) -> Finding | None:
    covered = _lately(run, "coverage")
    if covered is None or covered > COVERED or run.results["steps"] < run.settings["steps"] / 2:
        return None
    sentence = N_("Its samples reach only {share} of the real points: the generator has collapsed onto a few modes.")
    cure = {} if run.method == "gan" else _restored(run, lambda *_: True)
    return Finding("mode collapse", Phrase(sentence, share=f"{covered:.0%}"), cure, "wgan" * (run.method == "gan"))


def _is_overfit(key: str, seen: float, unseen: float, tested: float) -> bool:
    if key in LOSSES:
        return unseen > 1.5 * seen
    luck = 2 * (unseen * (1 - unseen) / tested) ** 0.5 if key == "accuracy" else 0  # a few held-out rows prove little
    return seen > 0.9 and seen - unseen > max(OVERFITTED, luck)


def _overfitting(run: Standing) -> Finding | None:
    results, settings = run.results, run.settings
    for key in ("accuracy", "r2", *LOSSES):
        seen, unseen = results.get(f"train_{key}"), results.get(key)
        if (
            seen is not None
            and unseen is not None
            and _is_overfit(key, seen, unseen, results.get("held_out") or np.inf)
        ):
            cure = {
                name: plain for name, (plain, side) in ROOM.items() if side * (settings.get(name, plain) - plain) > 0
            }
            sentence = N_(
                "It is overfitting: it scores {seen} on what it learned from, but {unseen} on what it has not seen."
            )
            return Finding("overfitting", Phrase(sentence, seen=figure(seen, 2), unseen=figure(unseen, 2)), cure)
    return None


def _underfitting(run: Standing) -> Finding | None:
    for key, poor in POOR.items():
        if run.results.get("finished") and (seen := run.results.get(key, poor)) < poor:
            sentence = N_(
                "It is underfitting: it scores only {seen} even on what it learned from. Either the model is too "
                "stiff, or what it is given does not hold the answer."
            )
            cure = _restored(run, lambda name, value, default: STIFFENING.get(name, 0) * (value - default) > 0)
            return Finding("underfitting", Phrase(sentence, seen=figure(seen, 2)), cure)
    return None


def _wrong_pay(run: Standing) -> Finding | None:
    terms = {knob.key for knob in run.knobs if knob.group == "reward"}
    cure, paid, score = _restored(run, lambda key, *_: key in terms), _lately(run, "reward"), _lately(run, "score")
    if not cure or paid is None or score is None or _doing_well(run):
        return None
    sentence = N_("It learns what you pay it for: your reward gives it {paid}, while its standard score is {score}.")
    return Finding("wrong reward", Phrase(sentence, paid=figure(paid), score=figure(score)), cure)


def _held_back(run: Standing) -> Finding | None:
    if _doing_well(run):
        return None
    if cure := _restored(run, lambda key, value, default: key == "learning_rate" and value < CRAWLING * default):
        return Finding(
            "crawling", Phrase(N_("Its learning rate is so low that each step changes almost nothing.")), cure
        )
    if cure := _restored(run, lambda key, *_: key == "fresh"):
        return Finding(
            "old data", Phrase(N_("It is still going over its first batch, which has no more to teach.")), cure
        )
    return None


CHECKS: Iterable[Callable[[Standing], Finding | None]] = (
    _divergence, _no_reward, _overestimation, _wrong_pay, _collapse, _mode_collapse, _overfitting, _held_back,
    _underfitting,
)  # fmt: skip


def diagnose(run: Standing) -> Finding:
    if finding := next(filter(None, (check(run) for check in CHECKS)), None):
        return finding
    if _doing_well(run):
        return Finding("", Phrase(N_("It is learning well, and shows no sign of a fault.")))
    if run.results.get("finished"):
        return Finding("", Phrase(N_("It has finished, with no sign of divergence, overfitting or collapse.")))
    return Finding("", Phrase(N_("It shows no sign of a fault so far. It may only need more time: try the Max pace.")))
