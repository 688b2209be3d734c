"""A text as BERT reads it. A plain line is a passage; one with two fields is labelled; one with three is a question."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from learners.text.examples import MOST_LABELS, WRONG_LABELS, split
from learners.text.vocabulary import END, PAD, START, Cutter, Vocabulary, padded
from learners.wording import N_, InputError

LONGEST, MOST_CHARACTERS, MOST_WORDS, FEWEST_SENTENCES, QUESTIONS_A_LABEL = 16, 1_500_000, 3000, 4, 8
_SENTENCE = re.compile(r"[^.!?。！？]*[^\s.!?。！？][^.!?。！？]*[.!?。！？]*")


class Task(NamedTuple):
    tokens: Tensor
    answers: Tensor
    known: int  # it learns from this many, and is tested on the rest

    def some(self, count: int) -> tuple[Tensor, Tensor]:
        rows = torch.randint(self.known, (count,))
        return self.tokens[rows], self.answers[rows]

    def tests(self) -> tuple[Tensor, Tensor]:
        return self.tokens[self.known :][:300], self.answers[self.known :][:300]

    def example(self) -> Tensor:
        return self.tokens[-1:, : int((self.tokens[-1] != PAD).sum())]


class Reading:
    def __init__(self, text: str, holdout: float, labels: int) -> None:
        text = text[:MOST_CHARACTERS]
        self.cut, rows = Cutter(text), [line.split("\t") for line in dict.fromkeys(text.splitlines())]
        passages = [
            [tokens[:LONGEST] for part in _SENTENCE.findall(row[0]) if (tokens := self.cut(part))]
            for row in rows
            if len(row) == 1
        ]
        sentences = [sentence for passage in passages for sentence in passage]
        if len(sentences) < FEWEST_SENTENCES:
            raise InputError(N_("It needs at least four sentences, and does far better on thousands."))
        asked = (token for row in rows if len(row) > 1 for token in self.cut(" ".join(row[:-1])))
        self.vocabulary = Vocabulary([*(token for sentence in sentences for token in sentence), *asked], MOST_WORDS)
        self.sentences, self.example = [*map(self.vocabulary.numbers, sentences)], " ".join(sentences[0])

        # The next sentence is in the same line, unless each line has only one.
        lines = [line for line, passage in enumerate(passages) for _ in passage]
        firsts = torch.tensor([at for at in range(len(lines) - 1) if lines[at] == lines[at + 1]])
        firsts = firsts if len(firsts) >= len(lines) / 3 else torch.arange(len(lines) - 1)
        self.training, self.held = firsts.tensor_split([len(firsts) - int(holdout * len(firsts))])

        self.kinds = sorted({row[1] for row in rows if len(row) == 2})
        if len(self.kinds) > MOST_LABELS:
            raise InputError(WRONG_LABELS, most=MOST_LABELS, count=len(self.kinds))
        sorting = [(self.row(self.cut(row[0])), [self.kinds.index(row[1])]) for row in rows if len(row) == 2]
        spans = [found for row in rows if len(row) == 3 and (found := self._span(*map(self.cut, row)))]
        self.tasks = {
            name: _task(examples, known)
            for name, examples, known in (("kind", sorting, labels), ("span", spans, QUESTIONS_A_LABEL * labels))
            if len(examples) > 1
        }

    def row(self, first: Sequence[str], second: Sequence[str] = ()) -> Tensor:
        numbers = self.vocabulary.numbers
        return torch.tensor([[START, *numbers(first[: 2 * LONGEST]), END, *numbers(second[: 3 * LONGEST])]])

    def _span(self, question: list[str], context: list[str], answer: list[str]) -> tuple[Tensor, list[int]] | None:
        row, context = self.row(question, context), context[: 3 * LONGEST]
        starts = [
            at - len(context) + row.shape[1]
            for at in range(len(context))
            if answer and context[at : at + len(answer)] == answer
        ]
        return (row, [starts[0], starts[0] + len(answer) - 1]) if starts else None

    def sentence_pairs(self, count: int, held: bool) -> tuple[Tensor, Tensor]:
        """In half of them the second follows the first, and in the rest it is from anywhere."""
        pool, follows = self.held if held else self.training, torch.randint(2, (count,))
        firsts, others = pool[torch.randint(len(pool), (2, count))]
        pairs = zip(firsts.tolist(), (torch.where(follows > 0, firsts, others) + 1).tolist(), strict=True)
        return padded(
            [[START, *self.sentences[first], END, *self.sentences[second]] for first, second in pairs]
        ), follows


def _task(examples: list[tuple[Tensor, list[int]]], known: int) -> Task:
    order = split(len(examples), 0)[0]
    tokens, answers = (
        padded([row[0].tolist() for row, _answer in examples]),
        torch.tensor([answer for _row, answer in examples]),
    )
    return Task(tokens[order], answers[order], min(known, len(examples)))
