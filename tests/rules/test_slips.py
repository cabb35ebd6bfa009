"""Whatever slips are made in keeping the score by hand, answering the app's own questions gives the true game."""

import random

from threesomes.rules import GAMES, Game
from threesomes.rules.cards import PACK
from threesomes.rules.parsing import codes
from threesomes.rules.threesomes.gaps import GAP, may_have_missed, missed_before

RUNS = 1000
TURNS = 9


def true_turns(rng):
    """Each turn's seven cards. No scrap is just the three new cards: such a turn, if missed, leaves no trace."""
    pack = rng.sample(PACK, len(PACK))
    table, turns = [pack.pop() for _ in range(7)], []
    for _ in range(TURNS):
        turns.append(tuple(table))
        table = [*rng.sample(table[:4], 4)[1:], *rng.sample(table[4:], 1), *(pack.pop() for _ in range(3))]
    return turns


def entry(cards):
    return {"cards": codes(cards)}


def enter(game, cards, player):
    """Enter a turn, and answer what the turn's page asks."""
    missed = missed_before(game.position, cards, player) if may_have_missed(game, cards) else 0
    for _ in range(missed):
        game = game.add(GAP)
    return game.add(entry(cards))


def settled(game, turns):
    """Delete each turn that the history notes as doubled, and fill each gap."""
    while doubled := [row for row in game.rows if any("scored already" in note for note in row.notes)]:
        game = game.delete(doubled[0].id)
    for gap in game.gaps:
        game = game.edit(gap.id, entry(turns[gap.number - 1]))
    return game


def test_dropped_doubled_undone_and_restored_turns_end_as_the_true_game():
    slips = set()
    for seed in range(RUNS):
        rng = random.Random(seed)
        players = ["Ana", "Bo", "Cy"][: rng.randint(2, 3)]
        truth = game = Game.new(GAMES["threesomes"], players, {"target": None})
        turns, dropped = true_turns(rng), 0
        for number, cards in enumerate(turns):
            player, truth = truth.to_play, truth.add(entry(cards))
            # The players are asked only whose turn it is, which cannot tell a whole round of missed turns from none.
            may_drop = 0 < number < TURNS - 1 and dropped < len(players)
            slip = rng.choice(["none", "double", "restore", *["drop", "undo"] * may_drop])
            if slip != "drop":
                game = enter(game, cards, player)
            if slip == "double":
                doubled = game.add(entry(cards))
                game = settled(doubled, turns)
            elif slip == "restore":
                game = game.undo().redo()
            elif slip == "undo":
                game = game.undo()
            dropped = dropped + 1 if slip in ("drop", "undo") else 0
            slips.add(slip)
        game = settled(game, turns)
        assert (game.position.totals, game.to_play) == (truth.position.totals, truth.to_play), seed
    assert len(slips) == 5
