"""Text that has an example on each line."""

import re

import torch
from torch import Tensor

from learners.text.vocabulary import Cutter, Vocabulary
from learners.wording import N_, InputError

MOST_LINES, MOST_WORDS, MOST_LABELS, FEWEST_LINES = 50_000, 8000, 20, 4
WRONG_LABELS = N_("It needs from 2 to {most} different labels, and this text has {count}.")


def fields(line: str) -> list[str]:
    return [part.strip() for part in re.split("\t" if "\t" in line else "→|=|＝", line)]


def pairs_in(text: str) -> list[tuple[str, str]]:
    """Each once, so that none is both learned from and held out."""
    rows = [(row[0], row[1]) for line in text.splitlines()[:MOST_LINES] if len(row := fields(line)) == 2 and all(row)]
    if len(pairs := [*dict.fromkeys(rows)]) < FEWEST_LINES:
        raise InputError(
            N_("It needs at least four lines that each have a text, then a tab or an equals sign, then its answer.")
        )
    return pairs


def split(count: int, holdout: float) -> tuple[Tensor, Tensor]:
    """The rows to learn from, and those held out."""
    held, training = torch.randperm(count).tensor_split([int(holdout * count)])
    return training, held


class Labelled:
    """Texts in classes. The labels are in whichever column repeats itself more."""

    def __init__(self, text: str, holdout: float) -> None:
        columns = sorted(zip(*pairs_in(text), strict=True), key=lambda column: -len(set(column)))
        self.texts, self.names, self.cut = columns[0], sorted(set(columns[1])), Cutter(text)
        if not 2 <= len(self.names) <= MOST_LABELS:
            raise InputError(WRONG_LABELS, most=MOST_LABELS, count=len(self.names))
        self.labels = torch.tensor([self.names.index(name) for name in columns[1]])
        self.training, self.held = split(len(self.texts), holdout)
        tokens = [*map(self.cut, self.texts)]
        self.vocabulary = Vocabulary((token for row in self.training.tolist() for token in tokens[row]), MOST_WORDS)
        self.rows = [*map(self.vocabulary.numbers, tokens)]

    def counts(self) -> dict[str, object]:
        return {"rows": len(self.texts), "held_out_rows": len(self.held), "classes": self.names}
