"""A page chooses the frames to read in JavaScript, and `threesomes watch` in Python. They must choose alike."""

from dataclasses import asdict

import numpy as np

from threesomes.vision.watching.stillness import LIMITS, WHOLE_FRAME, Stillness, grey_copy

RATE = 6
CHOOSE = """async ([limits, glances]) => {
    const scripts = document.querySelector("script[type=module][src*='static/']:not([src*='phone/'])").src;
    const stillness = new (await import(new URL("../camera/watch-stillness.js", scripts))).Stillness(limits);
    return glances.flatMap(({ hex, seconds, again, area }) => {
        const greys = Uint8Array.from(hex.match(/../g), (pair) => Number.parseInt(pair, 16));
        if (!stillness.wants(greys, seconds)) return [];
        const { unrest, wasRead } = stillness.send();
        wasRead(again, area);
        return [[seconds, unrest]];
    });
}"""


def greys_of_a_table(rng):
    """Spells of rest, waving, trembling, changing light and a card that appears, in a random order."""
    table = np.kron(rng.integers(40, 160, (LIMITS.rows // 6, LIMITS.columns // 6)), np.ones((6, 6)))
    spells = [*4 * ["rest", "wave", "tremble", "light", "card"], "long wave"]
    for spell in rng.permutation(spells):
        if spell == "card":
            row, column = rng.integers(0, LIMITS.rows - 4, 2)
            table[row : row + 4, column : column + 4] = 250
        for number in range(13 * RATE if spell == "long wave" else rng.integers(2, 2 * RATE)):
            shown = table * (0.6 if spell == "light" else 1)
            if "wave" in spell:
                shown[20:40, 15 * (number % 5) :][:, :15] = 10
            if spell == "tremble":
                shown += 0.3 * (number % 2) * (np.roll(shown, 1, axis=1) - shown)
            yield (shown + rng.normal(0, 1.5, shown.shape)).clip(0, 255).astype(np.uint8)


def test_the_page_reads_the_frames_that_python_would(phone):
    rng, stillness, glances, chosen = np.random.default_rng(0), Stillness(), [], []
    for number, greys in enumerate(greys_of_a_table(rng)):
        seconds, again, area = number / RATE, rng.choice([None, 0.4]), (WHOLE_FRAME, (0.1, 0.2, 0.7, 1))[number % 2]
        glances.append({"hex": greys.tobytes().hex(), "seconds": seconds, "again": again, "area": area})
        if stillness.wants(grey_copy(np.dstack(3 * [greys])), seconds):
            chosen.append([seconds, stillness.unrest])
            stillness.was_read(again, area)
    assert 10 < len(chosen) < len(glances) / 4
    assert max(unrest for _, unrest in chosen) > LIMITS.restless

    phone.goto("/")
    assert phone.evaluate(CHOOSE, [asdict(LIMITS), glances]) == chosen
