// Sends the camera's pictures to the app, and shows what it makes of them. It outlives each drawing of the page.

import { find, one, word } from "../core/dom.js";
import { refresh, whenIdle } from "../core/pages.js";
import { mayPass } from "../core/requests.js";
import { grab, openCamera } from "./camera.js";
import { glance } from "./stillness.js";
import { Panel } from "./watch-panel.js";
import { Queue } from "./watch-queue.js";
import { Stillness } from "./watch-stillness.js";

const LONG_SIDE = 1920;
const TIMEOUT_MS = 60_000;
/** The wait after a frame that the app could not take. It doubles each time. */
const RETRY_MS = { first: 300, longest: 2400 };
/** A busy app is worth a word only after so many tries. */
const PATIENT_TRIES = 6;

/**
 * @typedef {object} Reply
 * @property {string} memory
 * @property {number | null} again
 * @property {import("./watch-stillness.js").Area} area
 * @property {string} shows
 * @property {import("./watch-panel.js").Question | null} question
 * @property {string} [marks]
 * @property {string} [status]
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

/** A phone that sleeps may stop the page's own clock. */
const clock = () => Math.max(performance.now(), Date.now() - performance.timeOrigin) / 1000;
const pause = (/** @type {number} */ milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const pageData = () => find(document, "#watching")?.dataset;

/** Follows one game. While another page is shown it is paused, and keeps its memory and its pictures. */
export class Reader {
  memory = "";
  /** The time of the last picture that was read. */
  seconds = 0;
  failures = 0;
  /** Requests go one at a time, since each needs the memory from the one before. @type {Promise<void> | null} */
  sending = null;
  /** @type {{panel: Panel, video: HTMLVideoElement, camera: ReturnType<typeof openCamera>, timer: number} | null} */
  running = null;
  isLive = false;

  /** @param {DOMStringMap} page */
  constructor(page) {
    this.page = { ...page };
    this.stillness = new Stillness(JSON.parse(page.limits ?? ""));
    this.queue = new Queue(this.stillness.limits);
  }

  /** The page has been drawn. The game may have changed, so the same table may now mean something else. */
  resume() {
    if (!this.running?.video.isConnected) {
      this.pause();
      const video = one(document, "#watch-camera video", HTMLVideoElement);
      const camera = openCamera(video, { onState: (state) => this.takeState(state) });
      const timer = setInterval(() => this.tick(), 1000 * this.stillness.limits.interval);
      this.running = { panel: new Panel(), video, camera, timer };
      this.queue.lookAgain();
    } else if (this.running.panel.question) this.queue.lookAgain();
  }

  pause() {
    clearInterval(this.running?.timer);
    this.running?.camera.stop();
    Object.assign(this, { running: null, isLive: false });
  }

  /** Changes to the next lens, through which the cards lie in other places. */
  async flip() {
    await this.running?.camera.flip();
    while (this.sending) await this.sending;
    this.memory = "";
  }

  /** @param {string} fields A player's answer to a question, as a query string. */
  async answer(fields) {
    this.running?.panel.setQuestion(null, this.seconds);
    while (this.sending) await this.sending;
    const body = new FormData();
    for (const [name, value] of new URLSearchParams(fields)) body.append(name, value);
    this.queue.lookAgain();
    this.send(() => this.post(this.page.answer, body, this.seconds));
  }

  /** @param {boolean} reached Whether the app has just answered. */
  takeConnection(reached) {
    const panel = this.running?.panel;
    if (!reached) panel?.setTrouble("reader", word("reader_offline"));
    else if (panel?.troubles.reader === word("reader_offline")) panel.setTrouble("reader", "");
  }

  /** @param {import("./camera.js").CameraState} state */
  takeState(state) {
    this.isLive = state === "live";
    const cause = state === "lost" && document.hidden ? "hidden" : state;
    this.running?.panel.setTrouble("camera", this.isLive ? "" : word(`camera_${cause}`));
  }

  tick() {
    if (!this.running) return;
    const { video, panel } = this.running;
    if (this.isLive && video.readyState >= HTMLMediaElement.HAVE_CURRENT_DATA) {
      const seconds = clock();
      const unrest = this.stillness.see(glance(video), seconds);
      if (unrest !== null) this.queue.add(grab(video, LONG_SIDE), seconds, unrest);
      else if (this.stillness.atRest) this.queue.extend(seconds);
    }
    const rest = this.sending ? undefined : this.queue.next();
    if (rest) this.send(() => this.read(rest, video));
    // A question is put only about the table as it lies now, and not about one that the reader has yet to get past.
    const [first, ...later] = this.queue.rests;
    if (!first || later.length > 1) return;
    // Nor while a look that is due may settle it.
    panel.askIfDue(first.unrest ? this.seconds : Math.min(first.until, first.due));
  }

  /**
   * A further look at a table that still lies there is a fresh picture. One at an earlier table is of the picture kept.
   * @param {import("./watch-queue.js").Rest} rest
   * @param {HTMLVideoElement} video
   */
  async read(rest, video) {
    const isFresh = !rest.unrest && this.isLive && this.stillness.atRest && rest === this.queue.rests.at(-1);
    const seconds = isFresh ? rest.until : rest.due;
    const body = new FormData();
    body.append("unrest", String(rest.unrest));
    try {
      body.append("photo", await (isFresh ? grab(video, LONG_SIDE) : rest.picture), "frame.jpg");
    } catch {
      return this.queue.wasRead(rest, seconds, null); // The camera had no picture.
    }
    const reply = await this.post(this.page.frame, body, seconds).catch((error) => {
      if (error instanceof Refusal && !mayPass(error)) this.queue.wasRead(rest, seconds, RETRY_MS.longest / 1000);
      throw error;
    });
    this.queue.wasRead(rest, seconds, reply.again);
    this.seconds = seconds;
    this.stillness.area = reply.area;
    if (this.isLive) this.running?.panel.mark(reply.marks ?? "", reply.status ?? "");
    this.running?.panel.setQuestion(reply.question, seconds);
  }

  /** @param {() => Promise<unknown>} request */
  send(request) {
    this.sending = request()
      .catch((error) => this.recover(error))
      .then(() => {
        this.sending = null;
      });
  }

  /** @param {unknown} error */
  recover(error) {
    const panel = this.running?.panel;
    if (!(error instanceof Refusal)) this.takeConnection(false);
    else if (!mayPass(error)) panel?.setTrouble("reader", error.message);
    else if (this.failures >= PATIENT_TRIES) {
      panel?.setTrouble("reader", word(error.status === 429 ? "reader_busy" : "reader_failing"));
    }
    // At random, so that tables which were refused together do not come back together.
    return pause(Math.min(RETRY_MS.first * 2 ** this.failures++, RETRY_MS.longest) * (0.5 + Math.random()));
  }

  /**
   * @param {string | undefined} address
   * @param {FormData} body
   * @param {number} seconds
   */
  async post(address, body, seconds) {
    body.append("seconds", String(seconds));
    body.append("memory", this.memory);
    const headers = { "HX-Request": "true" }; // So that a refusal comes as a sentence.
    const response = await fetch(address ?? "", {
      method: "POST",
      body,
      headers,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (!response.ok) throw new Refusal(response.status, await response.text());
    /** @type {Reply} */
    const reply = await response.json();
    Object.assign(this, { memory: reply.memory, failures: 0 });
    this.running?.panel.setTrouble("reader", "");
    // The page is drawn before the next picture goes, so that each turn is shown and said.
    await whenIdle();
    if (this.running && reply.shows !== pageData()?.shows) await refresh();
    return reply;
  }
}
