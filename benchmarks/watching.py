"""Play rendered films to the watcher, with nobody to tap: does it record every turn that it saw, and no other?

Each film is one game, with its own pack, table and lens. Only the frames that the watcher reads are drawn in full.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

import cv2
import numpy as np

from benchmarks.film_camera import HEIGHTS, Camera
from benchmarks.film_script import RATE, Moment, Script
from threesomes.rules.cards import Card
from threesomes.rules.engine import Game
from threesomes.rules.threesomes.game import THREESOMES
from threesomes.rules.threesomes.scoring import TABLE_SIZE
from threesomes.vision.photo import Pixels
from threesomes.vision.recogniser import Recogniser
from threesomes.vision.threesomes.following import Follower
from threesomes.vision.threesomes.record import Deal
from threesomes.vision.watching.places import Place
from threesomes.vision.watching.stillness import grey_copy

TURNS_A_FILM = 20
LEAST_WITHOUT_A_TAP = 0.99
MOST_READS_A_TURN = 8


Film = Iterable[tuple[Pixels, Callable[[], Pixels]]]
"""Each frame, small or whole, and a way to get it whole."""


def play(
    script: Script, film: Film, recogniser: Recogniser, *, answers: bool = False
) -> tuple[Counter[str], list[float]]:
    """What came of one film, and how many seconds after its deal each turn was recorded.

    With `answers`, a player names any card that the watcher asks about, and that turn has then needed a tap.
    """
    follower = Follower(Game.new(THREESOMES, ["Ann", "Bo"], {"target": None}), recogniser)
    counts: Counter[str] = Counter()
    recorded: list[tuple[Deal, float]] = []
    settled, tapped = None, set[frozenset[Card]]()
    for number, (moment, (small, whole)) in enumerate(zip(script.moments, film, strict=True)):
        if decision := follower.show(grey_copy(small), whole, number / RATE):
            counts["frames read"] += 1
            counts["read while still"] += moment is settled
            at_rest = number > 0 and script.moments[number - 1] is moment
            settled = moment if at_rest and decision.again is None else None
            recorded += [(deal, number / RATE) for deal in decision.deals]
            if answers and decision.again is None and decision.doubt and (place := decision.doubt.place):
                in_view = [each for each in follower.memory.places if each.seen_at == place.seen_at]
                lying = frozenset(each.card for each in moment.cards if each.card)
                if len(lying) == len(in_view) == TABLE_SIZE:
                    follower.memory = follower.memory.told(place.card, _card_at(place, in_view, moment))
                    follower.again_at = 0
                    tapped.add(lying)

    numbers = {turn.cards: number for number, turn in enumerate(script.turns)}
    delays, last = [], -1
    for deal, seconds in recorded:
        number = numbers.get(frozenset(deal.cards), -1)
        if number <= last or deal.missed > number - last - 1:
            counts["wrong"] += 1
            continue
        counts["gaps"] += number - last > 1
        counts["gaps reported"] += deal.missed > 0
        if script.turns[number].cards in tapped:
            counts["with a tap"] += 1
        elif script.turns[number].in_view:
            counts["with no tap"] += 1
            delays.append(seconds - script.turns[number].seconds)
        last = number
    counts["turns"], counts["in view"] = len(script.turns), sum(turn.in_view for turn in script.turns)
    return counts, delays


def _card_at(place: Place, in_view: list[Place], moment: Moment) -> Card:
    """The card that a player sees there: the one that lies among the others as that place does."""
    true = {each.card: each.at for each in moment.cards if each.card}
    in_frame, on_table = (np.array(points) for points in ([each.at for each in in_view], list(true.values())))
    wanted = (place.at - in_frame.mean(axis=0)) / in_frame.std(axis=0)
    distances = np.linalg.norm((on_table - on_table.mean(axis=0)) / on_table.std(axis=0) - wanted, axis=1)
    return list(true)[int(distances.argmin())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--films", type=int, default=51, help=f"of {TURNS_A_FILM} turns each")
    parser.add_argument("--seed", type=int, default=1000, help="of the first film")
    given = parser.parse_args()
    cv2.setNumThreads(1)
    recogniser = Recogniser()
    by_height: dict[int, Counter[str]] = {height: Counter() for height in HEIGHTS}
    events: Counter[str] = Counter()
    delays: list[float] = []
    for seed in range(given.seed, given.seed + given.films):
        height, script = list(HEIGHTS)[seed % len(HEIGHTS)], Script(seed, TURNS_A_FILM)
        camera = Camera(seed, height)
        film = ((camera.small_frame(moment), partial(camera.frame, moment)) for moment in script.moments)
        counts, waits = play(script, film, recogniser)
        by_height[height].update(counts)
        events.update(script.events)
        delays += waits
        print(f"film {seed}, {height} cm: {dict(+counts)}", file=sys.stderr)

    total = sum(by_height.values(), Counter[str]())
    columns = ["turns", "in view", "with no tap", "wrong", "gaps", "gaps reported", "frames read", "read while still"]
    print("lens   ", *columns, sep="  ")
    for name, counts in [*((f"{height} cm", counts) for height, counts in by_height.items()), ("all", total)]:
        print(f"{name:7}", *(f"{counts[column]:{len(column)}}" for column in columns), sep="  ")
    for event, count in events.most_common():
        print(f"{count:4}  {event}")
    share, reads = total["with no tap"] / total["in view"], total["frames read"] / total["turns"]
    print(f"{share:.1%} of the turns in view needed no tap; {reads:.1f} frames were read a turn.")
    print(
        "Seconds from deal to record: median {:.1f}, nine in ten within {:.1f}.".format(
            *np.quantile(delays, [0.5, 0.9])
        )
    )
    if total["wrong"] or total["read while still"] or share < LEAST_WITHOUT_A_TAP or reads > MOST_READS_A_TURN:
        sys.exit("That falls short.")


if __name__ == "__main__":
    main()
