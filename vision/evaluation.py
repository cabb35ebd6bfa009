"""Measure the recogniser on labelled photos, with no hint of the count."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from threesomes.rules.cards import BY_CODE, Card
from threesomes.vision.conditions import CONDITIONS, LONG_SIDE
from threesomes.vision.photo import Photo, PhotoError, decode, shrink
from threesomes.vision.reading import SeenCard
from threesomes.vision.recogniser import Recogniser

AS_IS = "as is"


class ManifestError(ValueError):
    """A folder of labelled photos that cannot be used."""


@dataclass(frozen=True)
class Labelled:
    path: Path
    source: str
    layout: str
    cards: frozenset[Card]


@dataclass(frozen=True)
class Outcome:
    photo: Labelled
    condition: str
    seen: tuple[SeenCard, ...]

    @property
    def missed(self) -> frozenset[Card]:
        return self.photo.cards - {seen.card for seen in self.seen}

    @property
    def wrong(self) -> list[SeenCard]:
        return [seen for seen in self.seen if seen.card not in self.photo.cards]


@dataclass(frozen=True)
class Measures:
    photos: int
    cards: int
    found: float
    """The share of labelled cards that were reported."""
    right: float
    """The share of reported cards that were labelled."""
    exact: int
    sure: float
    sure_and_wrong: int


def measure(outcomes: list[Outcome]) -> Measures:
    cards = sum(len(outcome.photo.cards) for outcome in outcomes)
    seen = [card for outcome in outcomes for card in outcome.seen]
    wrong = [card for outcome in outcomes for card in outcome.wrong]
    return Measures(
        photos=len(outcomes),
        cards=cards,
        found=(len(seen) - len(wrong)) / cards if cards else 1,
        right=1 - len(wrong) / len(seen) if seen else 1,
        exact=sum(not outcome.missed and not outcome.wrong for outcome in outcomes),
        sure=sum(card.sure for card in seen) / len(seen) if seen else 0,
        sure_and_wrong=sum(card.sure for card in wrong),
    )


def labelled_photos(folder: Path) -> list[Labelled]:
    """Every line of every manifest.jsonl under a folder."""
    photos = []
    for manifest in sorted(folder.rglob("manifest.jsonl")):
        lines = manifest.read_text(encoding="utf-8-sig", errors="replace").splitlines()
        photos += [_labelled(manifest, number, line) for number, line in enumerate(lines, start=1) if line.strip()]
    if not photos:
        raise ManifestError(f"No manifest.jsonl under {folder} lists a photo.")
    return photos


def _labelled(manifest: Path, number: int, line: str) -> Labelled:
    try:
        row = json.loads(line)
        cards = frozenset(BY_CODE[code.upper()] for code in row["cards"])
        source = manifest.resolve().parent.name
        return Labelled(manifest.parent / row["file"], source, str(row.get("layout", "unstated")), cards)
    except (ValueError, KeyError, TypeError, AttributeError):
        example = '{"file": "01.jpg", "cards": ["2C", "10H"], "layout": "apart"}'
        raise ManifestError(f"Line {number} of {manifest} should look like {example}.") from None


def outcomes_of(labelled: Labelled, recogniser: Recogniser, *, degraded: bool = False) -> Iterator[Outcome]:
    photo = decode(labelled.path.read_bytes())
    yield Outcome(labelled, AS_IS, recogniser.read(photo).cards)
    if degraded:
        start = shrink(photo.pixels, LONG_SIDE)
        for condition, spoil in CONDITIONS.items():
            pixels = spoil(start)
            yield Outcome(labelled, condition, recogniser.read(Photo(pixels, *pixels.shape[1::-1])).cards)


def report(folder: Path, recogniser: Recogniser, *, degraded: bool = False) -> Iterator[str]:
    """Lines to print: each miss as it happens, then the measures. A photo that will not open counts as missed."""
    outcomes: list[Outcome] = []
    unopened = []
    for labelled in labelled_photos(folder):
        try:
            new = list(outcomes_of(labelled, recogniser, degraded=degraded))
        except (OSError, PhotoError):
            unopened.append(str(labelled.path))
            new = [Outcome(labelled, condition, ()) for condition in (AS_IS, *(CONDITIONS if degraded else ()))]
        yield from (_miss(outcome) for outcome in new if outcome.missed or outcome.wrong)
        outcomes += new
    plain = [outcome for outcome in outcomes if outcome.condition == AS_IS]
    yield f"{'':24}{'photos':>7}{'cards':>7}{'found':>9}{'right':>9}{'exact':>7}{'sure':>9}  sure and wrong"
    for part in ("source", "layout"):
        for name in sorted({getattr(outcome.photo, part) for outcome in plain}):
            yield _row(f"{part} {name}", [outcome for outcome in plain if getattr(outcome.photo, part) == name])
    yield _row("all", plain)
    for condition in CONDITIONS if degraded else ():
        yield _row(f"all, {condition}", [outcome for outcome in outcomes if outcome.condition == condition])
    if unopened:
        raise ManifestError(f"These photos would not open, and count as missed: {', '.join(unopened)}.")


def _miss(outcome: Outcome) -> str:
    missed = [f"missed {card}" for card in sorted(outcome.missed, key=str)]
    wrong = [f"{'sure of' if seen.sure else 'guessed'} {seen.card}" for seen in outcome.wrong]
    return f"{outcome.photo.source}/{outcome.photo.path.name}, {outcome.condition}: {', '.join(missed + wrong)}"


def _row(name: str, outcomes: list[Outcome]) -> str:
    m = measure(outcomes)
    return f"{name:24}{m.photos:7}{m.cards:7}{m.found:9.2%}{m.right:9.2%}{m.exact:7}{m.sure:9.2%}{m.sure_and_wrong:16}"
