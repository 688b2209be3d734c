"""Latent Dirichlet allocation (Blei, Ng and Jordan, 2003), by the CVB0 updates of Asuncion and others (2009)."""

from collections import Counter
from typing import Annotated, Any

import numpy as np
import torch
from torch import Tensor

from learners.material import Corpus
from learners.pictures import Bar, Bars
from learners.protocol import Card, Gauge, Metrics, Working
from learners.settings import Settings, setting
from learners.text.examples import MOST_WORDS
from learners.text.vocabulary import UNKNOWN, Cutter, Vocabulary, spaced
from learners.tiles import Passage, Piece, Probe, Tile
from learners.trainee import Steps, Trainee
from learners.wording import N_, InputError, Phrase, figure

MOST_CHARACTERS, SHORTEST, GLUE_SHARE, WORD_PRIOR, TOP_WORDS = 600_000, 15, 0.35, 0.05, 6


class TopicSettings(Settings, frozen=True):
    topics: Annotated[
        int, setting(N_("Topics"), N_("How many it looks for."), 2, 6, symbol="K", group="agent", live=False)
    ] = 4
    mixing: Annotated[
        float,
        setting(
            N_("Mixing"),
            N_("How readily one document has several topics."),
            0.01,
            5,
            symbol="α",
            scale="log",
            group="agent",
        ),
    ] = 0.2
    steps: Steps = 80


class Topics(Trainee):
    settings: TopicSettings
    moves = False
    card = Card(
        N_("Topics (LDA)"),
        N_("Finds what documents are about, from which words come together."),
        N_(
            "Each document is a mixture of a few topics, and each topic has its favourite words. A word leans toward "
            "the topics that its document favours, and toward those that favour it. Repeating that for every word "
            "sorts them out, with no labels."
        ),
        ("p(k | d, w) ∝ (n_{d, k} + α) · (n_{k, w} + β) / (n_{k} + V · β)",),
        (
            ("n", N_("how much of document d, or of word w, is now in topic k")),
            ("V, β", N_("the number of words, and a small head start for each")),
        ),
        (
            Gauge(
                "perplexity",
                N_("Perplexity"),
                N_("Among how many words it is torn, when it foretells each from all the others."),
            ),
        ),
    )

    def build(self, material: Corpus) -> None:
        text = material.text[:MOST_CHARACTERS]
        self.cut = Cutter(text)
        self.documents: list[list[str]] = []
        for line in filter(None, map(self.cut, text.splitlines())):  # in a long text, a short line takes in the next
            if self.documents and len(self.documents[-1]) < SHORTEST < len(text) / 200:
                self.documents[-1] += line
            else:
                self.documents.append(line)
        spread = Counter(word for document in self.documents for word in set(document))
        most = max(GLUE_SHARE * len(self.documents), 2)
        telling = [
            [word for word in document if word.isalpha() and 1 < spread[word] <= most] for document in self.documents
        ]
        self.vocabulary = Vocabulary((word for document in telling for word in document), MOST_WORDS)
        if len(self.vocabulary) < 5 + self.settings.topics:
            raise InputError(N_("It needs more text: a document on each line, with words that some of them share."))
        pairs = [
            (line, word)
            for line, document in enumerate(telling)
            for word in self.vocabulary.numbers(document)
            if word != UNKNOWN
        ]
        self.lines, self.words = torch.tensor(pairs).T
        self.shares = (torch.randn(len(pairs), self.settings.topics)).softmax(1)  # of each word in each topic
        self.memory["shares"] = self.shares.numpy()

    def _counts(self, owners: Tensor, size: int) -> Tensor:
        return torch.zeros(size, self.settings.topics).index_add_(0, owners, self.shares)

    def _leanings(self) -> tuple[Tensor, Tensor]:
        """How much each word's document favours each topic, and each topic the word, leaving that word out."""
        by_line, by_word = self._counts(self.lines, len(self.documents)), self._counts(self.words, len(self.vocabulary))
        favoured = (by_line[self.lines] - self.shares).clamp(min=0) + self.settings.mixing
        favours = ((by_word[self.words] - self.shares).clamp(min=0) + WORD_PRIOR) / (
            by_word.sum(0) - self.shares + len(by_word) * WORD_PRIOR
        )
        return favoured / favoured.sum(1, keepdim=True), favours

    def learn(self) -> Metrics:
        favoured, favours = self._leanings()
        both = favoured * favours
        self.shares[:] = both / both.sum(1, keepdim=True)
        self.last = {"favoured": favoured[0], "favours": favours[0], "total": float(both[0].sum())}
        return {}

    def measure(self) -> Metrics:
        return {"perplexity": float((-torch.mul(*self._leanings()).sum(1).log().mean()).exp())}

    def workings(self) -> list[Working]:
        total = self.last["total"]
        return [
            Working(
                N_("The first word's share in a topic"),
                "p(k | d) · p(w | k) / Σ",
                f"{figure(favoured)} × {figure(favours)} / {figure(total)} = {figure(favoured * favours / total)}",
                N_("How much its document favours the topic, times how much the topic favours it."),
            )
            for favoured, favours in zip(self.last["favoured"].tolist(), self.last["favours"].tolist(), strict=True)
        ]

    def _favourites(self) -> Tensor:
        counts = self._counts(self.words, len(self.vocabulary)) + WORD_PRIOR
        return counts / counts.sum(0)

    def findings(self) -> dict[str, Any]:
        leaders = self._favourites().topk(TOP_WORDS, dim=0).indices.T.tolist()
        return {
            "rows": len(self.documents),
            "topics": [[self.vocabulary.names[word] for word in topic] for topic in leaders],
        }

    def answer(self, probe: Probe, beat: int) -> list[Tile]:
        favourites, pieces, mixtures = self._favourites(), [], []
        for document in [typed] if (typed := self.cut(probe.text)) else self.documents[:4]:
            words, mixture = torch.tensor(self.vocabulary.numbers(document[:150])), torch.ones(self.settings.topics)
            for _ in range(10):
                shares = torch.nn.functional.normalize(mixture * favourites[words], p=1) * (words != UNKNOWN)[:, None]
                mixture = shares.sum(0) + self.settings.mixing
            strengths, topics = shares.max(1)
            pieces += [*map(Piece, spaced(document[:150]), topics.tolist(), strengths.square().tolist()), Piece("\n")]
            mixtures.append((mixture / mixture.sum()).tolist())
        bars = [
            Bar(Phrase(N_("Topic {number}"), number=topic + 1), share, f"{share:.0%}", topic)
            for topic, share in enumerate(mixtures[0])
        ]
        how = Phrase(N_("Plain words are too common, or too rare, to tell it anything."))
        return [
            Tile(Phrase(N_("Words, coloured by topic")), Passage(pieces), how, 0.75),
            Tile(Phrase(N_("The first one's mixture")), Bars("", bars), share=0.25),
        ]

    def overview(self, probe: Probe) -> list[Tile]:
        chances, words = (part.T.tolist() for part in self._favourites().topk(TOP_WORDS, dim=0))
        return [
            Tile(
                Phrase(N_("Topic {number}"), number=topic + 1),
                Bars(
                    "",
                    [
                        Bar(self.vocabulary.names[word], chance / np.max(chances), f"{chance:.1%}", topic)
                        for word, chance in zip(*pair, strict=True)
                    ],
                ),
            )
            for topic, pair in enumerate(zip(words, chances, strict=True))
        ]
