"""A page chooses the frames to read in JavaScript, and `threesomes watch` in Python. They must choose alike."""

from dataclasses import asdict

import numpy as np

from threesomes.vision.watching.stillness import LIMITS, WHOLE_FRAME, Stillness, grey_copy

RATE = 6
CHOOSE = """async ([limits, glances]) => {
    const scripts = document.querySelector("script[type=module][src*='static/']:not([src*='phone/'])").src;
    const stillness = new (await import(new URL("../camera/watch-stillness.js", scripts))).Stillness(limits);
    return glances.flatMap(({ hex, seconds, area }) => {
        stillness.area = area;
        const unrest = stillness.see(Uint8Array.from(hex.match(/../g), (pair) => Number.parseInt(pair, 16)), seconds);
        return unrest === null ? [] : [[seconds, unrest]];
    });
}"""


def greys_of_a_table(rng):
    """Spells of rest, waving, trembling, swaying, changing light and a card that appears, in a random order."""
    table = np.kron(rng.integers(40, 160, (LIMITS.rows // 6, LIMITS.columns // 6)), np.ones((6, 6)))
    spells = [*4 * ["rest", "wave", "tremble", "sway", "light", "card"], "long wave"]
    for spell in rng.permutation(spells):
        if spell == "card":
            row, column = rng.integers(0, LIMITS.rows - 4, 2)
            table[row : row + 4, column : column + 4] = 250
        for number in range(13 * RATE if spell == "long wave" else rng.integers(2, 2 * RATE)):
            shown = table * (0.6 if spell == "light" else 1)
            if "wave" in spell:
                shown[20:40, 15 * (number % 5) :][:, :15] = 10
            if spell == "sway":
                shown = np.roll(shown, number % 3, axis=1)
            if spell == "tremble":
                shown += 0.3 * (number % 2) * (np.roll(shown, 1, axis=1) - shown)
            yield (shown + rng.normal(0, 1.5, shown.shape)).clip(0, 255).astype(np.uint8)


def test_the_page_reads_the_frames_that_python_would(phone):
    rng, stillness, glances, chosen = np.random.default_rng(0), Stillness(), [], []
    for number, greys in enumerate(greys_of_a_table(rng)):
        seconds, stillness.area = number / RATE, (WHOLE_FRAME, (0.1, 0.2, 0.7, 1))[number % 2]
        glances.append({"hex": greys.tobytes().hex(), "seconds": seconds, "area": stillness.area})
        if (unrest := stillness.see(grey_copy(np.dstack(3 * [greys])), seconds)) is not None:
            chosen.append([seconds, unrest])
    assert 10 < len(chosen) < len(glances) / 4
    assert max(unrest for _, unrest in chosen) > LIMITS.restless

    phone.goto("/")
    assert phone.evaluate(CHOOSE, [asdict(LIMITS), glances]) == chosen


QUEUED = """async ([limits, rests]) => {
    const scripts = document.querySelector("script[type=module][src*='static/']:not([src*='phone/'])").src;
    const queue = new (await import(new URL("../camera/watch-queue.js", scripts))).Queue(limits);
    let seconds = 0;
    for (const [picture, unrest, length] of rests) {
        queue.add(picture, (seconds += unrest), unrest);
        queue.extend((seconds += length));
    }
    return queue.rests.map(({ picture, unrest }) => [picture, unrest]);
}"""


def queued(phone, rests):
    """What waits for a reader that has read none of these: each a picture, the seconds before it, and its length."""
    phone.goto("/")
    return phone.evaluate(QUEUED, [asdict(LIMITS), rests])


def test_a_full_queue_lets_the_briefest_pictures_go_and_owns_up_to_the_time_unseen(phone):
    kept = queued(phone, 50 * [("a pause in the deal", 2, 2), ("a turn", 3, 5)])
    assert len(kept) == 60
    assert (kept.count(["a turn", 7]), kept.count(["a turn", 3])) == (40, 10)


def test_a_frame_that_a_slow_camera_shows_twice_is_not_read_unless_the_table_never_rests(phone):
    assert queued(phone, [("an arm", 1, 0), ("an arm", 2, 0), ("a turn", 1, 5)]) == [["a turn", 4]]
    assert queued(phone, 9 * [("an arm", 2, 0)]) == [["an arm", 6], ["an arm", 6], ["an arm", 6]]


def test_a_reader_that_is_behind_gets_fewer_pictures_of_a_swaying_table(phone):
    kept = queued(phone, 40 * [("the same cards", 0.25, 0.75)])
    assert len(kept) < 15
    assert max(unrest for _, unrest in kept) < 4
