// htmx sends each link and form (hx-boost), and the next page is swapped into this one document, so that the camera,
// speech and the static site's Python outlive it. This adds what htmx lacks: it saves input before leaving, waits for
// a page's scripts and styles, offers to try again, and keeps a history that survives a failed Back.

import { forgetDraft, mayLackInput, saveDrafts, unsavedForms } from "../widgets/drafts.js";
import { announce } from "./announce.js";
import { loadAssets, useAssets } from "./assets.js";
import { all, one, word } from "./dom.js";
import { download } from "./downloads.js";
import { hideTrouble, hideWaiting, showTrouble, showWaiting } from "./panels.js";
import { arrive, placeAt, rememberPlace, reopenFolds, returnTo } from "./place.js";
import { fieldsOf, mayPass } from "./requests.js";
import { dropKeptTaps, notePageChange, refuseTap, replayKeptTaps, setPosting } from "./taps.js";

const UPLOAD_TIMEOUT_MS = 180_000;
const WORTH_SAYING = "main .notice:not(.error), main .hero, main [data-announce]";

/**
 * @typedef {object} Trip One change of page, from the request to the swap.
 * @property {string} url
 * @property {() => unknown} [retry] A refresh has none, and fails in silence.
 * @property {HTMLFormElement} [form] The form that is being posted.
 * @property {boolean} [followsPost]
 * @property {boolean} [replaces] Whether the page takes this one's place in the history.
 * @property {boolean} [keepsPlace]
 * @property {XMLHttpRequest} [xhr] While it is in flight.
 */

/** @type {Trip | null} */
let current = null;
/** The address of the page on the screen. After Back or Forward the browser's own runs ahead of it. */
let shown = location.href;
/** @type {(() => void)[]} */
const awaitingIdle = [];

/** htmx calls none of our listeners before this, so an earlier request would never be answered. */
const htmxIsReady = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

const isShown = (/** @type {string} */ url) => url.split("#")[0] === shown.split("#")[0];

/** Whether a page is on its way. */
export const isBusy = () => current !== null;

/** @returns {Promise<void>} */
export const whenIdle = () => new Promise((resolve) => (current ? awaitingIdle.push(resolve) : resolve()));

/**
 * Goes to an address, once any form that is being sent has had its answer.
 * @param {string | URL} address
 * @param {{history?: "push" | "replace"}} [options]
 */
export async function visit(address, { history = "push" } = {}) {
  const url = new URL(address, shown).href;
  if (current?.form || current?.followsPost) await whenIdle();
  await travel({ url, replaces: history === "replace", retry: () => visit(url, { history }) });
}

/**
 * Draws the page again, keeping the player's place. It gives way to anything that they have asked for.
 * @param {string} [html] The page, if it has been fetched already.
 */
export async function refresh(html) {
  const trip = { url: shown, keepsPlace: true };
  if (!current) await travel(trip, html ? () => show(trip, shown, html) : undefined);
}

/** Calls off a refresh, since somebody has begun to use the page as it is. */
export function cancelRefresh() {
  if (current && !current.retry) setCurrent(null);
}

/** Starts the page that the browser loaded by itself. */
export async function begin() {
  document.documentElement.toggleAttribute("data-busy", true);
  useAssets(document, await loadAssets(document));
  if (history.state?.seen) returnTo(placeAt(shown));
  history.replaceState({ seen: true }, "");
  if (mayLackInput()) await htmxIsReady.then(() => refresh());
  document.documentElement.toggleAttribute("data-busy", isBusy());
}

function followHistory() {
  return travel({ url: location.href, replaces: true, keepsPlace: true, retry: followHistory });
}

/**
 * @param {Trip} trip
 * @param {() => unknown} [send] By default, a GET of the trip's address. Its failure is met in `receive`.
 */
async function travel(trip, send = () => htmx.ajax("get", trip.url).catch(() => {})) {
  const leavesPost = current?.form && !trip.followsPost;
  setCurrent(trip);
  if (leavesPost) showTrouble(word("left_behind"));
  await saveDrafts();
  if (current !== trip) return;
  // Undo acts on what the app has of the other forms, and a save that came after it would take it back.
  if (trip.form && unsavedForms().some((form) => form !== trip.form)) return fail(trip, word("offline"));
  send();
  await whenIdle();
}

/** @param {Trip | null} next */
function setCurrent(next) {
  const last = current;
  current = next;
  // A post is never called off: it would be left unknown whether it counted.
  if (!last?.form) last?.xhr?.abort();
  document.documentElement.toggleAttribute("data-busy", next !== null);
  setPosting(Boolean(next?.form || next?.followsPost));
  if (next?.retry) {
    hideTrouble();
    showWaiting(word("waiting"));
  } else {
    hideWaiting();
  }
  if (!next) for (const resolve of awaitingIdle.splice(0)) resolve();
}

/**
 * @param {Trip} trip
 * @param {string} text
 */
function fail(trip, text, worthRetrying = true) {
  setCurrent(null);
  if (trip.retry) showTrouble(text, worthRetrying ? trip.retry : undefined);
  dropKeptTaps();
}

/**
 * Does what a reply, or the lack of one, calls for.
 * @param {Trip} trip
 * @param {XMLHttpRequest} xhr
 */
