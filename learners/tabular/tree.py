"""A decision tree, with cost-complexity pruning."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any

import numpy as np
from sklearn.base import clone
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from learners.pictures import Array, Bar, Bars, Branch, Mark, Panel, Picture, TreeDiagram, Why
from learners.protocol import Card
from learners.settings import Settings, setting
from learners.tabular.predictor import Predictor, goodness
from learners.wording import N_, Phrase, Words, figure

LEVELS_SHOWN, CUTS_SHOWN = 4, 200
LEAF = -1
DEPTH = setting(N_("Depth"), N_("The most questions that it may ask about one point."), 1, 20, scale="square")


class TreeSettings(Settings, frozen=True):
    depth: Annotated[int, DEPTH] = 4
    pruning: Annotated[
        float,
        setting(N_("Pruning"), N_("Branches that gain less than this for each leaf are cut off again."),
                0, 0.2, symbol="α", scale="square"),
    ] = 0.0  # fmt: skip


class DecisionTree(Predictor):
    settings: TreeSettings
    scaled = False
    card = Card(
        N_("Decision tree"),
        N_("Asks yes-or-no questions until the answer is clear."),
        N_(
            "At each node it tries every cut of every feature, and keeps the one that leaves the two sides purest. It "
            "does the same on each side, and so divides the space into boxes. A deep tree fits its noise too, so "
            "pruning cuts back the branches that gain little."
        ),
        ("H = −Σ p_{c} · log_{2} p_{c}", "gain = H − (n_{yes} · H_{yes} + n_{no} · H_{no}) / n"),
        (
            ("H", N_("entropy: 0 for a pure node, 1 for an even mix of two; for numbers, the variance")),
            ("p_{c}, n", N_("the share of each class, and the count of points, in a node")),
        ),
    )

    def build(self) -> Any:
        depth, alpha = self.settings.depth, self.settings.pruning
        if self.problem.classify:
            return DecisionTreeClassifier(criterion="entropy", max_depth=depth, ccp_alpha=alpha, random_state=self.seed)
        alpha *= float(self.problem.y_train.var())  # so that the slider means the same in any units
        return DecisionTreeRegressor(max_depth=depth, ccp_alpha=alpha, random_state=self.seed)

    @cached_property
    def _unpruned(self) -> Any:
        if not self.settings.pruning:
            return self.estimator
        return clone(self.estimator).set_params(ccp_alpha=0).fit(self.x, self.problem.y_train)

    def _children(self, node: int, kept: int) -> list[tuple[int, int]]:
        """Each child in the unpruned tree, with its number in the pruned one, or LEAF if it is gone."""
        whole, cut = self._unpruned.tree_, self.estimator.tree_
        if whole.children_left[node] == LEAF:
            return []
        survivors = (LEAF, LEAF) if kept == LEAF else (cut.children_left[kept], cut.children_right[kept])
        return list(zip((whole.children_left[node], whole.children_right[node]), survivors, strict=True))

    def caption(self) -> Words:
        return Phrase(N_("Leaves: {count}"), count=self.estimator.get_n_leaves())

    def picture(self, fineness: int) -> Picture:
        picture = super().picture(fineness)
        if not (self.problem.is_map and self.problem.shown_inputs):
            return picture
        elsewhere = self.prepared(self.problem.design_at(self.problem.view[:1]))[0]
        cuts = [cut for cut, _ in zip(self._cuts(0, 0, self.problem.view, elsewhere), range(CUTS_SHOWN), strict=False)]
        curved = len(self.problem.names) > 2  # an extra feature's cuts show only in the traced boundary
        return replace(picture, marks=(picture.marks if curved else []) + cuts)

    def _cuts(self, node: int, kept: int, box: Array, elsewhere: Array) -> Iterator[Mark]:
        children, tree = self._children(node, kept), self._unpruned.tree_
        axis, at = tree.feature[node], tree.threshold[node]
        if children and axis > 1:
            if axis < len(self.problem.names) - len(self.problem.products):
                yield from self._cuts(*children[int(elsewhere[axis] > at)], box, elsewhere)
        elif children:
            line, below, above = box.copy(), box.copy(), box.copy()
            line[:, axis] = below[1, axis] = above[0, axis] = at
            yield (
                Mark("dashed", line, "muted") if children[0][1] == LEAF else Mark("line" if node == 0 else "thin", line)
            )
            for child, part in zip(children, (below, above), strict=True):
                yield from self._cuts(*child, part, elsewhere)

    def _branch(self, node: int, kept: int, level: int) -> Branch:
        tree, problem, children = self._unpruned.tree_, self.problem, self._children(node, kept)
        value, asks = tree.value[node, 0], bool(children) and (kept == LEAF or children[0][1] != LEAF)
        if asks:
            words = f"{problem.names[tree.feature[node]]} ≤ {figure(tree.threshold[node])}"
        else:
            words = (
                problem.class_names[self.estimator.classes_[value.argmax()]]
                if problem.classify
                else figure(value[0], 4)
            )
        impurity = (
            f"H {abs(tree.impurity[node]):.2f}"
            if problem.classify
            else f"σ {figure(abs(tree.impurity[node]) ** 0.5, 2)}"
        )
        shown = tuple(self._branch(*child, level + 1) for child in children) if level < LEVELS_SHOWN else ()
        shares = self.spread(value) if problem.classify else np.zeros(0)
        summary = f"{impurity} · n {tree.n_node_samples[node]}"
        return Branch(int(kept), words, summary, shares, kept == LEAF, shown)

    def panels(self) -> list[Panel]:
        problem = self.problem
        panels: list[Panel] = [
            TreeDiagram(
                Phrase(N_("Yes goes up, and no goes down. Each box has n points, and H is how mixed they are.")),
                self._branch(0, 0, 0),
            )
        ]
        if self.settings.pruning and problem.test.any():
            inputs, bars = self.prepared(problem.x[problem.test]), []
            for label, tree in (
                (N_("Before: {count} leaves"), self._unpruned),
                (N_("After: {count} leaves"), self.estimator),
            ):
                score = goodness(problem.y[problem.test], tree.predict(inputs), problem.classify) or 0.0
                reading = f"{score:.0%}" if problem.classify else figure(score, 2)
                bars.append(Bar(Phrase(label, count=tree.get_n_leaves()), score, reading))
            panels.append(Bars(Phrase(N_("Pruning, on the held-out points")), bars))
        return panels

    def reason(self, inputs: Array, place: Array) -> tuple[Words, list[Mark]]:
        tree, path = self.estimator.tree_, self.estimator.decision_path(inputs).indices
        answers = [
            f"{self.problem.names[tree.feature[node]]} {'≤' if child == tree.children_left[node] else '>'} "
            + figure(tree.threshold[node])
            for node, child in pairwise(path)
        ]
        return " → ".join(answers), []

    def why(self, place: Array) -> Why:
        inputs = self.prepared(self.problem.design_at(place[None]))
        return replace(super().why(place), path=tuple(self.estimator.decision_path(inputs).indices.tolist()))
