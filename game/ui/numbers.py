"""Numbers as people like to read them."""

import math


def plain(value: float, form: str = "g") -> str:
    """With a true minus sign, and none on a value that rounds to zero."""
    text = format(value, form)
    return (format(0.0, form.replace("+", "")) if float(text) == 0 else text).replace("-", "−")


def brief(value: float) -> str:
    return plain(value, ".6g")


def count(value: float) -> str:
    for size, suffix in ((1e9, " G"), (1e6, " M"), (1e3, " k")):
        if value >= size * 0.9995:
            return f"{value / size:.3g}{suffix}"
    return f"{value:.0f}"


def ticks(low: float, high: float, most: int) -> list[float]:
    """Round values that span low to high in about `most` intervals or fewer."""
    span = (high - low) or abs(high) or 1.0
    power = 10 ** math.floor(math.log10(span / most))
    step = next(power * size for size in (1, 2, 2.5, 5, 10) if power * size * most >= span)
    first = math.floor(low / step)
    return [index * step for index in range(first, max(math.ceil(high / step), first + 1) + 1)]
