from tests.browser.short_games.hands import ShortGame, finishing_order

GAME = ShortGame(
    {"target": 2},
    [
        finishing_order("Cy Ana Bo", [0, 0, 1]),
        finishing_order("Ana Bo Cy", [1, 0, 1]),
        finishing_order("Bo Cy Ana", [1, 1, 1]),
        finishing_order("Cy Bo Ana", [1, 1, 2]),
    ],
    "Cy",
)
