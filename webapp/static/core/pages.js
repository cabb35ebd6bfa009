// Pages change in place: links, forms, Back and Forward fetch the next page and swap it into this one document.

import { forgetUnsent, hasUnsaved, saveUnsent, unsavedForms } from "../widgets/unsent.js";
import { announce } from "./announce.js";
import { all } from "./dom.js";
import { download } from "./downloads.js";
import { hideTrouble, hideWaiting, showTrouble, showWaiting } from "./panels.js";
import { arrive, currentPlace, reopenFolds, returnTo } from "./place.js";
import { get, isOurs, mayPass, NoReply, redirectOf, send, textOf, withFiles } from "./requests.js";
import { fits, loadScripts, loadSheets, startScripts, swap } from "./swap.js";
import { dropKeptTaps, notePageChange, refuseTap, replayKeptTaps, setPosting } from "./taps.js";
import { isShown, record, rememberedPlace, rememberPlace, shownAddress } from "./trail.js";

const OFFLINE = "No connection. What you entered is still here.";
const OFFLINE_AFTER_POST = "That was sent, but the next page did not come. There is no connection.";
const UNANSWERED = "The server did not answer. What you entered is still here.";
const LEFT_BEHIND = "What you were sending as you left that page may not have been saved. Please check.";
const WORTH_SAYING = "main .notice:not(.error), main .hero, main [data-announce]";

/**
 * @typedef {object} Trip One change of page, from the request to the swap.
 * @property {"link" | "post" | "refresh" | "return"} kind
 * @property {string} url
 * @property {"push" | "replace"} history
 * @property {() => unknown} [retry]
 * @property {HTMLFormElement} [form]
 * @property {FormData | URLSearchParams} [body]
 * @property {boolean} [delivered] Whether the app has answered the post.
 */

/** @type {{trip: Trip, stop: AbortController} | null} */
let current = null;
/** @type {Promise<unknown>} */
let ready = Promise.resolve();
/** @type {(() => void)[]} */
const awaitingIdle = [];

/** Whether a page is on its way. Taps are only ever queued behind one. */
export const isBusy = () => current !== null;

/** @returns {Promise<void>} */
export function whenIdle() {
  return new Promise((resolve) => (current ? awaitingIdle.push(resolve) : resolve()));
}

/**
 * Makes every request for a page wait, for an app that is still starting.
 * @param {Promise<unknown>} until
 */
export function holdRequests(until) {
  ready = until;
}

/**
 * Goes to an address, once any form that is being sent has had its answer.
 * @param {string | URL} address
 * @param {{history?: "push" | "replace"}} [options]
 */
export async function visit(address, { history = "push" } = {}) {
  const url = new URL(address, shownAddress()).href;
  if (current?.trip.kind === "post") await whenIdle();
  await travel({ kind: "link", url, history, retry: () => visit(url, { history }) });
}

/** Draws the page again, keeping the player's place. It gives way to anything that they have asked for. */
export async function refresh() {
  if (!current) await travel({ kind: "refresh", url: shownAddress(), history: "replace" });
}

/** Calls off a refresh, since somebody has begun to use the page as it is. */
export function cancelRefresh() {
  if (current?.trip.kind === "refresh") current.stop.abort();
}

