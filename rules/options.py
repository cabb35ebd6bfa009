"""House rules as named parameters. The New game form, validation and the rules pages are all driven from these."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final

from threesomes.rules.errors import IllegalError, RuleError, UnreadableError
from threesomes.rules.messages import _, pgettext
from threesomes.rules.values import clean_text, split_numbers, whole_number
from threesomes.rules.words import listed, quoted

Options = Mapping[str, Any]
"""A game's house rules by name, every one present. A list is held as a tuple."""


@dataclass(frozen=True)
class Option(ABC):
    """One house rule. `prominent` ones stand unfolded on the New game form. `changeable` ones may change in play."""

    name: str
    default: Any
    label: str
    help: str
    prominent: bool = field(default=False, kw_only=True)
    changeable: bool = field(default=False, kw_only=True)

    @property
    def _named(self) -> str:
        return _("“{text}”", text=self.label)

    @abstractmethod
    def read(self, value: object) -> Any:
        """Check a value that came as JSON or as a form's text."""

    def checked(self, value: object) -> Any:
        """As `read`, but an error can tell a script the option's name."""
        try:
            return self.read(value)
        except RuleError as error:
            error.script_names[self._named] = self.name
            raise

    def text(self, value: Any) -> str:
        """The value as a form field holds it."""
        return "" if value is None else str(value)

    def said(self, value: Any) -> str:
        """The value as a page says it."""
        return self.text(value) or pgettext("a house rule", "none")


@dataclass(frozen=True, kw_only=True)
class Number(Option):
    """A whole number. An `optional` one may be None; `suggested` fills the form when the default is None."""

    low: int = 0
    high: int = 100_000
    optional: bool = False
    suggested: int | None = None

    def read(self, value: object) -> int | None:
        if self.optional and (value is None or value == ""):
            return None
        return whole_number(value, self._named, self.low, self.high)


@dataclass(frozen=True)
class Switch(Option):
    """Yes or no."""

    def read(self, value: object) -> bool:
        if isinstance(value, bool):
            return value
        if value in ("yes", "no"):
            return value == "yes"
        raise UnreadableError(f"{self._named} must be true or false, not {quoted(value)}.")

    def text(self, value: Any) -> str:
        return "yes" if value else "no"

    def said(self, value: Any) -> str:
        return _("yes") if value else _("no")


@dataclass(frozen=True, kw_only=True)
class Choice(Option):
    """One of a few values, each with its label."""

    choices: Mapping[Any, str]

    def read(self, value: object) -> Any:
        for choice in self.choices:
            if self.text(choice) == self.text(value):
                return choice
        allowed = listed([quoted(choice) for choice in self.choices], "or")
        raise IllegalError(
            _("{what} must be {allowed}, not {given}.", what=self._named, allowed=allowed, given=quoted(value))
        )

    def said(self, value: Any) -> str:
        return self.choices[value]


@dataclass(frozen=True, kw_only=True)
class Text(Option):
    """A few words, such as a title."""

    longest: int = 24

    def read(self, value: object) -> str:
        return clean_text(value, self._named, self.longest)

    def said(self, value: Any) -> str:
        """The default is said in each phone's language."""
        return str(value) if value != self.default else self.default


@dataclass(frozen=True, kw_only=True)
class Numbers(Option):
    """A list of whole numbers: exactly `count` of them, if that is given."""

    low: int = 0
    high: int = 100_000
    count: int | None = None

    def read(self, value: object) -> tuple[int, ...]:
        label = self._named
        items = split_numbers(value, _LONGEST_LIST + 1) if isinstance(value, str) else value
        if not isinstance(items, list | tuple) or len(items) > _LONGEST_LIST:
            raise UnreadableError(_("{what} must be a list of at most {most} numbers.", what=label, most=_LONGEST_LIST))
        if self.count is not None and len(items) != self.count:
            raise IllegalError(
                _("{what} needs {wanted} numbers, not {given}.", what=label, wanted=self.count, given=len(items))
            )
        return tuple(whole_number(item, _("Each number in {what}", what=label), self.low, self.high) for item in items)

    def text(self, value: Any) -> str:
        return ", ".join(map(str, value))


_LONGEST_LIST: Final = 50

TIME_LIMIT: Final = Number(
    "time_limit",
    None,
    _("Time limit in minutes"),
    _("When time is up the turn being played is finished, and the leader wins."),
    low=1,
    high=24 * 60,
    optional=True,
    suggested=20,
    changeable=True,
)
PACKS: Final = Choice(
    "packs",
    1,
    _("Packs"),
    _("With two, the same card can turn up twice."),
    choices={1: pgettext("packs", "One"), 2: pgettext("packs", "Two")},
    changeable=True,
)


def read_options(
    declared: Sequence[Option],
    given: object,
    *,
    presets: Mapping[str, Options] | None = None,
    goals: Sequence[str] = (),
) -> dict[str, Any]:
    """Every option's value: the default, under the chosen preset, under what is `given`.

    `goals` are alternative ways to end a game. Setting one switches off those that are not given as well.
    """
    given = {} if given is None else given
    if not isinstance(given, Mapping):
        raise UnreadableError('The options must be an object of names and values, such as {"target": 25}.')
    by_name = {option.name: option for option in declared}
    for name in given:
        if name not in by_name:
            raise UnreadableError(f"There is no option {quoted(name)}. The options are {listed(list(by_name))}.")
    chosen = {name: by_name[name].checked(value) for name, value in given.items()}
    values = {option.name: option.default for option in declared}
    if presets:
        values |= presets.get(chosen.get("preset", values["preset"]), {})
    if any(chosen.get(goal) is not None for goal in goals):
        values |= dict.fromkeys(goals)
    return values | chosen
