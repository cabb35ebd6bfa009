"""Pages follow the phone or its switch. Scripts and files get English."""

import pytest

from tests.webapp.pages import words
from tests.webapp.tables import enter, start
from threesomes.rules.parsing import codes, parse_cards
from threesomes.webapp.languages.typed_cards import in_english

GERMAN = {"Accept-Language": "de"}


@pytest.mark.parametrize(
    ("asked", "code"), [("es-MX,en;q=0.5", "es"), ("pt-BR,fr;q=0.8,de;q=0.9", "de"), ("ja", "en"), ("", "en")]
)
def test_a_page_is_in_the_first_of_the_phones_languages_that_there_is(client, asked, code):
    assert f'<html lang="{code}"' in client.get("/", headers={"Accept-Language": asked}).text


def test_the_switch_overrides_the_phone_until_it_is_cleared(client):
    client.post("/language", data={"language": "fr"})
    assert "Les règles de chaque jeu" in words(client.get("/", headers=GERMAN))
    client.post("/language")
    assert "Die Regeln aller Spiele" in words(client.get("/", headers=GERMAN))


def test_the_api_and_exports_are_the_same_in_any_language(client):
    game = enter(client, start(client), {"cards": "3H 4D 5C 5S 6H 8H 9H"}, {"cards": "KD QS AC 2C 2D 7S 10C"})
    session = f"/api/v1/sessions/{game['session']}"
    paths = [f"/api/v1/games/{game['id']}", f"{session}/export.csv", f"{session}/export.json", "/api/v1/games/none"]
    english = [client.get(path).data for path in paths]
    client.post("/language", data={"language": "de"})
    assert [client.get(path, headers=GERMAN).data for path in paths] == english


def test_numbers_have_the_languages_decimal_mark(client):
    page = client.post("/hand", data={"cards": "3H 4D 5C 5S 6H 8H 9H"}, headers=GERMAN, follow_redirects=True)
    assert "etwa 2,1 Punkte" in words(page)


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("es", "3 corazones, reina picas"),
        ("es", "el tres de corazón y la DAMA de picas"),
        ("fr", "3 cœur, dame pique"),
        ("fr", "trois de coeur et D♠"),
        ("de", "3 Herz, Dame Pik"),
        ("de", "Herz-Drei und Pik-Dame"),
        ("de", "3h qs"),
    ],
)
def test_cards_can_be_typed_in_the_phones_language(app, language, typed):
    with app.test_request_context(headers={"Accept-Language": language}):
        assert codes(parse_cards(in_english(typed))) == ["3H", "QS"]
