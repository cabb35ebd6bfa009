"""Each catalogue translates every sentence of the source, with the same values."""

from pathlib import Path
from string import Formatter

import pytest
from babel.messages import Catalog

from threesomes.webapp.languages.catalogues.__main__ import catalogue_of, compiled, is_translated, source_messages
from threesomes.webapp.languages.choosing import CATALOGUES, LANGUAGES

ROOT = Path(__file__).parents[2]
CODES = sorted(LANGUAGES.keys() - {"en"})


@pytest.fixture(scope="module")
def source():
    return source_messages(ROOT)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def values_in(template):
    return {(name, spec) for _text, name, spec, _conversion in Formatter().parse(template) if name is not None}


def faults_of(catalogue, source):
    for message in filter(lambda message: message.id, source):
        english, found = forms(message.id), catalogue.get(message.id, message.context)
        if found is None or not is_translated(found):
            yield f"missing: {english[0]}"
            continue
        # A singular may spell its number out, as in "one card", and a plural then has more values.
        fewest, most = values_in(english[0]) - {("count", "")}, values_in(english[0]) | values_in(english[-1])
        *singulars, last = map(values_in, forms(found.string))
        if last != values_in(english[-1]) or not all(
            fewest <= values <= most | {("count", "")} for values in singulars
        ):
            yield f"other values: {english[0]}"


def test_every_catalogue_has_its_line():
    assert sorted(path.stem for path in CATALOGUES.glob("*.mo")) == CODES


@pytest.mark.parametrize("code", CODES)
def test_a_catalogue_is_whole_and_compiled(code, source):
    catalogue = catalogue_of(code, ROOT)
    assert list(faults_of(catalogue, source)) == []
    assert len(catalogue) == len(source)
    assert (CATALOGUES / f"{code}.mo").read_bytes() == compiled(catalogue)


@pytest.mark.parametrize(
    ("translation", "faults"),
    [
        (("{name} hat eine Karte", "{name} hat {count} Karten"), []),
        (("{name} hat eine Karte", ""), ["missing: {name} has {count} card"]),
        (("{name} hat eine Karte", "{name} hat Karten"), ["other values: {name} has {count} card"]),
        (("{wer} hat eine Karte", "{name} hat {count} Karten"), ["other values: {name} has {count} card"]),
    ],
)
def test_a_missing_sentence_and_a_changed_value_are_seen(translation, faults):
    english, source, catalogue = ("{name} has {count} card", "{name} has {count} cards"), Catalog(), Catalog("de")
    source.add(english)
    catalogue.add(english, translation)
    assert list(faults_of(catalogue, source)) == faults
