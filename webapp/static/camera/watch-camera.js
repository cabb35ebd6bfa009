// Sends the camera's frames to the app, and shows what it makes of them. It outlives each drawing of the page.

import { find, one } from "../core/dom.js";
import { refresh, whenIdle } from "../core/pages.js";
import { mayPass } from "../core/requests.js";
import { grab, openCamera } from "./camera.js";
import { glance } from "./stillness.js";
import { Stillness } from "./watch-stillness.js";
import { speak } from "./watch-voice.js";

const LONG_SIDE = 1920;
const TIMEOUT_MS = 20_000;
/** The wait after a frame that the app could not take. It doubles each time. */
const RETRY_MS = { first: 300, longest: 2400 };
/** A busy server is worth a word only after so many tries. */
const PATIENT_TRIES = 6;

const TROUBLES = {
  lost: "The camera has stopped. Watching goes on when it is back.",
  hidden: "Watching has paused, since this page is hidden.",
  refused: "This page may not use the camera. Allow it in the browser’s settings, or stop and take photos.",
  missing: "No camera was found. Stop, and choose photos or enter the cards by hand.",
  offline: "The connection is lost. Watching goes on when it is back.",
  busy: "The server is busy. Leave the cards as they are for a moment.",
  failing: "The cards cannot be read just now. Watching goes on when they can, or enter them by hand.",
};
const RECOVERED = "Watching again.";

/**
 * @typedef {{game: string, memory: string, facing: import("./camera.js").Facing}} Kept From one watch to the next.
 * @typedef {{text: string, html: string, wait: number}} Doubt
 * @typedef {object} Reply
 * @property {string} memory
 * @property {number | null} again
 * @property {import("./watch-stillness.js").Area} area
 * @property {string} shows
 * @property {string} [marks]
 * @property {string} [status]
 * @property {Doubt | null} [doubt]
 */

/** The app answered, and said no. */
class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} text
   */
  constructor(status, text) {
    super(text);
    this.status = status;
  }
}

