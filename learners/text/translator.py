"""What the models that translate share."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from learners.material import Corpus
from learners.pictures import Graph, Mark, Tone
from learners.text.examples import MOST_WORDS, pairs_in, split
from learners.text.vocabulary import END, PAD, START, UNKNOWN, Cutter, Vocabulary, padded, spaced
from learners.tiles import Piece, Probe, Tile
from learners.trainee import Trainee
from learners.wording import N_, InputError, Phrase, Words

LONGEST, SAMPLED, EXAMINED, FEWEST_OF_A_LENGTH = 30, 300, 3000, 4
EXACT = N_("The share of held-out texts with every token right.")


class Translator(Trainee):
    """Each network takes rows of source tokens and the start of their translations, and scores what follows."""

    moves = False

    def prepare(self, material: Corpus) -> None:
        self.cut = Cutter(material.text)
        cut = ((pair, self.cut(pair[0]), self.cut(pair[1])) for pair in pairs_in(material.text))
        if not (kept := [row for row in cut if row[1] and max(len(row[1]), len(row[2])) <= LONGEST]):
            raise InputError(N_("Every line is longer than the limit of {limit} tokens."), limit=LONGEST)
        self.pairs, sources, targets = zip(*kept, strict=True)
        self.training, self.held = split(len(kept), self.settings.holdout)
        self.source_words, self.target_words = (
            Vocabulary((token for row in self.training.tolist() for token in side[row]), MOST_WORDS)
            for side in (sources, targets)
        )
        self.sources = padded([*map(self.source_words.numbers, sources)])
        self.targets = padded([[START, *self.target_words.numbers(tokens), END] for tokens in targets])

    def batch(self) -> Tensor:
        return self.training[torch.randint(len(self.training), (self.settings.batch,))]

    def teach(self, network: nn.Module, rows: Tensor) -> float:
        """It is always given the right tokens so far, and asked for the next."""
        targets = self.targets[rows]
        targets = targets[:, : int((targets != PAD).sum(1).max())]
        real = targets[:, 1:] != PAD
        self.last = {"logits": network(self.sources[rows], targets[:, :-1])[real], "targets": targets[:, 1:][real]}
        return self.descend(network, functional.cross_entropy(*self.last.values()))

    def exact(self, network: nn.Module, most: int) -> Tensor:
        """For each held-out row. If its first choice is right at every place, then left alone it writes the same."""
        verdicts = []
        for rows in self.held[:most].split(SAMPLED):
            guesses, targets = network(self.sources[rows], self.targets[rows, :-1]).argmax(-1), self.targets[rows, 1:]
            verdicts.append((((guesses == targets) & (targets != UNKNOWN)) | (targets == PAD)).all(1))
        return torch.cat(verdicts).float()

    def findings(self) -> dict[str, Any]:
        return {"rows": len(self.pairs), "held_out_rows": len(self.held)}

    def asked(self, probe: Probe) -> tuple[list[str], Tensor, Words]:
        """The tokens that there is room for, their numbers, and a note."""
        rows = self.held if len(self.held) else self.training
        usual = rows[((self.sources[rows[:50]] != PAD).sum(1) - 8).abs().argmin()]
        tokens, room = self.cut(probe.text) or self.cut(self.pairs[usual][0]), self.sources.shape[1]
        return (
            tokens[:room],
            padded([self.source_words.numbers(tokens[:room])], room),
            self.source_words.note(tokens, room),
        )

    def translated(self, network: nn.Module, source: Tensor) -> list[str]:
        """The network's last pass is over all of it."""
        written = [START]
        while written[-1] != END and len(written) < self.targets.shape[1]:
            written.append(int(network(source, torch.tensor([written]))[0, -1].argmax()))
        return [self.target_words.names[token] for token in written[1:]]

    @staticmethod
    def pieces(tokens: list[str], tone: Tone = "text", strength: float = 0) -> list[Piece]:
        return [Piece("".join(spaced(tokens)).removesuffix("■"), tone, strength), Piece("\n")]

    def by_length(self, networks: Mapping[str, tuple[nn.Module, Tone]]) -> list[Tile]:
        if not len(self.held):
            return []
        lengths, marks = (self.sources[self.held[: 2 * SAMPLED]] != PAD).sum(1), []
        kept = (lengths.bincount() >= FEWEST_OF_A_LENGTH).nonzero()[:, 0]
        for name, (network, tone) in networks.items():
            shares = lengths.bincount(self.exact(network, 2 * SAMPLED))[kept] / lengths.bincount()[kept]
            marks.append(Mark("line", np.column_stack((kept, 100 * shares)), tone, Phrase(name)))
        graph = Graph("", Phrase(N_("Tokens")), marks, covers=((1, 0), (1, 100)))
        return [Tile(Phrase(N_("Exactly right, %, by the length of the text")), graph)]
