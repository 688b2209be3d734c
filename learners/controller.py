"""A recurrent network that makes a row of choices, and learns by policy gradient which rows are rewarded."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from learners.adam import Adam
from learners.protocol import Arrays

HIDDEN, BASELINE_MEMORY, ENTROPY_BONUS = 24, 0.7, 0.002


class Controller(nn.Module):
    def __init__(self, sizes: Sequence[int], seed: int) -> None:
        """`sizes` has the number of options of each choice."""
        super().__init__()
        self.generator = torch.Generator().manual_seed(seed)
        self.cell = nn.GRUCell(HIDDEN, HIDDEN)
        self.heads = nn.ModuleList(nn.Linear(HIDDEN, size) for size in sizes)
        self.memories = nn.ModuleList(nn.Embedding(size, HIDDEN) for size in sizes[:-1])  # of the choice just made
        for parameter in self.parameters():
            nn.init.uniform_(parameter, -0.1, 0.1, self.generator)
        self._adam = Adam(self)
        self._baseline = np.full((), -1.0)  # below any reward, until there has been one

    def _choose(self, count: int, best: bool) -> tuple[Tensor, Tensor]:
        """The choices and their log-probabilities, a row for each proposal."""
        inputs, state, choices, log_probs = torch.ones(count, HIDDEN), None, [], []
        for head, memory in zip(self.heads, [*self.memories, None], strict=True):
            state = self.cell(inputs, state)
            options = head(state).log_softmax(dim=1)
            choice = options.argmax(1, keepdim=True) if best else options.exp().multinomial(1, generator=self.generator)
            choices.append(choice)
            log_probs.append(options.gather(1, choice))
            inputs = memory(choice[:, 0]) if memory else inputs
        return torch.cat(choices, 1), torch.cat(log_probs, 1)

    def propose(self, count: int) -> list[tuple[int, ...]]:
        choices, log_probs = self._choose(count, best=False)
        self._log_probs = log_probs.sum(dim=1)
        return [tuple(row) for row in choices.tolist()]

    def reinforce(self, rewards: Sequence[float], learning_rate: float) -> float:
        """Learn from the last proposals, and return the baseline. Unlikely ones get a bonus, to keep it exploring."""
        earned = torch.tensor(rewards) - ENTROPY_BONUS * self._log_probs.detach()
        baseline = float(earned.mean() if self._baseline < 0 else self._baseline)
        self._adam.descend(-((earned - baseline) * self._log_probs).mean(), learning_rate)
        self._baseline[...] = BASELINE_MEMORY * baseline + (1 - BASELINE_MEMORY) * float(earned.mean())
        return baseline

    def arrays(self) -> Arrays:
        return self._adam.arrays() | {"baseline": self._baseline}

    @torch.no_grad()
    def favourites(self) -> list[tuple[int, float]]:
        """Its likeliest option at each choice, and that option's probability."""
        choices, log_probs = self._choose(1, best=True)
        return list(zip(choices[0].tolist(), log_probs[0].exp().tolist(), strict=True))
