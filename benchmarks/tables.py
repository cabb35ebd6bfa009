"""How often the hands on a rendered table are told apart: `python -m benchmarks.tables [--tables N] [--packs 2]`."""

import click

from threesomes.training.tables import render_table
from threesomes.vision.photo import decode
from threesomes.vision.reading import Reading
from threesomes.vision.recogniser import Recogniser


def hands_in(reading: Reading) -> list[list[str]]:
    groups = {seen.group for seen in reading.cards}
    return sorted(sorted(str(seen.card) for seen in reading.cards if seen.group == group) for group in groups)


@click.command(context_settings={"show_default": True})
@click.option("--tables", default=300)
@click.option("--packs", type=click.IntRange(1, 2), default=1)
@click.option("--seed", default=0, help="Of the first table.")
def main(tables: int, packs: int, seed: int) -> None:
    """A table is exact if every card is read, with no other, and every hand is a group of its own."""
    recogniser, read, exact, false_twice = Recogniser(), 0, 0, 0
    for number in range(seed, seed + tables):
        table = render_table(number, packs)
        wanted = sorted(sorted(map(str, hand)) for hand in table.hands)
        reading = recogniser.read(decode(table.jpeg), packs=packs)
        found = hands_in(reading)
        read += sorted(str(seen.card) for seen in reading.cards) == sorted(card for hand in wanted for card in hand)
        exact += found == wanted
        false_twice += any(seen.twice for seen in reading.cards)
        if found != wanted:
            print(f"table {number}: {_apart_from(wanted, found)} read as {_apart_from(found, wanted)}")
    print(f"{tables} tables: every card right in {read}, grouped exactly in {exact} ({exact / tables:.1%})")
    print(f"a card wrongly said to lie there once too often: {false_twice}")


def _apart_from(hands: list[list[str]], others: list[list[str]]) -> str:
    return "; ".join(" ".join(hand) for hand in hands if hand not in others)


if __name__ == "__main__":
    main()
