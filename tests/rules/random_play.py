"""Random games of every kind, with all that players do to a scoresheet."""

from importlib import import_module

from threesomes.rules.engine import Game
from threesomes.rules.errors import RuleError
from threesomes.rules.games import GAMES

NAMES = ["Ana", "Bo", "Çelik", "दीपा", "恵美", "فريد"]
START = 1_800_000_000.0


def player_of(kind):
    """The module that knows a game's legal entries: `random_options` and `random_entry`."""
    return import_module(f"tests.rules.{kind}_play")


def random_game(rng, kind, game_id=""):
    rules = GAMES[kind]
    names = NAMES[: rng.randint(rules.min_players, min(rules.max_players, 5))]
    options = player_of(kind).random_options(rng, names) | ({"time_limit": 15} if rng.random() < 0.4 else {})
    return Game.new(rules, names, options, starter=rng.choice(names), at=START, id=game_id)


def random_move(rng, game):
    if game.paused and rng.random() < 0.2:
        return game.add({"resume": True}, START + 30 * game.version)
    return game.add(player_of(game.rules.kind).random_entry(rng, game), START + 30 * game.version)


def random_change(rng, game):
    """The game one change later. A correction that the rules refuse is passed over for another change."""
    if not game.finished and (game.paused or game.deadline) and rng.random() < 0.1:
        return game.add({"resume" if game.paused else "pause": True}, START + 30 * game.version)
    if not game.finished and rng.random() < 0.55:
        return random_move(rng, game)
    try:
        return rng.choice(_CORRECTIONS)(rng, game)
    except RuleError:
        return random_change(rng, game)


def _undo(rng, game):
    return game.undo()


def _redo(rng, game):
    return game.redo()


def _edit(rng, game):
    return game.edit(*_entry_for_a_row(rng, game))


def _insert(rng, game):
    row_id, entry = _entry_for_a_row(rng, game)
    return game.insert(row_id, entry if rng.random() < 0.8 else _common_entry(rng, game), START + 30 * game.version)


def _entry_for_a_row(rng, game):
    place = rng.randrange(len(game.rows) or 1)
    then = Game(game.id, game.rules, game.setup, game.rows[place].before, rows=game.rows[:place]) if game.rows else None
    if then is None or then.finished:
        raise RuleError("Nothing can be played there.")
    return game.rows[place].id, player_of(game.rules.kind).random_entry(rng, then)


def _delete(rng, game):
    return game.delete(rng.choice(game.rows).id, onward=rng.random() < 0.1) if game.rows else game.undo()


def _rename(rng, game):
    return game.rename(rng.choice(list(game.names.values())), f"{rng.choice(NAMES)} {game.version}")


def _common(rng, game):
    return game.add(_common_entry(rng, game), START + 30 * game.version)


def _common_entry(rng, game):
    names = [game.names[player] for player in game.position.seated]
    name = rng.choice(names)
    entries = [{"adjust": {"player": name, "points": rng.choice([-7, -1, 2, 30])}}, {"leave": name}]
    entries += [{"join": rng.choice(NAMES)}, rng.choice([{"end": True}, {"leave": name}])]
    entries += [{"seats": rng.sample(names, len(names))}, {"pause": True}]
    entries += [{"options": _changed_options(rng, game, names)}] * 2
    return rng.choice(entries)


def _changed_options(rng, game, names):
    options = player_of(game.rules.kind).random_options(rng, names) | {"time_limit": rng.choice([10, 15, 60])}
    return {one.name: options[one.name] for one in game.rules.options if one.changeable and one.name in options}


_CORRECTIONS = [_undo, _undo, _redo, _redo, _edit, _edit, _insert, _insert, _delete, _rename, _common, _common, _common]
