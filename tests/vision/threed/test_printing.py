import re

import cv2
import numpy as np
import pypdfium2
import pytest
from reportlab.lib.units import mm

from tests.artscenes import bare_pictures, run, table_photo
from threesomes.rules.threed.art import Grid
from threesomes.rules.threed.tricks import SUITS
from threesomes.vision.photo import decode
from threesomes.vision.threed.artset import ArtSet
from threesomes.vision.threed.drawing.sheets import sheets
from threesomes.vision.threed.reading import read_table
from threesomes.webapp.languages.choosing import LANGUAGES, language_of

PIXELS_A_MM = 4


@pytest.fixture(scope="module", params=["A4", "Letter"])
def paper(request):
    return request.param


@pytest.fixture(scope="module")
def pages(paper):
    with pypdfium2.PdfDocument(sheets(bare_pictures(), paper, map(language_of, LANGUAGES))) as pdf:
        yield list(pdf)


def cut_out(page):
    """The three rows of three cards of 63 by 88 mm in the middle of a page."""
    sheet = page.render(scale=PIXELS_A_MM * 25.4 / 72).to_numpy()[..., :3].copy()
    height, width = 3 * 88 * PIXELS_A_MM, 3 * 63 * PIXELS_A_MM
    top, left = (sheet.shape[0] - height) // 2, (sheet.shape[1] - width) // 2
    return np.vsplit(sheet[top : top + height, left : left + width], 3)


def test_there_are_eight_sheets_of_the_chosen_paper_and_each_credits_the_designer(paper, pages):
    size = {"A4": (595.3, 841.9), "Letter": (612, 792)}[paper]
    assert [page.get_size() for page in pages] == [pytest.approx(size, abs=0.1)] * 8
    assert all("designed by Brooks Barber" in page.get_textpage().get_text_range() for page in pages)


def test_each_sheet_says_the_size_of_a_card_in_every_language(pages):
    assert {page.get_textpage().get_text_range().count("63 × 88") for page in pages} == {len(LANGUAGES)}


def test_each_suit_has_its_nine_ranks_and_its_name_in_words(pages):
    for suit, page in zip(SUITS, pages[3:], strict=True):
        text, (width, height) = page.get_textpage(), page.get_size()
        for number in range(9):
            left, top = width / 2 + (number % 3 - 1.5) * 63 * mm, height / 2 + (1.5 - number // 3) * 88 * mm
            card = text.get_text_bounded(left, top - 88 * mm, left + 63 * mm, top)
            assert (set(re.findall(r"\d", card)), suit.upper() in card) == ({str(number + 1)}, True)


@pytest.mark.parametrize("paper", ["A4"], indirect=True)
def test_a_photo_of_the_cut_cards_is_read_with_no_learning(pages):
    grid = Grid.parse("G1 B2 C3 D1 / E1 A2 F2 G3 / H1 I2 __ A3 / B1 C2 D2 E3")
    cards = [row for page in pages[:3] for row in cut_out(page)]
    # A home printer gives duller colours than the file has.
    cards = [
        cv2.addWeighted(row, 0.7, row.mean(axis=2, keepdims=True).repeat(3, 2).astype(np.uint8), 0.2, 20)
        for row in cards
    ]
    reading = run(read_table(decode(table_photo(grid, seed=3, side=1, pictures=cards)).pixels, ArtSet.built_in()))
    assert reading.grid == grid


def test_the_built_in_pictures_still_match_cards_printed_earlier():
    means = [panel.mean() for picture in bare_pictures() for panel in np.array_split(picture, 3, axis=1)]
    released = (
        "137 163 138 72 85 104 172 171 172 196 188 201 147 168 128 159 161 160 105 105 114 155 152 157 129 131 126"
    )
    assert means == pytest.approx([int(mean) for mean in released.split()], abs=1)
