// Keeps a page up to date with other phones, by a long poll. The app's side is table/polling.py.
//
// `#live` has the stamp that the page shows as `data-seen`. Within `[data-redraw]`, news brings the whole page;
// otherwise, only the strip of scores at `data-poll`. The document is sent `live:connected` or `live:lost` after each
// request, and `live:changed` when the strip has been replaced.
import { announce } from "../core/announce.js";
import { find, on, one, word } from "../core/dom.js";
import { cancelRefresh, isBusy, refresh, whenIdle } from "../core/pages.js";
import { hideTrouble, showTrouble, troubleShown } from "../core/panels.js";

// Proxies give up on a silent request after 30 or 60 seconds.
const WAIT_SECONDS = 25;
const TIMEOUT_MS = (WAIT_SECONDS + 10) * 1000;
// Where the reply comes at once, as it does from a plain WSGI server, this is how often the page asks.
const ASK_EVERY_MS = 1200;

/** Calls off the request or the pause in hand, so that the page asks afresh. */
let round = new AbortController();
let isConnected = true;

/** @param {AbortSignal} signal */
function aborted(signal, milliseconds = Number.POSITIVE_INFINITY) {
  return new Promise((resolve) => {
    if (signal.aborted) resolve(null);
    signal.addEventListener("abort", resolve);
    if (Number.isFinite(milliseconds)) setTimeout(resolve, milliseconds);
  });
}

/** @param {boolean} connected */
function noteConnection(connected) {
  isConnected = connected;
  if (connected && troubleShown() === word("out_of_date")) hideTrouble();
  if (!connected && !troubleShown() && !isBusy()) showTrouble(word("out_of_date"));
  document.dispatchEvent(new Event(connected ? "live:connected" : "live:lost"));
}

/**
 * The reply and its text, or null if none came.
 * @param {string} url
 * @param {Record<string, string>} headers
 * @param {AbortSignal} signal
 */
async function ask(url, headers, signal) {
  const request = new AbortController();
  aborted(signal, TIMEOUT_MS).then(() => request.abort());
  // After a failure the page does not wait, so that it knows at once when the server is back.
  const wishes = { ...headers, "HX-Request": "true", Prefer: `wait=${isConnected ? WAIT_SECONDS : 0}` };
  try {
    const reply = await fetch(url, { headers: wishes, signal: request.signal, redirect: "manual", cache: "no-store" });
    return reply.status >= 500 ? null : { reply, text: await reply.text() };
  } catch {
    return null;
  }
}

/**
 * News makes the strip taller. The page scrolls by as much, so that nothing moves from under a thumb.
 * @param {HTMLElement} live
 * @param {string} html
 */
function replaceStrip(live, html) {
  const main = one(document, "main");
  const before = main.getBoundingClientRect().top;
  live.replaceWith(one(new DOMParser().parseFromString(html, "text/html"), "#live"));
  main.style.minHeight = "100dvh"; // A short page could not scroll.
  scrollBy({ top: main.getBoundingClientRect().top - before, behavior: "instant" });
}

/**
 * Asks once, and shows what comes. Resolves to whether there was news.
 * @param {HTMLElement} live
 * @param {AbortSignal} signal
 */
async function takeNews(live, signal) {
  const redraws = live.closest("[data-redraw]") !== null;
  const { seen = "", poll = "" } = live.dataset;
  const answer = await (redraws ? ask(location.href, { "Threesomes-Seen": seen }, signal) : ask(poll, {}, signal));
  // The news may be of this phone's own form, which is still on its way. If it is not, the next request brings it.
  if (signal.aborted || isBusy()) return false;
  noteConnection(answer !== null);
  if (!answer) return false;
  const { reply, text } = answer;
  if (reply.status === 404 && !troubleShown()) showTrouble(text);
  if (reply.type === "opaqueredirect") await refresh();
  if (reply.status !== 200) return false;
  if (redraws) {
    await refresh(text);
    const news = reply.headers.get("Threesomes-News");
    if (news) announce(decodeURIComponent(news));
  } else {
    replaceStrip(live, text);
    announce(find(document, "#live .news")?.textContent.trim() ?? "");
    document.dispatchEvent(new Event("live:changed"));
  }
  return true;
}

/** @param {AbortSignal} page */
async function follow(page) {
  for (await whenIdle(); !page.aborted; await whenIdle()) {
    round = new AbortController();
    const { signal } = round;
    const live = find(document, "[data-redraw] #live, #live[data-poll]");
    const pause = aborted(signal, ASK_EVERY_MS);
    // A hidden tab lets go, since a browser has only six connections to a server.
    if (!live || document.hidden) await aborted(signal);
    else if (!(await takeNews(live, signal))) await pause;
  }
}

/** Once someone is entering something, only the scores may change under them. */
function holdStill() {
  const frame = find(document, "[data-redraw]");
  frame?.removeAttribute("data-redraw");
  cancelRefresh();
  if (frame) round.abort();
}

/** @param {AbortSignal} signal */
export function start(signal) {
  const askAfresh = () => round.abort();
  signal.addEventListener("abort", askAfresh);
  document.addEventListener("visibilitychange", askAfresh, { signal });
  for (const type of ["online", "offline"]) addEventListener(type, askAfresh, { signal });

  on(signal, "input", "main", holdStill);
  on(signal, "submit", "form", holdStill, { capture: true });
  on(signal, "click", "input[type=file]", holdStill, { capture: true });
  follow(signal);
}
