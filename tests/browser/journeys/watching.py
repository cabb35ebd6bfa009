"""Watch the table."""

import base64

from playwright.sync_api import expect

from tests.browser.actions import choose, tap
from tests.browser.tour import HAND, NAMES, Table
from tests.watching.films import frame_of

# The tour's site is plain HTTP, where a browser has no camera. This one shows whatever `showCamera` was last given.
_CAMERA = """(first) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 });
    let picture;
    window.showCamera = async (jpeg) => {
        picture = await createImageBitmap(new Blob([Uint8Array.from(atob(jpeg), (char) => char.charCodeAt(0))]));
    };
    async function getUserMedia() {
        if (!picture) await showCamera(first);
        setInterval(() => canvas.getContext("2d").drawImage(picture, 0, 0), 200);
        return canvas.captureStream();
    }
    Object.defineProperty(navigator, "mediaDevices", { value: { getUserMedia } });
}"""


def allow_camera(phone, jpeg):
    script = f"({_CAMERA})('{base64.b64encode(jpeg).decode()}')"
    phone.context.add_init_script(script)
    if phone.url != "about:blank":
        phone.evaluate(script)


def _show(phone, row):
    phone.evaluate("jpeg => showCamera(jpeg)", base64.b64encode(frame_of(row)).decode())


def watching(phone):
    allow_camera(phone, frame_of("3H 4D 5C 5S 6H"))
    Table(phone, "threesomes", NAMES[:3], "Ana", target=10)
    tap(phone, "Watch the table")
    expect(phone.get_by_text("Move any that is covered")).to_be_visible()
    yield "aiming"
    _show(phone, HAND)
    expect(phone.get_by_text("points for Ana")).to_be_visible()
    yield "a turn"
    _show(phone, "2S 7D 10C 5S KD QS AC")
    expect(phone.get_by_role("link", name="Add it before turn 2")).to_be_visible(timeout=30_000)
    yield "a jump"
    _show(phone, "2S 7S 10S 5S 3S QS AC")
    expect(phone.get_by_role("button", name="Rematch")).to_be_visible()
    yield "won"

    tap(phone, "See the result")
    Table(phone, "threesomes", NAMES[:2], "Ana", way="spot")
    _show(phone, HAND)
    tap(phone, "Watch the table")
    expect(phone.get_by_role("button", name="End turn")).to_be_visible()
    choose(phone, "3H 4D 5C")
    phone.get_by_text("Yes, a run").wait_for()
    yield "spotting"
