"""Translation through gettext, switchable while the window is open."""

import gettext
import io

import polib

import assets
from learners.wording import Words

LANGUAGES = {"en": "English", "zh_CN": "中文"}
_catalogue = gettext.NullTranslations()


def set_language(code: str) -> None:
    global _catalogue
    if code == "en":
        _catalogue = gettext.NullTranslations()
    else:
        source = assets.FILES.joinpath("locale", f"{code}.po").read_text(encoding="utf-8")
        _catalogue = gettext.GNUTranslations(io.BytesIO(polib.pofile(source).to_binary()))


def current() -> object:
    """Something that is replaced whenever the language is, for keying caches."""
    return _catalogue


def _(text: str) -> str:
    return _catalogue.gettext(text) if text else text


def said(words: Words) -> str:
    return words if isinstance(words, str) else words.worded(_)
