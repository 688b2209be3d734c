"""The recurrent attention model (Mnih and others, 2014): it learns by REINFORCE where to look next."""

from typing import Annotated, Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from learners.images.batches import Batches, distorted, plain
from learners.material import Album
from learners.pictures import Mark
from learners.protocol import Card, Gauge, Metrics, Working
from learners.settings import Settings, setting
from learners.tiles import Contact, Plane, Probe, Row, Tile
from learners.trainee import SURPRISE, Batch, Holdout, Rate, Steps, Trainee, accuracy, likeliest, surprise_workings
from learners.wording import N_, Phrase, figure, operand

FIELD, SUBJECT, SCRAP, PATCH, BLUR, HIDDEN = 40, 14, 5, 10, 4, 128
SHARP_SHARE, WIDE_SHARE = 0.3, 1.0  # of the field's side, for the two parts of a glimpse
BEATS_A_GLIMPSE, CAUTION = 4, 0.2


class GlimpseSettings(Settings, frozen=True):
    glimpses: Annotated[int, setting(N_("Glimpses"), N_("How many looks it gets."), 1, 8, group="agent")] = 4
    clutter: Annotated[int, setting(N_("Clutter"), N_("Scraps of other pictures in each."), 0, 12, group="agent")] = 5
    learning_rate: Rate = 0.004
    jitter: Annotated[
        float,
        setting(N_("Jitter"), N_("How far its eye strays while it is learning."), 0.02, 0.6, symbol="σ", scale="log"),
    ] = 0.08
    steps: Steps = 5000
    batch: Batch = 96
    holdout: Holdout = 0.2


class Gaze(NamedTuple):
    """Each has an entry for each picture and each glimpse."""

    places: Tensor
    aims: Tensor
    patches: Tensor
    scores: Tensor
    hopes: Tensor  # the reward that it expects


class Eye(nn.Module):
    def __init__(self, classes: int, steered: bool) -> None:
        super().__init__()
        self.steered = steered
        self.what, self.where = nn.Linear(2 * PATCH**2, HIDDEN), nn.Linear(2, HIDDEN)
        self.core = nn.Sequential(nn.Linear(2 * HIDDEN, HIDDEN), nn.LayerNorm(HIDDEN), nn.ReLU())
        self.aim = nn.Linear(HIDDEN + 2 * PATCH**2, 2)  # from its memory, and from what it has just seen
        self.guess, self.hope = nn.Linear(HIDDEN, classes), nn.Linear(HIDDEN, 1)
        for weights in self.aim.parameters():
            nn.init.zeros_(weights)

    def forward(self, fields: Tensor, glimpses: int, jitter: float) -> Gaze:
        """Places run from −1 to 1 across the field."""
        count, blurred = len(fields), 2 * functional.avg_pool2d(fields, BLUR)
        offsets = functional.affine_grid(torch.eye(2, 3)[None], [1, 1, PATCH, PATCH], align_corners=False)
        state, place, looks = torch.zeros(count, HIDDEN), torch.zeros(count, 2), list[tuple[Tensor, ...]]()
        patches = torch.zeros(count, 2, PATCH, PATCH)
        for _ in range(glimpses):
            aim = place + CAUTION * self.aim(torch.cat((0.1 * state.detach(), patches.flatten(1)), dim=1)) * bool(looks)
            wandering = (1 - SUBJECT / FIELD) * (2 * torch.rand(count, 2) - 1)  # wherever the subject could be
            place = aim.detach() + jitter * torch.randn(count, 2) if self.steered else wandering * bool(looks)
            parts = [
                functional.grid_sample(source, place[:, None, None] + reach * offsets, align_corners=False)
                for source, reach in ((fields, SHARP_SHARE), (blurred, WIDE_SHARE))
            ]
            patches = torch.cat(parts, dim=1)
            seen = (self.what(patches.flatten(1)) + self.where(place)).relu()
            state = self.core(torch.cat((state, seen), dim=1))
            looks.append((place, aim, patches, self.guess(state), self.hope(state.detach())[:, 0]))
        return Gaze(*(torch.stack(part, dim=1) for part in zip(*looks, strict=True)))


def _pasted(fields: Tensor, pieces: Tensor) -> Tensor:
    """(fields, pieces, rows, columns), each at a random place in its field."""
    span = torch.arange(pieces.shape[-1])
    top, left = torch.randint(FIELD - len(span) + 1, (2, *pieces.shape[:2], 1, 1))
    places = ((top + span[:, None]) * FIELD + left + span).flatten(1)
    return fields.flatten(1).scatter_add(1, places, pieces.flatten(1)).clamp(0, 1).view_as(fields)