/** Shows the page that Back or Forward has led to. */
export async function followHistory() {
  await travel({ kind: "return", url: location.href, history: "replace", retry: followHistory });
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
export function submit(form, button) {
  if (current?.trip.kind === "post") return refuseTap();
  // Not form.action, which a field of that name would hide.
  const setting = (/** @type {string} */ name) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const url = new URL(setting("action") ?? "", shownAddress());
  const fields = new FormData(form);
  if (button instanceof HTMLButtonElement && button.name) fields.append(button.name, button.value);
  const text = textOf(fields);
  if (setting("method")?.toLowerCase() !== "post") {
    url.search = text.toString();
    return visit(url);
  }
  const body = setting("enctype") === "multipart/form-data" ? withFiles(fields) : text;
  // The form is sent again as it then stands, with the same key, so the app counts it once.
  const retry = () => form.requestSubmit(button);
  return travel({ kind: "post", url: url.href, history: "push", form, body, retry });
}

/** Starts the page that the browser loaded by itself. */
export async function begin() {
  const place = rememberedPlace();
  document.documentElement.toggleAttribute("data-busy", true);
  startScripts(await loadScripts(document));
  if (place) returnTo(place);
  if (hasUnsaved()) await refresh();
  document.documentElement.toggleAttribute("data-busy", isBusy());
}

/** @param {Trip} trip */
async function travel(trip) {
  current?.stop.abort();
  const stop = new AbortController();
  setCurrent({ trip, stop });
  let changed = false;
  try {
    await ready;
    await saveUnsent();
    changed = await receive(await request(trip, stop.signal), trip, stop.signal);
  } catch (error) {
    if (stop.signal.aborted) return trip.form && !trip.delivered ? showTrouble(LEFT_BEHIND) : undefined;
    if (!(error instanceof NoReply)) throw error;
    fail(trip, trip.delivered ? OFFLINE_AFTER_POST : OFFLINE, true);
  } finally {
    if (current?.stop === stop) finish(changed);
  }
}

/** @param {typeof current} next */
function setCurrent(next) {
  current = next;
  document.documentElement.toggleAttribute("data-busy", next !== null);
  setPosting(next?.trip.kind === "post");
  if (next && next.trip.kind !== "refresh") {
    hideTrouble();
    showWaiting("One moment…");
  } else {
    hideWaiting();
  }
}

/** @param {boolean} changed Whether a page came. */
function finish(changed) {
  setCurrent(null);
  if (changed) replayKeptTaps();
  else dropKeptTaps();
  if (!current) for (const resolve of awaitingIdle.splice(0)) resolve();
}

/**
 * @param {Trip} trip
 * @param {AbortSignal} signal
 */
async function request(trip, signal) {
  if (!trip.form) return get(trip.url, signal);
  // Undo acts on what the app has of the other forms, and a save that came after it would take it back.
  if (unsavedForms().some((form) => form !== trip.form)) throw new NoReply();
  // A post is never called off: it would be left unknown whether it counted.
  const reply = await send(trip.url, { body: trip.body });
  const next = redirectOf(reply);
  if (next || (isPage(reply) && !mayPass(reply))) {
    forgetUnsent(trip.form);
    trip.form.dispatchEvent(new Event(next ? "form:accepted" : "form:refused"));
  }
  if (!next || !isOurs(next)) return { ...reply, url: shownAddress() };
  trip.delivered = true;
  trip.retry = () => visit(next);
  return get(next, signal);
}

/** @param {import("./requests.js").Reply} reply */
const isPage = (reply) => reply.header("Content-Type").startsWith("text/html");

/**
 * Does what a reply calls for, and says whether that changed the page.
 * @param {import("./requests.js").Reply} reply
 * @param {Trip} trip
 * @param {AbortSignal} signal
 */
async function receive(reply, trip, signal) {
  signal.throwIfAborted();
  const disposition = reply.header("Content-Disposition");
  const isSentence = reply.header("Content-Type").startsWith("text/plain");
  if (reply.status >= 500 || (reply.status >= 400 && !isPage(reply))) {
    fail(trip, isSentence ? await reply.body.text() : UNANSWERED, mayPass(reply));
  } else if (disposition.startsWith("attachment")) {
    await download(reply.body, disposition);
  } else if (reply.status !== 204) {
    if (isPage(reply) && !redirectOf(reply) && (await show(reply, trip, signal))) return true;
    location.assign(redirectOf(reply) ?? reply.url);
  }
  return false;
}

/**
 * @param {Trip} trip
 * @param {string} text
 * @param {boolean} worthRetrying
 */
function fail(trip, text, worthRetrying) {
  if (trip.kind !== "refresh") showTrouble(text, worthRetrying ? trip.retry : undefined);
}

/**
 * Swaps a page in, or says that only a new document can show it.
 * @param {import("./requests.js").Reply} reply
 * @param {Trip} trip
 * @param {AbortSignal} signal
 */
async function show(reply, trip, signal) {
  const page = new DOMParser().parseFromString(await reply.body.text(), "text/html");
  if (!fits(page)) return false;
  // A browser never asks again for a module that once failed to load.
  const [scripts] = await Promise.all([loadScripts(page).catch(() => null), loadSheets(page)]);
  signal.throwIfAborted();
  if (!scripts) return false;

  const before = currentPlace();
  const samePage = isShown(reply.url);
  const staysPut = samePage && (trip.kind === "refresh" || trip.form?.hasAttribute("data-queue"));
  rememberPlace();
  const place = trip.kind === "return" ? rememberedPlace() : staysPut && before;
  record(reply.url, samePage ? "replace" : trip.history);
  swap(page);
  scrollTo(0, 0);
  if (trip.form && reply.status >= 400) reopenFolds(before);
  startScripts(scripts);
  if (place) returnTo(place);
  else arrive();
  notePageChange();
  const sayings = all(document, WORTH_SAYING).map((part) => part.textContent);
  announce(sayings.join(" ").replace(/\s+/g, " ").trim());
  document.dispatchEvent(new Event("page:shown"));
  return true;
}
