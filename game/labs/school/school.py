"""Ties the lessons, the homework and the lecture tools to whichever lab is on view."""

from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import replace

from game.folders import home
from game.labs import LABS, lab_for
from game.labs.data.studio import Studio
from game.labs.frame.desk import NOT_STARTED, Notice
from game.labs.frame.lab import Lab
from game.labs.school import tutor
from game.labs.school.atlas import Atlas
from game.labs.school.bookmarks import Bookmarks
from game.labs.school.camera import Camera, jpeg_bytes
from game.labs.school.doctor import Doctor
from game.labs.school.drafts import Drafts
from game.labs.school.gradebook import Gradebook
from game.labs.school.homework import HandInForm, LessonForm, hand_in_of
from game.labs.school.presenter import Presenter
from game.runs import files
from game.runs.school.hand_ins import HandIn, Pile
from game.runs.school.lessons import Lesson, Place, Task, lessons
from game.runs.school.scene import Scene
from game.runs.school.standing import Standing
from game.ui.containers import GAP
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from game.ui.window import Window
from learners.wording import N_, InputError

Menu = list[tuple[str, Callable[[], None]]]
CLOSING_SECONDS = 2  # the labs save after the place is kept
WARM_AFTER = 0.3  # seconds of pointing at a lesson


class School:
    def __init__(self, window: Window, studio: Studio, lab_named: Callable[[str], Lab]) -> None:
        desk, documents = self._desk, self._documents = studio.desk, studio.documents
        self._window, self._studio, self._lab_named = window, studio, lab_named
        self.atlas, self.bookmarks = Atlas(desk, studio.trophies), Bookmarks(desk, documents)
        self.tutor = tutor.Tutor(desk, studio.trophies, self.hand_in, self.leave_lesson)
        self.presenter, self.camera = Presenter(window, desk), Camera(desk, documents)
        self._lesson_form, self._drafts = LessonForm(desk, documents), Drafts(documents)
        self._place = home() / f"place{files.SUFFIX}"
        self._left: Place | None = None  # homework that can be gone back to
        self._kept_state: object = None
        self._goal_picture: list[bytes] = []
        self._on_next_picture: list[Callable[[pygame.Surface], None]] = []

    @property
    def lab(self) -> Lab:
        return self._lab_named(self._desk.lab)

    def scene(self) -> Scene:
        return replace(self.lab.scene(), lab=self._desk.lab)

    def set_scene(self, scene: Scene) -> None:
        work = scene.run or scene.fit or scene.game
        if scene.lab not in LABS or (work and lab_for(work) != scene.lab):
            raise InputError(N_("this version cannot open that in the lab '{name}'"), name=scene.lab)
        self._desk.lab, self._window.spotlight = scene.lab, None
        self.lab.set_scene(scene)
        if self.presenter.on:
            self.lab.hold()

    def begin(self, lesson: Lesson) -> None:
        self.leave_lesson()
        self.set_scene(lesson.scene)
        name = next((name for name, own in lessons().items() if own is lesson), "")
        self.tutor.attempt = self._drafts.attempt(lesson, name)
        self._desk.dialog = None

    def leave_lesson(self) -> None:
        attempt, self.tutor.attempt, self._goal_picture = self.tutor.attempt, None, []
        if attempt and (attempt.answer or not attempt.name):
            self._left = Place(self.scene(), attempt)
        self._studio.give_back()

    def open(self, document: Scene | Lesson | HandIn | Pile | Place) -> None:
        match document:
            case Scene():
                self.set_scene(document)
            case Lesson():
                self.begin(document)
            case Place(scene):
                self.set_scene(scene)
                self.tutor.attempt = attempt = document.resumed()
                if attempt:  # the draft is the newer of the two
                    attempt.answer = self._drafts.attempt(attempt.lesson).answer or attempt.answer
            case HandIn():
                self._desk.dialog = Gradebook(self._documents, Pile((("", document),)))
            case Pile():
                self._desk.dialog = Gradebook(self._documents, document)

    def last_place(self) -> Place | None:
        """After a crash, what has been drawn is newer than the place, and is left as it is."""
        if not isinstance(place := self._documents.kept(self._place), Place):
            return None
        drawn = (home() / ("points" if place.scene.fit else "material")).glob(f"*{files.SUFFIX}")
        outdated = any(path.stat().st_mtime > self._place.stat().st_mtime + CLOSING_SECONDS for path in drawn)
        return replace(place, scene=Scene(place.scene.lab)) if outdated else place

    def changed_lab(self) -> None:
        if self.presenter.on:
            self.lab.hold()

    def poll(self, gui: Gui) -> None:
        desk = self._desk
        self.atlas.poll()
        if desk.asks_why:
            desk.dialog, desk.asks_why = Doctor(desk, self.lab), False
        task = self.tutor.task
        if self.tutor.attempt and self.tutor.check(self.lab.standing(), gui):
            self._on_next_picture.append(lambda picture: self._goal_picture.append(jpeg_bytes(picture)))
        self._keep_attempt()
        gui.locked, desk.in_lesson = self.tutor.locked_regions, self.tutor.attempt is not None
        desk.featured = [key.removeprefix("set.") for key in (task.watched if task else ()) if key.startswith("set.")]
        self._window.reserved = (tutor.HEIGHT + GAP) * bool(self.tutor.attempt)
        pointed = self.atlas.hovered if desk.dialog == self.atlas.draw and gui.dwell > WARM_AFTER else None
        if likely := pointed or self.tutor.following:
            self._lab_named(likely.scene.lab)  # its worker then loads while the person reads

    def _keep_attempt(self) -> None:
        """So that a student's progress outlives a crash."""
        attempt = self.tutor.attempt
        state = attempt and (attempt.lesson.title, attempt.prediction, attempt.tasks_done)
        if attempt and state != self._kept_state and not self._documents.busy and self.lab.standing():
            self._kept_state = state
            self._documents.keep(Place(self.scene(), replace(attempt)), self._place)

    def draw_above(self, gui: Gui, rest: Box) -> None:
        if self.tutor.attempt:
            self.tutor.draw(gui, rest.cut_top(tutor.HEIGHT, GAP))
        if gui.key(pygame.K_f, pygame.K_k, command=True):
            self.atlas.open()
        elif gui.key(pygame.K_b, command=True):
            self.bookmark()
        elif gui.key(pygame.K_F5):
            self.presenter.toggle()
        elif turn := gui.key(pygame.K_PAGEDOWN) - gui.key(pygame.K_PAGEUP):
            self.bookmarks.turn(turn)

    def draw_over(self, gui: Gui, lab_box: Box) -> None:
        """Pictures are taken here, when the lab has been drawn and no menu or dialog has."""
        if self._on_next_picture or self.camera.reel:
            canvas = gui.canvas
            rect = canvas.pixels(self._window.spotlight or lab_box.inset(-GAP / 2)).clip(canvas.surface.get_rect())
            picture = canvas.surface.subsurface(rect)
            self.camera.shoot(picture, gui.now)
            while self._on_next_picture:
                self._on_next_picture.pop()(picture)
        gui.veil_locked()
        self.tutor.draw_ring(gui)
        self.presenter.draw(gui)

    def class_menu(self) -> Menu:
        def back() -> None:
            left, self._left = self._left, None
            self.leave_lesson()
            self._desk.wish = left

        def bookmarks() -> None:
            self._desk.dialog = self.bookmarks.draw

        return [
            (_("End presenter mode (F5)") if self.presenter.on else _("Presenter mode (F5)"), self.presenter.toggle),
            (_("Bookmark this scene (Ctrl+B)"), self.bookmark),
            (_("Bookmarks…"), bookmarks),
            (_("Make a lesson from this screen…"), self.make_lesson),
            (_("Hand in…"), self.hand_in),
            (_("Open a folder of hand-ins…"), self._documents.ask_for_folder),
            *[(_("Back to the homework that you left"), back)] * bool(self._left),
        ]

    def exportable(self) -> Menu:
        film = (
            (_("Stop filming"), self.camera.cut)
            if self.camera.reel
            else (_("The next seconds, as GIF…"), self.camera.ask_to_film)
        )
        return [(_("The screen, as PNG…"), lambda: self._on_next_picture.append(self.camera.ask_for_still)), film]

    def bookmark(self) -> None:
        self._on_next_picture.append(lambda picture: self.bookmarks.add(self.scene(), jpeg_bytes(picture)))

    def make_lesson(self) -> None:
        if standing := self._standing():
            self._lesson_form.open(self.scene(), standing)

    def hand_in(self) -> None:
        if not (standing := self._standing()):
            return
        left = self._left.attempt if self._left and self._left.scene.lab == self._desk.lab else None
        attempt = self.tutor.attempt or left or self._drafts.attempt(Lesson("", Scene(self._desk.lab), (Task(""),)))
        if (lab := attempt.lesson.scene.lab) != self._desk.lab:
            words = _("This homework is set in the {lab} lab. Go back there to hand it in.")
            self._desk.notice = Notice(words.format(lab=_(LABS[lab].title)))
            return

        def ask(picture: pygame.Surface) -> None:
            pictures = [*self._goal_picture, jpeg_bytes(picture)]
            made = partial(hand_in_of, attempt=attempt, standing=standing, pictures=pictures)
            self._desk.dialog = HandInForm(self._desk, self._documents, self._drafts, attempt, made)

        self._on_next_picture.append(ask)

    def _standing(self) -> Standing | None:
        if (standing := self.lab.standing()) is None:
            self._desk.notice = Notice(_(NOT_STARTED))
        return standing

    def close(self, keep: bool) -> None:
        self.atlas.close()
        self.camera.cut()
        if keep:
            self._documents.keep(Place(self.scene(), self.tutor.attempt), self._place)
