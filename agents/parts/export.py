"""An agent's best action as a program that torch alone can load."""

import io
import warnings

import numpy as np
import torch
from gymnasium.spaces import Box
from torch import Tensor, nn

from agents.parts.actions import Choices
from agents.parts.base import DeepAgent
from agents.parts.observations import LIMIT
from learners.wording import N_, InputError


class BestAction(nn.Module):
    """From a batch of observations as the world gives them to a batch of actions as it takes them."""

    def __init__(self, agent: DeepAgent) -> None:
        super().__init__()
        self.network, self._encoder, self._actions = agent.network, agent.encoder, agent.actions
        self._outputs = agent.outputs

    def forward(self, observations: Tensor, masks: Tensor | None = None) -> Tensor:
        encoder, actions = self._encoder, self._actions
        if encoder.numbered:
            inputs = observations - int(getattr(encoder.space, "start", 0))
        else:
            centred = observations.reshape(-1, *encoder.shape) - torch.tensor(encoder.scale.mean)
            inputs = (centred / torch.tensor(encoder.scale.spread)).clamp(-LIMIT, LIMIT)
        outputs = self._outputs(inputs, masks)  # type: ignore[arg-type]
        if isinstance(actions, Choices):
            return torch.tensor(actions.table)[outputs.argmax(dim=1)]
        middle, reach, low, high = (
            torch.tensor(np.float32(part))
            for part in (actions.middle, actions.reach, actions.space.low, actions.space.high)
        )
        return (middle + reach * outputs.reshape(-1, *actions.space.shape)).clamp(low, high).detach()


def policy_bytes(agent: object) -> bytes:
    """A .pt2 archive. In a world that bars some actions, the program also takes their masks."""
    if not isinstance(agent, DeepAgent) or getattr(agent, "remembers", False):
        raise InputError(N_("only an agent with a network, and with no memory, can be exported as a policy"))
    states, masks = agent.collector.states, agent.collector.cues.masks
    states = states.reshape(-1, *agent.encoder.space.shape) if isinstance(agent.encoder.space, Box) else states
    examples = tuple(torch.tensor(rows[[0, 0]]) for rows in (states, masks) if rows is not None)
    any_batch = [{0: torch.export.Dim.DYNAMIC}] * len(examples)
    module, file = BestAction(agent), io.BytesIO()
    for parameter in module.parameters():
        parameter.data = parameter.data.clone()  # or each would carry the whole vector that it is a view of
    with warnings.catch_warnings(action="ignore"):
        torch.export.save(torch.export.export(module, examples, dynamic_shapes=any_batch), file)
    return file.getvalue()
