"""The Watching page and its frames, with rendered frames and the real networks."""

import html
import io
import re
from dataclasses import replace
from urllib.parse import parse_qsl

import pytest
from sqlalchemy import func, select

from tests.watching.films import frame_of
from tests.webapp.pages import hidden_fields, link, words
from threesomes.rules.cards import PACK
from threesomes.rules.parsing import codes, parse_card, parse_cards
from threesomes.rules.threesomes.scoring import find_threesomes
from threesomes.vision.recogniser import Recogniser
from threesomes.webapp.storage import database
from threesomes.webapp.storage.tables import drafts

FIRST = "3H 4D 5C 5S 6H 8H 9H"
SECOND = "3H 4D 5C 5S KD QS AC"
THIRD = "2S 7D 10C 5S KD QS AC"


def points(row):
    return len(find_threesomes(parse_cards(row)))


class Phone:
    """Does what the page's script does."""

    def __init__(self, app, game_id=None, **options):
        self.client, self.memory, self.seconds = app.test_client(), "", 0
        body = {"kind": "threesomes", "players": ["Ann", "Bo"], "starter": "Ann", "options": options}
        self.id = game_id or self.client.post("/api/v1/games", json=body).json["id"]
        self.path = f"/games/{self.id}/threesomes/watch"

    def post(self, route, **fields):
        reply = self.client.post(f"{self.path}/{route}", data={"memory": self.memory, "seconds": self.seconds} | fields)
        assert reply.status_code == 200, reply.text
        self.memory = reply.json["memory"]
        return reply.json

    def frame(self, row, unrest=0):
        self.seconds += unrest + 0.2
        return self.post("frame", photo=(io.BytesIO(frame_of(row)), "frame.jpg"), unrest=unrest)

    def see(self, row, unrest=1):
        reply = self.frame(row, unrest)
        while reply["again"] is not None:
            self.seconds += reply["again"]
            reply = self.frame(row)
        return reply

    def tap(self, doubt, number=0):
        return self.post(
            "answer", **dict(parse_qsl(html.unescape(re.findall('data-fields="(.*?)"', doubt["html"])[number])))
        )

    def choose(self, label):
        """Tap the answer on the page that has these words."""
        buttons = re.findall(r"<button[^>]* data-fields=.*?</button>", self.page.text, re.DOTALL)
        return self.tap(
            {"html": next(each for each in buttons if " ".join(re.sub("<.*?>", " ", each).split()) == label)}
        )

    def enter(self, entry):
        assert self.client.post(f"/api/v1/games/{self.id}/entries", json=entry).status_code in (200, 201)

    @property
    def page(self):
        return self.client.get(self.path)

    @property
    def said(self):
        return " ".join(
            map(html.unescape, re.findall(r'<li data-say="[^"]*"(?: data-asks)?>(.*?)</li>', self.page.text))
        )

    @property
    def totals(self):
        return [int(total) for total in re.findall(r'class="total">(\d+)', self.page.text)]

    def step(self, **fields):
        action = html.unescape(re.search(r'action="([^"]*/watch/step[^"]*)"', self.page.text)[1])
        return self.client.post(action, data=fields, follow_redirects=True)


def test_the_table_offers_watching(app):
    phone = Phone(app)
    assert link(phone.client.get(f"/games/{phone.id}"), "Watch the table") == phone.path


def test_turns_are_recorded_shown_and_said_and_no_frame_is_stored(app):
    phone = Phone(app)
    before = phone.see("3H 4D 5C 5S 6H")
    assert before["question"]["text"].startswith("5 of 7 cards in view.")
    assert phone.see(FIRST)["shows"] != before["shows"]
    assert "8 points for Ann" in words(phone.page)
    assert phone.said == "Ann scores 8 points. Ann 8, Bo 0."
    assert '"advice">Best scrap: the three of hearts, the six of hearts and the nine of hearts.' in phone.page.text
    with app.app_context(), database().reading() as connection:
        assert connection.scalar(select(func.count()).where(drafts.c.photo.is_not(None))) == 0


def test_two_phones_and_a_lost_reply_record_a_turn_once(app):
    one = Phone(app)
    other = Phone(app, one.id)
    for phone in (one, other):
        phone.frame(FIRST, unrest=1)
    before_the_lost_reply = one.memory
    for phone in (one, other):
        phone.frame(FIRST)
    one.memory = before_the_lost_reply
    one.see(FIRST)
    assert other.totals == [8, 0]


