"""Cards as people type them: "3h - 4d", "10♥ Q♠", "th,qs", "askd", "♥10", "the ten of hearts and a two of clubs"."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from threesomes.rules.cards import JOKER, RANK_NAMES, RANKS, SUIT_NAMES, SUITS, Card
from threesomes.rules.errors import IllegalError, RuleError, UnreadableError
from threesomes.rules.values import plain
from threesomes.rules.words import listed, plural, quoted

# Far above two packs spelt out in words. They are checked before any parsing.
_MOST_CARDS = 200
_LONGEST_TEXT = 4_000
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
_HOW_TO_WRITE = "Write the rank, then the suit, like 10H or QS."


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
        raise error.after(f"Check {what}. ") from error


def parse_card(value: object) -> Card:
    """One card, which may be the joker."""
    if isinstance(value, Card):
        return value
    cards = _scan(value) if isinstance(value, str) else ()
    if len(cards) != 1:
        raise UnreadableError(f"{quoted(value)} is not a card. {_HOW_TO_WRITE}")
    return cards[0]


def check_apart(places: Mapping[str, Sequence[Card]], *, jokers: int = 0, packs: int = 1) -> None:
    """Check that the packs can supply the cards in all these places, which are named as in "Ana’s hand"."""
    for card, times in Counter(card for cards in places.values() for card in cards).items():
        where = listed(place for place, cards in places.items() if card in cards)
        if card.is_joker and times > jokers:
            raise IllegalError(f"The pack has {plural(jokers, 'joker')}, but there are {times} in {where}.")
        if not card.is_joker and times > packs:
            how_often = "" if packs == 1 else f" {times} times"
            raise IllegalError(
                f"The {card.name} is in {where}{how_often}. Take it out of one.", script_names={card.name: card}
            )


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
    return listed([f"the {card.name}" for card in cards])


def _parse(value: object, count: int | None, jokers: int, packs: int) -> tuple[Card, ...]:
    if isinstance(value, str):
        cards = _scan(value)
    elif isinstance(value, list | tuple):
        if len(value) > _MOST_CARDS:
            raise IllegalError(f"That is {len(value):,} cards, which is more than any game has.")
        cards = tuple(parse_card(item) for item in value)
    else:
        raise UnreadableError('Give the cards as a list like ["10H", "QS"], or as text like "10H QS".')
    _check_repeats(cards, jokers, packs)
    if count is not None and len(cards) != count:
        mend = f"Add {count - len(cards)} more" if len(cards) < count else f"Take {len(cards) - count} away"
        raise IllegalError(f"That is {plural(len(cards), 'card')}, and it should be {count}. {mend}.")
    return cards


def _scan(typed: str) -> tuple[Card, ...]:
    """All the cards are rank first, or else all are suit first: a mixture could be read in two ways."""
    if len(typed) > _LONGEST_TEXT:
        raise UnreadableError(f"That is too long to be cards: the limit is {_LONGEST_TEXT:,} characters.")
    text = " ".join(_WORD.findall(plain(typed.translate(_EMOJI_MARKS))))
    furthest = (0, _RANK_FIRST)
    for spelling in (_RANK_FIRST, _SUIT_FIRST):
        cards, end = _read_as(spelling, text)
        if end == len(text):
            return cards
        if end > furthest[0]:
            furthest = (end, spelling)
    raise UnreadableError(f"{quoted(_fault(text, *furthest))} is not a card. {_HOW_TO_WRITE}")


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
            held = f"only {plural(jokers, 'joker')}" if jokers else "no jokers"
            raise IllegalError(f"This game has {held}. Change the joker for another card, or take it away.")
        if not card.is_joker and times > packs:
            how_often = "twice" if times == 2 else f"{times} times"
            raise IllegalError(
                f"The {card.name} is there {how_often}. Change one, or take it away.", script_names={card.name: card}
            )
