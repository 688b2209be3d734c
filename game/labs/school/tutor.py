"""The lesson in progress: a strip above the lab that asks, sets tasks, and checks them against the live run."""

from collections.abc import Callable

from game.labs.frame.controls import LEFT_WIDTH
from game.labs.frame.desk import Desk
from game.labs.frame.trophies import Trophies
from game.runs.school.lessons import METHOD, Attempt, Lesson, Task, lessons
from game.runs.school.standing import Standing, worded
from game.ui import containers, widgets
from game.ui.canvas import BODY, SMALL, TINY
from game.ui.gui import Gui
from game.ui.language import _, said
from game.ui.layout import Box

HEIGHT = 96
# The regions of the screen through which the method, or what it learns from, can be changed.
METHOD_CONTROLS = (
    "agent", "rival", "model", "preset", "source", "dataset", "world", "engines", "task", "screen", "compare", "lab",
    "race", "missions", "seed", "teach", "folder", "open table", "fruit", "height", "knob/noise", "knob/holdout",
    "column", "axis", "target", "target kind", "restore", "pen", "ratings", "web",
)  # fmt: skip


def words_in(attempt: Attempt | None, text: str) -> str:
    """A teacher's own are shown as they were typed."""
    return _(text) if attempt and attempt.name else text


def locked_readings(lesson: Lesson, standing: Standing) -> dict[str, float]:
    prefixes = ("is.", "column.", "held_out") * (METHOD in lesson.locks)
    locked = {f"set.{key}" for key in lesson.locks}
    return {key: value for key, value in standing.readings.items() if key in locked or key.startswith(prefixes)}


