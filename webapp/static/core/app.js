// Where every document starts. It gives each page its small behaviours.

import { start as keepDrafts, keepFields } from "../widgets/drafts.js";
import { stayAwake } from "./awake.js";
import { all, every, on, word } from "./dom.js";
import { begin } from "./pages.js";

const BARS = [
  { selector: ".top", property: "--top-bar", mostOfScreen: 0.28 },
  { selector: ".actions", property: "--bottom-bar", mostOfScreen: 0.22 },
];
const TICK_MS = 500;
const COOKIE_SECONDS = 7 * 24 * 3600;

/** @type {WeakMap<Element, number>} */
const deadlines = new WeakMap();

// time[data-countdown]: the app gives the seconds left, since a phone's own clock may be wrong.
function tick() {
  for (const clock of all(document, "[data-countdown]")) {
    const deadline = deadlines.get(clock) ?? Date.now() + 1000 * Number(clock.dataset.countdown);
    deadlines.set(clock, deadline);
    const left = Math.ceil((deadline - Date.now()) / 1000);
    clock.textContent = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : word("time_up");
  }
}

/**
 * Lets a bar that is too tall scroll away, and tells the stylesheet how much of the screen the others cover.
 * @param {AbortSignal} signal
 */
function measureBars(signal) {
  function measure() {
    for (const { selector, property, mostOfScreen } of BARS) {
      const bars = all(document, selector);
      for (const bar of bars) bar.toggleAttribute("data-tall", bar.offsetHeight > mostOfScreen * innerHeight);
      const heights = bars.map((bar) => (bar.hasAttribute("data-tall") ? 0 : bar.offsetHeight));
      document.documentElement.style.setProperty(property, `${Math.max(0, ...heights)}px`);
    }
  }
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  for (const bar of all(document, ".top, .actions")) observer.observe(bar);
  signal.addEventListener("abort", () => observer.disconnect());
  measure();
}

/** @param {AbortSignal} signal */
export function start(signal) {
  keepDrafts(signal);
  measureBars(signal);
  stayAwake();
  tick();
  every(signal, TICK_MS, tick);

  for (const button of all(document, "[data-go-back]")) button.hidden = history.length < 2;
  on(signal, "click", "[data-go-back]", () => history.back());

  // The app sets the cookie: Safari ends one that a script has set after a week.
  on(signal, "change", "[data-four-colour]", (box) => {
    const { checked } = /** @type {HTMLInputElement} */ (box);
    document.documentElement.classList.toggle("four-colour", checked);
    keepFields(box.dataset.fourColour ?? "", new URLSearchParams({ colours: checked ? "4" : "2" }));
  });

  // An iPhone lets a document speak only once it has done so during a tap.
  on(signal, "click", "[data-watch-start]", () => window.speechSynthesis?.speak(new SpeechSynthesisUtterance("")));
}

// The app dates a game by the players' clock: minutes east of UTC.
const root = new URL("../..", import.meta.url).pathname;
// biome-ignore lint/suspicious/noDocumentCookie: there is no cookieStore over plain HTTP.
document.cookie = `utc_offset=${-new Date().getTimezoneOffset()}; path=${root}; max-age=${COOKIE_SECONDS}; samesite=lax`;
begin();
