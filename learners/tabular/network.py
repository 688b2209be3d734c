"""A small neural network, trained an epoch at a time."""

from copy import deepcopy
from typing import Annotated, Any

import msgspec
import numpy as np
from scipy.special import expit, softmax
from sklearn.base import clone
from sklearn.neural_network import MLPClassifier, MLPRegressor

from learners.pictures import Array, Graph, Mark, NetworkDiagram, Panel
from learners.protocol import Card
from learners.settings import Settings, choice, setting, switch
from learners.tabular import drawing
from learners.tabular.model import Recipe
from learners.tabular.predictor import THUMBNAIL, Predictor
from learners.wording import N_, Phrase, Words

ACTIVATIONS = {"tanh": "tanh", "relu": "ReLU"}
MOST_NEURONS, INPUTS_SHOWN = 16, 8
VALIDATION_SHARE, PATIENCE, ROWS_TRACED = 0.25, 60, 1000
TRAIN_BY_EPOCH = """*preparers, network = steps
rows = np.flatnonzero(~test)
rows = rows[np.random.default_rng({seed}).permutation(len(rows)) >= {validation}]  # the rest chose when to stop
for preparer in preparers:
    x = preparer.fit(x[rows]).transform(x)
for epoch in range({epochs}):
    network.partial_fit(x[rows], {targets})
predicted = {predictions}"""


def _layer(title: str) -> msgspec.Meta:
    return setting(
        title, N_("Its number of neurons. With none, the layer is left out."), 0, MOST_NEURONS, group="layers"
    )


class NetworkSettings(Settings, frozen=True):
    learning_rate: Annotated[
        float,
        setting(N_("Learning rate"), N_("How far each step moves the weights."), 1e-4, 1, symbol="α", scale="log"),
    ] = 0.02
    activation: Annotated[
        int, choice(N_("Activation"), N_("The bend in each neuron: smooth, or a sharp corner."), ACTIVATIONS)
    ] = 0
    early_stopping: Annotated[
        int,
        switch(
            N_("Early stopping"),
            N_("Set a quarter of the training points aside, and keep the weights that suit them best."),
        ),
    ] = 0
    epochs: Annotated[
        int, setting(N_("Epochs"), N_("How many passes over the points it makes."), 1, 5000, scale="log")
    ] = 300
    layer1: Annotated[int, _layer(N_("Layer 1"))] = 6
    layer2: Annotated[int, _layer(N_("Layer 2"))] = 4
    layer3: Annotated[int, _layer(N_("Layer 3"))] = 0
    layer4: Annotated[int, _layer(N_("Layer 4"))] = 0


