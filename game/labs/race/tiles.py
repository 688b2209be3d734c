"""Each runner's tile: its newest policy at play, and how it stands."""

from dataclasses import replace
from functools import partial
from statistics import fmean, median

from game.colours import Colour
from game.labs.classroom.board import Board, Look
from game.labs.classroom.plans import draw_plan
from game.labs.frame.film import draw_picture
from game.labs.go.goban import Goban
from game.labs.go.learn import draw_game
from game.labs.race.runner import Runner
from game.runs.messages import Frame
from game.runs.races import Course
from game.ui import numbers
from game.ui.canvas import SMALL, TINY
from game.ui.gui import Gui
from game.ui.language import _, said
from game.ui.layout import Box
from game.worlds.classroom.snapshot import Snapshot as RoomSnapshot
from game.worlds.go.snapshot import Snapshot as GoSnapshot
from game.worlds.lander.scene import Scene
from game.worlds.lander.snapshot import Snapshot as FleetSnapshot
from game.worlds.picture import Picture
from learners.wording import figure


def draw_tile(
    gui: Gui, name: str, rest: Box, runner: Runner, heading: tuple[str, Colour], course: Course, measure: str
) -> None:
    canvas, (label, colour) = gui.canvas, heading
    title = rest.cut_top(22, 4)
    gui.touch(f"{name}/title", title, label, focusable=False)
    canvas.text(label, title, colour, SMALL, bold=True)
    for line in reversed(_standing(runner, course, measure)):
        canvas.text(line, rest.cut_bottom(17), gui.colours.muted, TINY + 1)
    track = rest.cut_bottom(12, 2).centred(rest.w, 4)
    for number, lane in enumerate(track.columns([1] * course.seeds, 3)):
        canvas.rect(lane, gui.colours.control, 2)
        for lap in runner.laps[number : number + 1]:
            canvas.rect(
                lane.cut_left(lane.w * (1 if lap.finished else lap.used[course.unit] / course.length)), colour, 2
            )

    runner.playback.advance(gui.now)
    if runner.trouble is not None:
        canvas.paragraph(said(runner.trouble), rest, gui.colours.bad)
    elif frame := runner.playback.current:
        following, share = runner.playback.upcoming(gui.now) or (frame, 0.0)
        _draw_world(gui, name, rest, frame, following, share, colour)
    else:
        canvas.text(_("Warming up…"), rest, gui.colours.muted, SMALL, "centre")


def _standing(runner: Runner, course: Course, measure: str) -> list[str]:
    laps = runner.finished
    if not laps:
        return [_("Seed 1 of {seeds}").format(seeds=course.seeds), ""]
    finals = [value for lap in laps if (value := lap.final(measure)) is not None]
    ending = _("Ends at {value}, over {done} of {seeds} seeds").format(
        value=figure(fmean(finals)) if finals else "–", done=len(laps), seeds=course.seeds
    )
    if diverged := sum(lap.diverged for lap in laps):
        return [ending, _("{count} diverged").format(count=diverged)]
    if not (solved := [lap.solved_at for lap in laps if lap.solved_at]):
        return [ending, ""]
    steps, seconds = map(median, zip(*solved, strict=True))
    words = _("{count} solved, at {steps} steps, {seconds:.1f} s")
    return [ending, words.format(count=len(solved), steps=numbers.count(steps), seconds=seconds)]


def _draw_world(gui: Gui, name: str, box: Box, frame: Frame, following: Frame, share: float, colour: Colour) -> None:
    canvas, now, later = gui.canvas, frame.snapshots[0], following.snapshots[0]
    match now:
        case Picture():
            draw_picture(gui, f"{name}/picture", box, now)
        case RoomSnapshot():
            board, look = Board(canvas, box, now.level), Look(frozenset({"policy", "path"}))
            still = partial(board.draw_numbers, frame.sheet, now.phase, look)
            gui.kept(
                f"{name}/board",
                box,
                (frame,),
                still if now.level.tiles else partial(draw_plan, board, frame.sheet, look),
            )
            with canvas.clipped(box):
                board.draw_people(now, later, share, look if now.level.tiles else replace(look, layers=frozenset()))
        case GoSnapshot():
            gui.kept(f"{name}/goban", box, (frame,), partial(draw_game, gui, Goban(canvas, box, now.size), frame))
        case FleetSnapshot():
            rect, scene = canvas.pixels(box), gui.memory.get(f"{name}/scene")
            if scene is None or (scene.size, scene.colours) != (rect.size, gui.colours):
                scene = gui.memory[f"{name}/scene"] = Scene(rect.size, gui.colours)
            surface, fleet = canvas.surface.subsurface(rect), now.toward(later, share)
            scene.draw_sky(surface)
            scene.draw_ghosts(surface, fleet, 0, [colour] * len(fleet.age))
            scene.draw_ground(surface, fleet.ground[0], float(fleet.wind[0]), float(fleet.pad[0]))
            scene.draw_ship(surface, fleet, 0, colour)
            canvas.round_off(box, 6, gui.colours.panel)
