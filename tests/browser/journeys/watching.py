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
    // Each stream that was asked for. One that is marked `frozen` stays live, and sends no frames.
    window.streams = [];
    async function getUserMedia({ video }) {
        if (!picture) await showCamera(first);
        const stream = Object.assign(canvas.captureStream(0), { asked: video });
        const [track] = stream.getTracks();
        track.getSettings = () => ({ deviceId: video.deviceId?.exact ?? "wide" });
        const timer = setInterval(() => {
            if (track.readyState === "ended") clearInterval(timer);
            if (stream.frozen) return;
            canvas.getContext("2d").drawImage(picture, 0, 0);
            track.requestFrame();
        }, 250);
        streams.push(stream);
        return stream;
    }
    const lenses = ["front", "wide", "close"].map((deviceId) => ({ kind: "videoinput", deviceId }));
    Object.defineProperty(navigator, "mediaDevices", { value: { getUserMedia, enumerateDevices: async () => lenses } });
}"""


def allow_camera(phone, jpeg):
    script = f"({_CAMERA})('{base64.b64encode(jpeg).decode()}')"
    phone.context.add_init_script(script)
    if phone.url != "about:blank":
        phone.evaluate(script)


def show(phone, row):
    phone.evaluate("jpeg => showCamera(jpeg)", base64.b64encode(frame_of(row)).decode())


def watching(phone):
    allow_camera(phone, frame_of("3H 4D 5C 5S 6H"))
    table = Table(phone, "threesomes", NAMES[:3], "Ana", target=10)
    tap(phone, "Watch the table")
    expect(phone.get_by_text("5 of 7 cards in view.")).to_be_visible()
    yield "aiming"
    show(phone, HAND)
    expect(phone.get_by_text("points for Ana")).to_be_visible()
    yield "a turn"
    tap(phone, "Undo")
    expect(phone.get_by_text("These cards came up before")).to_be_visible()
    show(phone, "3H 4D 5C 5S KD QS AC")
    expect(phone.get_by_role("heading", name="Whose turn is this?")).to_be_visible()
    yield "whose turn"
    phone.get_by_role("button", name="1 turn missed").click()
    expect(phone.get_by_role("link", name="Enter it")).to_be_visible()
    yield "a gap"
    table.enter({"points": 10})
    expect(phone.get_by_role("button", name="Rematch")).to_be_visible()
    yield "no winner yet"

    Table(phone, "threesomes", NAMES[:2], "Ana", way="spot")
    show(phone, HAND)
    tap(phone, "Watch the table")
    expect(phone.get_by_role("button", name="End turn")).to_be_visible()
    choose(phone, "3H 4D 5C")
    phone.get_by_text("A run: 1 point").wait_for()
    yield "spotting"
    show(phone, "3H 4D 5C 5S KD QS AC")
    expect(phone.get_by_text("points for Bo")).to_be_visible()
