"""A run's newest policy as a file for plain torch, and the worker that makes it for the window."""

from multiprocessing.connection import Connection

from agents.parts.export import policy_bytes
from game.runs.catalogue import Pairing
from game.runs.record import Recipe
from learners.protocol import Arrays
from learners.wording import InputError


def exported_policy(recipe: Recipe, state: Arrays) -> bytes:
    pairing = Pairing(recipe.world, recipe.agent)
    settings = pairing.complete(recipe.settings)
    agent = pairing.make_agent(pairing.make_envs(settings, 1, recipe.level), settings, recipe.seed)
    agent.load(state)
    return policy_bytes(agent)


class Exporter:
    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe

    def serve(self) -> None:
        try:
            self._pipe.send(exported_policy(*self._pipe.recv()))
        except InputError as error:
            self._pipe.send(error.phrase)
