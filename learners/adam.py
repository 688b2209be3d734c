"""torch's Adam in its functional form, whose state is plain arrays and which loads a second sooner."""

import torch
from torch import Tensor, nn
from torch.optim.adam import adam

from learners.protocol import Arrays


class Adam:
    def __init__(self, network: nn.Module, betas: tuple[float, float] = (0.9, 0.999)) -> None:
        self._names = [name for name, _ in network.named_parameters()]
        self._parameters: list[Tensor] = list(network.parameters())
        self._betas = betas
        self._means = [torch.zeros_like(parameter) for parameter in self._parameters]
        self._squares = [torch.zeros_like(parameter) for parameter in self._parameters]
        self._counts = [torch.zeros(()) for _ in self._parameters]

    def descend(self, loss: Tensor, learning_rate: float) -> None:
        """Take one step down the gradient of a loss."""
        gradients = list(torch.autograd.grad(loss, self._parameters))
        with torch.no_grad():
            adam(
                self._parameters,
                gradients,
                self._means,
                self._squares,
                [],
                self._counts,
                fused=True,
                amsgrad=False,
                beta1=self._betas[0],
                beta2=self._betas[1],
                lr=learning_rate,
                weight_decay=0,
                eps=1e-5,
                maximize=False,
            )

    def arrays(self) -> Arrays:
        """Views of the network's parameters and of the optimiser's memory of each."""
        groups = {"": self._parameters, ".mean": self._means, ".square": self._squares, ".count": self._counts}
        return {
            name + suffix: tensor.detach().numpy()
            for suffix, tensors in groups.items()
            for name, tensor in zip(self._names, tensors, strict=True)
        }