const clock = () => performance.now() / 1000;
const pause = (/** @type {number} */ milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const settingsOfPage = () => find(document, "#watching")?.dataset ?? {};

export class Watcher {
  figure = one(document, "#watch-camera");
  panel = one(document, "#watch-doubt");
  video = one(this.figure, "video", HTMLVideoElement);
  stillness = new Stillness(JSON.parse(settingsOfPage().limits ?? ""));
  stopped = false;
  failures = 0;
  /** Requests go one at a time, since each needs the memory from the one before. @type {Promise<void> | null} */
  sending = null;
  /** What stands in the way of watching, if anything. @type {{camera: string | null, connection: string}} */
  troubles = { camera: null, connection: "" };
  troubleTold = "";
  /** @type {{text: string, timer: number, shown: boolean, html: string} | null} */
  doubt = null;

  /** @param {Kept} kept */
  constructor(kept) {
    this.kept = kept;
    this.camera = openCamera(this.video, { facing: kept.facing, onState: (state) => this.takeState(state) });
    this.timer = setInterval(() => this.compare(), 1000 * this.stillness.limits.interval);
  }

  stop() {
    this.stopped = true;
    clearInterval(this.timer);
    this.showDoubt(null);
    this.camera.stop();
  }

  flip() {
    this.kept.facing = this.camera.flip();
    this.kept.memory = "";
  }

  /** The game has changed, so the same table may now mean something else. */
  reconsider() {
    if (this.doubt) this.stillness.lookAgain();
  }

  /** @param {string} fields A player's answer to a doubt, as a query string. */
  async answer(fields) {
    this.showDoubt(null);
    while (this.sending) await this.sending;
    const body = new FormData();
    for (const [name, value] of new URLSearchParams(fields)) body.append(name, value);
    this.send(async () => {
      this.stillness.lookAgain();
      await this.post(settingsOfPage().answer, body, clock());
    });
  }

  /** @param {boolean} reached Whether the app has just answered. */
  takeConnection(reached) {
    if (!reached) this.setTrouble("connection", TROUBLES.offline);
    else if (this.troubles.connection === TROUBLES.offline) this.setTrouble("connection", "");
  }

  /** @param {import("./camera.js").CameraState} state */
  takeState(state) {
    this.setTrouble("camera", state === "live" ? "" : TROUBLES[state === "lost" && document.hidden ? "hidden" : state]);
  }

  compare() {
    if (this.troubles.camera !== "" || this.video.readyState < HTMLMediaElement.HAVE_CURRENT_DATA) return;
    // Some browsers pause a video that is moved from one drawing of the page to the next.
    if (this.video.paused) this.video.play().catch(() => {});
    const seconds = clock();
    if (!this.stillness.wants(glance(this.video), seconds) || this.sending) return;
    const { unrest, wasRead, failed } = this.stillness.send();
    this.send(async () => {
      const body = new FormData();
      body.append("unrest", String(unrest));
      body.append("photo", await grab(this.video, LONG_SIDE), "frame.jpg");
      const reply = await this.post(settingsOfPage().frame, body, seconds);
      wasRead(reply.again, reply.area);
      one(this.figure, "[data-sight]").innerHTML = reply.marks ?? "";
      one(this.figure, "figcaption").textContent = reply.status ?? "";
      this.showDoubt(reply.doubt ?? null);
    }, failed);
  }

  /**
   * @param {() => Promise<void>} request
   * @param {() => void} [failed]
   */
  send(request, failed) {
    const recover = (/** @type {unknown} */ error) => {
      failed?.();
      if (!(error instanceof Refusal)) this.takeConnection(false);
      else if (!mayPass(error)) this.setTrouble("connection", error.message);
      else if (this.failures >= PATIENT_TRIES)
        this.setTrouble("connection", TROUBLES[error.status === 429 ? "busy" : "failing"]);
      // At random, so that tables which were refused together do not come back together.
      return pause(Math.min(RETRY_MS.first * 2 ** this.failures++, RETRY_MS.longest) * (0.5 + Math.random()));
    };
    this.sending = request()
      .catch(recover)
      .then(() => {
        this.sending = null;
      });
  }

  /**
   * @param {string | undefined} address
   * @param {FormData} body
   * @param {number} seconds
   */
  async post(address, body, seconds) {
    if (!address) throw new Error("The page has gone");
    body.append("seconds", String(seconds));
    body.append("memory", this.kept.memory);
    const headers = { "HX-Request": "true" }; // So that a refusal comes as a sentence.
    const response = await fetch(address, { method: "POST", body, headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) throw new Refusal(response.status, await response.text());
    /** @type {Reply} */
    const reply = await response.json();
    if (!this.stopped) this.kept.memory = reply.memory;
    this.failures = 0;
    this.setTrouble("connection", "");
    this.redraw(reply.shows);
    return reply;
  }

  /** @param {string} shows What the page should now be a picture of. */
  async redraw(shows) {
    await whenIdle();
    if (!this.stopped && shows !== settingsOfPage().shows) await refresh();
  }

  /**
   * A doubt is shown and spoken once it has lasted: most pass by themselves as the deal goes on.
   * @param {Doubt | null} doubt
   */
  showDoubt(doubt) {
    if (doubt && this.doubt?.text === doubt.text) {
      const differs = this.doubt.html !== doubt.html;
      this.doubt.html = doubt.html;
      if (differs) this.drawPanel();
      return;
    }
    clearTimeout(this.doubt?.timer);
    const tell = () => {
      if (this.doubt) this.doubt.shown = true;
      speak(doubt?.text ?? "");
      this.drawPanel();
    };
    this.doubt = doubt && !this.stopped ? { ...doubt, shown: false, timer: setTimeout(tell, 1000 * doubt.wait) } : null;
    this.drawPanel();
  }

  /**
   * @param {"camera" | "connection"} source
   * @param {string} text "" once it is over.
   */
  setTrouble(source, text) {
    this.troubles[source] = text;
    const trouble = this.troubles.camera || this.troubles.connection;
    if (trouble === this.troubleTold || this.stopped) return;
    this.troubleTold = trouble;
    speak(trouble || RECOVERED);
    one(this.figure, "[data-sight]").replaceChildren();
    one(this.figure, "figcaption").textContent = trouble ? "Not watching" : RECOVERED;
    this.drawPanel();
  }

  drawPanel() {
    if (this.troubleTold) {
      const notice = { className: "notice error", role: "alert", textContent: this.troubleTold };
      this.panel.replaceChildren(Object.assign(document.createElement("p"), notice));
    } else {
      this.panel.innerHTML = this.doubt?.shown ? this.doubt.html : "";
    }
  }
}
