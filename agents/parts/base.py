"""The round that every deep agent goes: act in each copy of the world, collect, and now and then learn."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import numpy as np
import torch
from gymnasium.vector import VectorEnv
from numpy.typing import NDArray
from torch import Tensor, nn

from agents.parts.actions import Choices, actions_of
from agents.parts.observations import Encoder
from agents.parts.policies import GaussianPolicy, HeldNoise, SoftmaxPolicy
from agents.parts.rollout import Collector, Rollout
from agents.protocol import NEURONS_SHOWN, NO_CUES, Cues, Insight, Masks, Outputs, Survey
from learners.networks import MLP, Convolutions, dense
from learners.pictures import Figure, Images
from learners.protocol import Arrays, Card, Explanation, Metrics, restore
from learners.scaling import Floats
from learners.wording import N_, Phrase

Envs = VectorEnv[Any, Any, Any]
UNDECIDED = 0.01  # the gain of a policy's last layer, so that a new one has no preference


class DeepAgent(ABC):
    """Its settings include `rollout` and `width`."""

    card: ClassVar[Card]
    settings: Any
    network: MLP  # the one that acts
    kind: Outputs

    def __init__(self, envs: Envs, settings: Any, seed: int) -> None:
        self.settings, self.copies = settings, envs.num_envs
        self.rng, self.generator = np.random.default_rng(seed), torch.Generator().manual_seed(seed)
        self.encoder, self.actions = Encoder(envs.single_observation_space), actions_of(envs.single_action_space)
        self.collector = Collector(envs, self.encoder.states, seed=int(self.rng.integers(2**31)))

    @abstractmethod
    def choose(self, inputs: Tensor, cues: Cues, best: bool) -> NDArray[Any]: ...

    @abstractmethod
    def learn(self, rollout: Rollout) -> Metrics | None:
        """A value for each of the card's gauges, or None if there is not yet enough to learn from."""

    @abstractmethod
    def outputs(self, inputs: Tensor, masks: Masks = None) -> Tensor:
        """A number of its `kind` for each action. The best choice has the largest."""

    @abstractmethod
    def arrays(self) -> Arrays:
        """Views of all that it has learned, apart from the scale of its observations."""

    def values(self, inputs: Tensor, masks: Masks = None) -> Floats:
        return np.full(len(inputs), np.nan, np.float32)

    def figures(self, inputs: Tensor, masks: Masks) -> tuple[Figure, ...]:
        """Pictures of what it makes of a batch of one."""
        return ()

    def explain(self) -> Explanation | None:
        return None

    def make_network(self, outputs: int, gain: float) -> MLP:
        width, generator = self.settings.width, self.generator
        first = self.encoder.first_layer(width, generator)
        return MLP([first, dense(width, width, generator), dense(width, outputs, generator, gain)])

    def step(self) -> Metrics | None:
        collector = self.collector
        with torch.inference_mode():
            actions = self.choose(self.encoder.inputs(collector.states), collector.cues, best=False)
        collector.step(actions, self.actions.for_world(actions))
        return self.learn(collector.take()) if len(collector) >= self.settings.rollout else None

    @torch.inference_mode()
    def act(self, observations: Any, best: bool, cues: Cues = NO_CUES) -> NDArray[Any]:
        return self.actions.for_world(self.choose(self.encoder.inputs(self.encoder.states(observations)), cues, best))

    def perceive(self, states: NDArray[Any], copy: int, cues: Cues) -> Tensor:
        """What the network would read, if that copy of the world were in each of these states."""
        return self.encoder.inputs(states)

    @torch.inference_mode()
    def survey(self, observations: Any, cues: Cues = NO_CUES) -> Survey:
        inputs, masks = self.perceive(self.encoder.states(observations), 0, cues), cues.masks
        outputs = self.outputs(inputs, masks).numpy()
        if self.kind == "values":
            return Survey(outputs.max(axis=1), 1.0 * (outputs == outputs.max(axis=1, keepdims=True)), outputs)
        return Survey(self.values(inputs, masks), outputs)

    @torch.inference_mode()
    def inspect(self, observations: Any, row: int, cues: Cues = NO_CUES) -> Insight:
        state = self.encoder.states(observations)[row : row + 1]
        masks = None if cues.masks is None else cues.masks[row : row + 1]
        inputs, layers = self.perceive(state, row, cues), self.network.layers
        outputs, figures = self.outputs(inputs, masks), self.figures(inputs, masks)
        if isinstance(layers[0], Convolutions):
            maps = [one.numpy() for one in layers[0].feature_maps(inputs)[0][0]]
            figures += (
                Images(
                    Phrase(N_("What the CNN sees")),
                    [state[0], *maps],
                    Phrase(N_("First the picture, and then what each kernel of the first layer finds in it.")),
                ),
            )
        first = int(not isinstance(layers[0], nn.Linear))  # other first layers have no weights to draw as links
        glows = [layer[0, :NEURONS_SHOWN].numpy() for layer in (*self.network.activations(inputs)[first:-1], outputs)]
        weights = [
            layer.get_parameter("weight").detach()[-outputs.shape[1] * (layer is layers[-1]) :]
            for layer in layers[first:]
        ]
        links = [weight[:NEURONS_SHOWN, :NEURONS_SHOWN].numpy().copy() for weight in weights]
        return Insight(self.kind, outputs[0].numpy(), float(self.values(inputs, masks)[0]), glows, links, figures)

    def state(self) -> Arrays:
        return {name: array.copy() for name, array in self._all_arrays().items()}

    def load(self, state: Arrays) -> None:
        restore(self._all_arrays(), state)

    def _all_arrays(self) -> Arrays:
        return self.arrays() | self.encoder.scale.arrays("observations")


class PolicyAgent(DeepAgent):
    """One whose actor gives each action a probability. Its settings may include `noise_hold`."""

    def __init__(self, envs: Envs, settings: Any, seed: int) -> None:
        super().__init__(envs, settings, seed)
        self.network = self.make_network(self.actions.count, UNDECIDED)
        self.actor = (
            SoftmaxPolicy(self.network, self.actions.count)
            if isinstance(self.actions, Choices)
            else GaussianPolicy(self.network, self.actions.count, self.actions.bounded)
        )
        self.kind, self._noise = self.actor.kind, HeldNoise(self.actor.noise, self.rng, self.copies)

    @property
    def hold(self) -> float:
        return getattr(self.settings, "noise_hold", 1)

    def choose(self, inputs: Tensor, cues: Cues, best: bool) -> NDArray[Any]:
        noise = 0.0 if best else self._noise.draw(self.hold)
        return self.actor.choose(self.network.forward(inputs), noise, cues.masks)

    def outputs(self, inputs: Tensor, masks: Masks = None) -> Tensor:
        return self.actor.readable(self.network.forward(inputs), masks)
