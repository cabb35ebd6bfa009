// Kerala's hands: a keypad that steps from player to player, and tapped cards that add themselves up.
import { all, find, on, one, word } from "../../../static/core/dom.js";
import { announceInput, showPicker } from "../../../static/widgets/picker.js";

const MOST_DIGITS = 3;
const hands = () => all(document, "[data-hand]", HTMLInputElement);
const current = () => find(document, "[data-hand].current", HTMLInputElement);
const openCards = () => find(document, "[data-hands] details[open]", HTMLDetailsElement);

/** The first digit after a move replaces what was there. */
let overwrite = true;

/** The next empty hand round the table, leaving out the one being typed. */
function nextEmpty() {
  const fields = hands();
  const at = fields.findIndex((field) => field.classList.contains("current"));
  return [...fields.slice(at + 1), ...fields.slice(0, Math.max(at, 0))].find((field) => !field.value);
}

function labelMainButton() {
  const button = find(document, "[data-next]");
  if (button) button.textContent = word(openCards() ? "done" : nextEmpty() ? "next" : "score");
}

/** @param {Element} field */
function makeCurrent(field) {
  if (!find(document, "[data-keypad]")) return;
  for (const other of hands()) other.classList.toggle("current", other === field);
  overwrite = true;
  labelMainButton();
}

/**
 * Does what the main button says, unless that is to send the form.
 * @param {Event} event
 */
function moveOn(event) {
  const [cards, next] = [openCards(), nextEmpty()];
  if (!cards && !next) return;
  event.preventDefault();
  if (cards) cards.open = false;
  next?.focus();
}

/** @param {HTMLElement} key A digit, or the key that rubs one out. */
function press(key) {
  const [field, digit] = [current(), key.dataset.digit];
  if (!field) return;
  field.value = digit ? (overwrite ? "" : field.value.slice(0, MOST_DIGITS - 1)) + digit : field.value.slice(0, -1);
  overwrite = false;
  field.scrollIntoView({ block: "nearest" });
  announceInput(field);
}

/**
 * Copies the picker's chosen cards under the player's name, and gives their value.
 * @param {HTMLElement} row
 */
function showHeld(row) {
  showPicker(one(row, "[data-picker]"));
  const cards = all(row, "[data-chosen] .card").map((card) => /** @type {HTMLElement} */ (card.cloneNode(true)));
  for (const card of cards) card.classList.add("small");
  one(row, "[data-held]").replaceChildren(...cards);
  /** @type {Record<string, number>} */
  const named = { A: 1, J: 10, Q: 10, K: 10, JOKER: Number(one(document, "[data-hands]").dataset.joker) };
  const values = cards
    .map((card) => card.dataset.code?.replace(/[SHDC]$/, "") ?? "")
    .map((rank) => named[rank] ?? Number(rank));
  return values.length ? String(values.reduce((sum, value) => sum + value)) : "";
}

/**
 * A hand is its number or its cards, whichever was touched last.
 * @param {HTMLElement} row
 * @param {Event} input
 */
function keepInStep(row, { target }) {
  const [number, cards] = [one(row, "[data-hand]", HTMLInputElement), one(row, "[data-typed]", HTMLInputElement)];
  if (target === cards) {
    number.value = showHeld(row);
  } else if (target === number) {
    cards.value = "";
    showHeld(row);
  }
  warnOfHighCall();
  labelMainButton();
}

/** Hands that were keyed for the wrong players mostly show as a call above the limit. */
function warnOfHighCall() {
  const caller = find(document, "[data-hands] [name=caller]:checked", HTMLInputElement);
  const value = Number(caller && one(caller.closest("li") ?? document, "[data-hand]", HTMLInputElement).value);
  const warning = one(document, "[data-limit]");
  const isHigh = caller && value > Number(warning.dataset.limit);
  warning.textContent = isHigh ? word("high_call", { name: caller.value, value }) : "";
}

/** @param {HTMLElement} key A rank to add to one's own hand, or the key that takes the last away. */
function pressRank(key) {
  const field = one(document, "[name=hand]", HTMLInputElement);
  const ranks = field.value.split(" ").filter(Boolean);
  field.value = (key.dataset.rank ? [...ranks, key.dataset.rank] : ranks.slice(0, -1)).join(" ");
  announceInput(field);
}

/** @param {HTMLElement} cards */
function followFold(cards) {
  const row = cards.closest("li");
  if (row && cards.hasAttribute("open")) {
    makeCurrent(one(row, "[data-hand]"));
    row.scrollIntoView({ block: "start" });
  }
  labelMainButton();
}

/** @param {AbortSignal} signal */
export function start(signal) {
  // In the capture phase, so that whatever saves the form sees the result.
  on(signal, "input", "[data-hands] li", keepInStep, { capture: true });
  on(signal, "toggle", "[data-hands] details", followFold, { capture: true });
  on(signal, "focusin", "[data-hand]", makeCurrent);
  on(signal, "click", "[data-digit]", press);
  on(signal, "click", "[data-rank]", pressRank);
  on(signal, "click", "[data-next]", (_, event) => moveOn(event));
  on(signal, "keydown", "[data-hand], [data-hands] [data-typed]", (_, event) => event.key === "Enter" && moveOn(event));

  all(document, "[data-hands] li").forEach(showHeld);
  if (find(document, "[data-limit]")) warnOfHighCall();
  if (!find(document, "[data-keypad]")) return;
  for (const field of hands()) field.inputMode = "none";
  makeCurrent(nextEmpty() ?? hands()[0]);
}
