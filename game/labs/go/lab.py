"""The Go lab: its two screens, and its files."""

from collections.abc import Callable
from functools import partial

from game.folders import home
from game.labs.data.side_panels import side_panels_of
from game.labs.data.studio import Studio
from game.labs.frame import transport
from game.labs.frame.desk import Notice
from game.labs.frame.game_lab import GameLab, lay_out
from game.labs.go.learn import LearnScreen
from game.labs.go.play import PlayScreen
from game.runs.go.messages import Trained
from game.runs.record import Record
from game.runs.school.scene import Scene
from game.runs.school.standing import Standing
from game.ui import widgets
from game.ui.gui import Gui
from game.ui.language import _
from game.ui.layout import Box
from game.worlds.go import sgf
from game.worlds.go.game import Game, Records
from learners.wording import N_

PLAY_KEYS = (
    (N_("Space"), N_("Pause or go on")),
    (N_("Full stop"), N_("The next phase of one simulation")),
    ("← →, Home, End", N_("Move through the record.")),
    ("P, U, H, N", N_("Pass, undo, hint, new game")),
)


class GoLab:
    def __init__(self, studio: Studio, seed: int) -> None:
        self.desk, self._documents, self.side = studio.desk, studio.documents, side_panels_of(studio)
        self.play, self.learning = PlayScreen(studio.desk, studio.trophies, seed), False
        self._make_learn = partial(LearnScreen, studio, seed, self._challenge)
        self._learn: LearnScreen | None = None
        self._last_game = home() / f"last-game{sgf.SUFFIX}"
        self._has_last_game, self._kept = self._last_game.is_file(), self.play.match.game

    @property
    def learn(self) -> LearnScreen:
        self._learn = self._learn or self._make_learn()
        return self._learn

    @property
    def keys(self) -> tuple[tuple[str, str], ...]:
        return (*transport.KEYS, *GameLab.keys) if self.learning else PLAY_KEYS

    @property
    def moving(self) -> bool:
        return self.learn.moving if self.learning else self.play.moving or self.side.moving

    def poll(self, visible: bool) -> None:
        match = self.play.match
        self.play.poll(visible and not self.learning)
        if self._learn:
            self._learn.poll(visible and self.learning)
        if match.own_work and match.game is not self._kept:
            self._kept, self._has_last_game = match.game, True
            self._documents.keep_bytes(partial(sgf.written, self.play.named_game()), self._last_game)

    def draw(self, gui: Gui, rest: Box) -> None:
        left, below = lay_out(gui, rest, self.side, 0.3 if self.learning else 0.2)
        tabs = {False: _("Play"), True: _("Learn")}
        chosen = widgets.segmented(gui, "screen", left.cut_top(widgets.ROW - 2, 8), tabs, self.learning)
        (self.learn.draw_in if self.learning else self.play.draw)(gui, left, rest, below)
        self.learning = self.learning if chosen is None else chosen

    def open(self, document: Record | Game | Records) -> None:
        self.learning = not isinstance(document, Game)
        if isinstance(document, Game):
            self.play.open(document)
        elif isinstance(document, Records):
            self.learn.study(document)
            if document.left_out:
                words = _(
                    "Kept games on {size} × {size}. Left out {count}: of other sizes, empty, damaged or too many."
                )
                self.desk.notice = Notice(words.format(size=document.size, count=document.left_out))
        else:
            self.learn.open(document)

    def scene(self) -> Scene:
        return self.learn.scene() if self.learning else Scene(game=self.play.named_game())

    def set_scene(self, scene: Scene) -> None:
        self.learning = bool(scene.run or (scene.preset and scene.preset.agent))
        if self.learning:
            self.learn.set_scene(scene)
        elif scene.game:
            self.play.open(scene.game)
        elif scene.preset:
            self.play.exhibit()

    def standing(self) -> Standing | None:
        return self.learn.standing() if self.learning else self.play.standing()

    def retry(self, changes: dict[str, float]) -> None:
        self.learn.retry(changes)

    def hold(self) -> None:
        self.play.match.paused = True
        if self._learn:
            self._learn.hold()

    def reopenable(self) -> list[tuple[str, Callable[[], None]]]:
        if self.learning:
            return self.learn.reopenable()
        sources: list[tuple[str, Callable[[], None]]] = []
        if self._has_last_game:
            sources.append((_("The game that you last played"), partial(self._documents.open, self._last_game)))
        if self.play.replaced:
            sources.append((_("The game that this one replaced"), partial(self.play.open, self.play.replaced)))
        return sources

    def exportable(self) -> list[tuple[str, Callable[[], None]]]:
        return self.learn.exportable() if self.learning else [(_("The game, as SGF…"), self.ask_to_save)]

    def ask_to_save(self) -> None:
        if self.learning:
            self.learn.ask_to_save()
        else:
            self._documents.ask_to_export(f"game{sgf.SUFFIX}", partial(sgf.written, self.play.named_game()))

    def close(self, keep: bool) -> None:
        self.play.match.close()
        if self._learn:
            self._learn.close(keep)

    def _challenge(self, trained: Trained) -> None:
        self.play.challenge(trained)
        self.learning = False
