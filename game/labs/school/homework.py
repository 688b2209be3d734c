"""The two forms of homework: a teacher's, to make a lesson, and a student's, to hand one in."""

import math
from collections.abc import Callable
from datetime import datetime

import numpy as np
from msgspec.structs import replace

from game.labs.frame.controls import complain_about
from game.labs.frame.desk import Desk, Notice
from game.labs.frame.documents import Documents
from game.labs.school.drafts import Drafts
from game.labs.school.tutor import locked_readings, words_in
from game.runs.school.hand_ins import HandIn
from game.runs.school.lessons import MAX_OPTIONS, MAX_WORDS, METHOD, Attempt, Lesson, Task
from game.runs.school.scene import Scene
from game.runs.school.standing import Standing, is_share, worded
from game.ui import containers, menus, widgets
from game.ui.canvas import SMALL
from game.ui.gui import Gui
from game.ui.knobs import value_in_words
from game.ui.language import _, said
from game.ui.layout import Box
from game.ui.text_field import text_field
from learners.settings import Knob
from learners.wording import N_, InputError

NO_GOAL = "none"
BOUND = Knob("goal", N_("The goal"), "", -1e12, 1e12, 0, whole=False)

SHARE = replace(BOUND, low=0, high=100)


def _file_name(words: str, otherwise: str) -> str:
    return "".join(letter for letter in words if letter.isalnum() or letter in " -")[:60].strip() or otherwise


def _field(gui: Gui, name: str, rest: Box, title: str, words: str, prompt: str = "", lines: int = 1) -> str:
    gui.canvas.text(title, rest.cut_top(18, 2), gui.colours.muted, SMALL)
    return text_field(gui, name, rest.cut_top(12 + 20 * lines, 8), words, prompt, lines > 1)


class LessonForm:
    """What is typed stays when it is closed, until it is opened on another lab."""

    def __init__(self, desk: Desk, documents: Documents) -> None:
        self._desk, self._documents = desk, documents
        self._scene = Scene()

    def open(self, scene: Scene, standing: Standing) -> None:
        if scene.lab != self._scene.lab:
            self._title = self._task = self._question = self._options = self._bound = ""
            self._goal, self._at_least, self._locks = NO_GOAL, True, set[str]()
        self._scene, self._standing, self._desk.dialog = scene, standing, self.draw
        self._goal = self._goal if self._goal in standing.titles else NO_GOAL

    def lesson(self) -> Lesson:
        options = tuple(line.strip() for line in self._options.splitlines() if line.strip())
        if not (self._title.strip() and self._task.strip()):
            raise InputError(N_("A lesson needs a title, and something to do."))
        if max(map(len, (self._title, self._task, self._question, *options))) > MAX_WORDS:
            raise InputError(N_("Each text may have up to {limit} characters."), limit=MAX_WORDS)
        if len(options) == 1 or len(options) > MAX_OPTIONS or (options and not self._question.strip()):
            raise InputError(N_("A prediction needs a question, and from two to {limit} answers."), limit=MAX_OPTIONS)
        goal = {} if self._goal == NO_GOAL else {self._goal: self._checked_bound()}
        task = Task(self._task, least=goal) if self._at_least else Task(self._task, most=goal)
        if task.is_met(self._standing.readings):
            raise InputError(N_("That goal is met already, so there would be nothing to do."))
        locks = tuple(key for key in self._lockable() if key in self._locks)
        return Lesson(self._title.strip(), self._scene, (task,), self._question.strip(), options, locks=locks)

    def _checked_bound(self) -> float:
        """A share is typed as the lab shows it, or as a fraction."""
        if not is_share(self._goal):
            return BOUND.checked(self._bound)
        number = SHARE.checked(self._bound.strip().rstrip("%％"))
        return number / 100 if number > 1 or self._bound.strip().endswith(("%", "％")) else number

    def draw(self, gui: Gui) -> bool:
        room = containers.dialog(gui, "lesson form", (860, 480), _("Make a lesson from this screen"))
        if room is None:
            return False
        footer, side = room.cut_bottom(widgets.ROW, 8), room.cut_right(300, 24)
        self._title = _field(gui, "form/title", room, _("Title"), self._title)
        self._task = _field(gui, "form/task", room, _("What should they do?"), self._task, lines=3)
        self._question = _field(gui, "form/question", room, _("A question, if you like"), self._question, lines=2)
        title, prompt = _("Answers to choose from, one to a line"), _("With none, they answer in their own words.")
        self._options = _field(gui, "form/options", room, title, self._options, prompt, lines=4)
        self._draw_goal(gui, side)
        self._draw_locks(gui, side)
        if not widgets.button_from_right(gui, "form/save", footer, _("Save it to hand out…"), "primary"):
            gui.canvas.text(
                _("It opens on the lab as it is now, with its data and what it has learned."),
                footer,
                gui.colours.muted,
                SMALL,
            )
            return True
        try:
            lesson = self.lesson()
        except InputError as error:
            complain_about(self._desk, error, BOUND)
            return True
        self._documents.ask_to_save(_file_name(lesson.title, _("lesson")), lambda: lesson)
        return False

    def _lockable(self) -> dict[str, str]:
        standing = self._standing
        knobs = {knob.key: _(knob.title) for knob in standing.knobs if knob.matters(standing.settings)}
        return {METHOD: _("The method, and what it learns from")} | knobs

    def _draw_goal(self, gui: Gui, rest: Box) -> None:
        gui.canvas.text(_("A goal to check"), rest.cut_top(18, 2), gui.colours.muted, SMALL)
        goals = {NO_GOAL: _("No goal")} | {key: said(title) for key, title in self._standing.titles.items()}
        self._goal = menus.dropdown(gui, "form/goal", rest.cut_top(32, 6), goals[self._goal], goals) or self._goal
        row = rest.cut_top(32, 8)
        if self._goal != NO_GOAL:
            chosen = widgets.segmented(
                gui, "form/side", row.cut_left(170, 8), {True: _("At least"), False: _("At most")}, self._at_least
            )
            self._at_least = self._at_least if chosen is None else chosen
            now = _("now {value}").format(value=worded(self._goal, self._standing.results[self._goal]))
            self._bound = text_field(gui, "form/bound", row, self._bound, now)

    def _draw_locks(self, gui: Gui, room: Box) -> None:
        row, lockable = room.cut_top(18, 2), self._lockable()
        every = self._locks >= lockable.keys()
        label = _("Unlock all") if every else _("Lock all")
        if widgets.link(gui, "form/lock all", row.cut_right(gui.canvas.measure(label, SMALL)), label):
            self._locks = set() if every else set(lockable)
        gui.canvas.text(_("Controls to lock"), row, gui.colours.muted, SMALL)
        with containers.scrolling(gui, "form/locks", room) as rest:
            for key, title in lockable.items():
                if widgets.checkbox(gui, f"form/lock/{key}", rest.cut_top(23), title, key in self._locks):
                    self._locks ^= {key}


