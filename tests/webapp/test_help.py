"""The rules pages. Their pictures and figures are played through the rules, so that the two cannot drift apart."""

import html
import re

import pytest

from tests.webapp.pages import words
from tests.webapp.tables import start
from threesomes.rules.engine import Game
from threesomes.rules.games import GAMES
from threesomes.rules.kerala.scoring import value_of
from threesomes.rules.parsing import parse_cards
from threesomes.rules.threed.tricks import TrickCard, judge
from threesomes.rules.threesomes.scoring import find_threesomes

PLAYERS = ["Ana", "Bo", "Cy", "Di"]


@pytest.fixture
def rules_page(client):
    def read(kind, **options):
        query = {"game": start(client, kind, ["Ana", "Bo", "Cy"], **options)["id"]} if options else {}
        reply = client.get(f"/rules/{kind}", query_string=query)
        assert reply.status_code == 200
        return words(reply)

    return read


def test_every_game_has_a_pictured_page_that_says_which_points_are_our_defaults(client):
    index = client.get("/rules").text
    for kind in GAMES:
        page = client.get(f"/rules/{kind}").text
        assert f'href="/rules/{kind}"' in index
        assert all(part in page for part in ("<figure", "Our defaults", "House rules"))


@pytest.mark.parametrize(
    ("kind", "options", "said"),
    [
        ("threesomes", {"suited_run_points": 1}, ["+1 A run in one suit", "1 point default: 2 points"]),
        (
            "threesomes",
            {"time_limit": 20, "empty_pack": "end"},
            ["After 20 minutes", "runs out, the leader wins"],
        ),
        ("threed", {"columns": True}, ["A column counts too yes default: no"]),
        ("kerala", {"preset": "yaniv", "penalty": 25}, ["7 or less", "100 or 200", "25 default: 30", "1 changed"]),
        ("threesies", {"mirror": "8", "lower": None}, ["from 3 up", "[eight of hearts]", "No rank default: Seven"]),
        ("president", {"scum": "<Cook>", "hands": 5}, ["last is <Cook>", "after 5 hands"]),
    ],
)
def test_a_page_shows_this_game_s_house_rules(rules_page, kind, options, said):
    page = rules_page(kind, **options)
    assert [part for part in said if part not in page] == []


def test_every_game_has_a_crib_one_tap_from_its_table(client):
    for kind in GAMES:
        table = client.get(f"/games/{start(client, kind, PLAYERS)['id']}").text
        crib = client.get(re.search(r'href="([^"]*)" aria-label="How to play"', table)[1])
        assert crib.text.count("<figure") >= 3


def test_yaniv_has_its_runs_and_its_draw_from_the_discards_and_each_game_its_other_names(rules_page):
    assert all(said in rules_page("kerala", preset="yaniv") for said in ("throw a run", "of the last throw"))
    assert "throw a run" not in rules_page("kerala")
    assert "Palace" in rules_page("threesies")


def test_an_unknown_game_has_no_rules(client):
    assert client.get("/rules/snap").status_code == 404
    assert client.get("/rules/kerala?game=nothing").status_code == 404
    assert client.get(f"/rules/kerala?game={start(client)['id']}").status_code == 404


@pytest.fixture
def examples(client):
    """Each picture on a page, as its caption and the names of its cards."""

    def read(kind, **options):
        page = client.get(f"/rules/{kind}", query_string={"game": start(client, kind, PLAYERS, **options)["id"]}).text
        figures = re.findall(r"<figure(.*?)<figcaption[^>]*>(.*?)</figcaption>", page, re.S)
        return [(html.unescape(caption), re.findall(r'aria-label="([^"]*)"', shown)) for shown, caption in figures]

    return read


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


@pytest.mark.parametrize("run_points", [1, 2])
def test_the_pictured_threesomes_score_as_they_are_said_to(client, run_points):
    game = start(client, suited_run_points=run_points)
    figures = re.findall(r"<figure.*?</figure>", client.get(f"/rules/threesomes?game={game['id']}").text, re.S)
    scored = [(figure, worth[1]) for figure in figures if (worth := re.search(r'class="worth">(.*?)<', figure))]
    assert len(scored) == 6
    for figure, worth in scored:
        cards = parse_cards(re.findall(r'role="img" aria-label="([^"]*)"', figure))
        assert len(find_threesomes(cards, run_points)) == int(worth)


def test_the_pictured_scrap_spoils_every_threesome(client):
    figures = re.findall(r"<figure.*?</figure>", client.get("/rules/threesomes").text, re.S)
    picture = next(figure for figure in figures if "then scrap three" in figure)
    kept = parse_cards(re.findall(r'class="card suit-\w(?: small)?" role="img" aria-label="([^"]*)"', picture))
    assert (len(kept), len(find_threesomes(kept))) == (4, 0)


@pytest.mark.parametrize("options", [{}, {"preset": "yaniv"}, {"penalty": 5}])
def test_the_pictured_kerala_hands_score_as_they_are_said_to(examples, options):
    (counted, hand), *others = examples("kerala", **options)
    called, shown = next(example for example in others if "Ana calls" in example[0])
    game = Game.new(GAMES["kerala"], PLAYERS[:2], options)
    assert numbers(counted)[-1:] == [value_of(parse_cards(hand), game.options)]
    hands = {"Ana": parse_cards(shown[:2]), "Bo": parse_cards(shown[2:])}
    totals = game.add({"caller": "Ana", "hands": hands}).position.totals
    assert numbers(called) == [*(value_of(cards, game.options) for cards in hands.values()), *totals.values()]


def test_the_pictured_trick_is_won_by_the_card_that_is_said_to(examples):
    _, shown = examples("threed")[2]
    trick = [TrickCard(suit, int(rank)) for suit, rank in (re.match(r"(\w+) (\d)", label).groups() for label in shown)]
    assert trick[judge(trick).winner] == TrickCard("red", 5)


def test_the_president_s_titles_score_as_they_are_said_to(rules_page):
    said = re.search(r"President scores (\d) and Vice President (\d)", rules_page("president")).groups()
    totals = Game.new(GAMES["president"], PLAYERS).add({"order": PLAYERS}).position.totals
    assert [totals[0], totals[1]] == list(map(int, said))


@pytest.mark.parametrize("options", [{}, {"reset": "5", "mirror": "8", "lower": "9", "burn": "J"}])
def test_the_pictured_special_cards_are_this_game_s(examples, options):
    _, *special, four = [parse_cards(shown) for _, shown in examples("threesies", **options)]
    rules = GAMES["threesies"].read_options(options)
    ranks = [rules[power] for power in ("reset", "mirror", "lower", "burn")]
    assert [card.rank for (card,) in special] == ranks
    assert ({card.rank for card in four}.isdisjoint(ranks), len({card.rank for card in four}), len(four)) == (
        True,
        1,
        4,
    )
