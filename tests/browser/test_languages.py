"""Each phone has its own language."""

import re
from itertools import chain, cycle

import pytest
from playwright.sync_api import expect

from tests.browser.actions import expect_totals, settle, tap
from tests.browser.journeys.watching import allow_camera
from tests.browser.short_games.playing import GAMES, catch_up, start
from tests.browser.test_watching import heard
from tests.browser.tour import HAND, Table
from tests.watching.films import LISTEN, frame_of

WORDS = {
    "es-MX": ("La mano de ", "cantó", "Gana Bo"),
    "fr-FR": ("La main de ", "a annoncé", "Bo gagne"),
    "de-CH": ("Die Hand von ", "sagte an", "Bo gewinnt"),
}
NOTE_LANGUAGE = """{
    const { speak } = speechSynthesis;
    speechSynthesis.speak = (utterance) => {
        if (utterance.text) window.spokenIn = utterance.lang;
        speak(utterance);
    };
}"""


@pytest.mark.needs_server
@pytest.mark.slow
def test_one_kerala_game_is_played_from_three_phones_in_three_languages(new_phone):
    phones = {locale: new_phone(locale=locale) for locale in WORDS}
    start("kerala", *phones.values())
    for hand, locale in zip(GAMES["kerala"].hands, cycle(WORDS)):
        hand_of, called, _ = WORDS[locale]
        for selector in chain(*hand.gestures):
            phones[locale].locator(re.sub(r"(\w+)’s hand", rf"{hand_of}\1", selector).replace("called", called)).click()
            settle(phones[locale])
        catch_up(phones.values(), phones[locale], hand)
    for locale, phone in phones.items():
        expect(phone.get_by_role("heading", name=WORDS[locale][2])).to_be_visible()


@pytest.mark.slow
def test_the_switch_gives_german_for_typing_speech_and_the_next_start(phone):
    allow_camera(phone, frame_of(HAND))
    phone.context.add_init_script(f"{LISTEN} {NOTE_LANGUAGE}")
    phone.goto("/")
    tap(phone, "Language")
    tap(phone, "Deutsch")
    Table(phone, "threesomes", ["Ann", "Bo"], "Ann", target=9)
    tap(phone, "Dem Tisch zusehen")
    heard(phone, "Ann holt 8 Punkte.")
    assert phone.evaluate("spokenIn") == "de"
    tap(phone, "Stopp")
    phone.goto(f"{phone.url}/threesomes/cards?all=1")
    phone.get_by_role("textbox").fill("Karo-König, Karo 4, Kreuz 5, Pik 5, Pik-Dame, Herz 8, Kreuz As")
    tap(phone, "Werten")
    tap(phone, "Nächste Person")
    phone.reload()
    expect_totals(phone, 8, 1)
    expect(phone.get_by_role("heading", name="Bo holte 1")).to_be_visible()
