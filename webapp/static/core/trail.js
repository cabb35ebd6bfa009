// The browser's history, with the player's place on each page of it.
import { currentPlace } from "./place.js";
import { load, store } from "./stored.js";

const MOST_PLACES = 50;

/** @type {Map<number, import("./place.js").Place>} */
const places = new Map(load("sessionStorage", "places"));

/** The entry whose page is on the screen. After Back or Forward the address runs ahead of it, until the page comes. */
let shown = { id: 0, url: location.href };

const withoutHash = (/** @type {string} */ url) => url.split("#")[0];

export const shownAddress = () => shown.url;

/** @param {string} url */
export const isShown = (url) => withoutHash(url) === withoutHash(shown.url);

/** Whether the entry before this one is a page of the app. */
export const canGoBack = () => Boolean(history.state?.follows);

export function rememberPlace() {
  places.delete(shown.id);
  places.set(shown.id, currentPlace());
  store("sessionStorage", "places", [...places].slice(-MOST_PLACES));
}

/** Where the player was when they last left the present entry. */
export const rememberedPlace = () => places.get(history.state?.id);

/**
 * Makes `url` the address of the page on the screen.
 * @param {string} url
 * @param {"push" | "replace"} how
 */
export function record(url, how) {
  if (how === "push") history.pushState({ id: Math.random(), follows: true }, "", url);
  else history.replaceState({ id: Math.random(), ...history.state }, "", url);
  shown = { id: history.state.id, url };
}

/**
 * Whether Back or Forward has led to another page, and not just to an anchor on this one.
 */
export function hasLeftPage() {
  return !isShown(location.href) || (location.hash === new URL(shown.url).hash && history.state?.id !== shown.id);
}

history.scrollRestoration = "manual";
record(location.href, "replace");
// iPhones send no beforeunload.
addEventListener("pagehide", rememberPlace);