async function receive(trip, xhr) {
  trip.xhr = undefined;
  const [type, next] = [xhr.getResponseHeader("Content-Type") ?? "", xhr.getResponseHeader("HX-Location")];
  const disposition = xhr.getResponseHeader("Content-Disposition") ?? "";
  const isPage = type.startsWith("text/html") && !mayPass(xhr);
  if (trip.form && (next || isPage)) forgetDraft(trip.form);
  if (next) trip.form?.dispatchEvent(new Event("form:accepted"));
  const text = type.startsWith("text/") ? await xhr.response.text() : "";
  if (current !== trip) return;
  if (!xhr.status) return fail(trip, word(trip.followsPost ? "offline_after_post" : "offline"));
  if (next) {
    const url = new URL(next, trip.url).href;
    return travel({ url, followsPost: true, keepsPlace: trip.keepsPlace && isShown(url), retry: () => visit(url) });
  }
  if (xhr.status >= 400 && !isPage) {
    return fail(trip, type.startsWith("text/plain") ? text : word("unanswered"), mayPass(xhr));
  }
  const url = trip.form ? shown : xhr.responseURL + new URL(trip.url).hash;
  if (isPage) return show(trip, url, text);
  setCurrent(null);
  const file = new Blob([xhr.response], { type });
  if (disposition.startsWith("attachment")) download(file, disposition, trip.url.endsWith("#send"));
  else if (xhr.status !== 204) location.assign(url);
}

/**
 * Swaps a page in, or loads it as a new document if this one cannot show it.
 * @param {Trip} trip
 * @param {string} url
 * @param {string} html
 */
async function show(trip, url, html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const scripts = await loadAssets(page).catch(() => null);
  if (current !== trip) return;
  if (!scripts) return url === location.href ? location.reload() : location.assign(url);
  for (const fallback of all(page, "noscript")) fallback.remove();
  rememberPlace(shown);
  history[trip.replaces || isShown(url) ? "replaceState" : "pushState"]({ seen: true }, "", url);
  shown = url;
  useAssets(page, scripts, () => htmx.swap("#page", one(page, "#page").innerHTML, { swapStyle: "innerHTML" }));
  if (trip.form) reopenFolds(placeAt(url));
  if (trip.keepsPlace) returnTo(placeAt(url));
  else arrive();
  notePageChange();
  const sayings = all(document, WORTH_SAYING).map((part) => part.textContent);
  announce(sayings.join(" ").replace(/\s+/g, " ").trim());
  document.dispatchEvent(new Event("page:shown"));
  setCurrent(null);
  replayKeptTaps();
}

/**
 * Listens to htmx about whole pages alone.
 * @param {string} name
 * @param {(detail: HtmxDetail, event: Event) => unknown} handle
 */
function onHtmx(name, handle) {
  htmx.on(`htmx:${name}`, (event) => event.detail.target === document.body && handle(event.detail, event));
}

onHtmx("confirm", ({ elt, verb, path, triggeringEvent, issueRequest }, event) => {
  if (!triggeringEvent) return; // `travel` has sent it.
  event.preventDefault();
  if (current?.form || current?.followsPost) return refuseTap();
  const url = new URL(path, shown).href;
  if (!(elt instanceof HTMLFormElement)) return isShown(url) && url.includes("#") ? location.assign(url) : visit(url);
  // The form is sent again as it then stands, with the same key, so the app counts it once.
  const retry = () => elt.requestSubmit(triggeringEvent.submitter);
  const form = verb === "post" ? elt : undefined;
  travel({ url, form, retry, keepsPlace: elt.hasAttribute("data-queue") }, issueRequest);
});

onHtmx("configRequest", (request) => {
  const form = current?.form;
  // Without this header, a missing page is answered with a page and not a sentence.
  if (!form) return delete request.headers["HX-Request"];
  // htmx knows a form's button only if a finger has pressed it.
  const button = request.triggeringEvent?.submitter ?? null;
  request.path = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? shown;
  request.parameters = fieldsOf(form, button);
  request.errors = [];
  if ([...request.parameters.values()].some((value) => value instanceof File)) request.timeout = UPLOAD_TIMEOUT_MS;
});

onHtmx("beforeSend", ({ xhr }) => {
  const trip = Object.assign(/** @type {Trip} */ (current), { xhr });
  xhr.responseType = "blob"; // It may be a file to save.
  xhr.addEventListener("loadend", () => receive(trip, xhr));
  if (xhr.timeout !== UPLOAD_TIMEOUT_MS) return;
  xhr.upload.addEventListener("progress", ({ loaded, total }) => {
    if (current === trip) showWaiting(word(loaded < total ? "sending" : "reading"), loaded / total);
  });
});
onHtmx("beforeOnLoad", (_, event) => event.preventDefault());

// htmx boosts neither the links within a picture nor what a script has put on the page.
addEventListener("click", (click) => {
  const link = click.target instanceof Element && click.target.closest("svg a[href]");
  if (!link) return;
  click.preventDefault();
  visit(link.getAttribute("href") ?? "");
});
for (const type of ["click", "submit"]) {
  addEventListener(
    type,
    ({ target }) => target instanceof Element && htmx.process(target.closest("a, form") ?? target),
    true,
  );
}
addEventListener("popstate", () => (!isShown(location.href) || current) && followHistory());
// iPhones send no beforeunload.
addEventListener("pagehide", () => rememberPlace(shown));
// A document brought back from the browser's memory would show an old score.
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
