"""Text that is written in English here, and translated wherever it is shown."""

from collections.abc import Callable


def N_(text: str) -> str:  # noqa: N802 - gettext's usual name for this marker
    """Mark text for translation without translating it yet."""
    return text


class Phrase:
    """A marked template with its values. The values are never translated, unless they are phrases themselves."""

    def __init__(self, template: str, **values: object) -> None:
        self.template = template
        self.values = {
            name: value if isinstance(value, Phrase) else " ".join(str(value).splitlines())
            for name, value in values.items()
        }

    def worded(self, translate: Callable[[str], str]) -> str:
        values = {name: it if isinstance(it, str) else it.worded(translate) for name, it in self.values.items()}
        return translate(self.template).format(**values)

    def __str__(self) -> str:
        return self.worded(N_)


Words = Phrase | str  # a plain string is shown as it is


class InputError(ValueError):
    """A fault in what a person asked for."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template)
        self.phrase = Phrase(template, **values)

    def __str__(self) -> str:
        return str(self.phrase)


def figure(value: float, digits: int = 3) -> str:
    """A number to a few significant digits, with a true minus sign, and with an exponent only if it is extreme."""
    text = f"{value:.0f}" if 10**digits <= abs(value) + 0.5 < 1e9 else f"{value:.{digits}g}"
    return text.replace("-", "−")


def operand(value: float) -> str:
    """A figure that can follow an operator."""
    return f"({figure(value)})" if value < 0 else figure(abs(value))
