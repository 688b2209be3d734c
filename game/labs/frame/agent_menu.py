"""Choosing an agent. One that cannot learn the world is greyed out, with the reason."""

from collections.abc import Container, Mapping

from game.runs.agents import AGENTS
from game.ui import menus
from game.ui.gui import Gui
from game.ui.language import _, said
from game.ui.layout import Box
from learners.wording import Phrase


def title_of(agent: str) -> str:
    return _(AGENTS[agent].title) if agent in AGENTS else agent


def agents_on_offer(
    objections: Mapping[str, Phrase], families: Container[str] = ("table", "planner", "search", "board")
) -> dict[str, str]:
    """Every one with a network, and those of some other families if they fit."""
    return {
        name: title_of(name)
        for name, entry in AGENTS.items()
        if entry.family == "network" or (entry.family in families and name not in objections)
    }


def agent_menu(
    gui: Gui,
    name: str,
    box: Box,
    label: str,
    offered: Mapping[str, str],
    objections: Mapping[str, Phrase],
    cure: str = "",
) -> str | None:
    reasons = {agent: said(why) for agent, why in objections.items() if agent in offered}
    barred = {
        agent: _("{reason}. {cure}").format(reason=why[:1].upper() + why[1:], cure=cure)
        for agent, why in reasons.items()
    }
    return menus.dropdown(gui, name, box, label, offered, barred=barred)
