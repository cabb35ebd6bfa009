"""Sentences for players. Each is English text that also knows its template and values, so a page can translate it.

    _("{name} has left the game.", name=name)
    ngettext("{count} card", "{count} cards", count)
    pgettext("a button", "Pass")                        # where one English word has two meanings

Write a sentence whole, with named values; a value may itself be a message. An f-string, `+` or any method of `str`
gives plain English, which stays English. Templates have the same three functions, and translate any message that they
print. A template holds no markup: pass it as a value. `{name!c}` gives a value a capital letter.
"""

from collections.abc import Iterable, Mapping
from gettext import NullTranslations
from string import Formatter
from typing import Any, Final, Self

ENGLISH: Final = NullTranslations()


class Message(str):
    template: str
    plural: str | None
    """The template for when the value `count` is not 1."""
    context: str | None
    values: Mapping[str, Any]

    def __new__(
        cls, template: str, values: Mapping[str, Any], plural: str | None = None, context: str | None = None
    ) -> Self:
        english = template if plural is None or values["count"] == 1 else plural
        if values:  # Python's own formatting is much the quicker, and lacks only the capital letter.
            english = _IN_ENGLISH.vformat(english, (), values) if "!c" in english else english.format_map(values)
        message = super().__new__(cls, english)
        message.template, message.values, message.plural, message.context = template, values, plural, context
        return message

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.template, self.values, self.plural, self.context


class Language(Formatter):
    """Says messages with the words of one gettext catalogue."""

    def __init__(self, catalogue: NullTranslations) -> None:
        self.catalogue = catalogue
        # Translators: the mark between thousands, then the decimal mark.
        marks = catalogue.pgettext("number marks", ",.")
        self._number_marks, self.decimal_mark = str.maketrans(",.", marks), marks[1]

    def say(self, text: str) -> str:
        """A message in this language. Any other text, such as a name, comes back as it is."""
        if not isinstance(text, Message) or self.catalogue is ENGLISH:
            return text
        return self.vformat(self.template_of(text), (), text.values) if text.values else self.template_of(text)

    def template_of(self, message: Message) -> str:
        if message.plural is not None:
            return self.catalogue.ngettext(message.template, message.plural, message.values["count"])
        if message.context is not None:
            return self.catalogue.pgettext(message.context, message.template)
        return self.catalogue.gettext(message.template)

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if conversion != "c":
            return super().convert_field(value, conversion)
        text = self.say(value)
        return text[:1].upper() + text[1:]

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, int | float):
            return format(value, format_spec).translate(self._number_marks)
        return format(self.say(value), format_spec)


_IN_ENGLISH: Final = Language(ENGLISH)


def _(template: str, /, **values: Any) -> Message:
    return Message(template, values)


def ngettext(singular: str, plural: str, count: int, /, **values: Any) -> Message:
    """The form that suits `count`, which the templates may name as {count}."""
    return Message(singular, {"count": count, **values}, plural=plural)


def pgettext(context: str, template: str, /, **values: Any) -> Message:
    return Message(template, values, context=context)


def joined(parts: Iterable[str], separator: str = " ") -> Message:
    """Whole sentences, or the items of a plain list, one after another. Each is translated by itself."""
    values = {f"part{number}": part for number, part in enumerate(parts)}
    return Message(separator.join(f"{{{name}}}" for name in values), values, context="joined")
