// [data-slots]: tap a slot, then an art card. Each slot keeps its codes in its own field, and no card is in two.
import { all, find, on, one } from "../../../static/core/dom.js";

const NONE = "__"; // The hole, or an empty pile.

const slots = () => all(document, "[data-slot]");
/** @param {HTMLElement} slot */
const fieldOf = (slot) => /** @type {HTMLInputElement} */ (slot.nextElementSibling);
/** @param {HTMLElement} slot */
const codesIn = (slot) => fieldOf(slot).value.split(" ").filter(Boolean);
/** @param {HTMLElement} slot */
const isUnsure = (slot) => slot.classList.contains("unsure");
/** @param {HTMLElement} slot */
const takesMany = (slot) => "many" in slot.dataset;

/**
 * @param {HTMLElement} slot
 * @param {string[]} codes
 */
function fill(slot, codes, unsure = false) {
  const faces = codes.map((code) => one(document, `.palette [data-card="${code}"] > *`).cloneNode(true));
  fieldOf(slot).value = codes.join(" ");
  one(slot, ".held").replaceChildren(...faces);
  slot.classList.toggle("unsure", unsure);
}

/** @param {HTMLElement | undefined} slot */
function choose(slot) {
  const used = slots().flatMap(codesIn);
  for (const other of slots()) other.setAttribute("aria-pressed", String(other === slot));
  for (const doubt of all(document, "[data-doubt]")) doubt.hidden = doubt.dataset.doubt !== slot?.dataset.slot;
  for (const key of all(document, ".palette [data-card]", HTMLButtonElement)) {
    key.classList.toggle("used", used.includes(key.dataset.card ?? ""));
    key.disabled = !slot || (key.dataset.card === NONE && !("none" in slot.dataset));
  }
}

/**
 * The next slot that needs an answer, going round from this one.
 * @param {HTMLElement} [from]
 */
function wanting(from) {
  const round = [...slots().slice(from ? slots().indexOf(from) + 1 : 0), ...slots()];
  return round.find(isUnsure) ?? round.find((slot) => !takesMany(slot) && !codesIn(slot).length);
}

/**
 * @param {HTMLElement} slot
 * @param {string} code
 */
function place(slot, code) {
  const before = codesIn(slot);
  /** @param {HTMLElement} holder */
  const others = (holder) => codesIn(holder).filter((held) => held !== code);
  const holder = slots().find((other) => other !== slot && codesIn(other).includes(code));
  // Two places in the grid change cards, and the one that was not tapped is left in doubt.
  if (holder?.closest(".board")) fill(holder, before, before.length > 0);
  else if (holder) fill(holder, others(holder));
  if (before.includes(code) && (takesMany(slot) || "optional" in slot.dataset)) fill(slot, others(slot));
  else fill(slot, takesMany(slot) ? [...before, code] : [code]);

  const unsure = find(document, "[name=unsure]", HTMLInputElement);
  const inDoubt = slots().filter(isUnsure);
  if (unsure) unsure.value = inDoubt.map((other) => other.dataset.slot).join(" ");
  fieldOf(slot).dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {AbortSignal} signal */
export function start(signal) {
  if (!slots().length) return;
  /** @type {string | null} The card whose tap moved the choice on. Tapping it again must not move the card too. */
  let justPlaced = null;
  on(signal, "click", "[data-slot]", (slot) => {
    justPlaced = null;
    choose(slot);
  });
  on(signal, "click", "[data-slots] [data-card]", ({ dataset: { card } }) => {
    const slot = find(document, "[data-slot][aria-pressed=true]");
    if (!slot || !card || card === justPlaced) return;
    place(slot, card);
    justPlaced = takesMany(slot) ? null : card;
    choose(takesMany(slot) ? slot : (wanting(slot) ?? slots().find(takesMany)));
  });
  choose(wanting());
}
