// Threed's grid in motion: a plan step by step, a slide of one's own, and forms that go as soon as they are complete.
import { all, find, on, one, word } from "../../../static/core/dom.js";
import { whenIdle } from "../../../static/core/pages.js";

const SIZE = 4;

/** @param {number} place From 0, row by row. */
const rowOf = (place) => Math.floor(place / SIZE);
/** @param {HTMLElement} piece */
const placeOf = (piece) => SIZE * Number(piece.dataset.row) + Number(piece.dataset.column);

/**
 * @param {number} first
 * @param {number} second
 */
function areNeighbours(first, second) {
  return Math.abs(rowOf(first) - rowOf(second)) + Math.abs((first % SIZE) - (second % SIZE)) === 1;
}

/**
 * @param {HTMLElement} piece
 * @param {number} place
 */
function put(piece, place) {
  piece.dataset.row = String(rowOf(place));
  piece.dataset.column = String(place % SIZE);
  const names = one(document, "[data-place-names]", HTMLTemplateElement).content.children;
  one(piece, "[data-place-name]").textContent = names[place].textContent;
}

/** @param {string | undefined} text */
const numbersIn = (text) => (text ?? "").split(" ").filter(Boolean).map(Number);

/**
 * Step 0 is the whole plan, then comes the grid before each slide, and last the grid as it ends.
 * @param {HTMLElement} button
 */
function showNextStep(button) {
  const walk = one(document, "[data-walk]");
  const last = Number(walk.dataset.last);
  const step = (Number(walk.dataset.walk) + 1) % (last + 1);
  walk.dataset.walk = String(step);
  for (const piece of all(walk, "[data-path]")) put(piece, numbersIn(piece.dataset.path)[Math.max(step - 1, 0)]);
  for (const part of all(walk, "[data-steps]")) {
    part.toggleAttribute("hidden", !numbersIn(part.dataset.steps).includes(step));
  }
  button.textContent = word({ 0: "first_step", [last]: "whole_plan" }[step] ?? "next_step");
}

/** @param {HTMLElement} sliding */
const slidesField = (sliding) => one(sliding, "[name=slides]", HTMLInputElement);

/**
 * The field holds the places of the cards slid, and the grid is redrawn from it.
 * @param {HTMLElement} sliding
 */
function showSlides(sliding) {
  const pieces = all(sliding, "[data-start]", HTMLButtonElement);
  const allowed = Number(one(sliding, "[name=allowed]", HTMLSelectElement).value);
  /** @type {number[]} */
  const made = [];
  let hole = Number(sliding.dataset.sliding);
  let holeBefore = -1;
  for (const piece of pieces) put(piece, Number(piece.dataset.start));
  for (const place of numbersIn(slidesField(sliding).value)) {
    const piece = pieces.find((other) => placeOf(other) === place);
    if (!piece || !areNeighbours(place, hole)) break;
    put(piece, hole);
    made.push(place);
    [holeBefore, hole] = [hole, place];
  }
  slidesField(sliding).value = made.join(" ");
  put(one(sliding, "[data-hole]"), hole);
  const advice = find(document, "[data-advice-link]", HTMLAnchorElement);
  if (advice) advice.search = `${advice.search.replace(/&allowed=\d+/, "")}&allowed=${allowed}`;
  for (const piece of pieces) {
    const goesBack = placeOf(piece) === holeBefore;
    piece.disabled = !goesBack && (made.length >= allowed || !areNeighbours(placeOf(piece), hole));
    piece.toggleAttribute("data-goes-back", goesBack);
  }
  one(sliding, "output", HTMLOutputElement).value = String(made.length);
}

/** @param {HTMLElement} piece */
function slide(piece) {
  const field = slidesField(one(document, "[data-sliding]"));
  const slides = numbersIn(field.value);
  field.value = ("goesBack" in piece.dataset ? slides.slice(0, -1) : [...slides, placeOf(piece)]).join(" ");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** A rank that has been played in the chosen suit cannot be played again. */
function showRanks() {
  const played = find(document, "[data-played]:checked")?.dataset.played;
  if (played === undefined) return;
  for (const rank of all(document, "[name=rank]", HTMLInputElement)) {
    rank.disabled = played.includes(rank.value);
    rank.checked &&= !rank.disabled;
  }
}

/**
 * The tap that completes the form sends it, so its button is out of the way: a finger on its way there would land on
 * the next page. The button stays for arrow keys, which only move through the choices, and for a form that came complete.
 * @param {AbortSignal} signal
 * @param {HTMLButtonElement} button
 */
function sendWhenChosen(signal, button) {
  const { form } = button;
  const bar = button.parentElement;
  if (!form || !bar) return;
  let byKeyboard = false;
  bar.hidden = !form.checkValidity();
  on(signal, "keydown", "html", () => {
    byKeyboard = true;
    bar.hidden = false;
  });
  on(signal, "pointerdown", "html", () => {
    byKeyboard = false;
  });
  on(signal, "change", "[type=radio]", () => {
    if (byKeyboard || !form.checkValidity()) return;
    form.requestSubmit(button);
    // If this page is still here afterwards, the player needs a way to send it again.
    whenIdle().then(() => bar.removeAttribute("hidden"));
  });
}

/** @param {AbortSignal} signal */
export function start(signal) {
  on(signal, "click", "[data-next-step]", showNextStep);
  on(signal, "click", "[data-start]", slide);
  on(signal, "input", "[data-sliding]", showSlides);
  on(signal, "input", "[data-played]", showRanks);
  all(document, "[data-sliding]").forEach(showSlides);
  showRanks();
  const next = find(document, "[data-when-chosen]", HTMLButtonElement);
  if (next) sendWhenChosen(signal, next);
}
