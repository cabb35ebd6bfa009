// The New game form: always one spare seat, "Who starts" in step with the names, and presets that fill in their rules.
// What is entered is still there after a look at the rules, or a reload.
import { all, find, on, one } from "../core/dom.js";
import { load, store } from "../core/stored.js";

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
  const label = `Player ${number}`;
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

/** @param {HTMLFormElement} form */
function entered(form) {
  return {
    names: seats(form).map((input) => input.value),
    values: settings(form).map((field) => (isTicked(field) ? field.checked : field.value)),
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {ReturnType<typeof entered>} earlier
 */
function enterAgain(form, { names, values }) {
  if (values.length !== settings(form).length) return;
  for (let count = seats(form).length; count < names.length; count++) {
    addSeat(one(form, ".seats > :last-child"), count + 1);
  }
  for (const [seat, input] of seats(form).entries()) input.value = names[seat] ?? "";
  listStarters(form);
  for (const [place, field] of settings(form).entries()) {
    if (isTicked(field)) field.checked = Boolean(values[place]);
    else field.value = String(values[place]);
  }
}

/** @param {AbortSignal} signal */
export function start(signal) {
  const form = one(document, "#new-game", HTMLFormElement);
  const name = `new-game ${form.getAttribute("action")}`;
  const earlier = load("sessionStorage", name);
  if (earlier) enterAgain(form, earlier);
  showSeats(form);

  on(signal, "click", "[data-unseat]", (button) => {
    const input = /** @type {HTMLInputElement} */ (button.previousElementSibling);
    input.value = "";
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });

  on(signal, "input", "[name=player]", () => showSeats(form));
  on(signal, "input", "[name=preset]", (field) => applyPreset(form, /** @type {Field} */ (field).value));
  on(signal, "input", ".goal", (goal) => {
    one(goal, "[type=radio]", HTMLInputElement).checked = true;
  });
  on(signal, "input", "#new-game", () => store("sessionStorage", name, entered(form)));
  form.addEventListener("form:accepted", () => store("sessionStorage", name, null));

  // Enter after a name goes on to the next seat; on an empty seat it starts the game.
  on(signal, "keydown", "[name=player]", (field, event) => {
    const input = /** @type {HTMLInputElement} */ (field);
    if (event.key !== "Enter" || event.isComposing || !input.value) return;
    event.preventDefault();
    seats(form)[seats(form).indexOf(input) + 1]?.focus();
  });
}
