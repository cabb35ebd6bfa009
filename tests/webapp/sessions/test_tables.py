import re

import pytest

from tests.webapp.pages import link
from tests.webapp.sessions.evenings import begin, ids_in, listed, new_group, win
from tests.webapp.tables import enter, fetch, start, words
from threesomes.webapp.http import home, network
from threesomes.webapp.storage import groups, members

ADDRESSES = ["192.168.1.20", "10.8.0.2"]


@pytest.fixture
def on_a_network(monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: ADDRESSES)


def shared_link(reply):
    return re.search(r'id="link"[^>]* value="([^"]*)"', reply.text)[1]


def rematch(client, game):
    return client.post(f"/games/{game['id']}/rematch").location.rpartition("/")[2]


def test_a_tables_link_opens_that_table_and_later_its_rematch(client, other):
    ours = begin(client)
    begin(client, ["Cy", "Di"], ours["session"])
    path = re.sub("^http://[^/]*", "", shared_link(client.get(f"/games/{ours['id']}/share")))
    assert other.get(path).location == f"/games/{ours['id']}"
    again = rematch(client, enter(client, ours, 25))
    begin(client, ["Ed", "Flo"], ours["session"])
    assert other.get(path).location == f"/games/{again}"


def test_a_rematch_stays_with_its_players_whatever_other_tables_do(client, other):
    ours = win(client)
    theirs = win(client, ["Cy", "Di"], ours["session"])
    their_rematch = rematch(client, theirs)
    page = client.get(f"/games/{ours['id']}")
    assert ("Rematch" in words(page), their_rematch in page.text) == (True, False)
    first = rematch(client, ours)
    begin(client, ["Ed", "Flo"], ours["session"])
    assert rematch(other, ours) == first != their_rematch
    assert fetch(client, {"id": first})["players"] == ["Ana", "Bo"]
    assert f"/games/{first}" in other.get(f"/games/{ours['id']}").text


def test_a_phone_is_told_when_its_players_start_a_new_game(client):
    ours = enter(client, begin(client, ["Ana", "Bo", "Cy"]), 1)
    poll = re.search(r'data-poll="([^"]*)"', client.get(f"/games/{ours['id']}").text)[1]
    start(client, "kerala", ["Ed", "Flo"], ours["session"])
    assert "started" not in words(client.get(poll))
    moved = start(client, "kerala", ["Cy", "Di", "Ana"], ours["session"])
    news = client.get(poll)
    assert "Cy and Ana have started Kerala" in words(news)
    assert link(news, "Go to that game") == f"/games/{moved['id']}"
    enter(client, ours, 1)
    assert "have started" not in words(client.get(f"/games/{ours['id']}"))


def test_a_phone_resumes_and_starts_again_with_its_own_table(client, other):
    ours = begin(client)
    enter(other, begin(other, ["Cy", "Di"], ours["session"]), 1)
    assert link(client.get("/"), "Carry on with Threesomes") == f"/games/{ours['id']}"
    assert re.findall(r'name="player"[^>]* value="(\w+)"', client.get("/new/kerala").text) == ["Ana", "Bo"]


def test_the_watch_only_link_shows_the_scores_but_no_other_id_and_joins_nothing(client, other):
    game = enter(client, begin(client, session=win(client)["session"]), 7)
    new_group(client, game)
    watch_id = shared_link(client.get(f"/games/{game['id']}/share?only=watch")).rpartition("/")[2]
    page, reply = other.get(f"/scores/{watch_id}"), other.get(f"/api/v1/scores/{watch_id}")
    assert ("Ana 7 Bo 0" in words(page), reply.json["games"][1]["totals"]) == (True, {"Ana": 7, "Bo": 0})
    poll, seen = f"/scores/{watch_id}", {"Threesomes-Seen": re.search(r'data-seen="([^"]*)"', page.text)[1]}
    assert other.get(poll, headers=seen).status_code == 204
    enter(client, game, 1)
    assert other.get(poll, headers=seen).status_code == 200
    own = ["/", "/sessions", "/move", "/new/kerala", "/api/v1/sessions", "/api/v1/names", "/api/v1/collection"]
    replies = [other.get(path) for path in own]
    assert ids_in(page, reply) <= {watch_id}
    assert not ids_in(*replies) & ids_in(client.get(f"/api/v1/sessions/{game['session']}"))
    assert not any("Ana" in reply.text.replace('placeholder="Ana"', "") for reply in replies)


