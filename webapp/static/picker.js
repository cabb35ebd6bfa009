// The card picker. Its text field is the truth: a tap edits the text, and the keys and the row show what it says.
// The server reads the text again, and names anything that is not a card.
"use strict";
(() => {
  const RANKS = { ace: "A", two: "2", three: "3", four: "4", five: "5", six: "6", seven: "7", eight: "8", nine: "9", ten: "10", jack: "J", queen: "Q", king: "K", t: "10" };
  const SIGNS = { S: "s♠♤", H: "h♥♡❤", D: "d♦♢", C: "c♣♧" };
  const CARD = new RegExp(
    `joker|jk|🃏|(${Object.keys(RANKS).join("|")}|10|[2-9ajqk])\\s*(?:of\\s*)?(spades?|hearts?|diamonds?|clubs?|[${Object.values(SIGNS).join("")}])\\ufe0f?`,
    "giu",
  );

  function cardsIn(text) {
    return [...text.matchAll(CARD)].map(({ 0: written, 1: rank, 2: suit, index }) => {
      const letter = suit && Object.keys(SIGNS).find((key) => SIGNS[key].includes(suit[0].toLowerCase()));
      const code = rank ? (RANKS[rank.toLowerCase()] ?? rank.toUpperCase()) + letter : "JOKER";
      return { code, from: index, to: index + written.length };
    });
  }

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  function chosenCard(key, place) {
    const face = element("span", `card ${key.classList[0]}`, element("b", "", key.textContent), key.querySelector("svg").cloneNode(true));
    face.setAttribute("role", "img");
    face.setAttribute("aria-label", key.firstElementChild.getAttribute("aria-label"));
    const button = Object.assign(element("button", "card-button", element("span", "sr-only", "Take away the "), face), { type: "button" });
    button.dataset.place = place;
    return button;
  }

  function show(picker) {
    const codes = cardsIn(picker.querySelector("[data-typed]").value).map(({ code }) => code);
    const keys = new Map([...picker.querySelectorAll(".keys button")].map((key) => [key.value, key]));
    keys.forEach((key, code) => key.setAttribute("aria-pressed", codes.includes(code)));
    const count = Number(picker.dataset.count);
    picker.querySelector("[data-chosen]").replaceChildren(
      ...codes.flatMap((code, place) => (keys.has(code) ? chosenCard(keys.get(code), place) : [])),
      ...Array.from({ length: (count || 1) - codes.length }, () => element("span", "", element("span", "gap"))),
    );
    picker.querySelector("[data-tally]").textContent = count ? `${codes.length} of ${count} chosen` : `${codes.length} chosen`;
  }

  const without = (text, { from, to }) => `${text.slice(0, from).trimEnd()} ${text.slice(to).trimStart()}`;

  // A card is chosen or let go. When the row is full, a new card takes the place of the last one.
  function tapped(picker, text, code) {
    const cards = cardsIn(text);
    const same = cards.filter((card) => card.code === code);
    if (same.length >= (code === "JOKER" ? picker.dataset.jokers : 1)) return same.reduceRight(without, text);
    return `${(cards.length >= picker.dataset.most ? without(text, cards.at(-1)) : text).trimEnd()} ${code}`;
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-picker] :is(.keys, [data-chosen]) button");
    if (!button) return;
    const picker = button.closest("[data-picker]");
    const field = picker.querySelector("[data-typed]");
    const { place } = button.dataset;
    field.value = (place ? without(field.value, cardsIn(field.value)[place]) : tapped(picker, field.value, button.value)).trim();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });

  function limitChoice(row, box) {
    const earlier = row.order ?? [...row.querySelectorAll(":checked")];
    row.order = [...earlier.filter((other) => other !== box), box].filter((other) => other.checked);
    while (row.order.length > row.dataset.choose) row.order.shift().checked = false;
    if ("send" in row.dataset && row.order.length === Number(row.dataset.choose)) box.form.requestSubmit();
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-tick]");
    if (!button) return;
    const row = button.form.querySelector("[data-choose]");
    for (const box of row.querySelectorAll("input")) box.checked = button.dataset.tick.split(" ").includes(box.value);
    row.order = null;
    row.querySelector(":checked").dispatchEvent(new Event("input", { bubbles: true }));
  });

  // In the capture phase, so that whatever saves the form sees the result.
  document.addEventListener(
    "input",
    ({ target }) => {
      if (target.closest("[data-picker]")) show(target.closest("[data-picker]"));
      if (target.closest("[data-choose]")) limitChoice(target.closest("[data-choose]"), target);
    },
    true,
  );

  document.addEventListener("htmx:load", () => document.querySelectorAll("[data-picker]").forEach(show));
})();
