"""The attention block (Vaswani and others, 2017) that the transformer, BERT and GPT are all built from."""

import math
from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor, nn

from learners.text.vocabulary import PAD

HEADS, BARRED = 4, -1e9


class Look(NamedTuple):
    """What one attention layer did with the first row of its last batch. Each has the heads first."""

    queries: Tensor
    keys: Tensor
    values: Tensor
    weights: Tensor


@cache
def _turns(length: int, size: int) -> Tensor:
    angles = torch.arange(length)[:, None] * 300 ** -torch.linspace(0, 1, size // 2)
    return torch.polar(torch.ones_like(angles), angles)


def turned(vectors: Tensor) -> Tensor:
    """Rotary positions (Su and others, 2021): each is turned by its place, so Q·K can tell how far apart two are."""
    pairs = torch.view_as_complex(vectors.unflatten(-1, (-1, 2)))
    return torch.view_as_real(pairs * _turns(*vectors.shape[-2:])).flatten(-2)


def no_future(length: int) -> Tensor:
    return torch.full((length, length), BARRED).triu(1)


def no_padding(tokens: Tensor) -> Tensor:
    return BARRED * (tokens == PAD)[:, None, None]


def attention_weights(queries: Tensor, keys: Tensor, mask: Tensor | float) -> Tensor:
    return (queries / math.sqrt(keys.shape[-1]) @ keys.mT + mask).softmax(dim=-1)


class Attention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.query, self.key, self.value, self.join = (nn.Linear(width, width, bias=False) for _ in range(4))

    def forward(self, asking: Tensor, mask: Tensor, memory: Tensor | None = None) -> Tensor:
        """With no `memory`, the tokens attend to each other."""
        queries, keys, values = self._offers(asking, memory)
        weights = attention_weights(queries, keys, mask)
        self.look = Look(*(part[0].detach() for part in (queries, keys, values, weights)))
        return self.join((weights @ values).transpose(1, 2).flatten(2))

    @torch.no_grad()
    def gap_from_taking_turns(self, tokens: Tensor) -> float:
        """The most that any output changes if the tokens attend one at a time, from the last to the first."""
        queries, keys, values = self._offers(tokens, None)
        alone = [attention_weights(query, keys, 0) @ values for query in reversed(queries.split(1, dim=-2))]
        return float((attention_weights(queries, keys, 0) @ values - torch.cat(alone[::-1], dim=-2)).abs().max())

    def _offers(self, asking: Tensor, memory: Tensor | None) -> tuple[Tensor, Tensor, Tensor]:
        asked = asking if memory is None else memory
        queries, keys, values = (
            layer(tokens).unflatten(-1, (HEADS, -1)).transpose(1, 2)
            for layer, tokens in ((self.query, asking), (self.key, asked), (self.value, asked))
        )
        return (turned(queries), turned(keys), values) if memory is None else (queries, keys, values)


class Block(nn.Module):
    """Attention and then a small network, each added to what was there."""

    def __init__(self, width: int, crosses: bool) -> None:
        super().__init__()
        self.own, self.cross = Attention(width), Attention(width) if crosses else None
        self.think = nn.Sequential(nn.Linear(width, 3 * width), nn.ReLU(), nn.Linear(3 * width, width))
        self.norm = nn.LayerNorm(width, elementwise_affine=False)

    def forward(self, tokens: Tensor, mask: Tensor, memory: tuple[Tensor, Tensor] | None) -> Tensor:
        tokens = tokens + self.own(self.norm(tokens), mask)
        if self.cross and memory:
            tokens = tokens + self.cross(self.norm(tokens), memory[1], memory[0])
        return tokens + self.think(self.norm(tokens))


class Stack(nn.Module):
    def __init__(self, vocabulary: int, width: int, layers: int, crosses: bool = False) -> None:
        super().__init__()
        self.words, self.norm = nn.Embedding(vocabulary, width), nn.LayerNorm(width)
        nn.init.normal_(self.words.weight, std=0.3)
        self.blocks = [Block(width, crosses) for _ in range(layers)]
        self.registered = nn.ModuleList(self.blocks)

    def forward(
        self, tokens: Tensor, mask: Tensor, memory: tuple[Tensor, Tensor] | None = None, added: Tensor | float = 0
    ) -> Tensor:
        """`memory` is another stack's output, with its mask. `added` goes onto the words' vectors."""
        vectors = self.words(tokens) + added
        for block in self.blocks:
            vectors = block(vectors, mask, memory)
        return self.norm(vectors)
