"""Architecture search (Zoph and Le, 2017): a recurrent controller proposes networks, and races random search."""

from typing import Annotated, Any

import numpy as np
from sklearn.base import clone
from sklearn.compose import TransformedTargetRegressor
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from learners.controller import Controller
from learners.pictures import Bar, Bars, Graph, Mark, Panel
from learners.protocol import Card
from learners.settings import Settings, setting
from learners.tabular import drawing
from learners.tabular.predictor import goodness
from learners.tabular.search import Search
from learners.wording import N_, InputError, Phrase, Words

WIDTHS = (0, 2, 4, 8, 16)
DECISIONS: dict[str, tuple[Any, ...]] = {
    N_("Layer 1"): WIDTHS,
    N_("Layer 2"): WIDTHS,
    N_("Layer 3"): WIDTHS,
    N_("Activation"): ("tanh", "relu", "logistic"),
    N_("Learning rate"): (0.001, 0.005, 0.03, 0.2),
}
PROPOSALS, CHILD_EPOCHS, VALIDATION_SHARE, ROWS_JUDGED, FEWEST_ROWS = 4, 60, 0.3, 600, 8
Design = tuple[int, ...]  # an index into each of DECISIONS


class ArchitectureSettings(Settings, frozen=True):
    rounds: Annotated[
        int,
        setting(
            N_("Rounds"), N_("In each, the controller and random search both try four networks."), 1, 200, scale="log"
        ),
    ] = 30
    learning_rate: Annotated[
        float,
        setting(
            N_("Learning rate"), N_("How fast the controller makes up its mind."), 0.001, 0.3, symbol="α", scale="log"
        ),
    ] = 0.02


class ArchitectureSearch(Search):
    settings: ArchitectureSettings
    pace = 10
    card = Card(
        N_("Architecture search"),
        N_("One network learns to design others."),
        N_(
            "A recurrent controller picks a network's layers, activation and learning rate, one choice after another. "
            "Each design is trained briefly, and its validation score is the controller's reward. Policy gradient "
            "makes good choices likelier, though in a small space random search often finds as good a best."
        ),
        ("∇J = Σ (R − b) · ∇ log π(a_{t} | a_{1}, …, a_{t−1})",),
        (
            ("R, b", N_("a design's validation score, and the recent mean of those")),
            ("π, a", N_("the controller, and its choices")),
        ),
    )

    def learn(self) -> None:
        sizes = [len(options) for options in DECISIONS.values()]
        if not self.steps:
            if len(self.problem.x_train) < FEWEST_ROWS:
                raise InputError(N_("There are too few points to cross-validate. Add some more."))
            self.begin(self.problem.x_train)
            self._controller, self._rng = Controller(sizes, self.seed), np.random.default_rng(self.seed)
            self._rows = self._rng.permutation(len(self.x))[:ROWS_JUDGED]
            self._known: dict[Design, float] = {}
            self.rewards: dict[str, list[float]] = {N_("controller"): [], N_("random search"): []}
        proposed = self._controller.propose(PROPOSALS)
        drawn = [tuple(self._rng.integers(sizes).tolist()) for _ in range(PROPOSALS)]
        for rewards, designs in zip(self.rewards.values(), (proposed, drawn), strict=True):
            rewards += map(self._reward, designs)
        earned = self.rewards["controller"]
        self._controller.reinforce(earned[-PROPOSALS:], self.settings.learning_rate)
        if (best := int(np.argmax(earned))) >= len(earned) - PROPOSALS:
            self._best = proposed[best % PROPOSALS]
            self.estimator = clone(self._child(self._best)).fit(self.x, self.problem.y_train)

    def _child(self, design: Design) -> Pipeline:
        *widths, activation, rate = (options[index] for options, index in zip(DECISIONS.values(), design, strict=True))
        network = (MLPClassifier if self.problem.classify else MLPRegressor)(
            hidden_layer_sizes=tuple(filter(None, widths)),
            activation=activation,
            learning_rate_init=rate,
            max_iter=CHILD_EPOCHS,
            n_iter_no_change=CHILD_EPOCHS,
            random_state=self.seed,
        )
        if not self.problem.classify:
            network = TransformedTargetRegressor(network, transformer=StandardScaler())
        return make_pipeline(*self.preparation(scaled=True), network)

    def _reward(self, design: Design) -> float:
        if design not in self._known:
            x, y = self.x, self.problem.y_train
            judging, learning = np.split(self._rows, [int(VALIDATION_SHARE * len(self._rows))])
            predicted = self._child(design).fit(x[learning], y[learning]).predict(x[judging])
            self._known[design] = max(goodness(y[judging], predicted, self.problem.classify) or 0.0, 0.0)
        return self._known[design]

    def is_done(self) -> bool:
        return self.steps >= self.settings.rounds

    def _chosen(self) -> dict[str, Any]:
        return {name: options[index] for (name, options), index in zip(DECISIONS.items(), self._best, strict=True)}

    def caption(self) -> Words:
        *widths, activation, rate = self._chosen().values()
        layers = "–".join(str(width) for width in widths if width) or "0"
        return Phrase(
            N_("The controller's best: layers {layers}, {activation}, rate {rate}"),
            layers=layers,
            activation=activation,
            rate=rate,
        )

    def panels(self) -> list[Panel]:
        marks = []
        for (name, rewards), tone in zip(self.rewards.items(), ("good", "warm"), strict=True):
            by_round = np.reshape(rewards, (-1, PROPOSALS))
            marks.append(Mark("line", drawing.series(by_round.mean(axis=1)), tone, Phrase(name)))
            marks.append(Mark("dashed", drawing.series(np.maximum.accumulate(by_round.max(axis=1))), tone))
        bars = [
            Bar(
                Phrase("{decision}: {option}", decision=Phrase(name), option=options[index] or Phrase(N_("left out"))),
                chance,
                f"{chance:.0%}",
                "good",
            )
            for (name, options), (index, chance) in zip(DECISIONS.items(), self._controller.favourites(), strict=True)
        ]
        race = Graph(
            Phrase(N_("Mean score of each round; dashed, the best so far")),
            Phrase(N_("Rounds")),
            marks,
            covers=((self.settings.rounds, 1),),
        )
        return [race, Bars(Phrase(N_("The controller's favourite choices")), bars)]

    def findings(self) -> dict[str, Any]:
        late = {
            name: {"best": max(rewards), "last_mean": float(np.mean(rewards[-5 * PROPOSALS :]))}
            for name, rewards in self.rewards.items()
        }
        return {"design": self._chosen(), "race": late}