class Attention(Trainee):
    settings: GlimpseSettings
    card = Card(
        N_("Recurrent attention"),
        N_("Sees only a glimpse at a time, and learns where to look."),
        N_(
            "Each glimpse is sharp in a small square, and blurred around it. A recurrent network remembers what it "
            "has seen, and picks the next place. No gradient passes through a choice of place, so REINFORCE rewards "
            "the glimpses that led to a right answer."
        ),
        ("∇J = Σ (R − b_{t}) · ∇ log π(l_{t+1} | h_{t})",),
        (
            ("l, h", N_("where it looks, and its memory")),
            ("R, b", N_("the chance that it ends up giving the right class, and what it expected that to be")),
        ),
        (
            Gauge(
                "accuracy",
                N_("Right on pictures not seen"),
                N_("The rival is the same network, trained as long, with its glimpses placed at random."),
                (("random_accuracy", N_("random glimpses")), ("accuracy", N_("learned glimpses"))),
                share=True,
            ),
            SURPRISE,
        ),
    )

    def build(self, material: Album) -> None:
        self.data = Batches(material, self.settings.holdout, SUBJECT, classes=2)
        self.eye, self.rival = Eye(len(self.data.names), steered=True), Eye(len(self.data.names), steered=False)
        self.train(self.eye, self.rival)

    def cluttered(self, pictures: Tensor) -> Tensor:
        count, (top, left) = len(pictures), torch.randint(2, SUBJECT - SCRAP - 1, (2,))
        scraps = self.data.pictures[..., top : top + SCRAP, left : left + SCRAP][
            self.data.some(count * self.settings.clutter)
        ]
        fields = _pasted(torch.zeros(count, 1, FIELD, FIELD), scraps.view(count, self.settings.clutter, SCRAP, SCRAP))
        return _pasted(fields, pictures)

    def learn(self) -> Metrics:
        settings, batch = self.settings, self.data.some(self.settings.batch)
        fields, labels = self.cluttered(distorted(self.data.pictures[batch], 0.3)), self.data.labels[batch]
        each_glimpse = labels[:, None].expand(-1, settings.glimpses)
        blind = self.rival(fields, settings.glimpses, 0)
        self.descend(self.rival, functional.cross_entropy(blind.scores.mT, each_glimpse))

        gaze = self.eye(fields, settings.glimpses, settings.jitter)
        surprise = functional.cross_entropy(gaze.scores.mT, each_glimpse)
        reward = gaze.scores[:, -1].detach().softmax(1).gather(1, labels[:, None])
        advantage = reward - gaze.hopes
        log_chance = -((gaze.places - gaze.aims)[:, 1:] / settings.jitter).square().sum(-1) / 2
        steering = -(advantage[:, :-1].detach() * log_chance).sum(1).mean()
        self.descend(self.eye, surprise + 0.3 * steering + advantage.square().mean())
        self.last = {
            "logits": gaze.scores[:, -1],
            "targets": labels,
            "reward": reward[0].item(),
            "hope": gaze.hopes[0, 0].item(),
        }
        return {"loss": surprise.item()}

    def workings(self) -> list[Working]:
        reward, hope = self.last["reward"], self.last["hope"]
        steering = Working(
            N_("Judge the glimpses"),
            "A = R − b",
            f"{figure(reward)} − {operand(hope)} = {figure(reward - hope)}",
            N_("Above zero, it aims more where its eye happened to stray. Below, less."),
        )
        return [*surprise_workings(self.last["logits"], self.last["targets"]), steering]

    def measure(self) -> Metrics:
        if not len(self.data.held):
            return {}
        fields, labels = self.cluttered(self.data.pictures[self.data.tested]), self.data.labels[self.data.tested]
        eyes = {"accuracy": self.eye, "random_accuracy": self.rival}
        return {
            key: accuracy(eye(fields, self.settings.glimpses, 0).scores[:, -1], labels) for key, eye in eyes.items()
        }

    def findings(self) -> dict[str, Any]:
        return self.data.counts()

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        glimpses = self.settings.glimpses
        turn, look = divmod(beat // BEATS_A_GLIMPSE, glimpses + 1)
        look = min(look, glimpses - 1)
        torch.default_generator.manual_seed(turn)
        field = self.cluttered(self.data.asked(probe, turn))
        gaze = self.eye(field, glimpses, 0)
        seen = gaze.patches[0, : look + 1].clamp(0, 1).numpy()
        seen = np.concatenate((seen, np.zeros((glimpses - len(seen), *seen.shape[1:]))))
        return [
            Tile(
                Phrase(N_("Glimpse {number}"), number=look + 1),
                _trail(field[0], gaze.places[0, : look + 1]),
                Phrase(N_("Solid: sharp. Dashed: wide. Amber: its path.")),
                0.3,
            ),
            Tile(
                Phrase(N_("All that it has seen")),
                Contact([Row(seen[:, 0], Phrase(N_("sharp"))), Row(seen[:, 1], Phrase(N_("wide")))], True, look),
                share=0.45,
            ),
            Tile(Phrase(N_("Its guess")), likeliest(gaze.scores[0, look].softmax(0), self.data.names), share=0.25),
        ]

    def overview(self, probe: Probe) -> list[Tile]:
        fields, tiles = self.cluttered(self.data.pictures[self.data.tested[:3]]), []
        for eye, title in ((self.eye, N_("Learned")), (self.rival, N_("Random"))):
            gaze = eye(fields, self.settings.glimpses, 0)
            for field, places, scores in zip(fields, gaze.places, gaze.scores, strict=True):
                guess = Phrase(N_("Guess: {guess}"), guess=self.data.names[scores[-1].argmax()])
                tiles.append(Tile(Phrase(title), _trail(field, places), guess))
        return tiles


def _trail(field: Tensor, places: Tensor) -> Plane:
    path = (places.numpy() + 1) / 2
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) / 2
    marks = [
        Mark("line", path, "warm"),
        Mark("dots", path, "warm"),
        Mark("line", path[-1] + square * SHARP_SHARE, "accent"),
    ]
    return Plane([*marks, Mark("dashed", path[-1] + square * WIDE_SHARE, "accent")], plain(field))
