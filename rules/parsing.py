"""Cards as people type them: "3h - 4d", "10♥ Q♠", "th,qs", "askd", "ten of hearts"."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from threesomes.rules.cards import JOKER, RANK_NAMES, RANKS, SUIT_NAMES, SUITS, Card
from threesomes.rules.errors import IllegalError, RuleError, UnreadableError
from threesomes.rules.words import listed, plural, quoted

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


_CARD = re.compile(
    rf"(?P<joker>joker|jk|🃏)|(?P<rank>{_any_of(_RANK_SPELLINGS)})\s*(?:of\s*)?(?P<suit>{_any_of(_SUIT_SPELLINGS)})",
    re.IGNORECASE | re.ASCII,
)
# Whatever could not be part of a card separates two cards.
_WORD = re.compile(r"(?:[^\W_]|[♠-♧❤\U0001f000-\U0001faff])+")
# Keyboards add these to make a suit or a digit an emoji.
_EMOJI_MARKS = dict.fromkeys((0xFE0E, 0xFE0F, 0x20E3))
_HOW_TO_WRITE = "Write the rank, then the suit, like 10H or QS."


def parse_cards(value: object, *, count: int | None = None, jokers: int = 0, what: str = "") -> tuple[Card, ...]:
    """The different cards in a typed string, or in a list of cards or their codes, in the order given.

    `count` is how many there must be, and `jokers` how many jokers the pack holds. Where input has several sets of
    cards, `what` says which this is ("the scrap"), and errors open with it.
    """
    try:
        return _parse(value, count, jokers)
    except RuleError as error:
        if not what:
            raise
        raise type(error)(f"Check {what}. {error}") from error


def parse_card(value: object) -> Card:
    """One card, which may be the joker."""
    if isinstance(value, Card):
        return value
    cards = list(_scan(value)) if isinstance(value, str) else []
    if len(cards) != 1:
        raise UnreadableError(f"{quoted(value)} is not a card. {_HOW_TO_WRITE}")
    return cards[0]


def check_apart(places: Mapping[str, Sequence[Card]], *, jokers: int = 0) -> None:
    """Check that one pack can supply the cards in all these places, which are named as in "Ana’s hand"."""
    for card, times in Counter(card for cards in places.values() for card in cards).items():
        where = listed(place for place, cards in places.items() if card in cards)
        if card.is_joker and times > jokers:
            raise IllegalError(f"The pack has {plural(jokers, 'joker')}, but there are {times} in {where}.")
        if not card.is_joker and times > 1:
            raise IllegalError(f"The {card.name} ({card}) is in {where}. Take it out of one.")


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


def _parse(value: object, count: int | None, jokers: int) -> tuple[Card, ...]:
    if isinstance(value, str):
        cards = tuple(_scan(value))
    elif isinstance(value, list | tuple):
        cards = tuple(parse_card(item) for item in value)
    else:
        raise UnreadableError('Give the cards as a list like ["10H", "QS"], or as text like "10H QS".')
    _check_repeats(cards, jokers)
    if count is not None and len(cards) != count:
        mend = f"Add {count - len(cards)} more" if len(cards) < count else f"Take {len(cards) - count} away"
        raise IllegalError(f"That is {plural(len(cards), 'card')}, and it should be {count}. {mend}.")
    return cards


def _scan(typed: str) -> Iterator[Card]:
    text = " ".join(_WORD.findall(unicodedata.normalize("NFKC", typed.translate(_EMOJI_MARKS))))
    at = 0
    while at < len(text):
        match = _CARD.match(text, at)
        if match is None:
            word = text[text.rfind(" ", 0, at) + 1 :].partition(" ")[0]
            raise UnreadableError(f"{quoted(word)} is not a card. {_HOW_TO_WRITE}")
        if match["joker"]:
            yield JOKER
        else:
            yield Card(_RANK_SPELLINGS[match["rank"].lower()], _SUIT_SPELLINGS[match["suit"].lower()])
        at = match.end() + text.startswith(" ", match.end())


def _check_repeats(cards: tuple[Card, ...], jokers: int) -> None:
    for card, times in Counter(cards).items():
        if card.is_joker and times > jokers:
            held = f"only {plural(jokers, 'joker')}" if jokers else "no jokers"
            raise IllegalError(f"This game has {held}. Change the joker for another card, or take it away.")
        if not card.is_joker and times > 1:
            how_often = "twice" if times == 2 else f"{times} times"
            raise IllegalError(f"The {card.name} ({card}) is there {how_often}. Change one, or take it away.")
