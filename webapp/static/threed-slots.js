// [data-slots]: tap a slot, then an art card. Each slot keeps its codes in its own field, and no card is in two.
"use strict";
(() => {
  const NONE = "__"; // The hole, or an empty pile.

  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const field = (slot) => slot.nextElementSibling;
  const codes = (slot) => field(slot).value.split(" ").filter(Boolean);
  const chosen = (root) => root.querySelector("[data-slot][aria-pressed=true]");
  const isUnsure = (slot) => slot.classList.contains("unsure");

  function fill(root, slot, cards, unsure = false) {
    const faces = cards.map((code) => root.querySelector(`.palette [data-card="${code}"] > *`).cloneNode(true));
    field(slot).value = cards.join(" ");
    slot.querySelector(".held").replaceChildren(...faces);
    slot.classList.toggle("unsure", unsure);
  }

  function choose(root, slot) {
    const slots = all(root, "[data-slot]");
    const used = slots.flatMap(codes);
    for (const other of slots) other.setAttribute("aria-pressed", other === slot);
    for (const doubt of all(root, "[data-doubt]")) doubt.hidden = doubt.dataset.doubt !== slot?.dataset.slot;
    for (const key of all(root, ".palette [data-card]")) {
      key.classList.toggle("used", used.includes(key.dataset.card));
      key.disabled = !slot || (key.dataset.card === NONE && !("none" in slot.dataset));
    }
  }

  // The next slot that needs an answer, going round from this one.
  function wanting(root, from) {
    const slots = all(root, "[data-slot]");
    const round = [...slots.slice(slots.indexOf(from) + 1), ...slots];
    return round.find(isUnsure) ?? round.find((slot) => !("many" in slot.dataset) && !codes(slot).length);
  }

  function place(root, slot, code) {
    const before = codes(slot);
    const many = "many" in slot.dataset;
    const other = all(root, "[data-slot]").find((other) => other !== slot && codes(other).includes(code));
    // Two places in the grid change cards, and the one that was not tapped is left in doubt.
    if (other?.closest(".board")) fill(root, other, before, before.length > 0);
    else if (other) fill(root, other, codes(other).filter((held) => held !== code));
    if (before.includes(code) && (many || "optional" in slot.dataset)) fill(root, slot, before.filter((held) => held !== code));
    else fill(root, slot, many ? [...before, code] : [code]);

    const unsure = root.querySelector("[name=unsure]");
    if (unsure) unsure.value = all(root, ".unsure").map((slot) => slot.dataset.slot).join(" ");
    field(slot).dispatchEvent(new Event("input", { bubbles: true }));
    choose(root, many ? slot : (wanting(root, slot) ?? root.querySelector("[data-many]")));
  }

  document.addEventListener("click", ({ target }) => {
    const root = target.closest("[data-slots]");
    const button = root && target.closest("[data-slot], [data-card]");
    if (button?.dataset.card) place(root, chosen(root), button.dataset.card);
    else if (button) choose(root, button);
  });

  function begin() {
    for (const root of all(document, "[data-slots]")) if (!chosen(root)) choose(root, wanting(root));
  }
  document.addEventListener("htmx:load", begin);
  begin();
})();