def test_a_read_only_id_opens_no_route_but_its_own(app, client, other):
    game = win(client)
    group = new_group(client, game)
    before = client.get("/api/v1/collection").data
    watch_id = client.get(f"/api/v1/sessions/{game['session']}").json["watch_id"]
    tried = 0
    for rule in app.url_map.iter_rules():
        if rule.arguments & {"game_id", "session_id", "group_id"}:
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                for known in (watch_id, group["standings_id"]):
                    path = re.sub("<.*?>", "1", re.sub(r"<(game|session|group)_id>", known, rule.rule))
                    reply = other.open(path, method=method)
                    assert ids_in(reply) <= {known}, path
                    assert "Ana" not in reply.text, path
                    tried += 1
    assert tried > 100
    assert (client.get("/api/v1/collection").data, listed(other)) == (before, [])


def offers_to_delete(client, game_id):
    session_id = fetch(client, {"id": game_id})["session"]
    table, session = words(client.get(f"/games/{game_id}")), words(client.get(f"/sessions/{session_id}"))
    return {"Delete game" in table, "Delete session" in session}


def test_deleting_is_offered_only_to_the_browser_that_started_the_session(client, other):
    game_id = client.post("/new/kerala", data={"player": ["Ana", "Bo"]}).location.rpartition("/")[2]
    session_id = listed(client)[0]
    other.post("/new/kerala", data={"player": ["Cy", "Di"], "session": session_id, "carry_on": "yes"})
    assert (offers_to_delete(client, game_id), offers_to_delete(other, game_id)) == ({True}, {False})
    assert (other.post(f"/sessions/{session_id}/delete").status_code, listed(client)) == (403, [session_id])


def test_where_nobody_is_known_to_have_started_it_any_member_is_offered(client, other):
    game_id = start(client)["id"]
    assert offers_to_delete(client, game_id) == offers_to_delete(other, game_id) == {True}


def test_a_session_or_group_is_listed_for_only_so_many_browsers_and_opens_for_all(app, client, monkeypatch):
    monkeypatch.setattr(members, "MAX_MEMBERS", 2)
    monkeypatch.setattr(groups, "MAX_ORGANISERS", 2)
    game, group = begin(client), new_group(client)
    guests = [app.test_client() for _ in range(2)]
    for guest in guests:
        assert {guest.get(path).status_code for path in (f"/games/{game['id']}", f"/groups/{group['id']}")} == {200}
    assert [len(listed(guest)) + len(guest.get("/api/v1/groups").json["groups"]) for guest in guests] == [2, 0]


@pytest.mark.usefixtures("on_a_network")
def test_the_share_page_offers_the_servers_other_addresses(client):
    page = client.get(f"/sessions/{begin(client)['session']}/share?only=watch")
    assert shared_link(page).startswith("http://192.168.1.20/scores/")
    assert shared_link(client.get(link(page, "10.8.0.2"))).startswith("http://10.8.0.2/scores/")


@pytest.mark.usefixtures("on_a_network")
@pytest.mark.parametrize(
    ("host", "caller", "shown"),
    [("localhost", "127.0.0.1", True), (ADDRESSES[0], ADDRESSES[0], True), (ADDRESSES[0], "192.168.1.7", False)],
)
def test_only_the_servers_own_screen_gets_the_qr_code_on_the_home_page(client, host, caller, shown):
    page = client.get("/", base_url=f"http://{host}:8000", environ_base={"REMOTE_ADDR": caller})
    found = {'class="qr"' in page.text, "open http://192.168.1.20:8000/" in words(page), "firewall" in page.text}
    assert found == {shown}


def test_the_phone_alone_offers_a_file_and_nothing_that_needs_a_second_phone(app, client):
    game = win(client)
    group = new_group(client, game)
    app.config["HOME"] = home.PHONE
    share = client.get(f"/games/{game['id']}/share")
    assert link(share, "Send the file").endswith("export.json#send")
    pages = [share, *map(client.get, ("/", "/move", f"/groups/{group['id']}", f"/games/{game['id']}"))]
    assert [
        page.request.path for page in pages if re.search('class="qr"|Add a phone|a code|Share the', page.text)
    ] == []
    assert "Export everything" in words(pages[2])
