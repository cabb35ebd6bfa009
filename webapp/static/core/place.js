// A player's place on a page: how far it is scrolled, which folds are open, and what has the focus.
import { all, find } from "./dom.js";
import { load, store } from "./stored.js";

/** @typedef {{scroll: number, folds: string[], focus: string | null}} Place */

const MOST_PLACES = 50;

/** @type {Map<string, Place>} By address. */
const places = new Map(load("sessionStorage", "places"));
history.scrollRestoration = "manual";

/** @param {Element} fold */
const titleOf = (fold) => {
  const summary = fold.querySelector("summary");
  return summary?.getAttribute("aria-label") ?? summary?.textContent.trim() ?? "";
};

const folds = () => all(document, "main details", HTMLDetailsElement);

/**
 * A selector that finds the same control when its page is drawn again.
 * @param {Element} control
 */
export function selectorOf(control) {
  const ticked = control.matches("button, [type=checkbox], [type=radio]");
  const tests = ["id", "name", "href", "aria-label", ...(ticked ? ["value"] : [])]
    .filter((name) => control.hasAttribute(name))
    .map((name) => `[${name}="${CSS.escape(control.getAttribute(name) ?? "")}"]`);
  return tests.length ? control.localName + tests.join("") : null;
}

/** @param {string} url The address of the page on the screen. */
export function rememberPlace(url) {
  const open = folds().filter((fold) => fold.open);
  const focus = document.activeElement && selectorOf(document.activeElement);
  places.delete(url);
  places.set(url, { scroll: scrollY, folds: open.map(titleOf), focus });
  store("sessionStorage", "places", [...places].slice(-MOST_PLACES));
}

/** @type {(url: string) => Place} */
export const placeAt = (url) => places.get(url) ?? { scroll: 0, folds: [], focus: null };

/** @param {Place} place */
export function reopenFolds(place) {
  for (const fold of folds()) if (place.folds.includes(titleOf(fold))) fold.open = true;
}

/** @param {Place} place */
export function returnTo(place) {
  reopenFolds(place);
  scrollTo(0, place.scroll);
  focusOn((place.focus && find(document, place.focus)) || find(document, "h1"));
}

/** Starts a new page where a browser would, and shows a refusal if there is one. */
export function arrive() {
  scrollTo(0, 0);
  const anchor = location.hash ? document.getElementById(location.hash.slice(1)) : null;
  const refusal = find(document, "main .notice.error");
  anchor?.scrollIntoView();
  refusal?.scrollIntoView({ block: "nearest" });
  const scriptChose = document.activeElement?.closest("main");
  if (!refusal && scriptChose) return;
  focusOn(refusal ?? anchor ?? find(document, "[autofocus]") ?? find(document, "h1"));
}

/** @param {HTMLElement | null} element */
function focusOn(element) {
  if (element && element.tabIndex < 0) element.tabIndex = -1;
  element?.focus({ preventScroll: true });
}
