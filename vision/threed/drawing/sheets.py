"""A whole set as a PDF: three sheets of art cards and five of trick cards, nine to a sheet, with cut marks."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Final

from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

from threesomes.rules.messages import ENGLISH, Language, _
from threesomes.rules.threed.art import PICTURES
from threesomes.rules.threed.tricks import RANKS, SUITS
from threesomes.vision.photo import encode_jpeg
from threesomes.vision.threed.artset import CARD_MM
from threesomes.vision.threed.drawing import PAPERS
from threesomes.vision.threed.drawing.faces import as_printed
from threesomes.vision.threed.images import Image
from threesomes.vision.threed.symbols import SUIT_SHAPES

# By default every image is rewritten as text, in pure Python: slow, and a quarter larger.
rl_config.useA85 = 0


_CREDIT: Final = "Threed is a game designed by Brooks Barber"
_WIDTH, _HEIGHT = CARD_MM
_ACROSS: Final = 3
_INKS: Final = {"red": "#cf2e2e", "yellow": "#e8a800", "green": "#1f8a4c", "blue": "#1f63c6", "purple": "#7a3bb0"}
_BLACK: Final = "#1d2321"
_GREY: Final = "#6b6f6c"


def sheets(pictures: Sequence[Image], paper: str, languages: Iterable[Language] = (Language(ENGLISH),)) -> bytes:
    """The PDF for nine pictures, each the shape of three cards, on a paper of `PAPERS`.

    Each sheet has the instruction in all these languages.
    """
    instruction = _(
        "Print at 100%: a card is {width} × {height} mm. Cut along the marks.", width=_WIDTH, height=_HEIGHT
    )
    notes = [_CREDIT, *(language.say(instruction) for language in languages)]
    file = io.BytesIO()
    pdf = Canvas(file, PAPERS[paper], invariant=True)
    pdf.setTitle("Threed: a set to print")
    pdf.setSubject(_CREDIT)
    pdf.setAuthor("Threesomes")
    pdf.setViewerPreference("PrintScaling", "None")
    faces = [as_printed(picture, letter) for letter, picture in zip(PICTURES, pictures, strict=True)]
    for first in range(0, len(faces), _ACROSS):
        with _sheet(pdf, paper, notes):
            for row, face in enumerate(faces[first : first + _ACROSS]):
                image = ImageReader(io.BytesIO(encode_jpeg(face, 85)))
                pdf.drawImage(image, 0, (_ACROSS - 1 - row) * _HEIGHT, _ACROSS * _WIDTH, _HEIGHT)
    for suit in SUITS:
        with _sheet(pdf, paper, notes):
            for number, rank in enumerate(RANKS):
                row, column = divmod(number, _ACROSS)
                with _moved(pdf, (column + 0.5) * _WIDTH, (_ACROSS - 0.5 - row) * _HEIGHT):
                    _trick_card(pdf, suit, rank)
    pdf.save()
    return file.getvalue()


@contextmanager
def _moved(pdf: Canvas, x: float, y: float, degrees: float = 0) -> Iterator[None]:
    pdf.saveState()
    pdf.translate(x, y)
    pdf.rotate(degrees)
    yield
    pdf.restoreState()


@contextmanager
def _sheet(pdf: Canvas, paper: str, notes: Sequence[str]) -> Iterator[None]:
    """A page in millimetres from the bottom left of its nine cards."""
    width, height = _ACROSS * _WIDTH, _ACROSS * _HEIGHT
    pdf.scale(mm, mm)
    pdf.translate((PAPERS[paper][0] / mm - width) / 2, (PAPERS[paper][1] / mm - height) / 2)
    yield
    pdf.setStrokeColor(_GREY)
    pdf.setLineWidth(0.15)
    for x in range(0, width + 1, _WIDTH):
        for y in range(0, height + 1, _HEIGHT):
            # Crosses at every corner remain when the marks in the margin have been cut away.
            pdf.line(x - (6 if x == 0 else 1.5), y, x + (6 if x == width else 1.5), y)
            pdf.line(x, y - (6 if y == 0 else 1.5), x, y + (6 if y == height else 1.5))
    pdf.setFillColor(_GREY)
    pdf.setFont("Helvetica", 2.3)
    for number, note in enumerate(notes):
        # Three up the left margin, three up the right, and any more further out.
        column, row = divmod(number, _ACROSS)
        x = width + 4 + column // 2 * 3 if column % 2 else -2 - column // 2 * 3
        with _moved(pdf, x, (row + 0.5) * _HEIGHT, 90):
            pdf.drawCentredString(0, 0, note)
    pdf.showPage()


def _trick_card(pdf: Canvas, suit: str, rank: int) -> None:
    """A card centred on the origin. The arrow at its top points along a row or column of the grid."""
    pdf.setStrokeColor(_INKS[suit])
    pdf.setLineWidth(0.9)
    pdf.roundRect(3 - _WIDTH / 2, 3 - _HEIGHT / 2, _WIDTH - 6, _HEIGHT - 6, 3)
    pdf.setLineWidth(1.6)
    pdf.setLineCap(1)
    pdf.lines([(-5, 32, 0, 36.5), (0, 36.5, 5, 32)])
    _shape(pdf, suit, 0, -15, 22)
    _rank(pdf, rank, 0, 3, 30)
    for degrees in (0, 180):
        with _moved(pdf, 0, 0, degrees):
            _rank(pdf, rank, -22.5, 31.5, 9)
            _shape(pdf, suit, -22.5, 25.5, 6)
    pdf.setFont("Helvetica-Bold", 3.4)
    pdf.drawCentredString(0, -32.5, suit.upper())
    pdf.setFillColor(_GREY)
    pdf.setFont("Helvetica", 2.1)
    pdf.drawCentredString(0, -38, "Threed, by Brooks Barber")


def _rank(pdf: Canvas, rank: int, x: float, y: float, size: float) -> None:
    pdf.setFillColor(_BLACK)
    pdf.setFont("Helvetica-Bold", size)
    pdf.drawCentredString(x, y, str(rank))
    if rank in (6, 9):  # Players sit all round the table.
        pdf.rect(x - size / 4, y - size * 0.15, size / 2, size * 0.07, stroke=0, fill=1)


def _shape(pdf: Canvas, suit: str, x: float, y: float, size: float) -> None:
    path = pdf.beginPath()
    for first, *rest in SUIT_SHAPES[suit].at(0, 0, size):
        path.moveTo(x + first[0], y - first[1])
        for across, down in rest:
            path.lineTo(x + across, y - down)
        path.close()
    pdf.saveState()
    pdf.setFillColor(_INKS[suit])
    pdf.drawPath(path, stroke=0, fill=1, fillMode=FILL_NON_ZERO)
    pdf.restoreState()
