"""k-means by Lloyd's algorithm, with its two halves as separate steps."""

from functools import cached_property
from typing import Annotated, Any

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn import cluster

from learners.pictures import MAX_MARKED, Array, Graph, Mark, Panel, Picture, Scores, Why
from learners.protocol import Card
from learners.settings import Settings
from learners.tabular import drawing
from learners.tabular.model import Recipe
from learners.tabular.unlabelled import GROUPS, PREPARE, Unlabelled
from learners.wording import N_, Phrase, figure

ELBOW_GROUPS, ELBOW_ROWS, MOST_STEPS = 9, 2000, 601


class KMeansSettings(Settings, frozen=True):
    k: Annotated[int, GROUPS] = 3


class KMeans(Unlabelled):
    settings: KMeansSettings
    pace = 1.5
    card = Card(
        N_("k-means"),
        N_("Finds groups by moving centres to the middle of their points."),
        N_(
            "It repeats two steps: give each point to its nearest centre, then move each centre to the mean of its "
            "points. Neither step can raise the total squared distance, so it settles. Where it settles depends on "
            "where the centres began."
        ),
        ("min Σ |x − μ_{c(x)}|²",),
        (("μ, c(x)", N_("a centre, and the one nearest to x")),),
    )

    def learn(self) -> None:
        if not self.steps:
            self._trail, self._settled = [self.first_centres(self.settings.k)], False
            self.groups: Array | None = None
        elif self.steps % 2:
            groups = self._distances(self.x).argmin(axis=1)
            self._settled, self.groups = np.array_equal(groups, self.groups), groups  # type: ignore[arg-type]
        else:
            members = [self.x[self.groups == index] for index in range(len(self.centres))]
            means = [rows.mean(axis=0) if len(rows) else old for rows, old in zip(members, self.centres, strict=True)]
            self._trail.append(np.array(means))

    @property
    def centres(self) -> Array:
        return self._trail[-1]

    def is_done(self) -> bool:
        return self._settled or self.steps >= MOST_STEPS

    def _distances(self, rows: Array) -> Array:
        return cdist(rows, self.centres, "sqeuclidean")

    def picture(self, fineness: int) -> Picture:
        distances = self._distances(self.over_grid(fineness)).reshape(fineness, fineness, -1)
        marks = drawing.boundaries(self.problem.ticks(fineness), -distances)
        centres, trails = self.on_plot(self.centres), self.on_plot(np.array(self._trail)).swapaxes(0, 1)
        rows = self.problem.sample(MAX_MARKED)
        for index, (centre, trail) in enumerate(zip(centres, trails, strict=True)):
            if self.groups is not None:
                members = self.problem.shown_train[rows][self.groups[rows] == index]
                marks.append(Mark("links", drawing.links(centre, members), index))
            marks.append(Mark("line", trail))
        marks += [Mark("handles", centre[None], index) for index, centre in enumerate(centres)]
        if self._settled:
            caption = N_("Settled: no point changed its group.")
        elif self.steps == 1:
            caption = N_("Drag the centres to choose where they start.")
        else:
            caption = (
                N_("Move: each centre goes to its points' mean.")
                if self.steps % 2
                else N_("Assign: each point joins its nearest centre.")
            )
        groups = None if self.groups is None else self.by_table_row(self.groups)
        return Picture(Phrase(caption), 0.55 * softmax(-20 * distances, axis=-1), marks, groups)

    @cached_property
    def _elbow(self) -> Array:
        rows = self.x[self.problem.sample(ELBOW_ROWS)]
        counts = range(1, min(max(ELBOW_GROUPS, self.settings.k), len(rows)) + 1)
        return drawing.series(
            [cluster.KMeans(k, random_state=self.seed).fit(rows).inertia_ / len(rows) for k in counts]
        )

    def panels(self) -> list[Panel]:
        now = np.array([[len(self.centres), self._distances(self.x).min(axis=1).mean()]])
        marks = [
            Mark("line", self._elbow, "accent", Phrase(N_("settled"))),
            Mark("handles", now, "warm", Phrase(N_("now"))),
        ]
        return [Graph(Phrase(N_("Mean squared distance: look for the elbow")), "k", marks)]

    def scores(self) -> Scores:
        return self.mean_scores("squared_distance", lambda rows: self._distances(rows).min(axis=1))

    def why(self, place: Array) -> Why:
        distances = self._distances(self.at(place[None]))[0]
        group = int(distances.argmin())
        reason = Phrase(N_("its centre is the nearest, {distance} away"), distance=figure(distances[group] ** 0.5, 2))
        link = Mark("links", drawing.links(place, self.on_plot(self.centres)[group][None]))
        return Why(Phrase(N_("Group {number}"), number=group + 1), reason, group, [link])

    def findings(self) -> dict[str, Any]:
        return {"centres": self.in_table_units(self.centres)}

    def recipe(self) -> Recipe:
        moves = max(1, len(self._trail) - 1)
        model = cluster.KMeans(len(self.centres), init=self._trail[0].tolist(), n_init=1, max_iter=moves, tol=0)
        return Recipe(
            [*self.preparation(True), model], PREPARE + "squared_distance = model.transform(x).min(axis=1) ** 2"
        )
