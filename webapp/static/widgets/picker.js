// The card picker. Its text field is the truth: a tap edits the text, and the keys and the row show what it says.
import { all, on, one, word } from "../core/dom.js";

/** @typedef {{cards: string[], unread: string[]}} Reading The codes of the cards, and the words that are not cards. */

/** @type {Map<string, Reading>} What the app has made of each text that was typed. */
const readings = new Map();

/** @type {WeakMap<Element, HTMLInputElement[]>} For each row of cards to choose from, its ticks, the earliest first. */
const tickOrders = new WeakMap();

/** @param {Element} picker */
const fieldOf = (picker) => one(picker, "[data-typed]", HTMLInputElement);

/** @param {Element} field */
export const announceInput = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/**
 * @param {HTMLElement} key
 * @param {number} place
 */
function chosenCard(key, place) {
  const rank = element("b", "", key.textContent ?? "");
  const face = element("span", `card ${key.classList[0]}`, rank, one(key, "svg").cloneNode(true));
  face.dataset.code = key.getAttribute("value") ?? "";
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", one(key, "[aria-label]").getAttribute("aria-label") ?? "");
  const button = element("button", "card-button", element("span", "sr-only", `${word("take_away")} `), face);
  button.setAttribute("type", "button");
  button.dataset.place = String(place);
  return button;
}

/**
 * The picker reads only its own keys' codes. For any other text this is undefined until the app has read it.
 * @param {HTMLElement} picker
 * @returns {Reading | undefined}
 */
function readingOf(picker) {
  const text = fieldOf(picker).value;
  const codes = all(picker, ".keys button", HTMLButtonElement).map((key) => key.value);
  const words = text.split(" ").filter(Boolean);
  return words.every((code) => codes.includes(code)) ? { cards: words, unread: [] } : readings.get(text);
}

/** @param {HTMLElement} picker */
async function askApp(picker) {
  const text = fieldOf(picker).value;
  const reply = await fetch(`${picker.dataset.picker}?${new URLSearchParams({ text })}`).catch(() => null);
  if (!reply?.ok) return;
  readings.set(text, await reply.json());
  if (fieldOf(picker).value === text) announceInput(fieldOf(picker));
}

/** @param {HTMLElement} picker */
export function showPicker(picker) {
  const cards = readingOf(picker)?.cards;
  if (!cards) return void askApp(picker);
  const keys = new Map(all(picker, ".keys button", HTMLButtonElement).map((key) => [key.value, key]));
  for (const [code, key] of keys) key.setAttribute("aria-pressed", String(cards.includes(code)));
  const count = Number(picker.dataset.count);
  const chosen = cards.flatMap((code, place) => {
    const key = keys.get(code);
    return key ? [chosenCard(key, place)] : [];
  });
  const gaps = Array.from({ length: (count || 1) - cards.length }, () => element("span", "", element("span", "gap")));
  one(picker, "[data-chosen]").replaceChildren(...chosen, ...gaps);
  one(picker, "[data-tally]").textContent = word(count ? "chosen_of" : "chosen", {
    number: cards.length,
    wanted: count,
  });
}

/**
 * A key adds its card as often as the packs hold it, and then lets go. In a full row it replaces the last card.
 * @param {HTMLElement} picker
 * @param {string[]} cards
 * @param {string} code
 */
function afterKey(picker, cards, code) {
  const others = cards.filter((card) => card !== code);
  const copies = Number(code === "JOKER" ? picker.dataset.jokers : picker.dataset.packs);
  if (cards.length - others.length >= copies) return others;
  return [...cards.slice(0, Number(picker.dataset.most) - 1), code];
}

/** @param {HTMLElement} button A key, or a chosen card. */
function tap(button) {
  const picker = /** @type {HTMLElement} */ (button.closest("[data-picker]"));
  const field = fieldOf(picker);
  const { cards, unread } = readingOf(picker) ?? { cards: [], unread: [field.value] };
  const { place } = button.dataset;
  const code = button.getAttribute("value") ?? "";
  const now = place ? cards.filter((_, at) => at !== Number(place)) : afterKey(picker, cards, code);
  field.value = [...now, ...unread].join(" ");
  announceInput(field);
}

/**
 * @param {HTMLElement} row
 * @param {HTMLInputElement} box
 */
function limitChoice(row, box) {
  const most = Number(row.dataset.choose);
  const earlier = tickOrders.get(row) ?? all(row, ":checked", HTMLInputElement);
  const ticked = [...earlier.filter((other) => other !== box), box].filter((other) => other.checked);
  for (const surplus of ticked.splice(0, ticked.length - most)) surplus.checked = false;
  tickOrders.set(row, ticked);
  if ("send" in row.dataset && ticked.length === most) box.form?.requestSubmit();
}

/** @param {HTMLElement} button */
function tickAsTold(button) {
  const row = one(button.closest("form") ?? document, "[data-choose]");
  const codes = (button.dataset.tick ?? "").split(" ");
  for (const box of all(row, "input", HTMLInputElement)) box.checked = codes.includes(box.value);
  tickOrders.delete(row);
  announceInput(one(row, ":checked"));
}

/** @param {AbortSignal} signal */
export function start(signal) {
  on(signal, "click", "[data-picker] :is(.keys, [data-chosen]) button", tap);
  on(signal, "click", "[data-tick]", tickAsTold);
  // In the capture phase, so that whatever saves the form sees the result.
  const first = { capture: true };
  on(signal, "input", "[data-picker]", showPicker, first);
  on(
    signal,
    "input",
    "[data-choose]",
    (row, { target }) => limitChoice(row, /** @type {HTMLInputElement} */ (target)),
    first,
  );
  all(document, "[data-picker]").forEach(showPicker);
}
