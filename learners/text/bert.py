"""BERT (Devlin and others, 2018): pre-training on plain text, then fine-tuning on a few labels, against none."""

import re
from typing import Annotated, Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from learners.material import Corpus
from learners.protocol import Card, Gauge, Metrics
from learners.settings import Settings, setting
from learners.text.attention import BARRED, Stack, no_padding
from learners.text.bert_data import LONGEST, Reading
from learners.text.vocabulary import BLANK, END, PAD, SPECIAL, spaced
from learners.text.word_map import word_map
from learners.tiles import Passage, Piece, Plane, Probe, Tile
from learners.trainee import Batch, Holdout, Rate, Steps, Trainee, accuracy, likeliest
from learners.wording import N_, Phrase

WIDTH, LAYERS, MASKED, TESTED, MAPPED = 48, 2, 0.15, 200, 110
TUNING_BATCH, TUNING_HASTE = 16, 0.6
SHRINK = 0.5  # weights that have grown large are slow to learn a new task (Ash and Adams, 2020)


class BERTSettings(Settings, frozen=True):
    labels: Annotated[
        int,
        setting(
            N_("Labelled examples"),
            N_("For sorting sentences. It gets eight times as many questions."),
            2,
            100,
            scale="log",
            group="agent",
            live=False,
        ),
    ] = 20
    pretraining: Annotated[
        int,
        setting(
            N_("Steps of pre-training"),
            N_("The rest are for fine-tuning."),
            0,
            20000,
            scale="square",
            group="agent",
            live=False,
        ),
    ] = 2500
    learning_rate: Rate = 0.004
    steps: Steps = 2900
    batch: Batch = 48
    holdout: Holdout = 0.2


class Encoder(nn.Module):
    def __init__(self, vocabulary: int, kinds: int) -> None:
        super().__init__()
        self.stack, self.second = Stack(vocabulary, WIDTH, LAYERS), nn.Parameter(0.3 * torch.randn(WIDTH))
        self.bias = nn.Parameter(torch.zeros(vocabulary))
        self.follows, self.kind, self.span = nn.Linear(WIDTH, 2), nn.Linear(WIDTH, kinds), nn.Linear(WIDTH, 2)

    def forward(self, tokens: Tensor) -> Tensor:
        """A row is a start mark, a sentence, an end mark, and perhaps a second sentence."""
        in_second = (tokens == END).cumsum(1).clamp(max=1)[..., None]
        return self.stack(tokens, no_padding(tokens), added=in_second * self.second)

    def words(self, vectors: Tensor) -> Tensor:
        return vectors @ self.stack.words.weight.T + self.bias

    def scores(self, task: str, tokens: Tensor) -> Tensor:
        """(rows, options, answers): one answer for a sentence's kind, and two for a span's first and last token."""
        vectors = self(tokens)
        return (
            self.kind(vectors[:, :1]).mT if task == "kind" else self.span(vectors) + BARRED * (tokens == PAD)[..., None]
        )


def masked(tokens: Tensor, vocabulary: int) -> tuple[Tensor, Tensor]:
    """Of the 15% that it is asked for, eight in ten are blanked, one is swapped at random, and one is left."""
    asked, fate = (torch.rand(tokens.shape) < MASKED) & (tokens >= len(SPECIAL)), torch.rand(tokens.shape)
    asked[0, 1] |= ~asked.any()
    swapped = torch.where(asked & (fate > 0.9), torch.randint_like(tokens, len(SPECIAL), vocabulary), tokens)
    return swapped.masked_fill(asked & (fate < 0.8), BLANK), asked


def _race(key: str, title: str) -> Gauge:
    lines = (f"afresh_{key}", N_("from nothing")), (key, N_("pre-trained"))
    return Gauge(key, title, N_("Held-out examples, after fine-tuning on a few others."), lines, share=True, rare=True)


