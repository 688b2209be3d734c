"""Translation through gettext, switchable while the window is open."""

import gettext
import io
from functools import cache

import polib

import assets
from learners.wording import Words

LANGUAGES = {"en": "English", "zh_CN": "中文"}
_catalogue = gettext.NullTranslations()


@cache
def _catalogue_of(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    source = assets.FILES.joinpath("locale", f"{code}.po").read_text(encoding="utf-8")
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(source).to_binary()))


def set_language(code: str) -> None:
    global _catalogue
    _catalogue = _catalogue_of(code)


def in_every_language(text: str) -> list[str]:
    return [_catalogue_of(code).gettext(text) for code in LANGUAGES]


def current() -> object:
    """Something that is replaced whenever the language is, for keying caches."""
    return _catalogue


def _(text: str) -> str:
    return _catalogue.gettext(text) if text else text


def said(words: Words) -> str:
    return words if isinstance(words, str) else words.worded(_)
