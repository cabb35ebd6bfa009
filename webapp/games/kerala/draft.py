"""What this phone has entered for the next hand: the keypad's fields, and the photo that it is looking over."""

from dataclasses import dataclass

from flask import request, url_for
from werkzeug.datastructures import MultiDict

from threesomes.rules.engine import Game
from threesomes.rules.kerala.game import Showdown, State
from threesomes.rules.kerala.scoring import jokers_in, packs_in
from threesomes.webapp import photos
from threesomes.webapp.drafts import Draft, FormDraft
from threesomes.webapp.photos import Spread, jobs
from threesomes.webapp.table.forms import drafted


@dataclass(frozen=True)
class HeldPhoto:
    """A photo of one hand or of them all."""

    spread_id: str
    page: str
    """Where it is looked over."""
    version: int
    """The game's version when it was taken."""


def keyed(game: Game[State, Showdown]) -> MultiDict[str, str]:
    """The fields of the keypad's form."""
    return drafted(game, game.id, _keypad_step(game))


def key_in(game: Game[State, Showdown], fields: dict[str, str]) -> None:
    """Change some fields of the keypad's form, and keep the others."""
    form = keyed(game).to_dict() | fields | {"step": _keypad_step(game)}
    FormDraft(game.id, _keypad_step(game)).save(MultiDict(form), url_for("games.table", game_id=game.id))


def read_photo(game: Game[State, Showdown]) -> Spread:
    """The cards in the posted photo. Any fields of the keypad that came with it are kept. Raises `PhotoError`."""
    jokers, packs = jokers_in(game.options), packs_in(game.options)
    spread = photos.from_photo(jobs.uploaded(), count=None, jokers=jokers, packs=packs, game_id=game.id, scope=game.id)
    if "step" in request.form:
        key_in(game, request.form.to_dict())
    return spread


def held_photo(game: Game[State, Showdown]) -> HeldPhoto | None:
    return _photo_draft(game).get()


def hold_photo(game: Game[State, Showdown], spread: Spread, page: str) -> None:
    put_photo_away(game)
    _photo_draft(game).put(HeldPhoto(spread.id, page, game.version), page=page)


def put_photo_away(game: Game[State, Showdown]) -> None:
    if held := held_photo(game):
        photos.put_away(held.spread_id)
        _photo_draft(game).put(None, page=held.page)


def _photo_draft(game: Game[State, Showdown]) -> Draft[HeldPhoto]:
    return Draft(game.id, "photo", HeldPhoto)


def _keypad_step(game: Game[State, Showdown]) -> str:
    return url_for("games.table", game_id=game.id).removeprefix(request.script_root)