def hand_in_of(student: str, attempt: Attempt, standing: Standing, pictures: list[bytes]) -> HandIn:
    lesson, settings = attempt.lesson, standing.settings
    summary = [(said(title), worded(key, standing.results[key])) for key, title in standing.titles.items()]
    summary += [
        (_(knob.title), value_in_words(knob, settings[knob.key])) for knob in standing.knobs if knob.matters(settings)
    ]
    return HandIn(
        student=student.strip(),
        lesson=words_in(attempt, lesson.title),
        prediction="" if attempt.prediction is None else words_in(attempt, lesson.options[attempt.prediction]),
        answer=attempt.answer.strip(),
        goal_met=attempt.finished if any(task.watched for task in lesson.tasks) else None,
        measure=next((key for key in lesson.tasks[-1].watched if key in standing.titles), ""),
        locks_kept=locked_readings(lesson, standing) == attempt.began_with,
        method=standing.method,
        source=standing.source,
        seed=standing.seed,
        settings={key: float(value) for key, value in settings.items()},
        results={key: float(value) for key, value in standing.results.items() if math.isfinite(value)},
        pictures=tuple(np.frombuffer(picture, np.uint8) for picture in pictures),
        when=datetime.now().astimezone().isoformat(" ", "minutes"),
        summary=tuple(summary),
    )


class HandInForm:
    def __init__(
        self, desk: Desk, documents: Documents, drafts: Drafts, attempt: Attempt, made: Callable[[str], HandIn]
    ) -> None:
        self._desk, self._documents, self._attempt, self._made = desk, documents, attempt, made
        self._drafts = drafts

    def __call__(self, gui: Gui) -> bool:
        attempt, preferences = self._attempt, self._desk.preferences
        question = words_in(attempt, attempt.lesson.question * (not attempt.lesson.options))
        room = containers.dialog(gui, "hand in", (620, 380 + gui.canvas.height_of(question, 576)), _("Hand in"))
        if room is None:
            return False
        preferences.student = _field(gui, "form/student", room, _("Your name"), preferences.student)
        gui.canvas.paragraph(question, room)
        attempt.answer = _field(gui, "form/answer", room, _("Your answer, or what you found"), attempt.answer, lines=6)
        self._drafts.keep(attempt)
        note = _(
            "The file also has the seed, the settings, the results and pictures of the lab. Send it to your teacher."
        )
        gui.canvas.paragraph(note, room, gui.colours.muted)
        if not widgets.button_from_right(
            gui, "form/save", room.cut_bottom(widgets.ROW), _("Save the file…"), "primary"
        ):
            return True
        if not preferences.student.strip():
            self._desk.notice = Notice(_("Type your name first."), bad=True)
            return True
        preferences.save()
        work = self._made(preferences.student)
        self._documents.ask_to_save(_file_name(work.student, _("Hand in")), lambda: work)
        return False
