"""Ready-made exercises, each a text with an example on every line."""

import calendar
import random
from collections.abc import Iterable
from datetime import date, timedelta
from itertools import product

import numpy as np

from learners.material import Corpus, Spray

UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
).split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
MONTHS = "January February March April May June July August September October November December".split()
DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
MOST_DIGITS, EXAMPLES = 8, 20_000


def lines(rows: Iterable[tuple[str, ...]], separator: str = "\t") -> Corpus:
    return Corpus("\n".join(map(separator.join, rows)))


def in_english(number: int, british: bool = False) -> str:
    for size, name in ((10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if number >= size:
            high, low = divmod(number, size)
            rest = f" {'and ' * (british and low < 100)}{in_english(low, british)}" if low else ""
            return f"{in_english(high, british)} {name}{rest}"
    return UNITS[number] if number < 20 else TENS[number // 10 - 2] + f"-{UNITS[number % 10]}" * bool(number % 10)


def in_chinese(number: int, leading: bool = True) -> str:
    for size, name in ((10**4, "万"), (1000, "千"), (100, "百"), (10, "十")):
        if number >= size:
            high, low = divmod(number, size)
            rest = "零" * (low < size // 10) + in_chinese(low, leading=False) if low else ""
            return ("" if leading and number < 20 else in_chinese(high, leading)) + name + rest
    return "零一二三四五六七八九"[number]


def _numbers() -> list[tuple[str, str]]:
    """Of every length, and with more noughts than chance would give, as people's numbers have."""
    rng, numbers = random.Random(0), dict[int, None]()
    while len(numbers) < EXAMPLES:
        numbers[int("".join(rng.choices("0001234567891", k=rng.randint(1, MOST_DIGITS))))] = None
    return [(in_english(number, british=rng.random() < 0.5), in_chinese(number)) for number in numbers]


def numbers() -> Corpus:
    return lines(_numbers())


def numbers_back() -> Corpus:
    return lines((chinese, english.replace(" and ", " ")) for english, chinese in _numbers())


def dates() -> Corpus:
    rng, rows = random.Random(0), []
    for day in (date(1940, 1, 1) + timedelta(count) for count in rng.sample(range(40_000), EXAMPLES)):
        month, weekday = (
            MONTHS[day.month - 1][: rng.choice((3, 9))],
            DAYS[calendar.weekday(day.year, day.month, day.day)],
        )
        forms = (
            f"{day.day} {month} {day.year}",
            f"{month} {day.day}, {day.year}",
            f"{weekday}, {day.day} {month} {day.year}",
        )
        rows.append((rng.choice((*forms, f"{day.year}年{day.month}月{day.day}日")), day.isoformat()))
    return lines(rows)


def prompts() -> Corpus:
    rng, rows = random.Random(0), dict[str, str]()
    tasks = {"copy": list, "reverse": reversed, "sort": sorted, "shout": str.upper}
    while len(rows) < EXAMPLES:
        name, word = rng.choice([*tasks]), "".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=rng.randint(3, 5)))
        rows[f"{name} {word}"] = "".join(tasks[name](word))  # type: ignore[operator]
    return Corpus(lines(rows.items(), "=").text + "\n")


def _orders(frame: str, eaters: str, deeds: dict[str, str], verdicts: tuple[str, str]) -> Corpus:
    """Each sentence, and the same words the wrong way round."""
    rows = [
        row
        for deed, things in deeds.items()
        for who, what in product(eaters.split(","), things.split(","))
        for row in ((frame.format(who, deed, what), verdicts[0]), (frame.format(what, deed, who), verdicts[1]))
    ]
    return lines([*rows[:2], *random.Random(0).sample(rows[2:], len(rows) - 2)])


def order() -> Corpus:
    deeds = {
        "eat": "apples,pears,noodles,eggs,cakes,beans",
        "buy": "apples,books,shoes,pens,cakes,maps",
        "read": "books,maps,letters",
    }
    deeds |= {"wash": "cups,shoes,pears,beans", "carry": "books,cups,eggs,letters,pens"}
    return _orders(
        "{} {} {}",
        "children,cooks,teachers,farmers,pilots,doctors,friends,students",
        deeds,
        ("makes sense", "nonsense"),
    )


def order_chinese() -> Corpus:
    deeds = {
        "吃": "苹果,梨,面条,鸡蛋,蛋糕,米饭",
        "买": "苹果,书,鞋,铅笔,蛋糕,地图",
        "看": "书,地图,信",
        "洗": "杯子,鞋,梨,苹果",
    }
    deeds |= {"拿": "书,杯子,鸡蛋,信,铅笔"}
    return _orders("{}{}{}", "我,你,他,她,老师,学生,妈妈,医生", deeds, ("讲得通", "讲不通"))


def letters() -> Corpus:
    return Corpus("ABCDEF")


def wave() -> Spray:
    across = np.linspace(0.02, 0.98, 200)
    return Spray(
        np.column_stack((across, 0.5 + 0.22 * np.sin(25 * across) + 0.12 * np.sin(50 * across + 1))).astype(np.float32)
    )
