"""The lander's progress in words, read from its recent flights."""

from game.runs.agents import AGENTS
from game.runs.client import RunClient
from game.runs.messages import FLAT_OUT
from game.runs.record import Progress
from game.ui import numbers
from game.ui.language import _

LONG_FLIGHT = 500  # steps: half of the time limit
BRAKING_SCORE = -100


def phase(progress: Progress, solved_score: float | None) -> str:
    score, landed, length = (progress.mean(of) or 0 for of in ("score", "success", "length"))
    if not progress.recent:
        return _("Knowing nothing yet")
    if progress.solved_at is not None and solved_score is not None and score >= solved_score:
        return _("Solved: it lands")
    if landed >= 0.5:
        return _("Learning to land well")
    if length > LONG_FLIGHT:
        return _("Running out the clock")
    if landed >= 0.05:
        return _("First landings")
    return _("Learning to brake") if score > BRAKING_SCORE else _("Tumbling and crashing")


def _about_the_fleet(run: RunClient) -> list[str]:
    recipe = run.record.recipe
    if AGENTS[recipe.agent].taught:
        if flights := len(recipe.to_copy()):
            return [_("It is copying {count} of your flights.").format(count=flights)]
        return [_("It copies an autopilot until you fly it yourself.")]
    if AGENTS[recipe.agent].family == "search":
        return [_("Each line is a future that it imagined.")]
    if run.settings.get("workers", 1) > 1 and not run.watching:
        return [_("Each worker's ships are in its colour.")]
    return [_("Each ship has a genome of its own.")] if recipe.agent == "genetic" else []


def headlines(run: RunClient) -> list[str]:
    """A title, and the lines below it."""
    if not run.ready:
        return [_("Fuelling the fleet…")]
    progress = (run.rewound or run.record).progress
    searches = AGENTS[run.record.recipe.agent].family == "search"
    lines = [_("Planning as it flies") if searches else phase(progress, run.solved_score)]
    if progress.recent:
        landed = sum(episode.success for episode in progress.recent)
        lines.append(
            _("{landed} of the last {flights} flights landed").format(landed=landed, flights=len(progress.recent))
        )
    lines += _about_the_fleet(run)
    if run.rewound:
        lines.append(_("Rewound to {steps} steps. Training waits.").format(steps=numbers.count(progress.steps)))
    if run.paused:
        lines.append(_("Paused. Press Space to go on."))
    elif run.speed == FLAT_OUT and not run.rewound:
        lines.append(_("Learning flat out. These ships fly its newest policy."))
    return lines
