// A second tap does no harm, and a tap made while a form is on its way is kept in order or plainly refused.
import { find, word } from "./dom.js";
import { showTrouble, showWaiting, troubleShown } from "./panels.js";
import { selectorOf } from "./place.js";

const CONTROLS = "a[href], button, label, summary, input, select, textarea";
const REPEATABLE = "[data-repeat] *, [data-repeat], textarea, select, input:not([type=checkbox], [type=radio])";
const FINGER_PX = 32;

/** @type {{control: Element, x: number, y: number, at: number} | null} */
let last = null;
let pageChangedAt = -Infinity;
let posting = false;
/** @type {Element | null} The field to which a label is about to pass its tap, as a second event. */
let passingTo = null;
/** @type {string[]} Selectors of the controls that were tapped in a form[data-queue] while it was being sent. */
const kept = [];

/**
 * One of the stylesheet's lengths of time, which are in milliseconds.
 * @param {string} property
 */
const duration = (property) => Number.parseFloat(getComputedStyle(document.body).getPropertyValue(property));

/** @param {boolean} now Whether a form is on its way. */
export function setPosting(now) {
  posting = now;
}

export function notePageChange() {
  pageChangedAt = performance.now();
}

export function refuseTap() {
  showWaiting(word("tap_refused"));
}

/** Makes the kept taps on the page that has come, until one of them sends the form again. */
export function replayKeptTaps() {
  while (kept.length && !posting) {
    const control = find(document, `form[data-queue] ${kept[0]}`);
    if (!control) return dropKeptTaps();
    kept.shift();
    control.click();
  }
}

export function dropKeptTaps() {
  if (!kept.length) return;
  kept.length = 0;
  for (const control of document.querySelectorAll(".kept")) control.classList.remove("kept");
  const note = word("taps_dropped");
  const panel = troubleShown() && find(document, "#trouble p");
  if (panel) panel.append(` ${note}`);
  else showTrouble(note);
}

/** @param {MouseEvent} tap */
const isUnderFinger = (tap) => last !== null && Math.hypot(tap.clientX - last.x, tap.clientY - last.y) < FINGER_PX;

/**
 * A finger that comes down twice, on the same control or on whatever has taken its place.
 * @param {Element} control
 * @param {MouseEvent} tap
 */
function isDouble(control, tap) {
  if (!last || tap.timeStamp - last.at >= duration("--double-tap") || control.matches(REPEATABLE)) return false;
  const lastHasGone = !last.control.contains(document.elementFromPoint(last.x, last.y));
  return control === last.control || (isUnderFinger(tap) && lastHasGone);
}

/**
 * A tap that was meant for the page before: this one came too lately to have been read.
 * @param {Element} control
 * @param {MouseEvent} tap
 */
function isTooSoon(control, tap) {
  if (tap.timeStamp - pageChangedAt >= duration("--new-page") || control.closest("form[data-queue]")) return false;
  const sends = control instanceof HTMLButtonElement && control.type === "submit";
  return sends || control.closest(".actions") !== null || isUnderFinger(tap);
}

/** @param {Element} control */
function keepOrRefuse(control) {
  const field = control instanceof HTMLLabelElement ? control.control : control;
  const selector = field?.closest("form[data-queue]") && selectorOf(field);
  if (selector) {
    kept.push(selector);
    control.classList.add("kept");
  } else if (control !== last?.control) {
    refuseTap();
  }
}

/** @param {MouseEvent} tap */
function judge(tap) {
  const target = tap.target instanceof Element ? tap.target : null;
  const control = target?.closest("label") ?? target?.closest(CONTROLS);
  const isPassedOn = target === passingTo;
  passingTo = null;
  if (!control || isPassedOn || !tap.isTrusted) return;
  const byFinger = tap.detail > 0;
  const isSlip = byFinger && (isDouble(control, tap) || isTooSoon(control, tap));
  if (isSlip || posting) {
    tap.preventDefault();
    tap.stopImmediatePropagation();
  }
  if (isSlip) return;
  if (posting) keepOrRefuse(control);
  else if (control instanceof HTMLLabelElement && target !== control.control) passingTo = control.control;
  last = { control, x: tap.clientX, y: tap.clientY, at: tap.timeStamp };
}

// On the window and in the capture phase, so as to come before every other listener.
addEventListener("click", judge, true);
addEventListener(
  "beforeinput",
  (typing) => {
    if (!posting) return;
    typing.preventDefault();
    showWaiting(word("typing_refused"));
  },
  true,
);
