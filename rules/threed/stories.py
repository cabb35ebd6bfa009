"""From the record and a sight of the table to the steps that lead from one to the other.

A photo is evidence, and the rules do the rest. Between the record and a sight there may lie one slide and one trick, in
either order, with the cards laid and the pile's new top. A *story* is such a run of steps that ends as the table lies.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Final, Literal

from threesomes.rules.errors import IllegalError
from threesomes.rules.messages import _, ngettext
from threesomes.rules.threed.adviser import way_to
from threesomes.rules.threed.art import PLACES, SIZE, ArtCard, Grid, Place
from threesomes.rules.threed.game import after_move
from threesomes.rules.threed.moves import PILE, Cross, Lay, Move, Redeal, SetGrid, Slide, Take, TurnUp
from threesomes.rules.threed.slides import slide, threed_in
from threesomes.rules.threed.state import State
from threesomes.rules.threed.tricks import Laid, crossings, possible_winners, suits_to_follow, trick_at
from threesomes.rules.words import listed

Trouble = Literal["winner_needed", "too_many_moves", "wrong_refill", "grid_differs", "trick_cards"]

# Where several stories break down, the trouble that comes first here is the likeliest to be the real one.
_TROUBLES: Final[tuple[Trouble, ...]] = (
    "winner_needed",
    "wrong_refill",
    "too_many_moves",
    "trick_cards",
    "grid_differs",
)


@dataclass(frozen=True, slots=True)
class Sight:
    """What lies on the table for certain, and what the players have added to that."""

    grid: Grid
    laid: tuple[Laid, ...] | None = None  # None if the trick cards cannot be read
    beside: tuple[ArtCard, ...] = ()  # the pile's top and cards won, so far as they show
    judged: tuple[int, int] | None = None  # the winner of a trick and their rank, where the trick cards do not tell
    insist: bool = False  # this grid counts, even if no legal slide leads to it


@dataclass(frozen=True, slots=True)
class Story:
    state: State  # after the moves
    moves: tuple[Move, ...] = ()
    reneges: int = 0  # how often somebody laid another suit, and later one that they should have followed

    def then(self, move: Move) -> "Story":
        return replace(self, state=after_move(self.state, move), moves=(*self.moves, move))

    def has(self, *sorts: type) -> bool:
        return any(isinstance(move, sorts) for move in self.moves)


@dataclass(frozen=True, slots=True)
class Problem:
    """Why no story fits. `so_far` is the story up to the point at which it broke down."""

    trouble: Trouble
    message: str
    so_far: Story
    place: Place | None = None  # of the art card whose winner is needed


@dataclass(frozen=True, slots=True)
class Explanation:
    """The stories that fit, each with a different ending, or else the problem. A story may have no moves."""

    stories: tuple[Story, ...]
    problem: Problem | None = None

    @property
    def certain(self) -> Story | None:
        """The story to record without asking. A redeal leaves no trace on the table, so it is always asked about."""
        return self.stories[0] if len(self.stories) == 1 and not self.stories[0].has(Redeal) else None


def explain(state: State, sight: Sight) -> Explanation:
    """What has happened since `state`, in which the grid must have been laid."""
    if not state.refereed and not state.sides_known:
        sight = replace(sight, laid=None)
    search = _Search(state, sight)
    stories = list(search.onward(Story(state)))
    if not stories and sight.insist and sight.grid.hole is None and not state.crossings:
        stories = list(search.onward(Story(state).then(SetGrid(sight.grid))))
    if not stories and sight.laid and state.refereed and state.redeals and _deal_is_ending(state):
        stories = list(_Search(state, sight, redealt=True).onward(Story(state)))
    if not stories:
        return Explanation((), search.likeliest_problem())
    fewest = min(story.reneges for story in stories)
    endings: dict[object, Story] = {}
    for story in stories:
        if story.reneges == fewest:
            kept = endings.get(ending := _ending(story))
            endings[ending] = _either_order(kept, story) if kept else story
    return Explanation(tuple(_replayed(state, story) for story in endings.values()))


class _Search:
    """Tries every way on from the record, and notes why each that fails does so."""

    def __init__(self, start: State, sight: Sight, *, redealt: bool = False) -> None:
        self.sight, self.redealt = sight, redealt
        self.problems: list[Problem] = []
        self.new_cards = (sight.laid or ()) if redealt else _new_cards(start, sight.laid or ())
        self.new_tricks = [] if start.refereed else _judged_tricks(start, sight.laid or ())

    def likeliest_problem(self) -> Problem:
        return min(self.problems, key=lambda one: (_TROUBLES.index(one.trouble), -len(one.so_far.moves)))

    def onward(self, story: Story) -> Iterator[Story]:
        """Every story that begins with this one and ends as the table lies."""
        state = story.state
        if state.step == "over":
            return self._ended(story)
        if not self._cards_to_come(story) and self._shows(story) and not self._cards_gone(state):
            return self._ended(story)
        match state.step:
            case "pile_top":
                return (end for top in state.unseen for end in self.onward(story.then(TurnUp(top))))
            case "crossing":
                return (end for place in state.crossings for end in self.onward(story.then(Cross(place))))
            case "slide":
                return (end for slid in self._slides(story) for end in self.onward(slid))
            case "card":
                return self._cards(story)
        return self._tricks(story)

    def _cards_to_come(self, story: Story) -> bool:
        if story.state.refereed:
            return sum(isinstance(move, Lay) for move in story.moves) < len(self.new_cards)
        return bool(self.new_tricks) and not story.has(Take)

    def _cards_gone(self, state: State) -> list[Laid]:
        return [] if self.sight.laid is None else [laid for laid in state.table if laid not in self.sight.laid]

    def _shows(self, story: Story) -> bool:
        """Whether the grid lies as the story leaves it. A winner may not have taken their card yet, or be sliding."""
        state, grid = story.state, self.sight.grid
        if state.grid is None or state.trick is None or state.grid.hole is None:
            return grid == state.grid
        if grid in (state.grid, state.grid.put(state.grid.hole, state.trick.taken)):
            return True
        sliding = grid.hole is not None and state.step == "slide" and not story.has(Slide, SetGrid)
        return sliding and not threed_in(grid, state.rules) and way_to(state.position(), grid) is not None

    def _ended(self, story: Story) -> Iterator[Story]:
        """The story with the pile's top, if that shows; or nothing, if it does not fit after all."""
        state = story.state
        if self._cards_to_come(story) or self._cards_gone(state):
            self._note("trick_cards", _("The trick cards do not fit the record."), story)
            return
        if state.threed and state.threed.where == "collection" and not self._shows(story):
            self._note_grid(story)
            return
        in_pile = [card for card in self.sight.beside if card in state.unseen]
        if state.step == "pile_top":
            yield story.then(TurnUp(in_pile[0])) if len(in_pile) == 1 else story
        elif story.has(TurnUp) and len(in_pile) == 1 and state.pile_top and state.pile_top not in self.sight.beside:
            self._note_grid(story)  # the top that was guessed is not the one that shows
        else:
            yield story

    def _slides(self, story: Story) -> Iterator[Story]:
        if story.has(Slide, SetGrid):
            self._note_grid(story)
            return
        position, grid = story.state.position(), self.sight.grid
        if grid.hole is None or (threed_in(grid, position.rules) and not self._cards_to_come(story)):
            yield from self._slide_to(story, grid)
            return
        come = [card for card in grid.cards if card and card not in position.grid.cards]
        if story.has(Lay, Take) or not (come or self._cards_to_come(story)):
            yield from self._slide_to(story, grid)
            return
        # The hole is that of the next trick, whose art card was one of the 15 or else the refill.
        taken = [card for card in position.grid.cards if card and card not in grid.cards] or position.refills
        for card in taken:
            yield from self._slide_to(story, grid.put(grid.hole, card))

    def _slide_to(self, story: Story, grid: Grid) -> Iterator[Story]:
        position = story.state.position()
        come = [card for card in grid.cards if card and card not in position.grid.cards]
        if any(card and card not in grid.cards for card in position.grid.cards):
            self._note_grid(story)
            return
        way = way_to(position, grid)
        if way is None:
            message = ngettext(
                "That slide takes more than the {count} move allowed.",
                "That slide takes more than the {count} moves allowed.",
                position.moves,
            )
            self._note("too_many_moves", message, story)
        else:
            try:
                wins = slide(position, way)[1] is not None
            except IllegalError:  # The shortest way passes through a Threed, so the players took another.
                if grid.hole is None:
                    yield story.then(SetGrid(grid))
                self._note_grid(story)
                return
            if wins or (come and come[0] in position.refills):
                yield story.then(Slide(way, None if wins else PILE if come[0] == position.pile_top else come[0]))
                return
            if come:
                message = _(
                    "The {card} cannot be the refill. Use the {cards}.",
                    card=come[0].name,
                    cards=listed((card.name for card in position.refills), "or"),
                )
                self._note("wrong_refill", message, story)
            else:
                self._note_grid(story)
        if self.sight.insist and (grid.hole is None or threed_in(grid, position.rules)):
            yield story.then(SetGrid(grid))

    def _cards(self, story: Story) -> Iterator[Story]:
        if self.redealt and not story.has(Redeal):
            if not story.state.played:
                return
            story = story.then(Redeal())
        if self._cards_to_come(story) and not story.has(Lay):
            for laid in self._orders(story):
                yield from self.onward(laid)
        elif gone := self._cards_gone(story.state):
            cards = listed(laid.card.name for laid in gone)
            self._note(
                "trick_cards", _("Gone from their places, with no trick that shows: {cards}.", cards=cards), story
            )
        else:
            self._note_grid(story)

    def _orders(self, story: Story) -> list[Story]:
        """The story with all the new cards laid, in each order that whose turn it was allows."""
        level = [(story, self.new_cards)]
        for _card in self.new_cards:
            following: dict[object, tuple[Story, tuple[Laid, ...]]] = {}
            for before, cards in level:
                for after, left in self._lays(before, cards):
                    key = (left, _ending(after), after.state.table[-1:] if after.state.crossings else ())
                    kept = following.get(key, (None,))[0]
                    if kept is None or after.reneges < kept.reneges:
                        following[key] = after, left
                    elif after.reneges == kept.reneges:
                        following[key] = _either_order(kept, after), left
            level = list(following.values())
        return [story for story, _left in level]

    def _lays(self, story: Story, cards: tuple[Laid, ...]) -> Iterator[tuple[Story, tuple[Laid, ...]]]:
        """Each way to lay one more of these cards, with those that are then left."""
        state = story.state
        player, face_up = state.to_play, suits_to_follow(state.table)
        theirs = [laid for laid in cards if laid.side == state.sides[player]]
        if state.step != "card" or not theirs:
            message = _("The {card} lies out of turn.", card=cards[0].card.name)
            self._note("trick_cards", message, story)
            return
        for laid in theirs:
            try:
                after = story.then(Lay(player, laid.card, laid.lane))
            except IllegalError as error:
                self._note("trick_cards", error.message, story)
                continue
            reneged = laid.card.suit not in face_up and any(other.card.suit in face_up for other in theirs)
            yield replace(after, reneges=story.reneges + reneged), tuple(other for other in cards if other != laid)

    def _tricks(self, story: Story) -> Iterator[Story]:
        """In a light game: the trick that the trick cards show, or else the one whose art card has left the grid."""
        grid = story.state.full_grid()
        gone = [place for place in PLACES if grid[place] not in self.sight.grid.cards]
        if story.has(Take) or not (self.new_tricks or len(gone) == 1):
            self._note_grid(story)
        elif self.new_tricks:
            for take in self.new_tricks:
                yield from self.onward(story.then(take))
        elif self.sight.judged:
            yield from self.onward(story.then(Take(gone[0], *self.sight.judged)))
        else:
            message = _("Who took the {card}, and with which rank?", card=story.state.card_at(gone[0]).name)
            self.problems.append(Problem("winner_needed", message, story, gone[0]))

    def _note(self, trouble: Trouble, message: str, story: Story) -> None:
        self.problems.append(Problem(trouble, message, story))

    def _note_grid(self, story: Story) -> None:
        self._note("grid_differs", _("The grid has changed in a way that no trick and slide explain."), story)


