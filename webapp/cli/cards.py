"""The commands that read photos and score cards."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Final, get_args

import click

from threesomes.rules.cards import Card
from threesomes.rules.errors import RuleError
from threesomes.rules.parsing import codes
from threesomes.rules.threesomes.analysis import Analysis, analyse
from threesomes.rules.threesomes.scoring import TABLE_SIZE
from threesomes.rules.words import percent, plural
from threesomes.vision.reading import ADVICE, Letters, Reading
from threesomes.webapp.serve.output import complain, one_line

if TYPE_CHECKING:
    from threesomes.vision.recogniser import Recogniser

_PHOTO_SUFFIXES: Final = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".avif", ".gif", ".tif", ".tiff", ".bmp")
_SCRAPS_SHOWN: Final = 3


@click.command()
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
@click.option("--expect", metavar="N", type=click.IntRange(1, 108), help="How many cards there should be.")
@click.option("--packs", metavar="1|2", type=click.IntRange(1, 2), default=1, help="With 2, a card may be there twice.")
@click.option("--letters", type=click.Choice(get_args(Letters), case_sensitive=False), help="The pack's index letters.")
@click.option("--json", "as_json", is_flag=True, help="One line of JSON a photo.")
def read(
    photos: tuple[str, ...], expect: int | None, as_json: bool, packs: int = 1, letters: Letters | None = None
) -> int:
    """List the cards in each photo. A ? marks a card to check."""
    recogniser, failed = _recogniser(), False
    for name in photos:
        try:
            reading = _read(name, recogniser, expect, packs, letters)
        except click.ClickException as error:
            failed = True
            complain(f"{name}: {error.message}")
            if as_json:
                click.echo(json.dumps({"file": name, "error": error.message}))
            continue
        if as_json:
            click.echo(json.dumps({"file": name} | reading.to_json()))
        else:
            advice = "".join(f" ({note})" for note in _notes(reading))
            click.echo(f"{one_line(name)}: {_seen(reading)}{advice}")
    return int(failed)


@click.command()
@click.argument("given", metavar="CARD...|PHOTO", nargs=-1, required=True)
@click.option("--scrapped", metavar="CARDS", default="", help="Cards that are out of the pack.")
@click.option("--needs", metavar="N", type=int, help="The points that the next player lacks.")
@click.option("--json", "as_json", is_flag=True, help="The reply of the API's analyse route.")
def score(given: tuple[str, ...], scrapped: str, needs: int | None, as_json: bool) -> None:
    """Points, threesomes and best scraps for seven cards, typed or in a photo."""
    reading = _read_seven(given[0]) if len(given) == 1 and _names_a_file(given[0]) else None
    cards = [seen.card for seen in reading.cards] if reading else " ".join(given)
    unsure = [seen.card for seen in reading.cards if not seen.sure] if reading else []
    try:
        analysis = analyse(cards, scrapped=scrapped, needs=needs)
    except RuleError as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        click.echo(json.dumps(analysis.to_json() | ({"unsure": codes(unsure)} if reading else {})))
    else:
        click.echo("\n".join(_report(analysis, unsure)))


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--degraded", is_flag=True, help="Also turned, compressed, dim, shaken, far and mirrored.")
def evaluate(folder: Path, degraded: bool) -> None:
    """Accuracy on every manifest.jsonl under DIR, by source and layout."""
    from threesomes.vision.evaluation import ManifestError, report

    try:
        for line in report(folder, _recogniser(), degraded=degraded):
            click.echo(line)
    except ManifestError as error:
        raise click.ClickException(str(error)) from None


def _recogniser() -> "Recogniser":
    from threesomes.vision.recogniser import Recogniser

    return Recogniser(threads=min(os.cpu_count() or 1, 4))


def _names_a_file(text: str) -> bool:
    # Unlike Path.exists, this takes any text without raising.
    return text.lower().endswith(_PHOTO_SUFFIXES) or os.path.exists(text)  # noqa: PTH110


def _read(
    name: str, recogniser: "Recogniser", expect: int | None, packs: int = 1, letters: Letters | None = None
) -> Reading:
    from threesomes.vision.photo import MAX_BYTES, PhotoError, decode

    try:
        with click.open_file(name, "rb") as file:
            return recogniser.read(decode(file.read(MAX_BYTES + 1)), expect=expect, packs=packs, letters=letters)
    except OSError as error:
        raise click.ClickException(f"Cannot open that file: {error.strerror}.") from None
    except PhotoError as error:
        raise click.ClickException(str(error)) from None


def _read_seven(name: str) -> Reading:
    try:
        reading = _read(name, _recogniser(), TABLE_SIZE)
    except click.ClickException as error:
        raise click.ClickException(f"{name}: {error.message}") from None
    if len(reading.cards) != TABLE_SIZE:
        found = f"{plural(len(reading.cards), 'card')} ({_seen(reading)})" if reading.cards else "no cards"
        advice = "".join(f" {ADVICE[problem]}" for problem in reading.problems)
        raise click.ClickException(f"{name}: Found {found}, and there should be {TABLE_SIZE}.{advice}")
    return reading


def _seen(reading: Reading) -> str:
    return " ".join(f"{seen.card}{'' if seen.sure else '?'}" for seen in reading.cards) or "no cards"


def _notes(reading: Reading) -> Iterator[str]:
    yield from (ADVICE[problem] for problem in reading.problems)
    if reading.mirrored:
        yield "The picture is a mirror image."
    if twice := [seen.card for seen in reading.cards if seen.twice]:
        yield f"There is another {_written(twice)} on the table. For two packs, give --packs 2."


def _written(cards: Iterable[Card]) -> str:
    return " ".join(codes(cards))


def _report(analysis: Analysis, unsure: list[Card]) -> Iterator[str]:
    yield f"{_written(analysis.cards)}: {plural(analysis.points, 'point')}"
    if unsure:
        yield f"Not sure of {_written(unsure)}: check against the table."
    for group in analysis.groups:
        yield f"  {group.label}: {', '.join(_written(threesome.cards) for threesome in group.threesomes)}"
    yield f"Best scrap: {_written(analysis.best.cards)}. {analysis.reason()}"
    for scrap in analysis.scraps[:_SCRAPS_SHOWN]:
        chance = "" if scrap.chance is None else f", chance of the target {percent(scrap.chance)}"
        yield f"  {_written(scrap.cards)} leaves {scrap.expected:.2f}{chance}"
