from tests.browser.short_games.hands import MAIN_BUTTON, PLAYERS, Hand, ShortGame


def _kerala(caller, hands, totals):
    keyed = [
        [f"[aria-label='{name}’s hand']", *(f"[data-digit='{digit}']" for digit in str(hand))]
        for name, hand in zip(PLAYERS, hands, strict=True)
    ]
    return Hand([[f"label:has([aria-label='{caller} called'])"], *keyed, [MAIN_BUTTON]], totals)


GAME = ShortGame(
    {},
    [
        _kerala("Bo", (33, 4, 41), [33, 0, 41]),
        _kerala("Ana", (2, 11, 30), [33, 11, 71]),
        _kerala("Bo", (44, 6, 22), [77, 11, 93]),
        _kerala("Bo", (40, 3, 19), [117, 11, 112]),
    ],
    "Bo",
)
