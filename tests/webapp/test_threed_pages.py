import html
import io
import random
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from werkzeug.datastructures import MultiDict

from tests.artscenes import table_photo
from tests.rules.threed_play import random_entry, random_options
from tests.webapp.pages import words
from threesomes.rules.engine import Game
from threesomes.rules.threed.adviser import Plan
from threesomes.rules.threed.art import ArtCard, Grid, Place
from threesomes.rules.threed.game import THREED
from threesomes.rules.threed.slides import Position
from threesomes.webapp.games.threed.arrows import walk
from threesomes.webapp.games.threed.view import VIEW

GRID = "A1A2I1A3-B1C1D1E1-F1G1H1I2-B3C3D3I3"
CODES = re.findall(r"\w\d", GRID)
PLAYERS = ["Ana", "<b>Bo</b>", "Cy", "Di"]


def text(reply):
    return html.unescape(reply.text)


def start(client, *entries, players=PLAYERS, **options):
    game = client.post("/api/v1/games", json={"kind": "threed", "players": players, "options": options}).json
    for entry in entries:
        assert client.post(f"/api/v1/games/{game['id']}/entries", json=entry).status_code < 300
    return f"/games/{game['id']}"


def at_a_slide(client):
    return start(client, {"grid": GRID}, {"pile_top": "B2"}, {"take": "I1", "winner": "Cy", "rank": 9})


def entries(client, game):
    return client.get(f"/api/v1{game}").json["entries"]


@pytest.mark.parametrize(("way", "players"), [("light", 3), ("refereed", 3), ("refereed", 4)])
def test_every_step_has_its_screen_and_an_edit_form_that_gives_it_back(client, way, players):
    rng = random.Random(4)
    options = random_options(rng, PLAYERS[:players]) | {"way": way}
    game = Game.new(THREED, PLAYERS[:players], options)
    url = start(client, players=PLAYERS[:players], **options)
    drawn = set()
    while not game.finished:
        step, entry = game.state.step, random_entry(rng, game)
        game = game.add(entry)
        row = game.rows[-1]
        pages = [] if step in drawn else [client.get(url)]
        client.post(f"/api/v1{url}/entries", json=entry)
        pages += [] if step in drawn else [client.get(f"{url}/history/{row.id}")]
        assert all(page.status_code == 200 and "<b>Bo" not in page.text for page in pages)
        drawn.add(step)

        form = MultiDict({"sort": row.move.step} | VIEW.fields(game, row))
        if row.move.step == "slide":
            form.setdefault("allowed", str(row.before.state.position().moves))
        assert THREED.read(row.before, VIEW.entry(row.before, form)) == row.move
    assert {"grid", "pile_top", "slide"} < drawn
    assert [client.get(page).status_code for page in (url, f"{url}/history")] == [200, 200]


def test_a_step_that_an_edit_put_out_of_turn_says_so(client):
    game = at_a_slide(client)
    client.post(f"{game}/history/1/delete")
    assert "does not come next here" in client.get(f"{game}/history/3").text


def test_a_slide_of_ones_own_stops_at_the_threed_and_a_repeat_counts_once(client):
    game = at_a_slide(client)
    form = {"sort": "slide", "allowed": "2", "slides": "3 7", "refill": "pile", "key": "k", "version": "3"}
    assert [client.post(f"{game}/threed/slide", data=form).status_code for _ in range(2)] == [303, 303]
    assert [(entry["slides"], entry["refill"]) for entry in entries(client, game)[3:]] == [([[0, 3]], None)]


def test_other_moves_asked_for_in_the_address_hold_for_that_slide_only(client):
    game = at_a_slide(client)
    assert "has 0 moves" in client.get(f"{game}?version=3&allowed=0").text
    assert "has 2 moves" in client.get(f"{game}?version=1&allowed=0").text


def test_a_photo_stands_for_the_slide_and_is_not_kept(client):
    game = at_a_slide(client)
    after = GRID.replace("I1A3-B1C1D1", "D1A3-B1C1B2")
    photo = (io.BytesIO(table_photo(after, hidden=[12])), "grid.jpg")
    editor = client.post(f"{game}/threed/photo", data={"art_set": "built-in", "photo": photo}).location
    (crop,) = re.findall(r'class="crop" src="(.+?)"', client.get(editor).text)
    assert client.get(crop).data.startswith(b"\xff\xd8")
    client.post(editor, data={"sort": "grid", "place": re.findall(r"\w\d", after)})
    assert "Which card is on top of the pile now?" in client.get(game).text
    assert client.get(crop).status_code == 404


