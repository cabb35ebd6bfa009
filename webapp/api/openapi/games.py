"""A game without its entries, in the older shorthand."""

from threesomes.rules.games import GAMES
from threesomes.webapp.http.shapes import BOOLEAN, INTEGER, STRING, array, by_name, ref

SUMMARY = {
    "id": ref("Id"),
    "kind": {"enum": list(GAMES)},
    "version": INTEGER,
    "players": array(STRING),
    "totals": by_name(INTEGER),
    "finished": BOOLEAN,
    "winners": array(STRING),
}
