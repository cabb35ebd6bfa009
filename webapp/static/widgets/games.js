// Keeps a game's pages up to date with other phones, and a few small comforts of the shared pages.
import { announce } from "../core/announce.js";
import { all, every, find, on, one } from "../core/dom.js";
import { cancelRefresh, isBusy, refresh } from "../core/pages.js";
import { hideTrouble, showTrouble, troubleShown } from "../core/panels.js";

const POLL_MS = 1200;
const IDLE_POLL_MS = 10_000;
const IDLE_AFTER_MS = 45 * 60_000;
const OFFLINE = "No connection. The scores may be out of date.";

let lastSignOfLife = Date.now();
let lastPoll = 0;

function poll() {
  const live = find(document, "#live");
  lastPoll = Date.now();
  if (live && !document.hidden && !isBusy()) htmx.trigger(live, "poll");
}

function pollIfDue() {
  if (Date.now() - lastSignOfLife < IDLE_AFTER_MS || Date.now() - lastPoll > IDLE_POLL_MS) poll();
}

function wake() {
  lastSignOfLife = Date.now();
}

/** Once someone is entering something, only the scores may change under them. */
function holdStill() {
  find(document, "[data-redraw]")?.removeAttribute("data-redraw");
  cancelRefresh();
}

/**
 * @param {HTMLElement} live
 * @param {HtmxSwapEvent} event
 */
async function takeNews(live, { detail }) {
  if (troubleShown() === OFFLINE) hideTrouble();
  if (detail.xhr.status === 204) return;
  const redraws = live.closest("[data-redraw]") !== null;
  // The news may be of this phone's own form, which is still on its way. If it is not, the next poll brings it again.
  if (redraws || isBusy() || detail.xhr.status !== 200) detail.shouldSwap = false;
  if (isBusy()) return;
  if (detail.xhr.status !== 200) {
    if (detail.xhr.status === 404 && !troubleShown()) showTrouble(detail.xhr.responseText);
    return;
  }
  wake();
  const news = find(new DOMParser().parseFromString(detail.xhr.responseText, "text/html"), ".news");
  if (redraws) await refresh();
  if (news) announce(news.textContent.trim());
}

function showWhoIsToPlay() {
  const player = find(document, ".scores [aria-current=true]");
  const strip = player?.parentElement;
  if (player && strip) strip.scrollLeft = player.offsetLeft - strip.clientWidth / 2;
}

/** @param {AbortSignal} signal */
function followOtherPhones(signal) {
  every(signal, POLL_MS, pollIfDue);
  document.addEventListener("pointerdown", wake, { signal });
  document.addEventListener("visibilitychange", poll, { signal });
  addEventListener("online", poll, { signal });

  on(signal, "input", "main", holdStill);
  on(signal, "submit", "form", holdStill, { capture: true });
  on(signal, "click", "input[type=file]", holdStill, { capture: true });

  on(signal, "htmx:beforeSwap", "#live", takeNews);
  on(signal, "htmx:afterSettle", "#live", showWhoIsToPlay);
  for (const failure of /** @type {const} */ (["htmx:sendError", "htmx:timeout"])) {
    on(signal, failure, "#live", () => troubleShown() || isBusy() || showTrouble(OFFLINE));
  }
}

/** @param {AbortSignal} signal */
export function start(signal) {
  followOtherPhones(signal);
  showWhoIsToPlay();

  on(signal, "click", "body", (_, { target }) => {
    for (const menu of all(document, ".menu[open]", HTMLDetailsElement)) {
      menu.open = target instanceof Node && menu.contains(target);
    }
  });
  on(signal, "keydown", "body", (_, { key }) => {
    if (key === "Escape") find(document, ".menu[open]")?.removeAttribute("open");
  });

  on(signal, "click", "[data-copy]", (button) => {
    one(document, `#${button.dataset.copy}`, HTMLInputElement).select();
    // navigator.clipboard does not exist over plain HTTP.
    if (document.execCommand("copy")) button.textContent = "Copied";
  });

  for (const time of all(document, "time[data-local]", HTMLTimeElement)) {
    const day = new Date(time.dateTime);
    time.textContent = day.toLocaleDateString([], {
      weekday: "short",
      day: "numeric",
      month: "short",
      year: "numeric",
    });
  }
}
