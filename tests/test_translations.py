from pathlib import Path
from string import Formatter

import polib
import pygame
import pytest
from babel.messages.extract import extract_from_dir
from hypothesis import given
from hypothesis import strategies as st

from game.labs.lander.missions import missions
from game.runs.presets import presets
from game.runs.school.field import the_field
from game.runs.school.lessons import lessons
from game.ui import text

ROOT = Path(__file__).parent.parent
PACKAGES = ("agents", "game", "learners")
CHINESE = {entry.msgid: entry.msgstr for entry in polib.pofile(ROOT / "assets/locale/zh_CN.po").translated_entries()}


def marked():
    found = {
        message
        for package in PACKAGES
        for _file, _line, message, *_ in extract_from_dir(ROOT / package, keywords={"_": None, "N_": None})
    }
    found |= {words for one in (*presets().values(), *missions().values()) for words in (one.title, one.blurb)}
    return found | {*the_field().texts} | {words for lesson in lessons().values() for words in lesson.texts}


def test_every_string_is_translated_and_none_is_left_over():
    assert marked() - CHINESE.keys() == set()
    assert CHINESE.keys() - marked() == set()


def test_translations_keep_their_placeholders():
    def fields(template):
        return {(name, form) for _, name, form, _ in Formatter().parse(template) if name is not None}

    assert [english for english, chinese in CHINESE.items() if fields(english) != fields(chinese)] == []


@pytest.fixture
def fonts():
    pygame.font.init()


@pytest.mark.usefixtures("fonts")
def test_the_fonts_have_every_character():
    sources = [path.read_text(encoding="utf-8") for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    characters = {one for words in (*CHINESE.values(), *sources) for one in words if one.isprintable()}
    assert {"ŷ", "梨", "∇"} <= characters
    assert [one for one in characters for font, run in text.runs(one, 14, False) if font.metrics(run) == [None]] == []


@given(st.text(st.characters(), max_size=80) | st.sampled_from([*CHINESE, *CHINESE.values()]))
def test_any_text_wraps_without_loss_and_renders(words):
    pygame.font.init()
    lines = text.wrapped(words, 13, 220)
    assert "".join("".join(lines).split()) == "".join(words.split())
    for line in filter(None, lines):
        assert text.rendered(line, 13, False, (0, 0, 0))[0].height > 0
