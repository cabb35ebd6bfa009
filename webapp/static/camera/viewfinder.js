// The camera in the page. It marks what the app sees, and takes the picture when all is there and steady.

import { find, one, word } from "../core/dom.js";
import { grab, openCamera } from "./camera.js";
import { changeBetween, glance } from "./stillness.js";

const LOOK_MS = 150;
/** The least time between two frames that are read. */
const READ_MS = 400;
const READ_TIMEOUT_MS = 20_000;
const AFTER_FAILURE_MS = 1500;
/** The share of the picture that may change between two looks, in a hand that is trying to hold still. */
const STEADY = 0.04;
/** Once this much has changed since a frame was read, its marks are in the wrong places. */
const MOVED = 0.12;
/** A picture that stays the same is read only so often. */
const MOST_READS_AT_REST = 6;
const UNCHANGED = 0.005;
/** How many frames in a row must agree: more where nobody has said how many cards there are. */
const AGREEING = { counted: 2, uncounted: 4 };

/**
 * @typedef {object} Wish
 * @property {string} [marks] The address that reads a frame. Without it there is only the shutter.
 * @property {[string, string][]} choices Fields that go with each frame.
 * @property {number} longSide
 * @property {(picture: Blob) => void} onPicture
 * @property {() => void} onCameraApp The player would rather use the file input.
 * @property {() => void} onNoCamera
 */

const pause = (/** @type {number} */ milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

class Viewfinder {
  dialog = document.importNode(
    one(one(document, "#viewfinder", HTMLTemplateElement).content, "dialog", HTMLDialogElement),
    true,
  );
  video = one(this.dialog, "video", HTMLVideoElement);
  shutter = one(this.dialog, "[data-shutter]", HTMLButtonElement);
  sight = one(this.dialog, "[data-sight]");
  live = false;
  /** What the latest frames have found, and how many in a row have. */
  agreement = { found: "", frames: 0 };

  /** @param {Wish} wish */
  constructor(wish) {
    this.wish = wish;
    this.say(word("camera_starting"));
    this.camera = openCamera(this.video, { onState: (state) => this.showState(state) });
    this.shutter.onclick = async () => this.take(await grab(this.video, wish.longSide));
    one(this.dialog, "[data-close]").onclick = () => this.close();
    one(this.dialog, "[data-flip]").onclick = () => this.camera.flip();
    one(this.dialog, "[data-camera-app]").onclick = () => {
      this.close();
      wish.onCameraApp();
    };
    this.dialog.onclose = () => this.close();
    document.body.append(this.dialog);
    this.dialog.showModal();
    if (wish.marks) this.keepLooking(wish.marks);
  }

  close() {
    this.camera.stop();
    this.dialog.close();
    this.dialog.remove();
  }

  /** @param {Blob} picture */
  take(picture) {
    if (!this.dialog.open) return;
    this.close();
    this.wish.onPicture(picture);
  }

  /** @param {string} text */
  say(text) {
    const hint = one(this.dialog, "p[data-hint]");
    if (hint.textContent !== text) hint.textContent = text;
  }

  /** @param {import("./camera.js").CameraState} state */
  showState(state) {
    this.live = state === "live";
    this.shutter.disabled = !this.live;
    this.forgetSight();
    this.say(word(`camera_${state}`));
    if (state === "refused" || state === "missing") this.wish.onNoCamera();
  }

  forgetSight() {
    this.sight.replaceChildren();
    this.agreement = { found: "", frames: 0 };
  }

  /**
   * Reads a frame whenever the picture is steady, one at a time.
   * @param {string} address
   */
  async keepLooking(address) {
    let before = glance(this.video);
    let lastRead = { picture: before, at: 0, timesAtRest: 0 };
    while (this.dialog.open) {
      await pause(LOOK_MS);
      if (!this.live || !this.dialog.open) continue;
      const now = glance(this.video);
      const steady = changeBetween(before, now) < STEADY;
      const sinceRead = changeBetween(lastRead.picture, now);
      before = now;
      if (sinceRead > MOVED) this.forgetSight();
      const timesAtRest = sinceRead < UNCHANGED ? lastRead.timesAtRest + 1 : 1;
      if (!steady || timesAtRest > MOST_READS_AT_REST || Date.now() - lastRead.at < READ_MS) continue;
      const at = Date.now();
      if (await this.read(address)) lastRead = { picture: now, at, timesAtRest };
      else await pause(AFTER_FAILURE_MS);
    }
  }

  /**
   * Marks one frame, and takes it as the picture if it is the one. Says whether the app could read it.
   * @param {string} address
   */
  async read(address) {
    const body = new FormData();
    for (const [name, value] of this.wish.choices) body.append(name, value);
    try {
      const frame = await grab(this.video, this.wish.longSide);
      body.append("photo", frame, "frame.jpg");
      const reply = await fetch(address, { method: "POST", body, signal: AbortSignal.timeout(READ_TIMEOUT_MS) });
      if (!reply.ok) throw new Error(reply.statusText);
      this.sight.innerHTML = await reply.text();
      if (this.isAgreed()) this.take(frame);
      return true;
    } catch {
      this.forgetSight();
      if (this.live) this.say(word("camera_unmarked"));
      return false;
    }
  }

  /** Takes in the sight that has just come, and says whether enough frames now agree. */
  isAgreed() {
    const { found = "", hint = "", counted } = find(this.sight, "svg")?.dataset ?? {};
    if (this.live) this.say(hint);
    this.agreement = { found, frames: found === this.agreement.found ? this.agreement.frames + 1 : 1 };
    return found !== "" && this.agreement.frames >= AGREEING[counted === undefined ? "uncounted" : "counted"];
  }
}

/**
 * @param {Wish} wish
 * @param {AbortSignal} signal Closes it.
 */
export function openViewfinder(wish, signal) {
  const viewfinder = new Viewfinder(wish);
  signal.addEventListener("abort", () => viewfinder.close());
}
