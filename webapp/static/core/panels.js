// The two panels that hang from the top bar: one for a wait, one for a failure.
import { one } from "./dom.js";

const waiting = one(document, "#waiting");
const trouble = one(document, "#trouble");
const retryButton = one(trouble, "[data-retry]");

/**
 * @param {string} text
 * @param {number} [fraction] How much is done, where that is known.
 */
export function showWaiting(text, fraction) {
  const bar = one(waiting, "progress", HTMLProgressElement);
  one(waiting, "span").textContent = text;
  if (fraction === undefined || fraction >= 1) bar.removeAttribute("value");
  else bar.value = fraction;
  waiting.hidden = false;
}

export function hideWaiting() {
  waiting.hidden = true;
}

/**
 * @param {string} text
 * @param {() => unknown} [retry] What *Try again* does. Without it there is no such button.
 */
export function showTrouble(text, retry) {
  one(trouble, "p").textContent = text;
  retryButton.onclick = retry ?? null;
  retryButton.hidden = !retry;
  trouble.hidden = false;
  // Its buttons stay where they first appear, though news may make the top bar taller.
  trouble.style.top = "";
  trouble.style.top = getComputedStyle(trouble).top;
}

export function hideTrouble() {
  trouble.hidden = true;
}

/** What the panel says, or "" while it is hidden. */
export function troubleShown() {
  return trouble.hidden ? "" : one(trouble, "p").textContent;
}

one(trouble, "[data-dismiss]").onclick = hideTrouble;
