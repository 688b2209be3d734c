"""Text that is written in English here, and translated wherever it is shown."""

from collections.abc import Callable


def N_(text: str) -> str:  # noqa: N802 - gettext's usual name for this marker
    """Mark text for translation without translating it yet."""
    return text


class InputError(ValueError):
    """A fault in what a person asked for. It keeps its template, so that a window can translate it."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = {name: " ".join(str(value).splitlines()) for name, value in values.items()}

    def worded(self, translate: Callable[[str], str]) -> str:
        return translate(self.template).format(**self.values)

    def __str__(self) -> str:
        return self.worded(N_)
