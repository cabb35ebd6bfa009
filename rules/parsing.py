"""Cards as people type them: "3h - 4d", "10♥ Q♠", "th,qs", "askd", "♥10", "the ten of hearts and a two of clubs"."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from threesomes.rules.cards import JOKER, RANK_NAMES, RANKS, SUIT_NAMES, SUITS, Card
from threesomes.rules.errors import IllegalError, RuleError, UnreadableError
from threesomes.rules.messages import _, joined, ngettext
from threesomes.rules.values import plain
from threesomes.rules.words import listed, quoted

# Far above two packs spelt out in words. They are checked before any parsing.
_MOST_CARDS = 200
LONGEST_TEXT = 4_000
_SHORTEST_CARD = 2

_RANK_SPELLINGS = (
    {rank.lower(): rank for rank in RANKS} | {name: rank for rank, name in RANK_NAMES.items()} | {"t": "10", "🔟": "10"}
)
_SUIT_SPELLINGS = {
    spelling: suit
    for suit, signs in zip(SUITS, ("♠♤", "♥♡❤", "♦♢", "♣♧"), strict=True)
    for spelling in (suit.lower(), SUIT_NAMES[suit], SUIT_NAMES[suit].removesuffix("s"), *signs)
}


def _any_of(spellings: Iterable[str]) -> str:
    return "|".join(sorted(spellings, key=len, reverse=True))


_RANK = f"(?P<rank>{_any_of(_RANK_SPELLINGS)})"
_SUIT = f"(?P<suit>{_any_of(_SUIT_SPELLINGS)})"
_JOKER = "(?P<joker>joker|jk|🃏)"
_RANK_FIRST = re.compile(rf"{_JOKER}|{_RANK}\s*(?:of\s*)?{_SUIT}", re.IGNORECASE | re.ASCII)
_SUIT_FIRST = re.compile(rf"{_JOKER}|{_SUIT}\s*{_RANK}", re.IGNORECASE | re.ASCII)
# After one card written suit first, bridge players list more ranks of that suit: "♥K 10 4".
_SAME_SUIT = re.compile(_RANK, re.IGNORECASE | re.ASCII)
# "a" is an ace, unless a card in words follows it.
_SMALL_WORD = re.compile(
    rf"(?<![^ ])(?:(?:and|the|plus|with)(?= )|an?(?= (?:{_any_of(RANK_NAMES.values())}|joker|\w+ of )))",
    re.IGNORECASE | re.ASCII,
)
# Whatever could not be part of a card separates two cards.
_WORD = re.compile(r"(?:[^\W_]|[♠-♧❤\U0001f000-\U0001faff])+")
# Keyboards add these to make a suit or a digit an emoji.
_EMOJI_MARKS = dict.fromkeys((0xFE0E, 0xFE0F, 0x20E3))


def parse_cards(
    value: object, *, count: int | None = None, jokers: int = 0, what: str = "", packs: int = 1
) -> tuple[Card, ...]:
    """The cards in a typed string, or in a list of cards or their codes, in the order given.

    `count` is how many there must be, and `jokers` how many jokers are in play. No other card may be there more
    often than there are `packs`. Where input has several sets of cards, `what` says which this is ("the scrap"), and
    errors open with it.
    """
    try:
        return _parse(value, count, jokers, packs)
    except RuleError as error:
        if not what:
            raise
        raise error.after(joined([_("Check {what}.", what=what), ""])) from error


def parse_card(value: object) -> Card:
    """One card, which may be the joker."""
    if isinstance(value, Card):
        return value
    cards = scan(value) if isinstance(value, str) else ()
    if len(cards) != 1:
        raise _no_card(value)
    return cards[0]


def check_apart(places: Mapping[str, Sequence[Card]], *, jokers: int = 0, packs: int = 1) -> None:
    """Check that the packs can supply the cards in all these places, which are named as in "Ana’s hand"."""
    for card, times in Counter(card for cards in places.values() for card in cards).items():
        where = listed(place for place, cards in places.items() if card in cards)
        if card.is_joker and times > jokers:
            raise IllegalError(
                _("There are more jokers in {places} than the pack has ({jokers}).", places=where, jokers=jokers)
            )
        if not card.is_joker and times > packs:
            raise IllegalError(_too_often_in(card, where, times, packs), script_names={card.name: card})


def codes(cards: Iterable[Card]) -> list[str]:
    """Cards as the API and stored games write them."""
    return [str(card) for card in cards]


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Cards from ace to king, then by suit, with jokers first."""
    return tuple(sorted(cards, key=lambda c: (-1, 0) if c.is_joker else (RANKS.index(c.rank), SUITS.index(c.suit))))


