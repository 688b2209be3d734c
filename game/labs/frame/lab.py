"""What the app asks of a lab."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from game.runs.school.scene import Scene
from game.runs.school.standing import Standing
from game.ui.gui import Gui
from game.ui.layout import Box


class Lab(Protocol):
    """Built as `Lab(studio, seed)` when it is first opened, and kept until the window closes."""

    @property
    def keys(self) -> Sequence[tuple[str, str]]: ...

    @property
    def moving(self) -> bool:
        """Whether it needs frames even if nobody touches anything."""

    def poll(self, visible: bool) -> None: ...

    def draw(self, gui: Gui, rest: Box) -> None: ...

    def open(self, document: Any) -> None: ...

    def scene(self) -> Scene:
        """The lab as it is now."""

    def set_scene(self, scene: Scene) -> None: ...

    def standing(self) -> Standing | None:
        """None until what is on view is what was last asked for, and where nothing learns."""

    def retry(self, changes: dict[str, float]) -> None:
        """Start over, with these settings changed."""

    def hold(self) -> None:
        """Pause, even if it has not yet started."""

    def reopenable(self) -> list[tuple[str, Callable[[], None]]]:
        """Its own entries for the Open menu."""

    def exportable(self) -> list[tuple[str, Callable[[], None]]]:
        """Its entries for the Export menu."""

    def ask_to_save(self) -> None: ...

    def close(self, keep: bool) -> None:
        """End its workers and, if asked, keep what would otherwise be lost."""
