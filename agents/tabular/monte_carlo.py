"""First-visit Monte Carlo, for prediction and for control (Sutton and Barto, chapter 5)."""

from dataclasses import replace

import numpy as np

from agents.tabular.table import ControlSettings, PredictionSettings, Step, TabularAgent, Update
from learners.protocol import Card, Explanation
from learners.wording import N_

LONGEST = 10_000  # steps that it remembers before it learns from them anyway
RETURN = ("G′", N_("all the later rewards, discounted; after a time limit, its own guess stands in for the rest"))


class MonteCarlo(TabularAgent):
    def prepare(self) -> None:
        self._episodes: list[list[tuple[int, int, float]]] = [[] for _ in self.offsets]
        self._written: list[int] = []

    def learn(self, step: Step) -> None:
        columns = 0 * step.actions if self.predicts else step.actions
        moves = zip(step.rows.tolist(), columns.tolist(), step.rewards.tolist(), strict=True)
        for copy, (episode, move, real, ended) in enumerate(
            zip(self._episodes, moves, step.real.tolist(), step.ended.tolist(), strict=True)
        ):
            if real:
                episode.append(move)
            if episode and (ended or len(episode) >= LONGEST):
                row = step.next_rows[copy : copy + 1]
                rest = (self.q[row, 0] if self.predicts else self.best(row)).item() * bool(step.going_on[copy])
                self._look_back(episode, rest, shown=copy == 0)
                episode.clear()

    def _look_back(self, episode: list[tuple[int, int, float]], later: float, shown: bool) -> None:
        gamma, first_visits = self.settings.gamma, {}
        for row, column, reward in reversed(episode):
            first_visits[row, column] = reward, later
            later = reward + gamma * later
        for entry, (reward, later) in first_visits.items():
            self.visits[entry] += 1
            before, rate = self.q.item(entry), self.settings.alpha or 1 / self.visits.item(entry)
            self.q[entry] += rate * (reward + gamma * later - before)
            if shown and entry == episode[0][:2]:
                self.last, self._written = (
                    Update(*entry, before, rate, reward, later, self.q.item(entry), None),
                    [row for row, _ in first_visits],
                )

    def explain(self) -> Explanation | None:
        told = super().explain()
        return told and replace(told, picture=told.picture | {"also": np.array(self._written)})


class MonteCarloPrediction(MonteCarlo):
    settings: PredictionSettings
    predicts = True
    card = Card(
        N_("Monte Carlo prediction"),
        N_("Wanders to the end, and averages what really followed each state."),
        N_(
            "It judges a fixed policy, here a random one, and learns only when an episode is over. Each state then "
            "moves toward the rewards that really came after it. That needs no guesses and has no bias, but it is "
            "noisy."
        ),
        ("V(s) ← V(s) + α · (r + γ · G′ − V(s))",),
        (RETURN,),
    )


class MonteCarloControl(MonteCarlo):
    settings: ControlSettings
    card = Card(
        N_("Monte Carlo control"),
        N_("Plays a whole episode, then favours the actions that paid."),
        N_(
            "It learns only when an episode is over. Each action then moves toward the rewards that really came after "
            "it, and the next episode mostly takes the best actions. One unlucky step taints all that came before it."
        ),
        ("Q(s, a) ← Q(s, a) + α · (r + γ · G′ − Q(s, a))",),
        (RETURN,),
    )