class Network(Predictor):
    settings: NetworkSettings
    pace = 60
    card = Card(
        N_("Neural network"),
        N_("Layers of simple neurons build up a complicated shape."),
        N_(
            "Each neuron takes a weighted sum of the layer before it, and bends the result. The error at the output is "
            "passed back through the same weights, which tells each weight its share of the blame. Every weight then "
            "moves a little to lessen the error, over and over."
        ),
        (
            "a_{l} = f(W_{l} · a_{l−1} + b_{l})",
            "δ_{l} = (W_{l+1}^{T} · δ_{l+1}) · f′",
            "∂L/∂W_{l} = δ_{l} · a_{l−1}^{T}",
        ),
        (
            ("a, f", N_("a layer's outputs, and the activation")),
            ("W, b", N_("the weights and the intercept")),
            ("δ, L", N_("the error as it reaches a layer, and the loss")),
        ),
    )

    def build(self) -> Any:
        settings = self.settings
        layers = tuple(filter(None, (settings.layer1, settings.layer2, settings.layer3, settings.layer4)))
        return (MLPClassifier if self.problem.classify else MLPRegressor)(
            hidden_layer_sizes=layers,
            activation=list(ACTIVATIONS)[settings.activation],
            learning_rate_init=settings.learning_rate,
            batch_size=min(len(self.x), max(128, len(self.x) // 50)),
            random_state=self.seed,
        )

    def _set_out(self) -> None:
        problem, count = self.problem, len(self.problem.y_train)
        self._set_aside = int(VALIDATION_SHARE * count) * self.settings.early_stopping
        learns = np.random.default_rng(self.seed).permutation(count) >= self._set_aside
        self.begin(problem.x_train[learns])
        self._y, self._classes = problem.y_train[learns], np.unique(problem.y_train)
        self._middle, self._spread = (
            (0.0, 1.0) if problem.classify else (float(self._y.mean()), float(self._y.std()) or 1.0)
        )
        parts = {N_("training"): (problem.x_train[learns], self._y)}
        if self._set_aside:
            parts[N_("validation")] = problem.x_train[~learns], problem.y_train[~learns]
        elif (known := problem.test & (np.isin(problem.y, self._classes) | (not problem.classify))).any():
            parts[N_("held out")] = problem.x[known], problem.y[known]  # only watched
        every = {name: 1 + len(y) // ROWS_TRACED for name, (_, y) in parts.items()}
        self._watched = {name: (self.prepared(x[:: every[name]]), y[:: every[name]]) for name, (x, y) in parts.items()}
        self._losses: dict[str, list[float]] = {name: [] for name in parts}
        self._best_epoch = 0
        self._best_weights: tuple[list[Array], list[Array]] | None = None

    def learn(self) -> None:
        if not self.steps:
            self._set_out()
        if self.problem.classify:
            self.estimator.partial_fit(self.x, self._y, classes=None if self.steps else self._classes)
        else:
            self.estimator.partial_fit(self.x, (self._y - self._middle) / self._spread)
        for name, (x, y) in self._watched.items():
            self._losses[name].append(self.loss(x, y))
        validation = self._losses.get("validation")
        if validation and validation[-1] <= validation[self._best_epoch - 1]:
            self._best_epoch, self._best_weights = (
                self.steps + 1,
                deepcopy((self.estimator.coefs_, self.estimator.intercepts_)),
            )

    def is_done(self) -> bool:
        out_of_patience = bool(self._set_aside) and self.steps >= self._best_epoch + PATIENCE
        return out_of_patience or self.steps >= self.settings.epochs

    def finish(self) -> None:
        super().finish()
        if self._best_weights:
            self.estimator.coefs_, self.estimator.intercepts_ = self._best_weights

    def forward(self, inputs: Array) -> list[Array]:
        """The inputs, then each layer's outputs. The last are probabilities, or a standardised prediction."""
        layers = [inputs]
        *hidden, (weights, biases) = zip(self.estimator.coefs_, self.estimator.intercepts_, strict=True)
        for inner_weights, inner_biases in hidden:
            sums = layers[-1] @ inner_weights + inner_biases
            layers.append(np.maximum(sums, 0) if self.settings.activation else np.tanh(sums))
        sums = layers[-1] @ weights + biases
        if self.problem.classify:
            sums = expit(sums) if sums.shape[1] == 1 else softmax(sums, axis=1)
        return [*layers, sums]

    def _wanted(self, y: Array) -> Array:
        if not self.problem.classify:
            return ((y - self._middle) / self._spread)[:, None]
        return (y[:, None] == self._classes)[:, len(self._classes) == 2 :]

    def loss(self, inputs: Array, y: Array) -> float:
        outputs, wanted = self.forward(inputs)[-1], self._wanted(y)
        if not self.problem.classify:
            return float(((outputs - wanted) ** 2).mean() / 2)
        true = np.where(wanted, outputs, 1 - outputs) if outputs.shape[1] == 1 else outputs[wanted]
        return float(-np.log(true.clip(1e-12)).mean())

    def backward(self, layers: list[Array], y: Array) -> list[Array]:
        """For each row, the error δ at each layer after the inputs."""
        errors = [layers[-1] - self._wanted(y)]
        for weights, outputs in zip(self.estimator.coefs_[:0:-1], layers[-2:0:-1], strict=True):
            slope = outputs > 0 if self.settings.activation else 1 - outputs**2
            errors.insert(0, errors[0] @ weights.T * slope)
        return errors

    def predict(self, inputs: Array) -> Array:
        predicted = self.estimator.predict(inputs)
        return predicted if self.problem.classify else self._middle + self._spread * predicted

    def caption(self) -> Words:
        if self.finished and self._best_weights:
            return Phrase(N_("Stopped, and went back to epoch {epoch}"), epoch=self._best_epoch)
        return Phrase(N_("Epoch {epoch}"), epoch=self.steps)

    def reason(self, inputs: Array, place: Array) -> tuple[Words, list[Mark]]:
        return self.sureness(inputs) if self.problem.classify else Phrase(N_("read off the curve")), []

    def panels(self) -> list[Panel]:
        rows = THUMBNAIL if self.problem.is_map else 1
        maps = []
        for layer in self.forward(self.prepared(self.problem.grid(THUMBNAIL))):
            maps.append((layer / abs(layer).max(axis=0).clip(1e-6)).T.reshape(-1, rows, THUMBNAIL))
        if self.problem.classify:
            maps[-1] = 2 * layer.T.reshape(-1, rows, THUMBNAIL) - 1
        x, y = self._watched["training"]
        errors, weights = self.backward(self.forward(x), y), list(self.estimator.coefs_)
        maps[0], weights[0] = maps[0][:INPUTS_SHOWN], weights[0][:INPUTS_SHOWN]
        blame = [abs(into) * abs(error).mean(axis=0) for into, error in zip(weights, errors, strict=True)]
        title = Phrase(N_("What each neuron sees. Dots carry the error back."))
        marks = [
            Mark("line", drawing.series(losses), "accent" if name == "training" else "warm", Phrase(name))
            for name, losses in self._losses.items()
        ]
        curve = Graph(Phrase(N_("Loss")), Phrase(N_("Epochs")), marks, self._best_epoch or None)
        return [NetworkDiagram(title, self.problem.names[:INPUTS_SHOWN], maps, weights, blame), curve]

    def recipe(self) -> Recipe:
        middle, spread = repr(self._middle), repr(self._spread)
        code = TRAIN_BY_EPOCH.format(
            seed=self.seed,
            validation=self._set_aside,
            epochs=self._best_epoch if self.finished and self._best_weights else self.steps,
            targets="y[rows], classes=np.unique(y[~test])"
            if self.problem.classify
            else f"(y[rows] - {middle}) / {spread}",
            predictions="network.predict(x)" if self.problem.classify else f"{middle} + {spread} * network.predict(x)",
        )
        return Recipe([*self.preparation(self.scaled), clone(self.estimator)], code)
