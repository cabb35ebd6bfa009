"""Print one card of a pack that has never existed, and say where its indices are."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from threesomes.rules.cards import SUITS
from threesomes.training import emblems, lettering
from threesomes.training.art import Art
from threesomes.training.chance import Chance, Colour
from threesomes.training.doodles import COURT_INKS, any_text, doodle, embroider
from threesomes.training.masks import Box, aspect, filled, resize, stamp, thin
from threesomes.vision.photo import Pixels, as_pixels
from threesomes.vision.symbols import COURT_LETTERS

_RANK_OF = {letter: rank for letters in COURT_LETTERS.values() for letter, rank in letters.items()}
_COURTS = ("J", "Q", "K")
_SIDES: dict[str, list[float]] = {
    "2": [],
    "3": [],
    "4": [0, 1],
    "5": [0, 1],
    "6": [0, 0.5, 1],
    "7": [0, 0.5, 1],
    "8": [0, 0.5, 1],
}
_SIDES |= {"9": [0, 1 / 3, 2 / 3, 1], "10": [0, 1 / 3, 2 / 3, 1]}
_MIDDLE: dict[str, list[float]] = {
    "2": [0, 1],
    "3": [0, 0.5, 1],
    "5": [0.5],
    "7": [0.25],
    "8": [0.25, 0.75],
    "9": [0.5],
    "10": [1 / 6, 5 / 6],
}
_FOUR_COLOURS: dict[str, list[Colour]] = {
    "S": [(25, 25, 25), (25, 25, 25), (60, 130, 30)],
    "H": [(40, 35, 205)],
    "D": [(190, 90, 20), (190, 90, 20), (20, 140, 235), (30, 175, 225)],
    "C": [(60, 135, 25), (60, 135, 25), (170, 80, 20)],
}
# The inks of packs that are printed on black.
_WHITE, _SILVER, _GOLD, _ICE = (235, 235, 235), (175, 180, 180), (55, 160, 195), (225, 180, 70)
_DARK_PAPER = 80


@dataclass
class Face:
    pixels: Pixels
    indices: list[tuple[Box, Box]] = field(default_factory=list)
    """The rank's box and the suit's, for each corner."""
    pips: list[Box] = field(default_factory=list)
    words: list[Box] = field(default_factory=list)
    halved: bool = False
    """Its indices lack their ranks or their suits, so nothing may be read from them."""
    round: bool = False
    """It is a joker whose emblem looks the same whichever way it is turned."""

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]

    def print(self, mask: Pixels, box: Box, ink: Colour) -> None:
        stamp(self.pixels, mask, box, ink)

    def print_twice(self, mask: Pixels, box: Box, ink: Colour) -> None:
        """Here, and upside down at the opposite corner."""
        self.print(mask, box, ink)
        self.print(as_pixels(cv2.flip(mask, -1)), self.opposite(box), ink)

    def opposite(self, box: Box) -> Box:
        return self.size[0] - box[0], self.size[1] - box[1], box[2], box[3]

    def mirrored(self, box: Box) -> Box:
        return self.size[0] - box[0], box[1], box[2], box[3]


def print_face(
    symbol: str, suit: str, size: tuple[int, int], art: Art, chance: Chance, *, any_figure: bool = False
) -> Face:
    """With `any_figure`, a court's picture says nothing of its suit, so that only its pips and indices can."""
    paper, ink = _paper_and_ink(suit, chance)
    face = Face(filled(*size, paper))
    if symbol == "JOKER":
        _print_joker(face, ink, art, chance)
        return face
    height = size[1]
    glyph, shape = lettering.rank_glyph(symbol, art, chance), lettering.suit_shape(suit, art, chance)
    jumbo = chance.happens(0.2)
    tall = height * (chance.between(0.13, 0.23) if jumbo else chance.between(0.05, 0.125))
    suit_tall = tall * chance.between(0.42, 0.9 if jumbo else 1.05)
    wide, suit_wide = min(tall * aspect(glyph), size[0] * 0.3), suit_tall * aspect(shape)
    x = height * chance.between(0.012, 0.05) + max(wide, suit_wide) / 2
    top = height * chance.between(0.022, 0.07)
    rank_box = (x, top + tall / 2, wide, tall)
    suit_box = (
        x + chance.about(0.02) * tall,
        top + tall * chance.between(1.04, 1.8 if chance.happens(0.2) and not jumbo else 1.4) + suit_tall / 2,
        suit_wide,
        suit_tall,
    )

    inset = x + max(min(wide, 0.8 * tall), suit_wide) / 2 + height * chance.between(-0.004, 0.03)
    rank, margin = _RANK_OF.get(symbol, symbol), x - max(wide, suit_wide) / 2
    # Continental courts fill the card, and have their indices inside the frame.
    filling = not jumbo and chance.happens(0.3 if rank in _COURTS else 0.05)
    _print_body(
        face, rank, suit, shape, margin if filling and rank in _COURTS else inset, jumbo, ink, art, chance, any_figure
    )
    if rank in _COURTS and not jumbo and chance.happens(0.75 if any_figure else 0.55):
        _print_court_pips(face, shape, (inset, top), paper, ink, chance)
    corners = [(rank_box, suit_box)]
    if chance.happens(0.12 if jumbo else 0.4):
        corners.append((face.mirrored(rank_box), face.mirrored(suit_box)))
    for rank_at, suit_at in corners if filling else ():
        upper, lower = top - 0.1 * tall, suit_at[1] + suit_tall * chance.between(0.6, 1.2)
        blank = (rank_at[0], (upper + lower) / 2, 2 * (x - margin) * chance.between(1.1, 1.5), lower - upper)
        face.print_twice(np.full((2, 2), 255, np.uint8), blank, paper)
    if filling and chance.happens(0.7):
        left, above = (round(edge - height * chance.between(0.006, 0.016)) for edge in (margin, top))
        cv2.rectangle(face.pixels, (left, above), (size[0] - left, height - above), (50, 50, 50), max(1, height // 250))
    lacking = chance.pick(["rank", "rank", "suit"]) if chance.happens(0.04) else None
    face.halved = lacking is not None
    for rank_at, suit_at in corners:
        if lacking != "rank":
            face.print_twice(glyph, rank_at, ink)
        if lacking != "suit":
            face.print_twice(shape, suit_at, ink)
        face.indices += [(rank_at, suit_at), (face.opposite(rank_at), face.opposite(suit_at))]
    if chance.happens(0.08):
        _print_maker(face, ink, art, chance)
    if max(paper) < _DARK_PAPER and chance.happens(0.4):
        _glitter(face, chance)
    if chance.happens(0.15):
        _wear(face, paper, chance)
    return face


def _print_court_pips(
    face: Face, shape: Pixels, corner: tuple[float, float], paper: Colour, ink: Colour, chance: Chance
) -> None:
    """The large pip beside each of a court's heads. `corner` is the top left of the space inside the indices."""
    tall = face.size[1] * chance.between(0.1, 0.21)
    wide = tall * aspect(shape)
    pip = (corner[0] + wide * chance.between(0.5, 0.8), corner[1] + tall * chance.between(0.5, 1.1), wide, tall)
    pip = face.mirrored(pip) if chance.happens(0.15) else pip
    clearing = chance.between(1.15, 1.6)
    face.print_twice(shape, (*pip[:2], wide * clearing, tall * clearing), paper)
    face.print_twice(shape, pip, ink)
    face.pips += [pip, face.opposite(pip)]


def print_back(size: tuple[int, int], art: Art, chance: Chance) -> Face:
    pattern = chance.pick(art.decks).backs[0] if chance.happens(0.8) else chance.pick(art.pictures)
    pattern = np.ascontiguousarray(pattern[..., chance.rng.permutation(3)])
    face = Face(filled(*size, chance.near((240, 243, 245), 6)))
    edge = round(size[0] * chance.pick([0, 0.04, 0.07]))
    face.pixels[edge : size[1] - edge, edge : size[0] - edge] = resize(pattern, size[0] - 2 * edge, size[1] - 2 * edge)
    return face


def print_other(size: tuple[int, int], art: Art, chance: Chance) -> Face:
    """A card of rules, or of another game: words, and a number in the corner with no suit under it."""
    paper, ink = _paper_and_ink(chance.pick("SH"), chance)
    face, (width, height) = Face(filled(*size, paper)), size
    tall, font = height * chance.between(0.04, 0.1), lettering.any_font(art, chance)
    if chance.happens(0.6):
        glyph = lettering.rank_glyph(chance.pick(list(_SIDES)), art, chance)
        face.words.append((height * 0.08, height * 0.1, height * 0.1 * aspect(glyph), height * 0.1))
        face.print_twice(glyph, face.words[0], ink)
    for y in np.arange(height * (0.3 if face.words else 0.08), height * 0.8, tall * chance.between(1.4, 3)):
        line = lettering.word(any_text(chance, 9), font)
        wide = min(width * 0.85, tall * aspect(line))
        face.words.append((width * 0.07 + wide / 2, float(y), wide, tall))
        face.print(line, face.words[-1], ink)
    return face


def _paper_and_ink(suit: str, chance: Chance) -> tuple[Colour, Colour]:
    red = suit in "HD"
    ink = chance.colour((10, 5, 165), (85, 65, 240)) if red else chance.near((chance.between(5, 55),) * 3, 6)
    if chance.happens(0.08):
        light = chance.pick([ink, ink, _GOLD, _GOLD, _SILVER] if red else [_WHITE, _WHITE, _SILVER, _GOLD, _ICE])
        return chance.near((chance.between(8, 45),) * 3, 4), chance.near(light, 12)
    if chance.happens(0.1):
        ink = chance.near(chance.pick(_FOUR_COLOURS[suit]), 14)
    if chance.happens(0.15):
        return chance.colour((150, 205, 228), (215, 228, 245)), ink
    return chance.near((243, 245, 246), 5), ink


def _print_body(
    face: Face,
    rank: str,
    suit: str,
    shape: Pixels,
    inset: float,
    jumbo: bool,
    ink: Colour,
    art: Art,
    chance: Chance,
    any_figure: bool,
) -> None:
    width, height = face.size
    inset = min(inset, width * 0.36)
    top = height * (chance.between(0.1, 0.22) if jumbo else chance.between(0.04, 0.11))
    left, upper = round(inset), round(top)
    panel = face.pixels[upper : height - upper, left : width - left]
    novelty, court = chance.happens(0.05), rank in _COURTS
    if court and chance.happens(0.03):
        # A plain pack's courts show one large pip, as an ace does.
        rank, court = "A", False
    if novelty:
        panel[:] = resize(chance.pick(art.pictures), panel.shape[1], panel.shape[0])
    elif court and chance.happens(0.15):
        doodle(panel, COURT_INKS, 70, chance)
    elif court:
        figure = _part_of_a_figure(art, chance) if any_figure else chance.pick(chance.pick(art.decks).courts[suit])
        picture = resize(figure, panel.shape[1], panel.shape[0])
        if chance.happens(0.25):
            picture = np.ascontiguousarray(picture[..., chance.rng.permutation(3)])
        _print_picture(panel, as_pixels(cv2.flip(picture, 1)) if chance.happens(0.4) else picture, ink)
        if chance.happens(0.4):
            embroider(panel, art, chance)
    else:
        if jumbo and chance.happens(0.4):
            panel[:] = cv2.multiply(panel, (*chance.colour((0.6, 0.9, 0.95), (0.9, 1, 1)), 0))
        pip = shape if chance.happens(0.5) else lettering.suit_shape(suit, art, chance)
        _print_number(face, rank, pip, inset, top, ink, art, chance)
    if chance.happens(0.6 if jumbo else 0.4 if court else 0.04):
        line = chance.pick([ink, (30, 30, 30), (150, 70, 30)])
        cv2.rectangle(face.pixels, (left, upper), (width - left, height - upper), line, max(1, height // 250))


def _part_of_a_figure(art: Art, chance: Chance) -> Pixels:
    """Part of a court of any suit, clear of the large pips in its corners."""
    figure = chance.pick(chance.pick(art.decks).courts[chance.pick(SUITS)])
    height, width = figure.shape[:2]
    across, down = chance.pick([(0.34, 0), (0.2, 0.27)])
    left, top = round(width * (across + chance.between(0, 0.05))), round(height * (down + chance.between(0, 0.1)))
    return figure[top : height - top, left : width - left]


def _print_picture(panel: Pixels, picture: Pixels, ink: Colour) -> None:
    """In its own colours on light paper, and in the one ink on dark."""
    if panel[0, 0].max() > _DARK_PAPER:
        panel[:] = cv2.multiply(panel, picture, scale=1 / 255)
    else:
        height, width = panel.shape[:2]
        stamp(panel, as_pixels(255 - picture[..., 1]), (width / 2, height / 2, width, height), ink)


def _print_number(
    face: Face, rank: str, pip: Pixels, inset: float, top: float, ink: Colour, art: Art, chance: Chance
) -> None:
    width, height = face.size
    if rank == "A":
        decorated = chance.happens(0.4)
        wide = min(width - 2 * inset, width * chance.between(0.4 if decorated else 0.2, 0.65 if decorated else 0.35))
        face.pips.append((width / 2, height / 2, wide, wide / aspect(pip)))
        if decorated and chance.happens(0.4):
            doodle(face.pixels[height // 4 : -height // 4, round(inset) : -round(inset)], [ink, (245,) * 3], 50, chance)
        face.print(lettering.ornament(pip, art, chance) if decorated else pip, face.pips[0], ink)
        for line in range(chance.whole(0, 4) if decorated else 0):
            maker = lettering.word(any_text(chance, 12), lettering.any_font(art, chance))
            tall = height * chance.between(0.018, 0.045)
            box = (width / 2, height * (0.74, 0.8, 0.2, 0.86)[line], min(wide, tall * aspect(maker)), tall)
            face.print(maker, box, ink)
            face.words.append(box)
        return
    # Many packs print pips so large that the first one is tucked in beside the index.
    crowded = chance.happens(0.4)
    widest = (width - 2 * inset) * (0.49 if crowded else 0.4)
    tall = min((height - 2 * top) * chance.between(0.2 if crowded else 0.14, 0.25), widest / aspect(pip))
    wide = tall * aspect(pip)
    side = inset + wide * (chance.between(0.4, 0.52) if crowded else chance.between(0.5, 0.7))
    first = top + tall * chance.between(0.5, 0.8)
    print_pips(face, rank, pip, (side, first, wide, tall), ink)


def _print_maker(face: Face, ink: Colour, art: Art, chance: Chance) -> None:
    """A line of small print, across the card or up it."""
    width, height = face.size
    line = lettering.word(any_text(chance, 10), lettering.any_font(art, chance))
    tall = height * chance.between(0.015, 0.04)
    long = min(tall * aspect(line), width * 0.4)
    if chance.happens(0.5):
        face.words.append((width / 2, height * chance.between(0.05, 0.95), long, tall))
        face.print(line, face.words[-1], ink)
    else:
        face.print(as_pixels(np.rot90(line).copy()), (width * chance.pick([0.07, 0.93]), height / 2, tall, long), ink)


def print_pips(face: Face, rank: str, pip: Pixels, top_left: Box, ink: Colour) -> None:
    """The pips of a number card, laid out from the box of the first."""
    width, height = face.size
    side, first, wide, tall = top_left
    places = [(x, y) for y in _SIDES[rank] for x in (side, width - side)]
    for x, y in places + [(width / 2, y) for y in _MIDDLE.get(rank, [])]:
        face.pips.append((x, first + y * (height - 2 * first), wide, tall))
        face.print(as_pixels(cv2.flip(pip, -1)) if y > 0.5 else pip, face.pips[-1], ink)


def _print_joker(face: Face, ink: Colour, art: Art, chance: Chance) -> None:
    """A joker's "index" is an emblem in its corner, or the start of the word, in a column or in a line."""
    width, height = face.size
    if chance.happens(0.25):
        _tint(face, chance)
    above, beside = round(height * chance.between(0.1, 0.2)), round(width * chance.between(0.14, 0.26))
    panel = face.pixels[above:-above, beside:-beside]
    _print_picture(panel, resize(chance.pick(art.decks).jokers[0], *panel.shape[1::-1]), ink)
    font = lettering.any_font(art, chance)
    text = "JOKER" if chance.happens(0.88) else "Joker"
    style = chance.pick(["column"] * 5 + ["emblem"] * 6 + ["emblem and column"] * 3 + ["line", "line", "turned line"])
    tall = height * (chance.between(0.05, 0.12) if style in ("emblem", "line") else chance.between(0.035, 0.09))
    x, y = height * chance.between(0.012, 0.055) + tall / 2, height * chance.between(0.02, 0.06) + tall / 2
    first, second = (x, y, tall, tall), (x, y + 1.25 * tall, tall, tall)
    marks: list[tuple[Pixels, Box]] = []
    if style.endswith("line"):
        line, long = lettering.word(text, font), min(tall * chance.between(1.9, 4.8), width * 0.8)
        if style == "line":
            marks.append((line, (x + (long - tall) / 2, y, long, tall)))
            second = (x + 1.25 * tall, y, tall, tall)
        else:
            marks.append((as_pixels(np.rot90(line, -1).copy()), (x, y + (long - tall) / 2, tall, long)))
    else:
        face.round = style == "emblem" and chance.happens(0.8)
        signs = [_emblem(face.round, style == "emblem", art, chance)] if style.startswith("emblem") else []
        signs += [font[letter] for letter in text] if style.endswith("column") else []
        pitch, squeeze = tall * chance.between(1.05, 1.6), chance.between(0.5, 1.2)
        thinning = chance.pick([0, 0, 2, 4])
        for place, sign in enumerate(signs):
            is_emblem = place == 0 and style.startswith("emblem")
            wide = tall * min(1.1, aspect(sign) * (1 if is_emblem else squeeze))
            marks.append((sign if is_emblem else thin(sign, thinning), (x, y + place * pitch, wide, tall)))
        second = (x, y + pitch, tall, tall)
    if style == "emblem":
        # An emblem points no way in particular, so its own middle is the only centre that can be agreed on.
        first, second = (x, y - 0.55 * tall, 0.6 * tall, 0.1 * tall), (x, y + 0.55 * tall, 0.6 * tall, 0.1 * tall)
    corners = [(first, second)]
    if style != "line" and chance.happens(0.4):
        marks += [(mask, face.mirrored(box)) for mask, box in marks]
        corners.append((face.mirrored(first), face.mirrored(second)))
    for mask, box in marks:
        face.print_twice(mask, box, ink)
    face.indices += [*corners, *((face.opposite(start), face.opposite(end)) for start, end in corners)]


def _tint(face: Face, chance: Chance) -> None:
    """A pale panel, whose edge may run through the indices."""
    width, height = face.size
    edge = round(height * chance.between(0.03, 0.08))
    panel = face.pixels[edge : height - edge, edge : width - edge]
    panel[:] = cv2.multiply(panel, (*chance.colour((0.6, 0.9, 0.92), (0.9, 1, 1)), 0))


def _emblem(is_round: bool, alone: bool, art: Art, chance: Chance) -> Pixels:
    if is_round or (not alone and chance.happens(0.4)):
        return emblems.round_emblem(chance)
    return emblems.monogram(art, chance) if chance.happens(0.6) else emblems.cap(chance)


def _glitter(face: Face, chance: Chance) -> None:
    """Black plastic shows every speck and scratch."""
    width, height = face.size
    specks = chance.rng.normal(-60, chance.between(30, 55), (height // 2 + 1, width // 2 + 1))
    face.print(as_pixels(specks.clip(0, 200)), (width / 2, height / 2, width, height), _WHITE)


def _wear(face: Face, paper: Colour, chance: Chance) -> None:
    """Rub ink off in patches, and leave stains."""
    width, height = face.size
    whole = (width / 2, height / 2, width, height)
    rubbed = chance.rng.normal(0, chance.between(30, 70), (height // 5 + 1, width // 5 + 1))
    face.print(as_pixels(rubbed.clip(0, 170)), whole, paper)
    face.print(as_pixels(chance.rng.normal(0, 35, (9, 6)).clip(0, 120)), whole, (70, 120, 150))
