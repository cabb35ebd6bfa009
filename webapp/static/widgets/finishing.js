// The finishing order: a tap gives a player the next place. The places themselves live in the form's fields.
import { all, on, one } from "../core/dom.js";

/** @param {HTMLElement} order */
function show(order) {
  /** @type {string[]} */
  const labels = JSON.parse(order.dataset.order ?? "[]");
  for (const player of all(order, "li")) {
    const place = one(player, "input", HTMLInputElement).value;
    one(player, "button").setAttribute("aria-pressed", String(Boolean(place)));
    one(player, "[data-place]").textContent = place;
    one(player, "[data-label]").textContent = labels[Number(place) - 1] ?? "";
  }
}

/**
 * A player who has a place gives it back, and so do those after them.
 * @param {HTMLElement} button
 */
function tap(button) {
  const order = /** @type {HTMLElement} */ (button.closest("[data-order]"));
  const fields = all(order, "input", HTMLInputElement);
  const tapped = one(button.closest("li") ?? order, "input", HTMLInputElement);
  const place = Number(tapped.value);
  if (place) for (const field of fields.filter((later) => Number(later.value) >= place)) field.value = "";
  else tapped.value = String(1 + fields.filter((field) => field.value).length);
  const unplaced = fields.filter((field) => !field.value);
  const isComplete = !place && unplaced.length <= 1;
  if (isComplete) for (const last of unplaced) last.value = String(fields.length);
  tapped.dispatchEvent(new Event("input", { bubbles: true }));
  if ("send" in order.dataset && isComplete) tapped.form?.requestSubmit();
}

/** @param {HTMLElement} order If somebody who had a place has left, those after them move up. */
function closeUp(order) {
  const placed = all(order, "input", HTMLInputElement).filter((field) => field.value);
  placed.sort((a, b) => Number(a.value) - Number(b.value));
  for (const [index, field] of placed.entries()) field.value = String(index + 1);
  show(order);
}

/** @param {AbortSignal} signal */
export function start(signal) {
  on(signal, "click", "[data-order] button", tap);
  on(signal, "input", "[data-order]", show);
  all(document, "[data-order]").forEach(closeUp);
}
