"""The room as a tiny picture, one pixel to a cell, for an agent that learns to see."""

import numpy as np

from agents.tabular.mdp import Array
from game.worlds.classroom import level as tiles
from game.worlds.classroom.level import Level
from game.worlds.classroom.rules import in_sight

PUPIL, TEACHER, HER_GAZE = (60, 160, 255), (255, 40, 40), (90, 0, 0)
INKS = {
    tiles.WALL: (110, 110, 110),
    tiles.GOAL: (0, 255, 0),
    tiles.PIT: (120, 0, 120),
    tiles.CLIFF: (120, 0, 120),
    tiles.STAR: (160, 160, 0),
    tiles.DESK: (110, 80, 40),
    tiles.FRIEND: (0, 170, 90),
}


def backdrops(level: Level, hidden: bool) -> Array:
    """The room without the pupil, for each phase of the teacher's round."""
    patrol = level.patrol()
    room = np.array([[INKS.get(kind, (0, 0, 0)) for kind in row] for row in level.tiles], np.uint8)
    rooms = np.tile(room, (max(1, len(patrol)), 1, 1, 1))
    for picture, (cell, facing) in zip(rooms, () if hidden else patrol, strict=False):
        picture[in_sight(level, cell, facing)] += np.array(HER_GAZE, np.uint8)
        picture[cell] = TEACHER
    return rooms


def pictures(rooms: Array, states: Array) -> Array:
    phases, rows, columns = np.unravel_index(states % rooms[..., 0].size, rooms.shape[:3])
    drawn = rooms[phases]
    drawn[np.arange(len(states)), rows, columns, 1:] = PUPIL[1:]  # the red is left to show her gaze
    return drawn
