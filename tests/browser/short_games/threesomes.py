from tests.browser.short_games.hands import MAIN_BUTTON, Hand, ShortGame


def _cards(codes):
    return [[f".keys button[value='{code}']:visible"] for code in codes.split()]


def _turn(new, totals, scrap=""):
    scrapped = [[f"[data-choose] label:has([value='{code}'])"] for code in scrap.split()]
    gestures = [["a:text('Enter by hand')"], *scrapped, *_cards(new), [MAIN_BUTTON], [MAIN_BUTTON]]
    return Hand(gestures, totals)


def _points(points, totals):
    add = "form:has([name=points]) button"
    return Hand([["summary:text('Just the points')", ("[name=points]", str(points))], [add]], totals, add)


GAME = ShortGame(
    {"target": 20},
    [
        _turn("3H 4D 5C 5S 6H 8H 9H", [8, 0, 0]),
        _turn("5D KC JS", [8, 1, 0], scrap="3H 6H 9H"),
        _points(4, [8, 1, 4]),
        _points(12, [20, 1, 4]),
    ],
    "Ana",
)
