"""What every model that continues a text shares: it learns to foretell the next character."""

import math
from abc import abstractmethod
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from learners.material import Corpus
from learners.protocol import Gauge, Metrics
from learners.settings import setting
from learners.text import ngrams
from learners.text.vocabulary import SPECIAL, Vocabulary, padded, visible
from learners.tiles import Passage, Piece, Probe, Tile
from learners.trainee import Trainee, likeliest
from learners.wording import N_, InputError, Phrase

FEWEST_CHARACTERS, MOST_KINDS, BLOCKS, WRITTEN = 40, 4000, 50, 160
SAMPLED, EXAMINED, MOST_COUNTED, LEAD = 80, 1500, 3_000_000, 4  # windows; windows; characters; a 5-gram's context
Temperature = Annotated[
    float,
    setting(N_("Temperature"), N_("Lower makes it keep to its likeliest choice."), 0.05, 2, symbol="T", group="agent"),
]
Context = Annotated[
    int,
    setting(N_("Context"), N_("How many characters it can look back."), 8, 128, scale="log", group="agent", live=False),
]
BITS = Gauge(
    "bits_per_character",
    N_("Bits a character"),
    N_("Its surprise at held-out text, beside models that only count runs of two or five. Fewer is better."),
    (
        ("bigram_bits_per_character", N_("bigram")),
        ("five_gram_bits_per_character", N_("5-gram")),
        ("bits_per_character", N_("this model")),
    ),
)
LOSS = Gauge(
    "train_bits_per_character",
    N_("On text that it learns from"),
    N_("Far below the held-out curve, it is learning by heart."),
)


class Writer(Trainee):
    network: nn.Module  # from rows of tokens to scores for what follows each

    @abstractmethod
    def make_network(self) -> nn.Module: ...

    def build(self, material: Corpus) -> None:
        text = material.text
        if len(text.strip()) < FEWEST_CHARACTERS:
            raise InputError(N_("It needs at least 40 characters, and does far better on thousands."))
        # Whole stretches are held out, from all through the text.
        count = min(BLOCKS, max(len(text) // 400, min(len(text) // FEWEST_CHARACTERS, 5)))
        ends = [
            0,
            *(
                text.find("\n", at, at + 100) + 1 or at
                for at in (len(text) * part // count for part in range(1, count))
            ),
            len(text),
        ]
        blocks, order = (
            [text[start:end] for start, end in pairwise(ends)],
            torch.randperm(len(ends) - 1),
        )
        held = order < int(self.settings.holdout * len(blocks))
        self._learned, self._held = (
            "".join(block for block, out in zip(blocks, held, strict=True) if out == side) for side in (False, True)
        )
        self.vocabulary = Vocabulary(self._learned, MOST_KINDS)
        self.training, self.held = (
            torch.tensor(self.vocabulary.numbers(part), dtype=torch.long) for part in (self._learned, self._held)
        )
        self.context = min(self.settings.context, len(self.training) - 1)
        self._yardsticks: dict[int, Metrics] = {}
        self.network = self.make_network()
        self.train(self.network)

    def learn(self) -> Metrics:
        windows = self.training.unfold(0, self.context + 1, 1)
        batch = windows[torch.randint(len(windows), (self.settings.batch,))]
        scores, targets = self.network(batch[:, :-1]), batch[:, 1:]
        self.last = {"logits": scores.flatten(0, 1), "targets": targets.flatten()}
        surprises = functional.cross_entropy(scores.flatten(0, 1), targets.flatten(), reduction="none").view_as(targets)
        self.descend(self.network, surprises.mean())
        return {
            LOSS.key: surprises[:, self.context // 2 :].mean().item() / math.log(2)
        }  # as the held-out text is judged

    def _bits(self, most: int) -> Metrics:
        """On the later half of evenly spread windows, so that each character has some context."""
        if len(self.held) <= self.context:
            return {}
        judged = max(1, (self.context + 1 - LEAD) // 2)
        windows = self.held.unfold(0, self.context + 1, max(judged, len(self.held) // most))
        if most not in self._yardsticks:
            self._yardsticks[most] = {}
            for (key, _name), order in zip(BITS.lines, (2, 5), strict=False):
                counted = ngrams.chances(
                    self.training[:MOST_COUNTED].numpy(), windows.numpy(), order, len(self.vocabulary)
                )
                self._yardsticks[most][key] = -float(torch.tensor(counted)[:, -judged:].log2().mean())
        surprises = [
            functional.cross_entropy(self.network(some[:, :-1])[:, -judged:].mT, some[:, -judged:], reduction="none")
            for some in windows.split(40)
        ]
        return self._yardsticks[most] | {BITS.key: float(torch.cat(surprises).mean()) / math.log(2)}

    @cached_property
    def _exercises(self) -> tuple[Tensor, Tensor] | None:
        """Held-out lines of the form prompt=answer that it has never learned from, and where their answers are."""
        lines, learned = self._held.splitlines(), set(self._learned.splitlines())
        new = [
            f"\n{line}\n" for line in lines if line.count("=") == 1 and line not in learned and len(line) < self.context
        ]
        if len(new) <= len(lines) / 2:
            return None
        answers = padded([[at > line.index("=") for at in range(len(line))] for line in new[:300]])
        return padded([*map(self.vocabulary.numbers, new[:300])]), answers.bool()

    def _answers(self) -> Metrics:
        if self._exercises is None:
            return {}
        tokens, answers = self._exercises
        wrong = (self.network(tokens[:, :-1]).argmax(-1) != tokens[:, 1:]) & answers[:, 1:]
        return {"accuracy": 1 - float(wrong.any(1).float().mean())}

    def measure(self) -> Metrics:
        return self._bits(SAMPLED) | self._answers()

    def examine(self) -> Metrics:
        return self._bits(EXAMINED) | self._answers()

    def prompt(self, probe: Probe) -> str:
        """With nothing typed, the first few words of a held-out line."""
        text = (self._held or self._learned)[:2000].strip()
        line = next((line for line in text.splitlines()[1:] if len(line) > 8), text)
        return probe.text or line[: line.find("=") + 1 if self._exercises else line.rfind(" ", 4, 18) + 1 or 10]

    def encoded(self, prompt: str) -> Tensor:
        return torch.tensor(self.vocabulary.numbers("\n" * bool(self._exercises) + prompt)[-self.context :])

    def chances(self, tokens: Tensor) -> Tensor:
        scores = self.network(tokens[None, -self.context :])[0, -1].nan_to_num() / self.settings.temperature
        scores[: len(SPECIAL)] = -math.inf
        return scores.softmax(0)

    def continued(self, prompt: str) -> str:
        """An exercise's answer ends with its line."""
        tokens, written = self.encoded(prompt), ""
        while len(written) < WRITTEN and not (self._exercises and written.endswith("\n")):
            tokens = torch.cat((tokens, self.chances(tokens).multinomial(1)))
            written += self.vocabulary.names[tokens[-1]]
        return written

    def findings(self) -> dict[str, Any]:
        return {"sample": (prompt := self.prompt(Probe())) + self.continued(prompt)}

    def overview(self, probe: Probe) -> list[Tile]:
        prompt = self.prompt(probe)
        passage = Passage([Piece(prompt[-120:], "accent", 0.6), Piece(self.continued(prompt))])
        following = likeliest(self.chances(self.encoded(prompt)), [*map(visible, self.vocabulary.names)])
        return [
            Tile(Phrase(N_("It continues the text")), passage, self.vocabulary.note(prompt, self.context), 0.75),
            Tile(Phrase(N_("The next character")), following, share=0.25),
        ]
