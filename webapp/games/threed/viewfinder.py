"""What the viewfinder and the Watching page draw over a frame of the table."""

from flask import request

from threesomes.rules.messages import _
from threesomes.vision.photo import Photo, PhotoError
from threesomes.vision.threed.table import TableReading
from threesomes.webapp.games.threed.artsets.reading import reading
from threesomes.webapp.games.threed.sightings import Sighting
from threesomes.webapp.photos import jobs
from threesomes.webapp.photos.viewfinder import Marker, sight


def marks() -> str:
    try:
        frame, table = jobs.run(reading(jobs.uploaded(), request.values.get("art_set", "")), frame=True)
    except PhotoError as error:
        return sight((1, 1), [], error.message, None)
    found = f"{table.grid} {' '.join(str(laid.card) for laid in table.laid)}" if Sighting.of(table).is_sure else None
    hint = _("The whole table. Hold still…") if found else _("Not sure of those marked ?.")
    return sight((frame.width, frame.height), markers(frame, table), hint, found)


def markers(frame: Photo, table: TableReading) -> list[Marker]:
    middles = [(*place.middle, place.sure) for place in table.places]
    middles += [(*card.middle, card.sure) for card in table.trick_cards]
    return [Marker(x * frame.width, y * frame.height, sure) for x, y, sure in middles]
