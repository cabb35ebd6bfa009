"""Whole games of Threesomes, on a phone."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.actions import choose, draft_saved, pick, send_photo, settle, tap
from tests.browser.tour import post
from tests.scenes import photo_of
from threesomes.rules.cards import BY_CODE, PACK
from threesomes.rules.threesomes.scoring import find_threesomes

TURNS_A_PACK = 16


class Evening:
    """Ana and Bo with a real pack and one phone, and the score as pencil and paper would have it."""

    def __init__(self, phone, way, target):
        self.phone, self.scores = phone, []
        self.pack = [str(card) for card in PACK]
        random.Random(1).shuffle(self.pack)
        self.table, self.scraps = self._draw(7), []
        phone.goto("/")
        phone.locator(".game-tiles a", has_text="Spot the threes").click()
        phone.get_by_label("Player 1").fill("Ana")
        phone.get_by_label("Player 2").fill("Bo")
        phone.get_by_label("Who starts").select_option(label="Ana")
        phone.locator("[name=target]").fill(str(target))
        for seat in range(2):
            phone.locator("[name=role]").nth(seat).select_option(label=way)
        tap(phone, "Start")
        self.entries = f"/games/{phone.url.rpartition('/')[2]}/entries"

    @property
    def threesomes(self):
        return find_threesomes(BY_CODE[code] for code in self.table)

    def _draw(self, count):
        drawn, self.pack = self.pack[:count], self.pack[count:]
        return drawn

    def scrap(self, cards=None):
        """Scrap three, reshuffling if need be. Gives the scrap and the new cards."""
        cards = cards or self.table[:3]
        self.scraps += cards
        if not self.pack:
            # Two of the cards just scrapped come straight back, as they may.
            self.pack, self.scraps = self.scraps[::-1][1:] + self.scraps[-1:], []
        new = self._draw(3)
        self.table = [card for card in self.table if card not in cards] + new
        return " ".join(cards), " ".join(new)

    def photograph(self):
        """Send a photo of the table, and answer any doubt as a player would."""
        send_photo(self.phone, photo_of(" ".join(self.table)))
        while (doubt := self.phone.locator("form:has(.crop)")).count():
            doubt.first.locator(", ".join(f"[value='{card}']" for card in self.table)).first.click()
            settle(self.phone)

    def scored(self, points, button="Next player"):
        tap(self.phone, button)
        self.scores.append(points)
        self.check(self.phone)

    def play_on_until(self, turns):
        """Turns that show nothing new are sent as a script would send them."""
        entries = []
        while len(self.scores) < turns:
            self.scrap()
            entries.append({"cards": self.table, "points": 0})
            self.scores.append(0)
        table = self.phone.url
        self.phone.goto("/hand")
        for entry in entries:
            post(self.phone, self.entries, entry)
        self.phone.goto(table)

    def check(self, phone):
        expect(phone.locator(".scores .total")).to_have_text([str(sum(self.scores[seat::2])) for seat in (0, 1)])

    def just_the_points(self, points):
        self.phone.get_by_text("Just the points").click()
        self.phone.get_by_label("Points for").fill(str(points))
        self.scored(points, "Add")

    def undo(self):
        tap(self.phone, "Undo")
        self.scores.pop()
        self.check(self.phone)

    def open_first_turn(self):
        tap(self.phone, "History")
        self.phone.locator("main a[href$='/history/1']").click()
        settle(self.phone)


@pytest.mark.needs_server
@pytest.mark.slow
def test_count_for_us_to_the_end(phone, new_phone):
    evening = Evening(phone, "Counted for", target=40)
    watcher = new_phone()
    watcher.goto(phone.url)

    evening.photograph()
    phone.reload()
    expect(phone.locator("[data-best-scrap]")).to_be_in_viewport(ratio=1)
    advised = phone.locator(".seven .scrap .card").evaluate_all("cards => cards.map(card => card.ariaLabel)")
    evening.scored(len(evening.threesomes))
    evening.check(watcher)

    _, new = evening.scrap([card for card in evening.table if BY_CODE[card].name in advised])
    tap(phone, "Enter by hand")
    tap(phone, "As advised")
    pick(phone, new)
    draft_saved(phone)
    phone.reload()
    tap(phone, "Score")
    evening.scored(len(evening.threesomes))

    evening.just_the_points(5)
    evening.undo()
    evening.open_first_turn()
    phone.get_by_role("textbox", name="Points").fill("1")
    tap(phone, "Save")
    evening.scores[0] = 1
    evening.check(watcher)
    watcher.close()

    tap(phone, "Back")
    evening.play_on_until(TURNS_A_PACK)
    expect(phone.get_by_text("shuffle all the scraps")).to_be_visible()
    evening.scrap()
    evening.photograph()
    expect(phone.locator(".notice.warning")).to_have_count(0)
    evening.scored(len(evening.threesomes))
    expect(phone.get_by_text("45 cards in the pack")).to_be_visible()

    evening.just_the_points(40)
    expect(phone.locator("main")).to_contain_text("Bo wins")
    evening.undo()
    expect(phone.locator(".scores [aria-current]")).to_contain_text("Bo")


@pytest.mark.needs_server
@pytest.mark.slow
def test_spot_them_yourself_to_the_end(phone, new_phone):
    evening = Evening(phone, "Spots", target=2)

    def claim(threesome, answer):
        choose(phone, " ".join(map(str, threesome.cards)))
        expect(phone.locator("[data-verdict]")).to_contain_text(answer)
        settle(phone)

    def spot_one():
        """Claim a threesome that is worth one point, and give up."""
        found = [set(threesome.cards) for threesome in evening.threesomes]
        threesome = next(one for one in evening.threesomes if found.count(set(one.cards)) == 1)
        claim(threesome, "1 point")
        return threesome

    tap(phone, "Enter by hand")
    pick(phone, " ".join(evening.table))
    tap(phone, "Start spotting")
    first = spot_one()
    phone.reload()
    claim(first, "Already claimed")
    tap(phone, "Done spotting")
    expect(phone.get_by_text(f"Missed: {len(evening.threesomes) - 1}")).to_be_visible()
    expect(phone.locator("[data-best-scrap]")).to_be_hidden()
    evening.scored(1)

    evening.open_first_turn()
    phone.locator("[name=claims]:checked").uncheck()
    tap(phone, "Save")
    evening.scores[0] = 0
    evening.check(phone)
    tap(phone, "Undo")
    evening.scores[0] = 1
    evening.check(phone)

    tap(phone, "Back")
    evening.play_on_until(TURNS_A_PACK - 1)
    scrap, new = evening.scrap()
    tap(phone, "Enter by hand")
    choose(phone, scrap)
    pick(phone, new)
    tap(phone, "Start spotting")
    tap(phone, "Done spotting")
    expect(phone.get_by_text("shuffle all the scraps")).to_be_visible()
    evening.scored(0)

    watcher = new_phone()
    watcher.goto(phone.url)
    evening.scrap()
    evening.photograph()
    spot_one()
    tap(phone, "Done spotting")
    evening.scored(1, "Finish the game")
    for screen in (phone, watcher):
        expect(screen.locator("main")).to_contain_text("Ana wins")
    expect(phone.get_by_role("link", name="Review").last).to_be_visible()


@pytest.mark.needs_server
def test_a_turn_whose_reply_was_lost_is_kept_and_counts_once(phone):
    evening = Evening(phone, "Counted for", target=40)
    tap(phone, "Enter by hand")
    phone.get_by_role("textbox").fill(" ".join(evening.table))
    tap(phone, "Score")

    def lose_the_reply(route):
        route.fetch(url=route.request.url.replace("threesomes.test", "127.0.0.1"), headers=route.request.all_headers())
        route.abort()

    phone.route("**/threesomes/turn", lose_the_reply, times=1)
    tap(phone, "Next player")
    expect(phone.locator("#trouble")).to_contain_text("What you entered is still here")
    evening.scored(len(evening.threesomes), "Try again")
    expect(phone.locator(".notice")).to_have_count(0)
