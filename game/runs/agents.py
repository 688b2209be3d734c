"""The agents that can be named. Each is imported only where it runs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from game.runs.record import Recipe
from learners.wording import N_

Family = Literal["table", "planner", "bandit", "network", "search", "board"]


@dataclass(frozen=True)
class AgentEntry:
    source: str | type  # "module:class" within agents, or a plugin's class
    title: str
    family: Family = "table"
    actions: Literal["choices", "throttles", "either"] = "either"  # that its network can take
    networks: tuple[str, ...] = ("mlp", "cnn")
    crewed: bool = False  # it has workers in other processes
    taught: bool = False  # it learns from what a teacher shows
    steerable: bool = False  # though it has a network, it can learn from actions that were not its own


NETWORKS = {"mlp": "MLP", "cnn": "CNN", "gru": "GRU"}
RECURRENT = "recurrent_ppo:RecurrentPPO"  # what "gru" turns PPO into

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
    "ppo": AgentEntry("ppo:PPO", "PPO", "network", networks=("mlp", "cnn", "gru")),
    "dqn": AgentEntry("dqn:DQN", "DQN", "network", "choices", steerable=True),
    "rainbow": AgentEntry("dqn:Rainbow", "Rainbow", "network", "choices", steerable=True),
    "reinforce": AgentEntry("reinforce:Reinforce", "REINFORCE", "network"),
    "actor-critic": AgentEntry("actor_critic:ActorCritic", N_("Actor-critic"), "network"),
    "a3c": AgentEntry("a3c:A3C", "A3C", "network", crewed=True),
    "ddpg": AgentEntry("ddpg:DDPG", "DDPG", "network", "throttles"),
    "genetic": AgentEntry("genetic:Genetic", N_("Genetic algorithm"), "network", networks=("mlp",)),
    "cloning": AgentEntry("cloning:Cloning", N_("Cloning"), "network", taught=True, steerable=True),
    "mcts": AgentEntry("search.mcts:Mcts", "MCTS", "search", "choices", steerable=True),
    "alphago": AgentEntry("search.alphago:AlphaGo", "AlphaGo", "board", "choices"),
    "alphazero": AgentEntry("search.alphazero:AlphaZero", "AlphaZero", "board", "choices"),
}


def network_in(settings: Mapping[str, float]) -> str:
    return [*NETWORKS][int(settings.get("network", 0))]


def has_policy(recipe: Recipe) -> bool:
    """Whether it can be exported as a function from observations to actions."""
    return AGENTS[recipe.agent].family == "network" and network_in(recipe.settings) != "gru"
