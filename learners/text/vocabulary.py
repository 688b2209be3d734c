"""Cutting text into tokens, and numbering them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import torch
from torch import Tensor

from learners.wording import N_, Phrase, Words

PAD, UNKNOWN, START, END, BLANK = range(5)
SPECIAL = ("·", "◇", "▶", "■", "＿")
LONGEST_WORD = 4  # in Chinese characters
_HAN = "\u3040-\u30ff\u3400-\u9fff"
_PIECE = re.compile(f"[{_HAN}]+|[^\\W\\d_{_HAN}]+(?:['’][a-z]+)?|_+|(?<![a-z])-|-(?![a-z])|[^\\s-]")
_SPACED_WORD = re.compile(f"(?<= )[{_HAN}]{{2,{LONGEST_WORD}}}(?= )")
_IS_HAN = re.compile(f"[{_HAN}]").match


class Cutter:
    """Words, single digits and marks. Chinese goes by characters, but for words that the text sets off with spaces."""

    def __init__(self, text: str = "") -> None:
        self._words = {word for word, count in Counter(_SPACED_WORD.findall(text)).items() if count > 1}

    def __call__(self, text: str) -> list[str]:
        tokens = []
        for piece in _PIECE.findall(text.lower().replace("＿", "_")):
            if not _IS_HAN(piece):
                tokens.append(SPECIAL[BLANK] if piece[0] == "_" else piece)
                continue
            at = 0
            while at < len(piece):
                size = next((size for size in range(LONGEST_WORD, 1, -1) if piece[at : at + size] in self._words), 1)
                tokens.append(piece[at : at + size])
                at += size
        return tokens


def _are_apart(token: str, following: str) -> bool:
    starts_number = following.isdigit() and (token.isalpha() or token == ",")
    return following[:1].isalpha() or following == SPECIAL[BLANK] or starts_number


def spaced(tokens: Sequence[str]) -> list[str]:
    """Each with the space that follows it in writing."""
    return [
        token + " " * (_are_apart(token, following) and not _IS_HAN(following) and not _IS_HAN(token))
        for token, following in zip(tokens, [*tokens[1:], ""], strict=False)
    ]


class Vocabulary:
    def __init__(self, tokens: Iterable[str], most: int) -> None:
        """It keeps the commonest."""
        counts = Counter(tokens)
        counts.pop(SPECIAL[BLANK], 0)
        self.names = [*SPECIAL, *(token for token, _count in counts.most_common(most))]
        self._numbers = {token: number for number, token in enumerate(self.names) if number >= BLANK}

    def __len__(self) -> int:
        return len(self.names)

    def numbers(self, tokens: Iterable[str]) -> list[int]:
        return [self._numbers.get(token, UNKNOWN) for token in tokens]

    def note(self, tokens: Sequence[str], room: int) -> Words:
        """What a person should know about how their text was taken."""
        if unseen := [*dict.fromkeys(token for token in tokens if token not in self._numbers)]:
            return Phrase(N_("It has never seen: {tokens}"), tokens=" ".join(unseen[:8]))
        return (
            Phrase(N_("It has room for only {count} of these {total} tokens."), count=room, total=len(tokens))
            if len(tokens) > room
            else ""
        )


def padded(rows: Sequence[Sequence[int]], width: int = 0) -> Tensor:
    width = max([width, *map(len, rows)])
    return torch.tensor([[*row] + [PAD] * (width - len(row)) for row in rows], dtype=torch.long).view(len(rows), width)


def visible(character: str) -> str:
    return {" ": "␣", "\n": "⏎", "\t": "→"}.get(character, character)