def test_a_turn_that_another_phone_enters_during_the_read_counts_once(app, monkeypatch):
    phone, steps = Phone(app), Recogniser.steps
    phone.frame(FIRST, unrest=1)

    def overtaken(*arguments, **hints):
        Phone(app, phone.id).enter({"cards": FIRST})
        return steps(*arguments, **hints)

    monkeypatch.setattr(Recogniser, "steps", overtaken)
    phone.frame(FIRST)
    assert phone.totals == [8, 0]


def test_an_undone_turn_stays_undone_until_a_tap_counts_it(app):
    phone = Phone(app)
    phone.see(FIRST)
    phone.client.post(f"/games/{phone.id}/undo", data=hidden_fields(phone.page, "/undo"))
    doubt = phone.see(FIRST)["question"]
    assert phone.said == "Undone. Ann 0, Bo 0."
    phone.tap(doubt)
    assert phone.totals == [8, 0]


def test_a_card_in_doubt_is_asked_about_with_its_crop(app, monkeypatch):
    steps, nine, six = Recogniser.steps, parse_card("9H"), parse_card("6D")

    def misreading(*arguments, **hints):
        reading = yield from steps(*arguments, **hints)
        poor = {"card": six, "confidence": 0.6, "sure": False, "alternatives": (nine,)}
        return replace(
            reading, cards=tuple(replace(seen, **poor) if seen.card == nine else seen for seen in reading.cards)
        )

    monkeypatch.setattr(Recogniser, "steps", misreading)
    phone = Phone(app)
    at_first_sight = phone.frame(FIRST)["question"]
    doubt = phone.see(FIRST)["question"]
    assert at_first_sight["text"] == doubt["text"]
    assert doubt["text"] == (
        "1 card is hard to read. Is one the six of diamonds? Move the card a little, or the phone closer."
    )
    assert "data:image/jpeg;base64,/9j/" in doubt["html"]
    assert phone.totals == [0, 0]
    assert phone.tap(doubt, 1)["again"] == 0
    phone.frame(FIRST)
    assert phone.totals == [8, 0]


def test_a_missed_turn_is_said_and_its_gap_can_be_filled(app):
    phone = Phone(app, target=None)
    phone.see(FIRST)
    phone.see(THIRD)
    assert phone.said.startswith("Ann scores")
    assert ">Bo’s turn was missed.<" in phone.page.text
    fill = link(phone.page, "Enter it")
    phone.client.post(fill, data=hidden_fields(phone.client.get(fill), fill) | {"player": "Bo", "points": "4"})
    assert phone.totals[1] == 4
    assert "Enter it" not in words(phone.page)


def test_a_game_with_a_gap_has_no_winner(app):
    phone = Phone(app, target=9)
    phone.enter({"cards": FIRST})
    phone.enter({"missed": True})
    phone.enter({"points": 4})
    assert phone.said.endswith("The game is over. Enter what was missed, to see who wins.")


def test_after_a_restart_it_asks_whose_turn_it_is_and_keeps_the_turns_through_a_reload(app):
    phone = Phone(app, target=None)
    phone.enter({"cards": FIRST})
    phone.see(SECOND)
    assert phone.said == "Turns may have been missed. Whose turn is this?"
    phone.see(THIRD)
    phone.memory = ""
    phone.see(THIRD)
    assert phone.totals == [8, 0]
    stale = {"html": re.search("data-fields=.*", phone.page.text)[0]}
    phone.choose("Ann no turn missed")
    phone.tap(stale)
    assert phone.totals == [8 + points(THIRD), points(SECOND)]


def test_cards_that_wait_can_be_left_out(app):
    phone = Phone(app)
    phone.enter({"cards": FIRST})
    phone.see(SECOND)
    phone.choose("Do not count these cards")
    assert (phone.totals, "Whose" in phone.said) == ([8, 0], False)


def test_a_spotter_whose_turn_went_by_while_it_waited_gets_a_gap_and_not_a_nought(app):
    phone = Phone(app, way="spot")
    phone.enter({"cards": FIRST})
    phone.see(SECOND)
    phone.see(THIRD)
    phone.choose("Ann no turn missed")
    assert phone.said == "Bo’s turn was missed. Ann 8, Bo 0. Ann, spot the threesomes."