def _new_cards(state: State, laid: tuple[Laid, ...]) -> tuple[Laid, ...]:
    """The trick cards that the record lacks. Those of the last trick, or of the last deal, may still be lying there."""
    spent = {*(state.trick.cards if state.trick else ()), *state.gathered}
    if not state.played and spent.issuperset(laid):
        return ()
    return tuple(one for one in laid if one not in state.table and not (one in spent and one.card in state.played))


def _judged_tricks(state: State, laid: tuple[Laid, ...]) -> list[Take]:
    """Each way in which these cards make a trick, when nobody noted their order. The last trick's do not count."""
    if any(one.side not in state.sides for one in laid):
        return []
    takes = [
        Take(place, state.sides.index(best.side), best.card.rank)
        for place in crossings(laid, state.players)
        for best in possible_winners(trick_at(laid, place))
    ]
    last = state.trick
    return [] if last and Take(last.place, last.winner, last.rank) in takes else takes


def _deal_is_ending(state: State) -> bool:
    """Whether the cards in hand could all have been laid without a trick, or the table have filled up."""
    lying = Counter(laid.side for laid in state.table)
    return all(state.cards_left(seat) + lying[state.sides[seat]] <= SIZE for seat in state.seats)


def _ending(story: Story) -> object:
    """All that tells one story from another at the table."""
    state = story.state
    trick = state.trick and (state.trick.winner, state.trick.rank)
    return state.grid, state.won, state.pile_top, frozenset(state.table), trick, state.to_play


def _either_order(kept: Story, other: Story) -> Story:
    """The first of two stories that end alike. If their cards came in another order, that order is a guess."""
    if [move for move in kept.moves if isinstance(move, Lay)] == [
        move for move in other.moves if isinstance(move, Lay)
    ]:
        return kept
    moves = tuple(replace(move, guessed=True) if isinstance(move, Lay) else move for move in kept.moves)
    return replace(kept, moves=moves)


def _replayed(state: State, story: Story) -> Story:
    """The story with every card marked as a guess if any is, and the state that follows from that."""
    guessed = any(isinstance(move, Lay) and move.guessed for move in story.moves)
    replayed = Story(state)
    for move in story.moves:
        replayed = replayed.then(replace(move, guessed=guessed) if isinstance(move, Lay) else move)
    return replayed
