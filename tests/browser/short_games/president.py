from tests.browser.short_games.hands import ShortGame, finishing_order

GAME = ShortGame(
    {"target": 5},
    [
        finishing_order("Bo Ana Cy", [0, 2, 0]),
        finishing_order("Bo Ana Cy", [0, 4, 0]),
        finishing_order("Ana Cy Bo", [2, 4, 0]),
        finishing_order("Bo Cy Ana", [2, 6, 0]),
    ],
    "Bo",
)
