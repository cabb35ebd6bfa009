"""A game of Threesomes, turn by turn. Nothing here ranks scraps, so that replay stays cheap."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Final

from threesomes.rules.cards import Card
from threesomes.rules.errors import IllegalError, UnreadableError
from threesomes.rules.game import Outcome, PlayerId, Position, Rules, StoredCard
from threesomes.rules.messages import _, joined, ngettext
from threesomes.rules.options import Options
from threesomes.rules.parsing import codes, parse_cards
from threesomes.rules.threesomes.options import OPTIONS, of_player
from threesomes.rules.threesomes.pack import Pack
from threesomes.rules.threesomes.scoring import MOST_POINTS, TABLE_SIZE, check_scrap, find_threesomes, judge_claims
from threesomes.rules.values import fields, whole_number
from threesomes.rules.words import listed

MAX_CLAIMS: Final = 100


@dataclass(frozen=True, slots=True)
class Turn:
    """Seven cards, scored in full unless `claims` or `points` say what was spotted; or points alone."""

    player: PlayerId
    cards: tuple[StoredCard, ...] = ()
    claims: tuple[tuple[StoredCard, ...], ...] | None = None
    points: int | None = None
    scrap: tuple[StoredCard, ...] = ()
    reshuffled: bool = False
    """The pack was found to be used up after this turn, sooner than the count of turns says."""
    due: bool = False
    """It went to whoever was due, so it passes to another player when a turn is put in or taken out before it."""
    missed: bool = False
    """A gap: the turn was played, and nothing is known of it yet."""


@dataclass(frozen=True, slots=True)
class Table:
    """Who played last, and what is known of the cards."""

    player: PlayerId | None
    pack: Pack


class Threesomes(Rules[Table, Turn]):
    kind = "threesomes"
    title = "Threesomes"
    blurb = _("Spot the threes in seven cards, then spoil them for the next player.")
    options = OPTIONS
    goals = ("target", "time_limit")
    move_type = Turn

    def start(self, options: Options, players: tuple[PlayerId, ...], starter: PlayerId) -> Table:
        if max(len(options["opponents"]), len(options["head_starts"])) > len(players):
            raise IllegalError('"opponents" and "head_starts" take one number for each player, and no more.')
        if options["target"] and max(options["head_starts"], default=0) >= options["target"]:
            raise IllegalError(_("A head start must be less than the points to win."))
        return Table(None, Pack())

    def starting_total(self, options: Options, player: PlayerId) -> int:
        return of_player(options, "head_starts", player)

    def mark(self, options: Options) -> str | None:
        if any(options["opponents"]):
            return _("Against the app")
        return _("Dealt on the screen") if options["deal"] == "screen" else None

    def is_ranked(self, options: Options) -> bool:
        return self.mark(options) is None

    def read(self, position: Position[Table], entry: Mapping[str, object]) -> Turn:
        given = fields(entry, "A turn", ["player", "cards", "claims", "points", "scrap", "reshuffled", "due", "missed"])
        given = {name: value for name, value in given.items() if value is not None}
        player = position.find(given["player"]) if "player" in given else self.to_play(position)
        due = player == self.to_play(position) and ("player" not in given or _flag(given, "due"))
        # A gap that is sent back with its cards or its points has been filled.
        if _flag(given, "missed") and not given.keys() & {"cards", "points"}:
            return Turn(player, due=due, missed=True)
        run_points = position.options["suited_run_points"]
        points = (
            whole_number(given["points"], _("The points"), 0, MOST_POINTS[run_points]) if "points" in given else None
        )
        reshuffled = _flag(given, "reshuffled")
        if "cards" not in given:
            if points is None or given.keys() & {"claims", "scrap"}:
                raise UnreadableError('A turn needs its seven "cards", or else "points" alone.')
            return Turn(player, points=points, reshuffled=reshuffled, due=due)

        cards = parse_cards(given["cards"], count=TABLE_SIZE)
        if points is not None and "claims" in given:
            raise IllegalError('Give what was spotted as "claims" or as "points", not both.')
        if points is not None and points > (available := len(find_threesomes(cards, run_points))):
            raise IllegalError(
                ngettext(
                    "These cards hold {count} point, so {points} cannot be spotted.",
                    "These cards hold {count} points, so {points} cannot be spotted.",
                    available,
                    points=points,
                )
            )
        claims = _read_claims(given["claims"]) if "claims" in given else None
        return Turn(player, cards, claims, points, _read_scrap(given.get("scrap", ()), cards), reshuffled, due)

    def write(self, move: Turn, names: Mapping[PlayerId, str]) -> dict[str, Any]:
        entry = {
            "player": names[move.player],
            "cards": codes(move.cards) or None,
            "claims": None if move.claims is None else [codes(claim) for claim in move.claims],
            "points": move.points,
            "scrap": codes(move.scrap) or None,
            "reshuffled": move.reshuffled or None,
            "due": move.due or None,
            "missed": move.missed or None,
        }
        return {name: value for name, value in entry.items() if value is not None}

    def placed(self, position: Position[Table], move: Turn) -> Turn:
        return replace(move, player=self.to_play(position)) if move.due else move

    def play(self, position: Position[Table], move: Turn) -> Outcome[Table]:
        if move.player not in position.seated:
            raise IllegalError(_("{name} was not in the game by then.", name=position.names[move.player]))
        pack, run_points = position.state.pack, position.options["suited_run_points"]
        after = pack.after(move.cards, move.scrap) if move.cards else pack.after_unseen_turn()
        table = Table(move.player, after.used_up() if move.reshuffled else after)
        if move.missed:
            return Outcome(table, {move.player: 0}, missing=(move.player,))
        if not move.cards:
            return Outcome(table, {move.player: move.points or 0})
        notes = pack.disagreements(move.cards)
        if move.claims is not None:
            verdict = judge_claims(move.claims, move.cards, run_points)
            points, notes = len(verdict.spotted), notes + verdict.refusals
        else:
            points = len(find_threesomes(move.cards, run_points)) if move.points is None else move.points
        return Outcome(table, {move.player: points}, notes)

    def describe(self, move: Turn, names: Mapping[PlayerId, str]) -> str:
        if move.missed:
            return _("{name}’s turn was missed", name=names[move.player])
        if not move.cards:
            points = move.points or 0
            return ngettext(
                "{name} scored {count} point", "{name} scored {count} points", points, name=names[move.player]
            )
        cards = joined((card.name for card in move.cards), ", ")
        return _("{name}’s turn with {cards}", name=names[move.player], cards=cards)

    def describe_options(self, changed: Options, names: Mapping[PlayerId, str]) -> str | None:
        if not changed.keys() <= {"way", "spotters"}:
            return None
        if changed.get("way") == "spot":
            return _("From here on everybody spots")
        spotters = [name for player, name in names.items() if player + 1 in changed.get("spotters", ())]
        if spotters and changed.get("way") != "count":
            return ngettext(
                "From here on {names} spots", "From here on {names} spot", len(spotters), names=listed(spotters)
            )
        return None if changed.get("way") == "mixed" else _("From here on everybody is counted for")

    def winners(self, position: Position[Table]) -> tuple[PlayerId, ...] | None:
        options, leaders = position.options, self.leaders(position)
        if options["empty_pack"] == "end" and position.state.pack.reshuffle_due:
            return leaders
        plays_on = options["finish_round"] and not self._round_is_over(position)
        return leaders if self.target_is_reached(position) and not plays_on else None

    def aim(self, position: Position[Table]) -> str | None:
        return _("Last round") if self.target_is_reached(position) else super().aim(position)

    def target_is_reached(self, position: Position[Table]) -> bool:
        """In a game that is not over, this means that the last round has begun."""
        target = position.options["target"]
        return target is not None and max(position.totals[player] for player in position.seated) >= target

    def spots(self, options: Options, player: PlayerId) -> bool:
        """Whether a person finds their own threesomes, rather than being counted for. The app is no person."""
        if of_player(options, "opponents", player):
            return False
        return options["way"] == "spot" or (options["way"] == "mixed" and player + 1 in options["spotters"])

    def rematch_options(self, position: Position[Table]) -> Options:
        options, seated = position.options, position.seated
        spotters = tuple(seat for seat, player in enumerate(seated, 1) if player + 1 in options["spotters"])
        by_seat = {
            name: tuple(of_player(options, name, player) for player in seated)
            for name in ("opponents", "head_starts")
            if options[name]
        }
        # The target may have been lowered in play, to a head start or under it.
        if options["target"] and max(by_seat.get("head_starts", (0,))) >= options["target"]:
            by_seat["head_starts"] = ()
        return {**options, "spotters": spotters, **by_seat}

    def to_play(self, position: Position[Table]) -> PlayerId:
        last = position.state.player
        if last is None and position.starter in position.seated:
            return position.starter
        return position.after(position.starter if last is None else last)

    def _round_is_over(self, position: Position[Table]) -> bool:
        """Whether the turn has come back to the starter's seat, or passed it."""
        if position.state.player is None:
            return True
        seats = list(position.totals)
        first = seats.index(position.starter)
        from_starter = seats[first:] + seats[:first]
        return from_starter.index(self.to_play(position)) <= from_starter.index(position.state.player)


def _flag(given: Mapping[str, object], name: str) -> bool:
    if not isinstance(value := given.get(name, False), bool):
        raise UnreadableError(f'"{name}" must be true or false.')
    return value


def _read_claims(value: object) -> tuple[tuple[Card, ...], ...]:
    if not isinstance(value, list | tuple) or len(value) > MAX_CLAIMS:
        raise UnreadableError(f"The claims must be a list of at most {MAX_CLAIMS}, each of three cards.")
    return tuple(parse_cards(claim, count=3, what=f"claim {number}") for number, claim in enumerate(value, 1))


def _read_scrap(value: object, table: tuple[Card, ...]) -> tuple[Card, ...]:
    scrap = parse_cards(value, what=_("the scrap"))
    if scrap:
        check_scrap(scrap, table)
    return scrap


THREESOMES: Final = Threesomes()