class BERT(Trainee):
    settings: BERTSettings
    moves = False
    card = Card(
        "BERT",
        N_("Learns words by filling in blanks, and then needs only a few labels."),
        N_(
            "First it reads plain text, guessing hidden words from both sides and whether one sentence follows "
            "another. That needs no labels, and words that are used alike get like vectors. Then a small head is "
            "added for a task, and a few labels go a long way."
        ),
        (
            "pre-training: L = −ln p(hidden words) − ln p(follows or not)",
            "fine-tuning: L = −ln p(label) − ln p(start) − ln p(end)",
        ),
        (("start, end", N_("the first and last token of the answer to a question")),),
        (
            Gauge(
                "blank_accuracy",
                N_("Pre-training"),
                N_("Right on held-out text. Many blanks have several good answers."),
                (("next_sentence_accuracy", N_("next sentence")), ("blank_accuracy", N_("blanks"))),
                share=True,
            ),
            _race("accuracy", N_("Sorting")),
            _race("span_accuracy", N_("Answers")),
        ),
    )

    def build(self, material: Corpus) -> None:
        self.data = Reading(material.text, self.settings.holdout, self.settings.labels)
        self.pretrained, self.tuned, self.afresh = (
            Encoder(len(self.data.vocabulary), max(len(self.data.kinds), 1)) for _ in range(3)
        )
        self.train(self.pretrained, self.tuned, self.afresh)

    @property
    def tuning(self) -> bool:
        return bool(self.data.tasks) and self.steps >= self.settings.pretraining

    def _guesses(self, count: int, held: bool) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Scores and right answers for the hidden words, and then for whether the second sentence follows."""
        tokens, follows = self.data.sentence_pairs(count, held)
        inputs, asked = masked(tokens, len(self.data.vocabulary))
        vectors = self.pretrained(inputs)
        return self.pretrained.words(vectors[asked]), tokens[asked], self.pretrained.follows(vectors[:, 0]), follows

    def learn(self) -> Metrics:
        if not self.tuning:
            words, hidden, verdicts, follows = self._guesses(self.settings.batch, held=False)
            self.descend(
                self.pretrained,
                functional.cross_entropy(words, hidden) + functional.cross_entropy(verdicts, follows),
            )
            self.last = {"logits": words, "targets": hidden}
            return {}
        if self.steps == self.settings.pretraining:
            self.tuned.load_state_dict(self.pretrained.state_dict())
            for weights in self.tuned.stack.registered.parameters():
                weights.data *= SHRINK
        batches = {name: task.some(TUNING_BATCH) for name, task in self.data.tasks.items()}
        for network, haste in ((self.afresh, 1), (self.tuned, TUNING_HASTE)):
            pairs = [(network.scores(name, tokens), answers) for name, (tokens, answers) in batches.items()]
            loss = torch.stack([functional.cross_entropy(*pair) for pair in pairs]).sum()
            self.descend(network, loss, haste * self.settings.learning_rate)
        self.last = {"logits": pairs[0][0][..., 0], "targets": pairs[0][1][:, 0]}
        return {}

    def measure(self) -> Metrics:
        metrics = {}
        if len(self.data.held):
            words, hidden, verdicts, follows = self._guesses(TESTED, held=True)
            metrics = {"blank_accuracy": accuracy(words, hidden), "next_sentence_accuracy": accuracy(verdicts, follows)}
        for name, task in self.data.tasks.items() if self.steps > self.settings.pretraining else ():
            tokens, answers = task.tests()
            for prefix, network in (("", self.tuned), ("afresh_", self.afresh)) if len(tokens) else ():
                right = (network.scores(name, tokens).argmax(1) == answers).all(1)
                metrics[prefix + ("accuracy" if name == "kind" else "span_accuracy")] = float(right.float().mean())
        return metrics

    def findings(self) -> dict[str, Any]:
        return {"rows": len(self.data.sentences)}

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        data = self.data
        tokens = data.cut(probe.text)
        if SPECIAL[BLANK] not in tokens[: 2 * LONGEST]:
            tokens = tokens or data.cut(data.example)
            known = [number if number > BLANK else 0 for number in data.vocabulary.numbers(tokens[: 2 * LONGEST])]
            tokens[known.index(max(known))] = SPECIAL[BLANK]  # its rarest word
        at = tokens.index(SPECIAL[BLANK])
        scores = self.pretrained.words(self.pretrained(data.row(tokens[: 2 * LONGEST]))[0, 1 + at])
        words = "".join(spaced([token.replace(SPECIAL[BLANK], " ___ ") for token in tokens]))
        note = data.vocabulary.note(tokens, 2 * LONGEST) or Phrase(N_("Type _ for the blank."))
        return [
            Tile(words, likeliest(scores.softmax(0), data.vocabulary.names), note, 0.33),
            Tile(
                Phrase(N_("The map of words")),
                self._map(),
                Phrase(N_("Near words have like vectors. Colours are groups that it found.")),
                0.67,
            ),
        ]

    def _map(self) -> Plane:
        """The commonest words are mostly glue, so it shows those after them."""
        first = min(len(SPECIAL) + 12, max(len(self.data.vocabulary) - MAPPED, len(SPECIAL)))
        vectors = functional.normalize(self.pretrained.stack.words.weight[first : first + MAPPED].nan_to_num())
        return word_map(vectors, self.data.vocabulary.names[first:])

    def overview(self, probe: Probe) -> list[Tile]:
        data, tiles = self.data, []
        racers = (N_("Pre-trained: "), self.tuned, "accent"), (N_("From nothing: "), self.afresh, "warm")
        if data.tasks and self.steps <= self.settings.pretraining:
            inputs = masked(data.sentence_pairs(5, held=False)[0], len(data.vocabulary))[0]
            pieces = [
                Piece("\n" if token < 0 else data.vocabulary.names[token] + " ", "warm", float(token == BLANK))
                for row in inputs.tolist()
                for token in (*filter(None, row), -1)
            ]
            return [Tile(Phrase(N_("What it is reading. Fine-tuning comes next.")), Passage(pieces))]
        question, *context = re.split("(?<=[?？])", probe.text, maxsplit=1)
        for name, task in data.tasks.items():
            typed = data.row(data.cut(question), data.cut(context[0])) if context and context[0].strip() else None
            typed = (
                typed
                if name == "span"
                else data.row(data.cut(probe.text))
                if probe.text.strip() and typed is None
                else None
            )
            tokens = task.example() if typed is None else typed
            names = [data.vocabulary.names[token] for token in tokens[0].tolist()]
            pieces = [Piece("".join(spaced([name for name in names if name not in SPECIAL[2:4]])) + "\n\n")]
            for title, network, tone in racers:
                chances, picks = network.scores(name, tokens)[0].softmax(0).max(0)
                said = data.kinds[picks[0]] if name == "kind" else "".join(spaced(names[picks[0] : max(picks) + 1]))
                pieces += [Piece(Phrase(title)), Piece(said, tone, 0.6), Piece(f" {float(chances.prod()):.0%}\n")]
            title = N_("The sorting head: which kind?") if name == "kind" else N_("The span head: where is the answer?")
            how = (
                N_("Type a sentence.") if name == "kind" else N_("Type a question, and then the text that answers it.")
            )
            tiles.append(Tile(Phrase(title), Passage(pieces), Phrase(how)))
        return tiles