def by_rank(cards: Sequence[Card], low_to_high: Sequence[str]) -> dict[str, tuple[Card, ...]]:
    """The cards of each rank that there is, in a game's own order of ranks."""
    return {rank: same for rank in low_to_high if (same := tuple(card for card in cards if card.rank == rank))}


def named(cards: Iterable[Card]) -> str:
    """Cards in a sentence: "the ten of hearts and the two of clubs"."""
    return listed([_("the {card}", card=card.name) for card in cards])


def _parse(value: object, count: int | None, jokers: int, packs: int) -> tuple[Card, ...]:
    if isinstance(value, str):
        cards = scan(value)
    elif isinstance(value, list | tuple):
        if len(value) > _MOST_CARDS:
            raise IllegalError(f"That is {len(value):,} cards, which is more than any game has.")
        cards = tuple(parse_card(item) for item in value)
    else:
        raise UnreadableError('Give the cards as a list like ["10H", "QS"], or as text like "10H QS".')
    _check_repeats(cards, jokers, packs)
    if count is not None and len(cards) != count:
        given = ngettext(
            "That is {count} card, and it should be {wanted}.",
            "That is {count} cards, and it should be {wanted}.",
            len(cards),
            wanted=count,
        )
        lacking = count - len(cards)
        mend = _("Add {number} more.", number=lacking) if lacking > 0 else _("Take {number} away.", number=-lacking)
        raise IllegalError(joined([given, mend]))
    return cards


def scan(typed: str) -> tuple[Card, ...]:
    """The cards in a text, unchecked. All are rank first, or else all suit first: a mixture has two readings."""
    if len(typed) > LONGEST_TEXT:
        raise UnreadableError(_("That is too long to be cards: the limit is {most:,} characters.", most=LONGEST_TEXT))
    text = " ".join(_WORD.findall(plain(typed.translate(_EMOJI_MARKS))))
    furthest = (0, _RANK_FIRST)
    for spelling in (_RANK_FIRST, _SUIT_FIRST):
        cards, end = _read_as(spelling, text)
        if end == len(text):
            return cards
        if end > furthest[0]:
            furthest = (end, spelling)
    raise _no_card(_fault(text, *furthest))


def _read_as(spelling: re.Pattern[str], text: str) -> tuple[tuple[Card, ...], int]:
    """The cards that the text starts with, and where they end."""
    cards: list[Card] = []
    at, sign = 0, ""
    while at < len(text):
        if match := _SMALL_WORD.match(text, at):
            sign = ""
        elif match := spelling.match(text, at):
            suit = "" if match["joker"] else _SUIT_SPELLINGS[match["suit"].lower()]
            cards.append(Card(_RANK_SPELLINGS[match["rank"].lower()], suit) if suit else JOKER)
            sign = suit if spelling is _SUIT_FIRST and not text[at].isalpha() else ""
        elif sign and (match := _SAME_SUIT.match(text, at)):
            cards.append(Card(_RANK_SPELLINGS[match["rank"].lower()], sign))
        else:
            break
        at = match.end() + text.startswith(" ", match.end())
    return tuple(cards), at


def _fault(text: str, at: int, spelling: re.Pattern[str]) -> str:
    """The word that could not be read or, in cards that are run together, the part of it."""
    start, end = text.rfind(" ", 0, at) + 1, (text + " ").index(" ", at)
    if not any(char.isdigit() for char in text[at:end]):
        return text[start:end]
    next_card = spelling.search(text, at + _SHORTEST_CARD, end)
    return text[at : next_card.start() if next_card else end]


def _check_repeats(cards: tuple[Card, ...], jokers: int, packs: int) -> None:
    for card, times in Counter(cards).items():
        if card.is_joker and times > jokers:
            held = ngettext("This game has only {count} joker.", "This game has only {count} jokers.", jokers)
            mend = _("Change the joker for another card, or take it away.")
            raise IllegalError(joined([held if jokers else _("This game has no jokers."), mend]))
        if not card.is_joker and times > packs:
            twice = _("The {card} is there twice. Change one, or take it away.", card=card.name)
            often = _("The {card} is there {times} times. Change one, or take it away.", card=card.name, times=times)
            raise IllegalError(twice if times == 2 else often, script_names={card.name: card})


def _too_often_in(card: Card, places: str, times: int, packs: int) -> str:
    if packs == 1:
        return _("The {card} is in {places}. Take it out of one.", card=card.name, places=places)
    return _("The {card} is in {places} {times} times. Take it out of one.", card=card.name, places=places, times=times)


def _no_card(text: object) -> UnreadableError:
    return UnreadableError(_("{text} is not a card. Write the rank, then the suit, like 10H or QS.", text=quoted(text)))
