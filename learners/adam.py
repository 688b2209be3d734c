"""torch's Adam in its functional form, on one vector: its state is plain arrays, and it loads a second sooner."""

import torch
from torch import Tensor, nn
from torch.optim.adam import adam

from learners.networks import gather_weights
from learners.protocol import Arrays

EPSILON = 1e-5


class Adam:
    def __init__(self, network: nn.Module, betas: tuple[float, float] = (0.9, 0.999)) -> None:
        self._shapes = {name: parameter.shape for name, parameter in network.named_parameters()}
        self._parameters: list[Tensor] = list(network.parameters())
        self._betas = betas
        self.weights = gather_weights(network)
        self.means, self.squares = torch.zeros_like(self.weights), torch.zeros_like(self.weights)
        self.count = torch.zeros(())

    def gradient(self, loss: Tensor, longest: float | None = None) -> Tensor:
        """The gradient of a loss as one vector, shortened if it is longer than `longest`."""
        gradient = torch.cat(
            [part.reshape(-1) for part in torch.autograd.grad(loss, self._parameters, materialize_grads=True)]
        )
        if longest and (length := float(gradient.norm())) > longest:
            gradient *= longest / length
        return gradient

    def apply(self, gradient: Tensor, learning_rate: float, to: Tensor | None = None) -> None:
        """Move the network's weights or else, if it is given, another vector of them."""
        adam(
            [self.weights if to is None else to],
            [gradient],
            [self.means],
            [self.squares],
            [],
            [self.count],
            fused=True,
            amsgrad=False,
            beta1=self._betas[0],
            beta2=self._betas[1],
            lr=learning_rate,
            weight_decay=0,
            eps=EPSILON,
            maximize=False,
        )

    def descend(self, loss: Tensor, learning_rate: float) -> None:
        """Take one step down the gradient of a loss."""
        self.apply(self.gradient(loss), learning_rate)

    def direction(self, index: int) -> float:
        """What the last step multiplied by the learning rate, for one weight."""
        first, second = (1 - beta ** float(self.count) for beta in self._betas)
        return float(self.means[index] / first / ((self.squares[index] / second).sqrt() + EPSILON))

    def layer_lengths(self, gradient: Tensor) -> list[float]:
        """The length of each weight matrix's part of a gradient."""
        parts = gradient.split([shape.numel() for shape in self._shapes.values()])
        return [float(part.norm()) for part, shape in zip(parts, self._shapes.values(), strict=True) if len(shape) > 1]

    def arrays(self) -> Arrays:
        """Views of the network's parameters and of the optimiser's memory of each."""
        vectors = {"": self.weights.numpy(), ".mean": self.means.numpy(), ".square": self.squares.numpy()}
        arrays: Arrays = {}
        start = 0
        for name, shape in self._shapes.items():
            span, start = slice(start, start + shape.numel()), start + shape.numel()
            arrays |= {name + suffix: vector[span].reshape(shape) for suffix, vector in vectors.items()}
            arrays[f"{name}.count"] = self.count.numpy()
        return arrays
