// The New game form: always one spare seat, "Who starts" in step with the names, and presets that fill in their rules.
import { all, find, on, one } from "../core/dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

const seats = (/** @type {HTMLFormElement} */ form) => all(form, "[name=player]", HTMLInputElement);

/**
 * @param {HTMLFormElement} form
 * @returns {Field[]}
 */
const settings = (form) => all(form, "input:not([name=player], [type=hidden]), select, [name=shown_preset]");

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & {type: "checkbox" | "radio"}}
 */
const isTicked = (field) => field.matches("[type=checkbox], [type=radio]");

/** @param {HTMLFormElement} form */
function keepSpareSeat(form) {
  const inputs = seats(form);
  const last = inputs.at(-1);
  if (!last?.parentElement || !last.value.trim() || inputs.length >= Number(form.dataset.most)) return;
  addSeat(last.parentElement, inputs.length + 1);
}

/**
 * @param {HTMLElement} last
 * @param {number} number
 */
function addSeat(last, number) {
  const seat = document.importNode(last, true);
  const label = (last.dataset.label ?? "").replace("#", String(number));
  for (const field of all(seat, "input", HTMLInputElement)) field.checked = false;
  for (const field of all(seat, "select", HTMLSelectElement)) field.selectedIndex = 0;
  Object.assign(one(seat, "input"), { value: "", placeholder: label }).setAttribute("aria-label", label);
  last.after(seat);
}

/** @param {HTMLFormElement} form */
function listStarters(form) {
  const starter = find(form, "[name=starter]", HTMLSelectElement);
  if (!starter) return;
  const options = seats(form)
    .map((input, seat) => new Option(input.value.trim(), String(seat), false, String(seat) === starter.value))
    .filter((option) => option.text);
  starter.replaceChildren(starter.options[0], ...options);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} preset
 */
function applyPreset(form, preset) {
  /** @type {Record<string, string>} */
  const texts = { ...JSON.parse(form.dataset.presets ?? "")[preset], shown_preset: preset };
  for (const field of settings(form).filter(({ name }) => name in texts)) {
    if (isTicked(field)) field.checked = field.value === texts[field.name];
    else field.value = texts[field.name];
  }
}

/** @param {HTMLFormElement} form */
function showSeats(form) {
  keepSpareSeat(form);
  listStarters(form);
  for (const input of seats(form)) input.nextElementSibling?.toggleAttribute("hidden", !input.value);
}

/** @param {AbortSignal} signal */
export function start(signal) {
  const form = one(document, "#new-game", HTMLFormElement);
  showSeats(form);

  on(signal, "click", "[data-unseat]", (button) => {
    const input = /** @type {HTMLInputElement} */ (button.previousElementSibling);
    input.value = "";
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });

  // On the form itself, so that these come before the document's listener that keeps the draft.
  form.addEventListener("input", ({ target }) => {
    const field = /** @type {Field} */ (target);
    if (field.name === "player") showSeats(form);
    if (field.name === "preset") applyPreset(form, field.value);
    const goal = field.closest(".goal");
    if (goal) one(goal, "[type=radio]", HTMLInputElement).checked = true;
  });

  // Enter after a name goes on to the next seat; on an empty seat it starts the game.
  on(signal, "keydown", "[name=player]", (field, event) => {
    const input = /** @type {HTMLInputElement} */ (field);
    if (event.key !== "Enter" || event.isComposing || !input.value) return;
    event.preventDefault();
    seats(form)[seats(form).indexOf(input) + 1]?.focus();
  });
}
