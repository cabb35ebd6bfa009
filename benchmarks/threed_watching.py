"""Play rendered films of refereed Threed games to the Watching page's routes: are the right steps recorded, untapped?

A film is the pictures that come to rest, which are all that a page sends: each card laid, the trick gathered, each
move of a slow slide and the refill. In some an arm lies over the table, and now and then the phone is knocked.
"""

import io
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import click
import cv2
import numpy as np

from benchmarks import artphotos, artpictures
from tests.rules.threed.dealer import NAMES, TEAMS, THREE, steps
from threesomes.rules.threed.art import PICTURES, ArtCard, Grid
from threesomes.rules.threed.game import THREED
from threesomes.rules.threed.moves import Lay, Move, Slide
from threesomes.rules.threed.state import State
from threesomes.rules.threed.tricks import Laid
from threesomes.vision.photo import encode_jpeg
from threesomes.vision.threed.drawing.faces import as_printed
from threesomes.webapp.app import create_app
from threesomes.webapp.settings import Settings
from threesomes.webapp.storage import game_store

LEAST_WITHOUT_A_TAP = 0.95
_ARM, _KNOCK = 0.15, 0.04
_MOST_LOOKS = 3
_SKINS = [(165, 190, 235), (125, 160, 215), (90, 125, 180), (55, 80, 120)]


@dataclass(frozen=True)
class Rest:
    grid: Grid
    laid: tuple[Laid, ...]
    top: ArtCard | None


def rests(before: State, move: Move, after: State) -> Iterator[Rest]:
    """How the table comes to lie during one step."""
    assert before.grid
    assert after.grid
    if isinstance(move, Lay):
        yield Rest(before.grid, (*before.table, Laid(move.card, before.sides[move.player], move.lane)), before.pile_top)
    elif isinstance(move, Slide):
        grid = before.grid
        for place in move.slides:
            yield Rest(grid := grid.slide(place), before.table, before.pile_top)
    if after.step != "pile_top" and (not isinstance(move, Lay) or after.grid.hole or after.deal > before.deal):
        yield Rest(after.grid, after.table, after.pile_top)


class Film:
    def __init__(self, seed: int) -> None:
        pictures = list(map(as_printed, artpictures.built_in(np.random.default_rng(seed)), PICTURES))
        self._table = artphotos.Table(pictures, seed=seed, side=seed % 4, long_side=1280, room=0.15, ink=0.85)
        self._rng, self._knocked = random.Random(seed), (0.0, 0.0, 0.0)

    def frames(self, rest: Rest) -> Iterator[bytes]:
        cards, rng = self._table.lay(rest.grid, rest.laid, rest.top), self._rng
        if rng.random() < _KNOCK:
            self._knocked = rng.uniform(-2, 2), rng.uniform(-12, 12), rng.uniform(-12, 12)
        if rng.random() < _ARM:
            skin = np.full((40, 240, 3), rng.choice(_SKINS), np.uint8)
            yield self._frame(
                [*cards, artphotos.Lying(skin, rng.uniform(-3, 3), rng.uniform(-3, 3), rng.uniform(0, 180))]
            )
        yield self._frame(cards)

    def _frame(self, cards: list[artphotos.Lying]) -> bytes:
        degrees, *shift = self._knocked
        matrix = cv2.getRotationMatrix2D(np.divide(self._table.size, 2).tolist(), degrees, 1)
        matrix[:, 2] = np.add(matrix[:, 2], shift)
        frame = cv2.warpAffine(self._table.pixels(cards), matrix, self._table.size, borderMode=cv2.BORDER_REFLECT)
        return encode_jpeg(np.asarray(frame, np.uint8), 80)


def essence(state: State) -> object:
    """What the players could check against the table."""
    return state.grid, state.won, state.pile_top, frozenset(state.table), state.threed, state.to_play


def play(seed: int, folder: Path) -> Counter[str]:
    """Where the record lags behind a finished trick or slide, the true steps are entered, as a player's taps."""
    played, app = list(steps((THREE, TEAMS)[seed % 2], seed)), create_app(Settings(data_dir=folder, rate_limit=0))
    client, first, film, counts = app.test_client(), played[0][0], Film(seed), Counter[str]()
    new = {"kind": "threed", "players": [NAMES[seat] for seat in first.seats], "options": {"way": "refereed"}}
    truths, entries = {essence(first)}, [{"grid": str(first.grid), "art_set": "built-in", "suit_out": first.suit_out}]

    def entered() -> str:
        game_id: str = client.post("/api/v1/games", json=new).get_json()["id"]
        for entry in entries:
            client.post(f"/api/v1/games/{game_id}/entries", json=entry)
        return game_id

    def recorded() -> object:
        with app.app_context():
            return essence(game_store().get(game_id).state)

    game_id, memory, tapped = entered(), "", False
    for before, _hand, move, after in played:
        truths.add(essence(after))
        entries.append(THREED.write(move, NAMES))
        for frame in (frame for rest in rests(before, move, after) for frame in film.frames(rest)):
            for _look in range(_MOST_LOOKS):
                sent = {"photo": (io.BytesIO(frame), "frame.jpg"), "seconds": 0, "unrest": 0, "memory": memory}
                reply = client.post(f"/games/{game_id}/threed/watch/frame", data=sent).get_json()
                memory = reply["memory"]
                counts["frames read"] += 1
                if reply["again"] is None or reply["question"]:
                    break
        is_wrong, ends_trick = recorded() not in truths, after.grid and after.grid.hole and before.step != "slide"
        if is_wrong or ((ends_trick or after.step == "over") and recorded() != essence(after)):
            counts["wrong"] += is_wrong
            game_id, memory, tapped = entered(), "", True
        if ends_trick:
            counts.update({"tricks": 1, "with no tap": int(not tapped)})
            tapped = False
    return counts


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(min=1), default=20, show_default=True)
@click.option("--seed", type=int, default=500, show_default=True, help="Of the first game.")
def main(games: int, seed: int) -> None:
    cv2.setNumThreads(1)
    total = Counter[str]()
    for number in range(seed, seed + games):
        with tempfile.TemporaryDirectory() as folder:
            total.update(counts := play(number, Path(folder)))
        print(f"game {number}: {dict(counts)}", file=sys.stderr)
    print(", ".join(f"{name}: {total[name]}" for name in ("tricks", "with no tap", "wrong", "frames read")))
    if total["wrong"] or total["with no tap"] < LEAST_WITHOUT_A_TAP * total["tricks"]:
        sys.exit("That falls short.")


if __name__ == "__main__":
    main()
