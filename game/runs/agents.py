"""The agents that can be named. Each is imported only where it runs."""

from dataclasses import dataclass
from typing import Literal

from learners.wording import N_


@dataclass(frozen=True)
class AgentEntry:
    source: str  # "module:class" within agents
    title: str
    family: Literal["table", "planner", "bandit", "network"] = "table"


AGENTS = {
    "q-learning": AgentEntry("tabular.temporal_difference:QLearning", N_("Q-learning")),
    "sarsa": AgentEntry("tabular.temporal_difference:Sarsa", "Sarsa"),
    "expected-sarsa": AgentEntry("tabular.temporal_difference:ExpectedSarsa", N_("Expected Sarsa")),
    "sarsa-lambda": AgentEntry("tabular.traces:SarsaLambda", "Sarsa(λ)"),
    "double-q-learning": AgentEntry("tabular.temporal_difference:DoubleQLearning", N_("Double Q-learning")),
    "dyna-q": AgentEntry("tabular.dyna:DynaQ", "Dyna-Q"),
    "monte-carlo": AgentEntry("tabular.monte_carlo:MonteCarloControl", N_("Monte Carlo control")),
    "td": AgentEntry("tabular.temporal_difference:TD0", "TD(0)"),
    "monte-carlo-prediction": AgentEntry("tabular.monte_carlo:MonteCarloPrediction", N_("Monte Carlo prediction")),
    "policy-evaluation": AgentEntry("tabular.planning:PolicyEvaluation", N_("Policy evaluation"), "planner"),
    "policy-iteration": AgentEntry("tabular.planning:PolicyIteration", N_("Policy iteration"), "planner"),
    "value-iteration": AgentEntry("tabular.planning:ValueIteration", N_("Value iteration"), "planner"),
    "greedy": AgentEntry("tabular.bandits:Greedy", N_("Greedy"), "bandit"),
    "epsilon-greedy": AgentEntry("tabular.bandits:EpsilonGreedy", N_("ε-greedy"), "bandit"),
    "optimistic": AgentEntry("tabular.bandits:Optimistic", N_("Optimistic"), "bandit"),
    "softmax": AgentEntry("tabular.bandits:Softmax", "Softmax", "bandit"),
    "ucb": AgentEntry("tabular.bandits:UCB", "UCB", "bandit"),
    "thompson": AgentEntry("tabular.bandits:Thompson", N_("Thompson sampling"), "bandit"),
    "ppo": AgentEntry("ppo:PPO", "PPO", "network"),
}
