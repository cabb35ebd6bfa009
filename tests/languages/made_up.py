"""A made-up language with longer words and no English letters, so that English which is left on a page stands out."""

import re
import string
from gettext import NullTranslations

from threesomes.rules.messages import Language
from threesomes.webapp.languages import choosing

CODE = "eo"
_LETTERS = str.maketrans(string.ascii_letters, "àƀçđèƒğĥìĵķľɱñòþǫŕšţùʋŵχýžÀƁÇĐÈƑĞĤÌĴĶĽϺÑÒÞǪŔŠŢÙƲŴΧÝŽ")
_NOT_WORDS = ("joined", "number marks", "typed cards")


def _made_up(template):
    """Each word grows by a third."""

    def word(found):
        return (
            found[0]
            if found[0].startswith("{")
            else (found[0] + found[0][-1] * (len(found[0]) // 3)).translate(_LETTERS)
        )

    return re.sub(r"{[^}]*}|[A-Za-z]+", word, template)


class MadeUp(NullTranslations):
    def gettext(self, message):
        return _made_up(message)

    def ngettext(self, singular, plural, count):
        return _made_up(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return message if context in _NOT_WORDS else _made_up(message)


def add_made_up_language(monkeypatch):
    """A browser gets it with the cookie language=eo."""
    monkeypatch.setitem(choosing.LANGUAGES, CODE, "Ɱàđè-ùþ")
    monkeypatch.setitem(choosing.LOADED, CODE, Language(MadeUp()))
