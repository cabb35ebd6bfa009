"""The app as a player, the deal on the screen, and head starts."""

import pytest

from threesomes.rules.cards import PACK
from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError
from threesomes.rules.parsing import parse_cards
from threesomes.rules.threesomes.dealing import deal
from threesomes.rules.threesomes.game import THREESOMES
from threesomes.rules.threesomes.opponents import app_play, says
from threesomes.rules.threesomes.scoring import find_threesomes
from threesomes.rules.transcript import read_game, write_game

HAND = parse_cards("3H 4D 5C 5S 6H 8H 9H")


def new(at=1_700_000_000.123456, **options):
    return Game.new(THREESOMES, ["Ana", "Bo"], options, at=at)


def played(game, turns):
    for _ in range(turns):
        game = game.add(app_play(game, deal(game)).entry())
    return game


def test_each_pack_is_dealt_whole_and_no_card_twice_between_shuffles():
    game = played(new(deal="screen", opponents=[1, 2], target=1000), 48)
    turns = [turn for _, turn in game.moves()]
    for first in (0, 16, 32):
        assert {card for turn in turns[first : first + 16] for card in turn.cards} == set(PACK)
    assert not any(row.notes for row in game.rows)
    assert game.state.pack.reshuffle_due


def test_an_undo_or_an_export_deals_and_plays_the_same_and_another_game_does_not():
    game = played(new(deal="screen", opponents=[1, 1], target=1000), 16)
    for same in (played(game.undo().undo(), 2), read_game(write_game(game))):
        assert (same.position.totals, deal(same)) == (game.position.totals, deal(game))
    assert deal(new(at=1)) != deal(new(at=1.001))


def test_another_scrap_draws_the_same_three_cards():
    cards = deal(game := new(deal="screen"))
    drawn = [set(deal(game.add({"cards": cards, "scrap": scrap}))) - set(cards) for scrap in (cards[:3], cards[4:])]
    assert drawn[0] == drawn[1]


@pytest.mark.parametrize("entry", [{"points": 2}, {"missed": True}, {"cards": HAND}])
def test_the_deal_goes_on_after_turns_that_were_not_dealt(entry):
    game = new(deal="screen", opponents=[1, 1], target=10_000)
    for turn in range(40):
        assert len(set(deal(game))) == 7
        game = game.add(entry) if turn % 3 == 0 else played(game, 1)


def test_the_strongest_finds_everything_and_takes_the_advice():
    play = app_play(new(opponents=[3, 0]), HAND)
    assert says("App", play.points, play.scrap) == (
        "App found 8 points. Scrap the three of hearts, the six of hearts and the nine of hearts."
    )
    assert app_play(new(opponents=[3, 0], target=8), HAND).scrap == ()
    assert app_play(new(opponents=[0, 3]), HAND) is None


@pytest.mark.parametrize(("strength", "share"), [(1, 0.5), (2, 0.8)])
def test_the_weaker_miss_some_however_the_cards_lie(strength, share):
    games = [new(at=seed, opponents=[strength]) for seed in range(100)]
    plays = [app_play(game, HAND) for game in games]
    assert sum(play.points for play in plays) / (100 * len(find_threesomes(HAND))) == pytest.approx(share, abs=0.05)
    turned = app_play(games[0], HAND[::-1])
    assert (turned.found, turned.scrap) == (plays[0].found, plays[0].scrap)


@pytest.mark.parametrize(
    ("options", "ranked"), [({"opponents": [0, 1]}, False), ({"deal": "screen"}, False), ({"head_starts": [5]}, True)]
)
def test_only_games_between_people_with_a_real_pack_are_ranked(options, ranked):
    assert THREESOMES.is_ranked(new(**options).options) is ranked


def test_a_head_start_counts_and_stays_with_its_player_in_a_rematch():
    game = new(head_starts=[0, 20], opponents=[2]).add({"seats": ["Bo", "Ana"]}).add({"player": "Bo", "points": 5})
    assert (game.position.totals, game.winners) == ({0: 0, 1: 25}, (1,))
    rematch = THREESOMES.rematch_options(game.position)
    assert (rematch["head_starts"], rematch["opponents"]) == ((20, 0), (0, 2))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"head_starts": [25]}, "less than the points"),
        ({"opponents": [0, 0, 1]}, "each player"),
        ({"opponents": [4]}, "0 to 3"),
    ],
)
def test_impossible_seats_are_refused(options, cause):
    with pytest.raises(RuleError, match=cause):
        new(**options)
