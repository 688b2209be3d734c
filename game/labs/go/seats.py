"""Who can sit at the board."""

from typing import NamedTuple

from game.runs.go.messages import Brain
from learners.wording import N_


class Seat(NamedTuple):
    title: str
    hint: str
    brain: Brain | None


PERSON, PUPIL = "person", "pupil"
ANALYST = Brain(40_000)
SEATS = {
    PERSON: Seat(N_("You"), N_("Click the board to play."), None),
    "beginner": Seat(
        N_("Beginner"), N_("12 simulations, and no knowledge of Go: nearly random."), Brain(12, False, False)
    ),
    "novice": Seat(N_("Novice"), N_("60 simulations a move."), Brain(60)),
    "club": Seat(N_("Club player"), N_("600 simulations a move."), Brain(600)),
    "strong": Seat(N_("Strong"), N_("6,000 simulations a move."), Brain(6000)),
    "strongest": Seat(N_("Strongest"), N_("60,000 simulations a move."), Brain(60_000)),
    "alphazero-5": Seat(
        N_("AlphaZero (5 × 5)"),
        N_("It taught itself in a few minutes, on the smallest board."),
        Brain(400, network="alphazero-5"),
    ),
    "alphago-9": Seat(
        N_("AlphaGo (9 × 9)"),
        N_("A small one, which began by imitating games that the search played."),
        Brain(1000, network="alphago-9"),
    ),
}
PUPIL_TITLE, PUPIL_SIMULATIONS = N_("The one you trained"), 200
