"""Reading the cards in a photo."""

from typing import Annotated, Any, get_args

from pydantic import Field, WithJsonSchema

from threesomes.rules.cards import PACK
from threesomes.rules.errors import UnreadableError
from threesomes.rules.parsing import parse_cards
from threesomes.rules.values import whole_number
from threesomes.rules.words import listed, quoted
from threesomes.vision.reading import Letters
from threesomes.webapp.http.api import Api
from threesomes.webapp.http.models import Card, Fields, File, Reply, Share
from threesomes.webapp.photos import jobs

MOST_PACKS = 2

Point = Annotated[tuple[float, float], WithJsonSchema({"type": "array", "items": {"type": "number"}})]

blueprint = Api("cards")


class Photo(Fields):
    photo: File
    expect: str = Field(default="", description="How many cards there should be. It never invents one.")
    possible: str = Field(default="", description="The only cards that can be on the table, as one typed string.")
    packs: str = Field(default="1", description="1 or 2. With 2, a card that lies there twice is listed twice.")
    letters: str = Field(default="", description=f"The pack's index letters: {', '.join(get_args(Letters))}.")


class SeenCard(Reply):
    card: Card
    confidence: Share
    sure: bool = Field(description="False means: ask the user.")
    alternatives: list[Card]
    at: list[Point] = Field(description="The centre of each corner index, in pixels of the upright photo.")
    conflict: bool = Field(description="The card is not among those said to be possible.")
    group: int = Field(description="From 0, the same for cards that lie together as one hand.")
    twice: bool = Field(description="The card plainly lies there once more than `packs` allows.")
    printed: str = Field(description="What its index shows, such as V.")
    legible: bool = Field(description="Its index was read clearly, whatever doubt there is about its meaning.")
    size: float = Field(description="Pixels from the rank to the suit, in the clearest index.")
    angle: float = Field(description="Degrees clockwise from upright, of the clearest index.")
    raw: Card = Field(description="What its corners gave before other cards and the hints were weighed.")


class UnreadCard(Reply):
    at: Point = Field(description="The middle of the card.")


class Problem(Reply):
    problem: str
    advice: str


class Reading(Reply):
    """Each card once a pack. No cards is an empty list."""

    width: int
    height: int
    cards: list[SeenCard]
    unread: list[UnreadCard] = Field(default=[], description="Face-up cards that were seen and not read.")
    problems: list[Problem]
    mirrored: bool = Field(description="The picture was a mirror image. `at` stays in the photo as it was sent.")
    letters: str | None = Field(description="The pack's index letters, if the cards showed them.")


@blueprint.operation("POST /recognise", "recognise", "Read the cards in a photo", replies={200: Reading})
def recognise(form: Photo) -> dict[str, Any]:
    hints: dict[str, Any] = {
        "expect": whole_number(form.expect, "expect", 1, MOST_PACKS * (len(PACK) + 2)) if form.expect else None,
        "possible": parse_cards(form.possible, jokers=2) if form.possible else None,
        "packs": whole_number(form.packs, "packs", 1, MOST_PACKS),
        "letters": _letters(form.letters),
    }
    _, reading = jobs.run(jobs.read(jobs.uploaded(), **hints))
    return reading.to_json()


def _letters(given: str) -> str | None:
    letters = given.strip().lower()
    if letters and letters not in get_args(Letters):
        raise UnreadableError(f"letters must be {listed(get_args(Letters), 'or')}, not {quoted(given)}.")
    return letters or None
