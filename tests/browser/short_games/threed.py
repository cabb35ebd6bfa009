from tests.browser.short_games.hands import MAIN_BUTTON, Hand, ShortGame


def _choices(totals, **fields):
    return Hand([[f"label:has([name={name}][value='{value}'])"] for name, value in fields.items()], totals)


GAME = ShortGame(
    {"advice": True},
    [
        _choices([0, 0, 0], top="B2"),
        _choices([0, 0, 1], take=2, winner=2, rank=1),
        Hand([[MAIN_BUTTON]], [0, 0, 1]),
    ],
    "Cy",
    setup=({"grid": "A1 A2 I1 B1 / C1 D1 E1 A3 / F1 G1 H1 I2 / B3 C3 D3 E3"},),
)
