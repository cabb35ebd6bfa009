"""A sighting: what one photo showed of the table, with its doubts. Once they are settled, it is the rules' `Sight`."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Self

from flask import Response, abort

from threesomes.rules.messages import _
from threesomes.rules.threed.art import HOLE_CODE, ArtCard, Grid
from threesomes.rules.threed.state import State
from threesomes.rules.threed.stories import Sight
from threesomes.rules.threed.tricks import Laid, Side, TrickCard
from threesomes.vision.threed.table import TableReading
from threesomes.webapp.drafts import Draft
from threesomes.webapp.games.threed.artsets.reading import crop, reading
from threesomes.webapp.photos import albums, jobs


@dataclass(frozen=True, slots=True)
class Sighting:
    codes: list[str]  # of the 16 places
    answers: dict[int, list[str]] = field(default_factory=dict)  # the likely codes at each unsure place
    laid: list[Laid] = field(default_factory=list)  # the sure trick cards
    unsure_laid: list[tuple[Laid, list[TrickCard]]] = field(default_factory=list)  # each with its likely names
    hidden: list[tuple[Side, int]] = field(default_factory=list)  # lanes that are covered, or outside the photo
    other_design: bool = False
    beside: dict[str, Side] = field(default_factory=dict)  # the sure art cards outside the grid, and where
    judged: tuple[int, int] | None = None
    insist: bool = False
    version: int = 0  # of the game, when the photo was taken

    @classmethod
    def of(cls, table: TableReading) -> Self:
        cards = list(zip(table.trick_cards, table.laid, strict=True))
        return cls(
            codes=[code_of(place.card) for place in table.places],
            answers={
                number: [*map(code_of, (place.card, *place.alternatives))]
                for number, place in enumerate(table.places)
                if not place.sure
            },
            laid=[laid for seen, laid in cards if seen.sure],
            unsure_laid=[(laid, [seen.card, *seen.alternatives]) for seen, laid in cards if not seen.sure],
            hidden=[(lane.side, lane.lane) for lane in table.unread],
            other_design=table.other_design,
            beside={str(seen.card): seen.side for seen in table.beside if seen.sure},
        )

    @property
    def grid(self) -> Grid:
        return Grid(tuple(None if code == HOLE_CODE else ArtCard.parse(code) for code in self.codes))

    @property
    def is_sure(self) -> bool:
        return not self.answers and not self.unsure_laid

    def settled_by(self, state: State) -> Self:
        """Without the doubts that the record settles: what seems to lie as it did is taken to."""
        recorded = [code_of(card) for card in state.grid.cards] if state.grid else []
        answers = {at: codes for at, codes in self.answers.items() if recorded[at : at + 1] != [self.codes[at]]}
        as_before = [laid for laid, _names in self.unsure_laid if laid in state.table]
        unseen = [laid for laid in state.table if (laid.side, laid.lane) in self.hidden]
        matter = [(laid, names) for laid, names in self.unsure_laid if laid not in as_before and self._reads(state)]
        return replace(self, answers=answers, laid=[*self.laid, *as_before, *unseen], unsure_laid=matter, hidden=[])

    def with_answer(self, card: TrickCard | None) -> Self:
        """The first unsure trick card is this one, or is no card."""
        (laid, _names), *rest = self.unsure_laid
        return replace(self, laid=[*self.laid, replace(laid, card=card)] if card else self.laid, unsure_laid=rest)

    def sight(self, state: State) -> Sight:
        laid = tuple(self.laid) if self._reads(state) else None
        return Sight(self.grid, laid, tuple(map(ArtCard.parse, self.beside)), self.judged, self.insist)

    def _reads(self, state: State) -> bool:
        """Whether the trick cards are ours, and it is known who sits where."""
        return (state.refereed or state.sides_known) and (bool(self.laid) or not self.other_design)


def code_of(card: ArtCard | None) -> str:
    return str(card) if card else HOLE_CODE


def from_photo(set_id: str) -> tuple[Sighting, bytes]:
    """Read the uploaded photo. Of its pixels, only an album of what is unsure is kept. Raises `PhotoError`."""
    read = reading(jobs.uploaded(), set_id)

    def job() -> jobs.Job[tuple[Sighting, bytes]]:
        photo, table = yield from read
        unsure = {str(number): place.corners for number, place in enumerate(table.places) if not place.sure}
        unsure |= {f"{seen.side}{seen.lane}": seen.corners for seen in table.trick_cards if not seen.sure}
        crops = {}
        for name, corners in unsure.items():
            crops[name] = yield from crop(photo, corners)
        return Sighting.of(table), albums.pack(crops)

    return jobs.run(job())


def keep(sighting: Sighting, album: bytes) -> str:
    """Keep a sighting as a draft until it is confirmed, and give the draft's id."""
    draft(sighting_id := secrets.token_urlsafe(9)).put(sighting, photo=album)
    return sighting_id


def draft(sighting_id: str) -> Draft[Sighting]:
    return Draft(f"threed-photo/{sighting_id}", "sighting", Sighting)


def send_crop(reading: str, name: str) -> Response:
    album = draft(reading).photo()
    jpeg = (album and albums.picture_in(album, name)) or abort(404, _("That photo is no longer kept. Take it again."))
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "no-store"})
