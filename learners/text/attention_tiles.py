"""Attention in view: every head, one of them closely, and one token's arithmetic."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch

from learners.text.attention import HEADS, Look
from learners.tiles import Contact, Matrix, Probe, Row, Tile
from learners.wording import N_, Phrase, Words

VALUES_SHOWN, KEYS_SHOWN = 3, 5


class Layer(NamedTuple):
    name: Words
    look: Look
    asking: Sequence[str]  # the last of its tokens
    asked: Sequence[str]
    causal: bool = False


def attention_tiles(layers: Sequence[Layer], probe: Probe) -> list[Tile]:
    head = probe.index("head", HEADS)
    number = min(int(probe.places["head"][1]), len(layers) - 1) if "head" in probe.places else len(layers) - 1
    _name, look, asking, asked, causal = layers[number]
    maps = [layer.look.weights[:, -len(layer.asking) :, -len(layer.asked) :] for layer in layers]
    heads = Contact([Row(it.numpy(), layer.name) for layer, it in zip(layers, maps, strict=True)], True, head, number)
    token = (
        min(int(probe.places["token"][1]), len(asking) - 1)
        if "token" in probe.places
        else len(asking) - 1
        if causal
        else len(asking) // 2
    )
    weights = maps[number][head]
    shown = weights.masked_fill(torch.ones_like(weights).triu(1).bool() & causal, math.nan)

    query, everything = look.queries[head, token - len(asking)], look.weights[head, token - len(asking)]
    rows = weights[token].topk(min(KEYS_SHOWN, token + 1 if causal else len(asked))).indices.sort().values
    keys, values = look.keys[head, rows - len(asked)], look.values[head, rows - len(asked), :VALUES_SHOWN]
    table = torch.column_stack(
        (keys @ query / math.sqrt(len(query)), weights[token, rows], weights[token, rows, None] * values)
    )
    total = torch.cat((torch.tensor([math.nan, everything.sum()]), everything @ look.values[head, :, :VALUES_SHOWN]))
    names: list[Words] = [*(asked[row] for row in rows.tolist()), Phrase(N_("all"))]
    if len(everything) > len(rows):
        table = torch.vstack((table, total - table.sum(0)))
        names.insert(-1, Phrase(N_("others")))
    columns = ["Q·K/√d", "softmax", *(f"×V{place + 1}" for place in range(VALUES_SHOWN))]
    how = N_("The mask hides each row's future.") if causal else N_("Each row looks across. Click one.")
    return [
        Tile(Phrase(N_("Every head")), heads, Phrase(N_("Click one.")), 0.8, "head"),
        Tile(
            Phrase(N_("Head {number}"), number=head + 1),
            Matrix(shown.numpy(), asking, asked, chosen=token),
            Phrase(how),
            1.1,
            "token",
            tall=1.35,
        ),
        Tile(
            Phrase(N_("The sums for “{token}”"), token=asking[token]),
            Matrix(torch.vstack((table, total)).numpy(), names, columns, ".2f"),
            Phrase(N_("The tokens that it heeds most: each one's score, its weight, and what it adds (weight × V).")),
            1.25,
        ),
    ]
