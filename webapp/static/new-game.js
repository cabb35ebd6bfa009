// The New game form: always one spare seat, "Who starts" in step with the names, and presets that fill in their rules.
"use strict";
(() => {
  const seats = (form) => [...form.querySelectorAll("[name=player]")];

  function keepSpareSeat(form) {
    const inputs = seats(form);
    const last = inputs.at(-1);
    if (!last.value.trim() || inputs.length >= form.dataset.most) return;
    const seat = last.parentElement.cloneNode(true);
    const label = `Player ${inputs.length + 1}`;
    Object.assign(seat.firstElementChild, { value: "", placeholder: label }).setAttribute("aria-label", label);
    last.parentElement.after(seat);
  }

  function listStarters(form) {
    const starter = form.elements.starter;
    if (!starter) return;
    const named = seats(form).map((input, seat) => [input.value.trim(), String(seat)]).filter(([name]) => name);
    const options = named.map(([name, seat]) => new Option(name, seat, false, seat === starter.value));
    starter.replaceChildren(starter.options[0], ...options);
  }

  function applyPreset(form, preset) {
    form.elements.shown_preset.value = preset;
    for (const [name, text] of Object.entries(JSON.parse(form.dataset.presets)[preset])) {
      for (const field of form.querySelectorAll(`[name="${name}"]:not([type=hidden])`)) {
        if (field.matches("[type=checkbox], [type=radio]")) field.checked = field.value === text;
        else field.value = text;
      }
    }
  }

  function refresh(form) {
    keepSpareSeat(form);
    listStarters(form);
    for (const input of seats(form)) input.nextElementSibling.hidden = !input.value;
  }

  document.addEventListener("click", ({ target }) => {
    const input = target.closest("[data-unseat]")?.previousElementSibling;
    if (!input) return;
    input.value = "";
    refresh(input.form);
  });

  document.addEventListener("input", ({ target }) => {
    if (target.name === "player") refresh(target.form);
    if (target.name === "preset") applyPreset(target.form, target.value);
    const goal = target.closest(".goal")?.querySelector("[type=radio]");
    if (goal) goal.checked = true;
  });

  // Enter after a name goes on to the next seat; on an empty seat it starts the game.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.target.name !== "player" || !event.target.value) return;
    event.preventDefault();
    event.target.parentElement.nextElementSibling?.firstElementChild.focus();
  });

  document.addEventListener("htmx:load", () => refresh(document.getElementById("new-game")));
})();
