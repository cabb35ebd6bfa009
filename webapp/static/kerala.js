// Kerala's hands: a keypad that steps from player to player, and tapped cards that add themselves up.
"use strict";
(() => {
  const hands = () => [...document.querySelectorAll("[data-hand]")];
  const current = () => document.querySelector("[data-hand].current");
  const openCards = () => document.querySelector("[data-hands] details[open]");
  const changed = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));
  let overwrite = true; // The first digit after a move replaces what was there.

  // The next empty hand round the table, leaving out the one being typed.
  function nextEmpty() {
    const all = hands();
    const at = all.indexOf(current());
    return [...all.slice(at + 1), ...all.slice(0, Math.max(at, 0))].find((field) => !field.value);
  }

  function labelMainButton() {
    const button = document.querySelector("[data-next]");
    if (button) button.textContent = openCards() ? "Done" : nextEmpty() ? "Next" : "Score";
  }

  function makeCurrent(field) {
    if (!document.querySelector("[data-keypad]")) return;
    hands().forEach((other) => other.classList.toggle("current", other === field));
    overwrite = true;
    labelMainButton();
  }

  // Does what the main button says, unless that is to send the form.
  function moveOn(event) {
    const [cards, next] = [openCards(), nextEmpty()];
    if (!cards && !next) return;
    event.preventDefault();
    if (cards) cards.open = false;
    next?.focus();
  }

  function press(digit) {
    const field = current();
    field.value = digit ? (overwrite ? "" : field.value.slice(0, 2)) + digit : field.value.slice(0, -1);
    overwrite = false;
    field.scrollIntoView({ block: "nearest" });
    changed(field);
  }

  // Copies the picker's chosen cards under the player's name, and gives their value.
  function showHeld(row) {
    const cards = [...row.querySelectorAll("[data-chosen] .card")].map((card) => card.cloneNode(true));
    cards.forEach((card) => card.classList.add("small"));
    row.querySelector("[data-held]").replaceChildren(...cards);
    const named = { A: 1, J: 10, Q: 10, K: 10, Jk: Number(row.closest("[data-hands]").dataset.joker) };
    const values = cards.map((card) => named[card.textContent] ?? Number(card.textContent));
    return values.length ? values.reduce((sum, value) => sum + value) : "";
  }

  // A hand is its number or its cards, whichever was touched last. This runs before the form is saved.
  document.addEventListener(
    "input",
    ({ target }) => {
      const row = target.closest("[data-hands] li");
      if (!row) return;
      const [number, cards] = [row.querySelector("[data-hand]"), row.querySelector("[data-typed]")];
      if (target === cards) {
        number.value = showHeld(row);
      } else if (target !== number) {
        if (target.name === "caller" && !number.value && !current()?.value) number.focus();
      } else if (cards.value) {
        const typed = number.value;
        cards.value = "";
        changed(cards);
        number.value = typed;
      }
      labelMainButton();
    },
    true,
  );

  document.addEventListener("focusin", ({ target }) => target.matches("[data-hand]") && makeCurrent(target));

  document.addEventListener("click", (event) => {
    const key = event.target.closest("[data-digit]");
    if (key) press(key.dataset.digit);
    if (event.target.closest("[data-next]")) moveOn(event);
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("[data-hand], [data-hands] [data-typed]")) moveOn(event);
  });

  document.addEventListener(
    "toggle",
    ({ target }) => {
      if (!target.matches("[data-hands] details")) return;
      if (target.open) {
        makeCurrent(target.parentElement.querySelector("[data-hand]"));
        target.parentElement.scrollIntoView({ block: "start" });
      }
      labelMainButton();
    },
    true,
  );

  // Polls load fragments too, and must not move the keypad's place.
  document.addEventListener("htmx:load", () => {
    document.querySelectorAll("[data-hands] li").forEach(showHeld);
    if (current() || !document.querySelector("[data-keypad]")) return;
    hands().forEach((field) => (field.inputMode = "none"));
    makeCurrent(nextEmpty() ?? hands()[0]);
  });
})();