@pytest.mark.parametrize(("art_set", "fault"), [("", "only with an art set"), ("built-in", "photo")])
def test_a_photo_that_cannot_be_read_leaves_a_way_on(client, art_set, fault):
    for url in ("/threed/adviser", f"{start(client)}/threed/photo"):
        reply = client.post(url, data={"art_set": art_set, "photo": (io.BytesIO(b"junk"), "grid.jpg")})
        assert reply.status_code == 422
        assert fault in re.search(r'(?s)role="alert">.*?<p>(.*?)</p>', reply.text.partition("<main")[2])[1]
        assert "By hand" in reply.text


@pytest.mark.parametrize(
    ("codes", "fault"),
    [
        (["A1", "A2", "A3", "I1", *CODES[4:]], "already holds a Threed"),
        ([*CODES[:14], "", ""], "lacks 2 cards, the first at row 4, column 3"),
    ],
)
def test_a_setup_that_is_refused_is_kept_on_the_screen(client, codes, fault):
    reply = client.post(f"{start(client)}/threed/grid", data={"sort": "grid", "place": codes})
    assert (reply.status_code, fault in reply.text) == (422, True)
    assert re.findall(r'name="place" value="(\w*)"', reply.text) == codes


def test_the_adviser_carries_the_cards_on_to_the_next_trick(client):
    asked = {"grid": GRID, "take": "12", "allowed": "0", "pile_top": "__", "own": "H2", "opponent1": "E2 E3"}
    plan = text(client.get("/threed/adviser/plan", query_string=asked))
    assert "Refill with the house 2 that you won" in plan
    following = parse_qs(urlsplit(re.search(r'href="(\S+)">Next trick', plan)[1]).query)
    assert following == {"grid": [GRID.replace("B3", "H2")], "pile_top": ["__"], "own": ["B3"], "opponent1": ["E2 E3"]}
    assert 'name="opponent1" value="E2 E3"' in client.get("/threed/adviser/cards", query_string=following).text


@pytest.mark.parametrize(
    ("page", "form", "fault"),
    [
        ("trick", {"take": "2"}, "Tap the rank"),
        ("trick", {"rank": "2"}, "Tap the art card"),
        ("trick", {"take": "2", "allowed": "7"}, "from 0 to 6"),
        ("cards", {"own": "B2"}, "top of the pile"),
        ("cards", {"pile_top": "B2", "own": "B2"}, "in two places"),
    ],
)
def test_the_adviser_names_what_is_missing_or_wrong(client, page, form, fault):
    reply = client.post(f"/threed/adviser/{page}?grid={GRID}&take=2&rank=5", data=form)
    assert (reply.status_code, fault in reply.text) == (422, True)


def test_a_broken_address_leads_back_to_the_start(client):
    reply = client.get("/threed/adviser/plan?grid=A1A2", follow_redirects=True)
    assert (reply.request.path, "four rows of four" in reply.text) == ("/threed/adviser", True)


def test_arrows_across_the_same_edge_lie_side_by_side():
    position = Position(Grid.parse(GRID.replace("A1", "__")), 6, ArtCard("B", 2))
    round_again = tuple(Place(*place) for place in [(0, 1), (1, 1), (1, 0), (0, 0), (0, 1)])
    arrows = walk(position, Plan(round_again, position.pile_top)).arrows
    assert [arrow.words.split()[-1] for arrow in arrows] == ["left", "up", "right", "down", "left"]
    assert [(arrow.x, arrow.y) for arrow in arrows] == [(100, 32), (150, 100), (100, 150), (50, 100), (100, 68)]


def test_the_table_stops_at_the_step_that_an_edit_undercut_and_asks_for_it(client):
    steps = [{"grid": "A1 B2 C3 D1 / E2 F3 G1 H2 / I3 A2 B3 C1 / D2 E3 F1 G2"}]
    tricks = [("Ana", [1, 1], [1, 0], "A3"), ("Bo", [3, 3], [3, 2], "B1"), ("Cy", [0, 3], [0, 2], "C2")]
    for winner, taken, slid, top in tricks:
        steps += [{"pile_top": top}, {"take": taken, "winner": winner, "rank": 5}, {"slides": [slid], "refill": "pile"}]
    game = start(client, *steps, players=["Ana", "Bo", "Cy"])
    edited = client.put(f"/api/v1{game}/entries/3", json={"take": [1, 2], "winner": "Ana", "rank": 5}).json
    assert [entry["counts"] for entry in edited["entries"]] == [True] * 3 + [False] * 7
    assert "no longer fits" in text(client.get(game))

    mended = client.post(f"/api/v1{game}/entries", json={"slides": [[1, 1], [1, 0]], "refill": "pile"}).json
    assert mended["totals"] == {"Ana": 1, "Bo": 1, "Cy": 1}
    assert all(entry["counts"] for entry in mended["entries"])