def test_a_doubled_turn_is_pointed_out_and_taken_out_in_a_tap(app):
    phone = Phone(app, target=None)
    for _ in range(2):
        phone.enter({"cards": FIRST})
    assert phone.said.endswith("Turn 2 has the same cards as the turn before.")
    delete = re.search(r'action="([^"]*/history/2/delete)"', phone.page.text)[1]
    phone.client.post(delete, data=hidden_fields(phone.page, delete))
    assert phone.totals == [8, 0]


def test_it_can_name_the_seven_and_then_the_three_new_ones(app):
    phone = Phone(app)
    phone.enter({"cards": FIRST})
    assert ">On the table: the three of hearts, the four of diamonds, " in phone.page.text
    phone.enter({"cards": SECOND})
    assert ">New: the king of diamonds, the queen of spades and the ace of clubs.<" in phone.page.text
    assert 'data-switch="cards" data-repeated="On the table: the three of hearts, ' in phone.page.text


def test_it_says_when_to_reshuffle(app):
    phone = Phone(app, target=None)
    for turn in range(16):
        assert "shuffle" not in phone.said
        phone.enter({"cards": codes(PACK[3 * turn : 3 * turn + 7])})
    assert phone.said.endswith("The pack is used up. Scrap three, then shuffle all the scraps.")


def test_after_the_win_a_fresh_deal_offers_a_rematch_and_old_cards_are_not_its_first_turn(app):
    phone = Phone(app, target=8)
    phone.see(FIRST)
    assert phone.said.endswith("Ann wins!")
    assert phone.see(THIRD)["question"]["text"] == "A fresh deal. Play again?"
    table = phone.client.post(f"/games/{phone.id}/rematch", data=hidden_fields(phone.page, "/rematch")).location
    rematch = Phone(app, table.rpartition("/")[2])
    rematch.see(FIRST)
    assert rematch.totals == [0, 0]
    rematch.see(THIRD)
    assert rematch.said.startswith("Bo scores")


def test_spotting_gives_nothing_away_and_the_next_deal_ends_the_turn(app):
    phone = Phone(app, way="spot")
    phone.see(FIRST)
    assert phone.said == "Ann, spot the threesomes."
    assert "0 points for Ann" in words(phone.page)
    assert re.search(r'data-frame="[^"]*/watch/frame"', phone.page.text)
    assert not re.search(r"8 points|Best scrap:|data-best-scrap", phone.page.text)
    assert "A run: 1 point" in words(phone.step(claim=["3H", "4D", "5C"]))
    phone.see(FIRST)
    stale = re.search(r'action="([^"]*/watch/step[^"]*)"', phone.page.text)[1]

    phone.see(SECOND)
    assert phone.said == "Ann scores 1 point. Ann 1, Bo 0. Bo, spot the threesomes."
    assert "That turn has ended" in phone.client.post(stale, data={"done": 1}, follow_redirects=True).text
    phone.step(claim=["3H", "4D", "5S"])
    phone.step(done=1)
    assert phone.see(SECOND)["question"] is None
    assert phone.totals == [1, 1]


def test_claims_survive_another_phone_seeing_the_next_deal_first(app):
    one = Phone(app, way="spot")
    other = Phone(app, one.id)
    for phone in (one, other):
        phone.see(FIRST)
    one.step(claim=["3H", "4D", "5C"])
    for phone in (other, one):
        phone.see(SECOND)
    assert one.totals == [1, 0]
    assert all("0 points for Bo" in words(phone.page) for phone in (one, other))


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("frame", {"seconds": "nan", "unrest": 1}),
        ("frame", {"seconds": 1, "unrest": 1}),
        ("frame", {"seconds": 1, "unrest": 1, "photo": b"no picture"}),
        ("answer", {"seconds": 1, "cards": "3H 3H"}),
        ("answer", {"card": "ZZ"}),
        ("answer", {"seconds": 1, "card": "ZZ"}),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(app, route, fields):
    phone = Phone(app)
    sent = {name: (io.BytesIO(value), "x") if isinstance(value, bytes) else value for name, value in fields.items()}
    assert phone.client.post(f"{phone.path}/{route}", data=sent).status_code in (400, 422)
    assert phone.totals == [0, 0]
