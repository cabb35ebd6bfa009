import pytest

GRID = [["A1", "A2", None, "A3"], ["B1", "C1", "D1", "E1"], ["F1", "G1", "H1", "I1"], ["B3", "C3", "D3", "E3"]]
POSITION = {"grid": GRID, "moves": 4, "pile_top": "B2"}


def advise(client, **changes):
    return client.post("/api/v1/threed/advise", json=POSITION | changes)


def test_a_trick_names_its_winner_and_the_moves(client):
    cards = [{"suit": "purple", "rank": 2}, {"suit": "teal", "rank": 9}, {"suit": "Purple", "rank": 7}]
    assert client.post("/api/v1/threed/trick", json={"cards": cards}).json == {"winner": 2, "moves": 3}
    options = {"moves": [9, 8, 7, 6, 5, 4, 1, 1, 1]}
    assert client.post("/api/v1/threed/trick", json={"cards": cards, "options": options}).json["moves"] == 1


def test_a_win_by_slides_alone_has_no_refill(client):
    plan = advise(client).json["plans"][0]
    assert (plan["slides"], plan["refill"], plan["wins"], plan["danger"]) == ([[0, 3]], None, True, 0)


def test_without_a_win_the_least_danger_comes_first(client):
    plans = advise(client, moves=0, own=["C2", "I3"], opponents=[["D2"], []], partner=[]).json["plans"]
    assert {plan["refill"] for plan in plans} == {"B2", "C2", "I3"}
    assert 0 < plans[0]["danger"] <= plans[1]["danger"] <= plans[2]["danger"]


def test_the_winning_rank_can_stand_for_the_moves(client):
    assert advise(client, moves=None, rank=9).json == advise(client, moves=2).json


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"grid": [*GRID[:3], [None, "C3", "D3", "E3"]]}, "only one"),
        ({"grid": GRID[:3]}, "four rows of four"),
        ({"own": ["A1"]}, "(A1) is in two places"),
        ({"moves": 7}, "moves must be from 0 to 6"),
        ({"moves": "4"}, '"moves" must be a whole number'),
        ({"moves": None}, '"moves"'),
        ({"pile_top": None}, "nothing to refill"),
        ({"taken": "Z9"}, "no art card “Z9”"),
        ({"options": {"diagonals": True}}, "no option “diagonals”"),
    ],
)
def test_an_illegal_position_gets_a_message_that_names_the_fault(client, change, fault):
    reply = advise(client, **change)
    assert reply.status_code == 400
    assert fault in reply.json["error"]


def test_a_game_is_played_through_the_games_routes(client):
    game = client.post("/api/v1/games", json={"kind": "threed", "players": ["Ana", "Bo", "Cy"]}).json
    for entry in (
        {"grid": [["A1", "A2", "I3", "A3"], *GRID[1:]]},
        {"pile_top": "B2"},
        {"take": "I3", "winner": "Bo", "rank": 9},
        {"slides": [[0, 3]], "refill": None},
    ):
        game = client.post(f"/api/v1/games/{game['id']}/entries", json=entry).json
    assert (game["finished"], game["winners"], game["totals"]) == (True, ["Bo"], {"Ana": 0, "Bo": 1, "Cy": 0})
