"""A grid level with an agent's numbers painted on it."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from agents.protocol import Futures
from game.colours import Colour, Colours, faded, mix
from game.runs.marks import Marksheet
from game.runs.presets import Book
from game.ui import numbers
from game.ui.canvas import SMALL, TINY, Canvas
from game.ui.language import _
from game.ui.layout import Box
from game.worlds.classroom import level as tiles
from game.worlds.classroom.level import MOVES, Level
from game.worlds.classroom.rules import in_sight
from game.worlds.classroom.scene import Scene
from game.worlds.classroom.snapshot import Snapshot
from learners.wording import N_, figure

LAYERS = {
    "values": (N_("Values"), N_("What he expects from each cell. Green is a gain and orange is a loss.")),
    "q": ("Q", N_("A wedge for each move, and a dot each for listening and whispering.")),
    "policy": (N_("Policy"), N_("What he would do in each cell.")),
    "visits": (N_("Visits"), N_("How often he has learned from each cell.")),
    "path": (N_("Path"), N_("Where he has just been.")),
    "model": (N_("Model"), N_("Where he remembers each move leading.")),
    "exact": (N_("Exact"), N_("Show the exact solution in place of his values.")),
}
ROOM_FOR_NUMBERS, ROOM_FOR_WEDGES, ROOM_FOR_ARROWS = 30, 20, 7
VALUE_ROW = 12  # points at the top of a cell, which people keep clear of
LONGEST_STEP = 3.5  # cells, in the strongest wind

_tint = lru_cache(512)(mix)


@dataclass(frozen=True)
class Look:
    layers: frozenset[str] = frozenset({"values", "policy", "path"})
    pinned: int | None = None  # a phase of the teacher's round
    book: Book | None = None


def heat(colours: Colours, base: Colour, value: float, span: tuple[float, float]) -> Colour:
    """Green for a gain and orange for a loss. The value nearest to zero has no tint, nor has an unknown one."""
    neutral = min(max(0.0, span[0]), span[1])
    reach = max(span[1] - neutral, neutral - span[0])
    share = (value - neutral) / reach if reach > 1e-9 and math.isfinite(value) else 0
    return _tint(base, colours.good if share > 0 else colours.bad, round(0.5 * min(abs(share), 1), 2))


def span_of(values: np.ndarray) -> tuple[float, float]:
    known = values[np.isfinite(values)]
    return (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)


def short(value: float, decimals: int | None = None) -> str:
    if decimals is not None and abs(value) < 1e4:
        return numbers.plain(value, f".{decimals}f")
    if not value:
        return "0"
    return numbers.plain(value, ".2f" if abs(value) < 0.995 else ".1f") if abs(value) < 99.5 else figure(value)


class Board:
    def __init__(self, canvas: Canvas, room: Box, level: Level) -> None:
        self.canvas, self.level = canvas, level
        self.scene = Scene(canvas.pixels(room), level, canvas.colours)
        self.unit = self.scene.unit / canvas.scale
        self.floor = Box([side / canvas.scale for side in self.scene.floor])

    def box(self, cell: int) -> Box:
        return Box([side / self.canvas.scale for side in self.scene.rect(cell)])

    def index(self, cell: tiles.Cell) -> int:
        return cell[0] * self.level.shape[1] + cell[1]

    def cell_at(self, point: tuple[float, float]) -> tiles.Cell | None:
        row, column = int((point[1] - self.floor.y) // self.unit), int((point[0] - self.floor.x) // self.unit)
        return (row, column) if 0 <= row < self.level.shape[0] and 0 <= column < self.level.shape[1] else None

    def draw_numbers(self, sheet: Marksheet, phase: int, look: Look) -> None:
        """All that stays put between two frames."""
        canvas, colours, level, survey = self.canvas, self.canvas.colours, self.level, sheet.survey
        kinds = "".join(level.tiles)
        cells = [cell for cell, kind in enumerate(kinds) if kind not in tiles.NEVER_ACTED_IN]
        states = (phase * level.cells + np.array(cells, int)) % len(survey.values)
        if level.is_lesson and sheet.reachable is not None:
            states = states[sheet.reachable[states]]
            cells = (states % level.cells).tolist()
        exact = "exact" in look.layers and sheet.exact is not None
        all_values = sheet.exact if exact and sheet.exact is not None else survey.values
        values = all_values[states]
        self.scene.draw_floor(canvas.surface)
        wedges = "q" in look.layers and survey.q is not None and self.unit >= ROOM_FOR_WEDGES
        if wedges and survey.q is not None:
            span = span_of(survey.q[states])
            for cell, q in zip(cells, survey.q[states].tolist(), strict=True):
                self._draw_wedges(self.box(cell), q, span)
        elif "values" in look.layers or exact:
            span, floor = span_of(all_values[sheet.reachable] if level.is_lesson else values), self.scene.colours.floor
            for cell, value in zip(cells, np.nan_to_num(values).tolist(), strict=True):
                canvas.surface.fill(
                    heat(colours, floor, value, span), self.scene.rect(cell).inflate(*[-2 * (self.unit > 12)] * 2)
                )
        self._draw_weather(phase)
        self.scene.draw_things(canvas.surface)
        if "model" in look.layers and survey.model is not None:
            self._draw_model(cells, survey.model[states])
        if "policy" in look.layers and self.unit >= ROOM_FOR_ARROWS:
            self._draw_policy(cells, survey.policy[states])
        if self.unit >= ROOM_FOR_NUMBERS:
            book, size = look.book, SMALL if self.unit > 60 else TINY if self.unit > 38 else TINY - 2
            printed = np.ravel(book.values) if book and np.shape(book.values) == level.shape else None
            for cell, state, value in zip(cells, states.tolist(), values.tolist(), strict=True):
                box = self.box(cell).inset(1, 2)
                if ("values" in look.layers or exact) and not wedges and np.isfinite(value):
                    canvas.text(
                        short(value, book.decimals if book and printed is not None else None),
                        box.cut_top(size + 2),
                        None,
                        size,
                        "centre",
                    )
                if "visits" in look.layers and survey.visits is not None:
                    canvas.text(
                        f"×{numbers.count(survey.visits[state])}",
                        box.cut_bottom(size),
                        colours.accent,
                        size - 1,
                        "centre",
                    )
                elif book and printed is not None:
                    words = short(printed[cell], book.decimals)
                    words = _("book {value}").format(value=words) if self.unit > 60 else words
                    tag = box.cut_bottom(size).centred(canvas.measure(words, size - 2) + 6, size)
                    canvas.rect(tag, colours.panel, 3)
                    canvas.text(words, tag, colours.warm, size - 2, "centre")

    def _draw_wedges(self, box: Box, q: list[float], span: tuple[float, float]) -> None:
        canvas, colours, middle, half = self.canvas, self.canvas.colours, np.array(box.center), box.w / 2 - 1
        for action, value in sorted(zip(self.level.actions, q, strict=True), key=lambda pair: pair[0] not in MOVES):
            colour = heat(colours, colours.floor, value, span)
            if action in MOVES:
                out = np.array(MOVES[action][::-1])
                corners = middle + out + (half - 1) * np.array([(0, 0), out + out[::-1] * 0.96, out - out[::-1] * 0.96])
                canvas.polygon(corners, colour)
                if self.unit >= 52 and not self.level.is_lesson:
                    canvas.label(short(value), tuple(middle + out * (0.6 * half, 0.74 * half)), colours.text, TINY - 2)
            else:
                centre = (box.centerx + 0.22 * half * (1 if action == "whisper" else -1), box.centery)
                canvas.circle(centre, 0.22 * half, colours.floor_line)
                canvas.circle(centre, 0.18 * half, colour)

    def _draw_policy(self, cells: list[int], policy: np.ndarray) -> None:
        """An undecided cell is left blank."""
        canvas, size = self.canvas, min(max(0.36 * self.unit, 7), 22)
        best = policy > 0.8 * policy.max(axis=1, keepdims=True)
        centres = self.floor.topleft + self.unit * (
            np.column_stack(np.divmod(cells, self.level.shape[1]))[:, ::-1] + 0.5
        )
        for ties, apart, share in ((1, 0, 1), (2, 0.4, 0.8))[: policy.shape[1] - 1]:
            for action, chosen in zip(self.level.actions, best.T & (best.sum(axis=1) == ties), strict=True):
                colour = canvas.colours.warm if action == "whisper" else canvas.colours.text
                aside = apart * size * np.array(MOVES.get(action, (0, 0))[::-1])
                canvas.stamp(centres[chosen] + aside, canvas.glyph(action, colour, share * size))

    def _draw_model(self, cells: list[int], model: np.ndarray) -> None:
        for cell, targets in zip(cells, model.tolist(), strict=True):
            start = np.array(self.box(cell).center)
            for target in {target % self.level.cells for target in targets if target >= 0} - {cell}:
                way = np.array(self.box(target).center) - start
                aside = 0.12 * self.unit * way[::-1] * (1, -1) / np.hypot(*way)
                self.canvas.line([start + 0.2 * way + aside, start + 0.75 * way + aside], self.canvas.colours.accent)
                self.canvas.circle(tuple(start + 0.75 * way + aside), 2, self.canvas.colours.accent)

    def _draw_weather(self, phase: int) -> None:
        """Ice, wind, jumps, and the teacher's route with what she can see."""
        canvas, colours, level = self.canvas, self.canvas.colours, self.level
        for cell in level.ice:
            corner = np.array(self.box(self.index(cell)).bottomright)
            for length in (0.16, 0.28):
                canvas.line([corner - (self.unit * length, 2), corner - (2, self.unit * length)], colours.accent, 1.5)
        for row, column, strength in level.wind:
            box = self.box(self.index((row, column)))
            for gust in range(min(strength, 3)):
                canvas.icon(
                    "gust",
                    (box.x + 0.17 * box.w, box.bottom - (0.16 + 0.13 * gust) * box.h),
                    colours.accent,
                    0.4 * box.w,
                )
        for letter, (source, target, reward) in zip("ABCDEFGH", level.jumps, strict=False):
            for cell, words in ((source, f"{letter} {reward:+g}"), (target, f"{letter}′")):
                box = self.box(self.index(cell))
                canvas.outline(box.inset(1), colours.accent, 4)
                canvas.text(words.split()[0], box.inset(5, 0), colours.accent, SMALL, bold=True)
                canvas.text("".join(words.split()[1:]), box.inset(4, 0), colours.accent, TINY, "right")
        if patrol := level.patrol():
            sight = np.pad(in_sight(level, *patrol[phase % len(patrol)]), 1)
            for row, column in np.argwhere(sight[1:-1, 1:-1]).tolist():
                box = self.box(self.index((row, column)))
                canvas.rect(box, faded(colours.pink, 0.12))
                canvas.icon("eye", box.inset(0.15 * self.unit).bottomleft, colours.pink, 0.22 * self.unit)
                edges = (Box(box).cut_top(2), Box(box).cut_right(2), Box(box).cut_bottom(2), Box(box).cut_left(2))
                for (down, across), edge in zip(MOVES.values(), edges, strict=True):
                    if not sight[row + 1 + down, column + 1 + across]:
                        canvas.rect(edge, colours.pink)
            route = [
                self.box(self.index(cell)).move(0, 0.36 * self.unit).center for cell, _facing in (*patrol, patrol[0])
            ]
            canvas.line(route[: len(level.route) + (len(patrol) == len(level.route))], colours.pink, 1.5, dashed=True)

    def draw_update(self, sheet: Marksheet, phase: int) -> None:
        """Light the cells that the last update read and wrote, where this phase's map shows their numbers."""
        picture = sheet.explanation.picture if sheet.explanation else {}
        shown = sheet.seen[phase * self.level.cells :][: self.level.cells]
        for key, colour in (
            ("also", self.canvas.colours.muted),
            ("read", self.canvas.colours.accent),
            ("wrote", self.canvas.colours.warm),
        ):
            for cell in np.flatnonzero(np.isin(shown, picture.get(key, ()))).tolist():
                self.canvas.outline(self.box(cell).inset(-1 - 2 * (key == "wrote") * (self.unit > 20)), colour, 4)

    def draw_futures(self, futures: Futures) -> None:
        """Each is nudged aside, so that they do not hide each other. The best is drawn last."""
        centres = np.array([self.box(cell).center for cell in range(self.level.cells)])
        nudges = (
            0.22 * self.unit * np.column_stack([np.sin(turn * np.arange(len(futures.returns))) for turn in (2.4, 3.7)])
        )
        for rank, row in enumerate(futures.returns.argsort(), 1 - len(nudges)):
            trail = centres[futures.trails[row] % self.level.cells] + nudges[row] * bool(rank)
            leaps = np.flatnonzero(abs(np.diff(trail, axis=0)).max(axis=1) > LONGEST_STEP * self.unit)
            trail = trail[: leaps[0] + 1] if len(leaps) else trail  # a fall sends it back to the start
            self.canvas.line(trail, self.canvas.colours.accent if rank else self.canvas.colours.warm, 1 if rank else 3)

    def draw_people(self, now: Snapshot, following: Snapshot, share: float, look: Look) -> None:
        canvas, colours, level = self.canvas, self.canvas.colours, self.level
        share *= following.age == now.age + 1
        if "path" in look.layers and len(now.path) > 1:
            trail = [
                self.box(state % level.cells).move(0.34 * self.unit, 0.14 * self.unit).center for state in now.path
            ]
            points = np.array(trail[-14:] if level.is_lesson else trail)
            leaps = np.flatnonzero(np.hypot(*np.diff(points, axis=0).T) > (3.2 if level.wind else 1.1) * self.unit)
            for stretch in np.split(points, leaps + 1):
                canvas.line(stretch, colours.rival, min(2.5, self.unit / 8))

        def between(cell: int, later: int) -> tuple[float, float]:
            start, end = (np.array(self.scene.rect(one).center) for one in (cell, later))
            return tuple(start + share * (end - start))

        numbered = self.unit >= ROOM_FOR_NUMBERS and not look.layers.isdisjoint({"values", "exact"})
        height = 1 - VALUE_ROW / self.unit * numbered
        if patrol := level.patrol():
            phases = (now.phase, following.phase) if look.pinned is None else (look.pinned,) * 2
            (cell, facing), (later, _facing) = (patrol[phase % len(patrol)] for phase in phases)
            place = between(self.index(cell), self.index(later))
            self.scene.draw_person(canvas.surface, "teacher", place, facing, height)
        action = "" if now.action is None else level.actions[now.action % len(level.actions)]
        x, y = between(now.cell % level.cells, following.cell % level.cells)
        self.scene.draw_person(canvas.surface, "pupil", (x, y), MOVES.get(action, (1, 0)), height)
        if level.is_lesson and self.unit > 40:
            tag = Box(0, 0, canvas.measure(_("Li Hua"), TINY - 1) + 8, 13)
            tag.center = x / canvas.scale, y / canvas.scale + 0.5 * self.unit - 3
            canvas.rect(tag, colours.rival, 6)
            canvas.text(_("Li Hua"), tag, colours.outline, TINY - 1, "centre")
        caught = action == "whisper" and now.reward < 0
        verb = _("Caught!") if caught else {"listen": _("listens"), "whisper": _("psst…")}.get(action, "")
        if look.pinned not in (None, now.phase):
            return  # the teacher who is drawn is not the one who saw this step
        if verb or (now.reward and self.unit > 20):
            words = f"{verb} {numbers.plain(now.reward, '+.3g')}".strip()
            bubble = Box(0, 0, canvas.measure(words, TINY + 1, bold=True) + 12, 18)
            bubble.midbottom = (
                x / canvas.scale,
                y / canvas.scale - (0.5 * self.unit if numbered else min(0.4 * self.unit, 40)),
            )
            bubble.clamp_ip(canvas.visible)
            canvas.rect(bubble, colours.panel, 9)
            canvas.text(words, bubble, colours.bad if now.reward < 0 else colours.good, TINY + 1, "centre", bold=True)