@pytest.mark.parametrize("steps", [1, 2, 3], ids=["pile top", "trick", "slide"])
def test_the_grid_can_be_fixed_from_every_screen(client, steps):
    played = [{"grid": GRID, "art_set": "built-in"}, {"pile_top": "B2"}, {"take": "I1", "winner": "Cy", "rank": 9}]
    game = start(client, *played[:steps])
    assert "Fix the grid" in client.get(game).text
    fixed = [{"C1": "C2", "I1": "__" if steps == 3 else "I1"}.get(code, code) for code in CODES]
    assert client.post(f"{game}/threed/grid", data={"sort": "grid", "place": fixed}).status_code == 303
    assert entries(client, game)[-1]["grid"][1][1] == "C2"


def test_undoing_the_setup_keeps_its_sixteen_cards_on_the_screen(client):
    game = start(client, {"grid": GRID, "art_set": "built-in"})
    client.post(f"{game}/undo")
    assert re.findall(r'name="place" value="(\w*)"', client.get(game).text) == CODES


def test_a_set_that_is_used_becomes_the_next_games_and_can_replace_a_games_own(client):
    client.post("/threed/adviser", data={"art_set": "", "by_hand": "yes"})
    assert client.post("/sets/built-in/use").location == "/new/threed"
    assert '<option value="built-in" selected>' in client.get(start(client)).text

    game = start(client, {"grid": GRID, "art_set": ""}, {"pile_top": "B2"})
    back = client.post("/sets/built-in/use", query_string={"next": f"{game}/threed/photo"}).location
    assert '<option value="built-in" selected>' in client.get(back).text
    client.post(back, data={"art_set": "built-in", "same_grid": "yes"})
    assert "/sets/built-in/cards/A1.jpg" in client.get(game).text


def test_a_first_player_on_the_empty_side_is_refused_before_any_card_is_entered(client):
    game = start(client, players=PLAYERS[:3], way="refereed")
    reply = client.post(f"{game}/threed/photo", data={"first_side": "top", "empty_side": "top", "by_hand": "yes"})
    assert (reply.status_code, "at the empty side" in reply.text) == (422, True)


def test_the_advisers_next_trick_shows_what_it_has_kept(client):
    page = text(client.get("/threed/adviser", query_string={"grid": GRID, "own": "B2"}))
    assert "Your won cards are kept" in page
    assert "own=B2" in re.search(r'href="(\S+)">It still lies like this', page)[1]


def test_the_advice_is_hidden_until_it_is_asked_for(client):
    hidden = text(client.get(at_a_slide(client)))
    assert "Wins" not in hidden
    assert "Wins: finishes the sun" in client.get(re.search(r'href="(\S+)" data-advice-link', hidden)[1]).text


def test_the_history_has_no_chart_of_tricks(client):
    assert "chart" not in client.get(f"{at_a_slide(client)}/history").text


def test_the_viewfinder_marks_a_grid_and_knows_when_it_is_whole(client):
    def sight(photo):
        return client.post("/threed/viewfinder", data={"art_set": "built-in", "photo": (io.BytesIO(photo), "f.jpg")})

    assert "The whole table" in sight(table_photo(GRID)).text
    assert "Not sure of those marked" in sight(table_photo(GRID, hidden=[7])).text


def test_the_slide_screen_tells_the_viewfinder_its_art_set(client):
    game = start(
        client, {"grid": GRID, "art_set": "built-in"}, {"pile_top": "B2"}, {"take": "I1", "winner": "Cy", "rank": 9}
    )
    address = re.search(r'data-viewfinder="(.+?)"', text(client.get(game)))[1]
    assert "The whole table" in client.post(address, data={"photo": (io.BytesIO(table_photo(GRID)), "f.jpg")}).text


def test_a_screen_reader_hears_each_cards_place_and_the_hole(client):
    said = words(client.get(at_a_slide(client)))
    assert "Hole: row 1, column 3" in said
    assert "row 1, column 4 [sun 3]" in said


def test_three_players_are_asked_which_suit_is_out(client):
    game = start(client, players=PLAYERS[:3], way="refereed")
    assert 'name="suit_out"' in client.get(game).text
    editor = client.post(f"{game}/threed/photo", data={"art_set": "", "suit_out": "red", "by_hand": "yes"}).location
    assert 'name="suit_out" value="red"' in client.get(editor).text