class Tutor:
    def __init__(self, desk: Desk, trophies: Trophies, hand_in: Callable[[], None], leave: Callable[[], None]) -> None:
        self._desk, self._trophies, self._hand_in, self._leave = desk, trophies, hand_in, leave
        self.attempt: Attempt | None = None
        self.readings: dict[str, float] = {}
        self._seen: set[str] = set()
        self._ringed: Task | None = None
        self._standing: Standing | None = None

    @property
    def task(self) -> Task | None:
        attempt = self.attempt
        return (
            attempt.lesson.tasks[attempt.tasks_done]
            if attempt and not (attempt.predicting or attempt.finished)
            else None
        )

    @property
    def following(self) -> Lesson | None:
        """The next of the app's own lessons, once this one is finished."""
        names = [*lessons()]
        if self.attempt and self.attempt.finished and self.attempt.name in names[:-1]:
            return lessons()[names[names.index(self.attempt.name) + 1]]
        return None

    @property
    def locked_regions(self) -> tuple[str, ...]:
        locks = self.attempt.lesson.locks if self.attempt else ()
        knobs = [f"knob/{key}" for key in locks] + ["reset settings", "preset"] * bool(locks)
        return (*knobs, *METHOD_CONTROLS * (METHOD in locks))

    def words(self, text: str) -> str:
        return words_in(self.attempt, text)

    def check(self, standing: Standing | None, gui: Gui) -> bool:
        """Says whether the last task has just been done."""
        attempt, task, self._standing = self.attempt, self.task, standing or self._standing
        in_its_lab = attempt and attempt.lesson.scene.lab == self._desk.lab
        self.readings = standing.readings if standing and in_its_lab else {}
        if attempt and standing and in_its_lab and not attempt.began_with:
            attempt.began_with = locked_readings(attempt.lesson, standing)
        if not (attempt and task):
            return False
        # A dialog counts once it has been closed again, so that the answer does not appear behind it.
        on_view = {key for key in task.watched if key.startswith("saw.") and key.removeprefix("saw.") in gui.regions}
        self._seen = (self._seen | on_view) & {*task.watched}
        self.readings |= dict.fromkeys(self._seen - on_view, 1)
        if task.is_met(self.readings) and not gui.dragging:  # a slider may be only passing through the goal
            attempt.tasks_done, self._seen = attempt.tasks_done + 1, set()
        if attempt.finished:
            self._desk.speaker.play("success")
            if attempt.name:
                self._trophies.note(f"lesson/{attempt.name}")
        return attempt.finished

    def draw(self, gui: Gui, box: Box) -> None:
        attempt = self.attempt
        assert attempt
        gui.canvas.rect(
            box, gui.colours.panel, containers.PANEL_RADIUS, gui.colours.good if attempt.finished else gui.colours.warm
        )
        rest = box.inset(containers.PADDING, 9)
        self._draw_title(gui, rest.cut_left(min(LEFT_WIDTH - 16, 0.2 * box.w), 16), attempt)
        self._draw_buttons(gui, rest, attempt)
        if attempt.predicting:
            self._draw_question(gui, rest, attempt)
        elif task := self.task:
            row, again = rest.cut_bottom(20), _("Lost? Set the lab up again")
            if widgets.link(gui, "lesson/again", row.cut_right(gui.canvas.measure(again, SMALL), 12), again):
                self._desk.wish = attempt.lesson.scene
            self._draw_goal(gui, row, task)
            asked = attempt.lesson.question * (not attempt.lesson.options)
            _fitted(gui, f"{self.words(task.words)} {self.words(asked)}", rest)
        else:
            self._draw_verdict(gui, rest, attempt)

    def draw_ring(self, gui: Gui) -> None:
        """Around the control that the task is about."""
        if self.task is not self._ringed and self.readings:
            self._ringed, gui.sought = self.task, next(iter(self.task.ring), "") if self.task else ""
        regions = (gui.regions.get(name) for name in (self.task.ring if self.task else ()))
        if region := next((one for one in regions if one and one.box.h > 4), None):
            gui.canvas.outline(region.box.inset(-4, -1), gui.colours.warm)

    def _draw_title(self, gui: Gui, rest: Box, attempt: Attempt) -> None:
        canvas, colours, names = gui.canvas, gui.colours, [*lessons()]
        number = _("Lesson {number} of {count}")
        own = attempt.name in names
        widgets.caption(
            gui,
            rest.cut_top(16),
            number.format(number=names.index(attempt.name) + 1, count=len(names)) if own else _("Homework"),
        )
        row, tasks = rest.cut_bottom(18), len(attempt.lesson.tasks)
        stage = _("Predict") if attempt.predicting else _("Done") if attempt.finished else _("Try it")
        for index in range(-bool(attempt.lesson.options), tasks):
            done = not attempt.predicting and index < attempt.tasks_done
            current = index == (-1 if attempt.predicting else attempt.tasks_done)
            canvas.rect(
                row.cut_left(22, 4).centred(22, 5),
                colours.good if done else colours.warm if current else colours.line,
                2,
            )
        canvas.text(stage, row.inset(4, 0), colours.muted, SMALL - 1)
        _fitted(gui, self.words(attempt.lesson.title), rest)

    def _draw_buttons(self, gui: Gui, rest: Box, attempt: Attempt) -> None:
        following = self.following
        label = _("Next lesson") if following else _("Hand in…") if not attempt.name else ""
        column = rest.cut_right(max(26, widgets.button_width(gui, label) * bool(label)), 14)
        icons = column.cut_top(26)
        if widgets.button(gui, "lesson/leave", icons.cut_right(26, 4), "", "flat", _("Leave the lesson"), "close"):
            self._leave()
        if label and widgets.button(gui, "lesson/on", column.cut_bottom(widgets.ROW), label, "primary"):
            if following:
                self._desk.wish = following
            else:
                self._hand_in()

    def _draw_question(self, gui: Gui, rest: Box, attempt: Attempt) -> None:
        options = [self.words(option) for option in attempt.lesson.options]
        row, widths = rest.cut_bottom(widgets.ROW - 2, 4), [widgets.button_width(gui, option) for option in options]
        _fitted(gui, self.words(attempt.lesson.question), rest)
        cells = row.cut_left(min(row.w, sum(widths) + 24 * len(widths))).columns(widths, 8)
        for index, (option, cell, width) in enumerate(zip(options, cells, widths, strict=True)):
            if widgets.button(gui, f"lesson/option/{index}", cell, option, "chosen", option * (width > cell.w)):
                attempt.prediction = index

    def _draw_goal(self, gui: Gui, row: Box, task: Task) -> None:
        """Each part of it that has a name, with its value now."""
        standing = self._standing
        if self.attempt and self.attempt.lesson.scene.lab != self._desk.lab:
            if widgets.link(gui, "lesson/back", row, _("This lesson is in another lab. Go back to it.")):
                self._desk.lab = self.attempt.lesson.scene.lab
            return
        if standing is None:
            return
        titles = {key: said(title) for key, title in standing.titles.items()}
        titles |= {f"set.{knob.key}": _(knob.title) for knob in standing.knobs}
        switches = {f"set.{knob.key}" for knob in standing.knobs if knob.options}
        for key in (key for key in task.watched if key in titles):
            value, words = self.readings.get(key), titles[key]
            bounds = (("≥", task.least.get(key)), ("≤", task.most.get(key)))
            goal = ", ".join(f"{sign} {worded(key, bound)}" for sign, bound in bounds if bound is not None)
            if key not in switches:
                words = _("{what} {goal} (now {value})").format(what=words, goal=goal, value=worded(key, value))
            met = task.holds(key, value)
            colour = gui.colours.good if met else gui.colours.muted
            gui.canvas.icon("tick" if met else "test", row.cut_left(14, 5).center, colour, 12)
            row.cut_left(gui.canvas.text(words, row, colour, SMALL), 18)

    def _draw_verdict(self, gui: Gui, rest: Box, attempt: Attempt) -> None:
        lesson, verdict = attempt.lesson, _("You have met the goal.")
        if lesson.right is not None and attempt.prediction is not None:
            verdict = (
                _("You predicted it: {answer}")
                if attempt.prediction == lesson.right
                else _("Not what you predicted. The answer: {answer}")
            )
            verdict = verdict.format(answer=self.words(lesson.options[lesson.right]))
        surprised = lesson.right not in (None, attempt.prediction)
        gui.canvas.text(verdict, rest.cut_top(19), gui.colours.warm if surprised else gui.colours.good, BODY, bold=True)
        _fitted(gui, self.words(lesson.moral or lesson.question * (not lesson.options)), rest)


def _fitted(gui: Gui, words: str, room: Box) -> None:
    """In the largest size at which it fits. If none does, the whole of it is in a hint."""
    canvas = gui.canvas
    size = next(
        (size for size in (BODY + 1, BODY, SMALL, SMALL - 1) if canvas.height_of(words, room.w, size) <= room.h + 2),
        TINY,
    )
    if canvas.height_of(words, room.w, size) > room.h + 2:
        gui.touch(f"lesson/words/{room.x}", room, words, focusable=False)
    with canvas.clipped(room.inset(-2)):
        canvas.paragraph(words, Box(room), size=size)
