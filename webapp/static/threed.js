// Threed's grid in motion: a plan step by step, a slide of one's own, and forms that go as soon as they are complete.
"use strict";
(() => {
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const placeOf = (piece) => 4 * piece.dataset.row + Number(piece.dataset.column);
  const touch = (a, b) => Math.abs((a >> 2) - (b >> 2)) + Math.abs((a & 3) - (b & 3)) === 1;

  function put(piece, place) {
    piece.dataset.row = place >> 2;
    piece.dataset.column = place & 3;
  }

  // [data-walk]: step 0 is the whole plan, then comes the grid before each slide, and last the grid as it ends.
  function showStep(walk, step) {
    const last = Number(walk.dataset.last);
    walk.dataset.walk = step;
    for (const piece of all(walk, "[data-path]")) put(piece, piece.dataset.path.split(" ")[Math.max(step - 1, 0)]);
    for (const part of all(walk, "[data-steps]")) {
      part.toggleAttribute("hidden", !part.dataset.steps.split(" ").includes(String(step)));
    }
    for (const button of all(document, "[data-next-step]")) {
      button.textContent = step === 0 ? "Step by step" : step === last ? "Whole plan" : "Next step";
    }
  }

  // [data-sliding]: the field holds the places of the cards slid, and the grid is redrawn from it.
  const slidesOf = (root) => root.querySelector("[name=slides]").value.split(" ").filter(Boolean).map(Number);

  function showSlides(root) {
    const pieces = all(root, "[data-start]");
    const allowed = Number(root.querySelector("[name=allowed]").value);
    const holes = [Number(root.dataset.sliding)];
    for (const piece of pieces) put(piece, piece.dataset.start);
    for (const place of slidesOf(root)) {
      const piece = pieces.find((piece) => placeOf(piece) === place);
      if (!piece || !touch(place, holes.at(-1))) break;
      put(piece, holes.at(-1));
      holes.push(place);
    }
    root.querySelector("[name=slides]").value = holes.slice(1).join(" ");
    for (const piece of pieces) {
      const goesBack = placeOf(piece) === holes.at(-2);
      piece.disabled = !goesBack && (holes.length > allowed || !touch(placeOf(piece), holes.at(-1)));
      piece.toggleAttribute("data-goes-back", goesBack);
    }
    root.querySelector("output").value = holes.length - 1;
  }

  function slide(root, piece) {
    const field = root.querySelector("[name=slides]");
    const slides = slidesOf(root);
    field.value = ("goesBack" in piece.dataset ? slides.slice(0, -1) : [...slides, placeOf(piece)]).join(" ");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // A rank that has been played in the chosen suit cannot be played again.
  function showRanks(form) {
    const suit = form.querySelector("[data-played]:checked");
    for (const rank of suit ? all(form, "[name=rank]") : []) {
      rank.disabled = suit.dataset.played.includes(rank.value);
      rank.checked &&= !rank.disabled;
    }
  }

  document.addEventListener("click", ({ target }) => {
    const walk = document.querySelector("[data-walk]");
    const button = target.closest("[data-next-step], [data-start]");
    if (!button) return;
    if ("start" in button.dataset) slide(button.closest("[data-sliding]"), button);
    else showStep(walk, (Number(walk.dataset.walk) + 1) % (Number(walk.dataset.last) + 1));
  });

  document.addEventListener("input", ({ target }) => {
    const sliding = target.closest("[data-sliding]");
    if (sliding) showSlides(sliding);
    if ("played" in target.dataset) showRanks(target.form);
  });

  // button[data-when-chosen] is pressed by the tap that completes its form. Arrow keys only move through the choices.
  let byKeyboard = false;
  document.addEventListener("keydown", () => (byKeyboard = true));
  document.addEventListener("pointerdown", () => (byKeyboard = false));
  document.addEventListener("change", ({ target }) => {
    const button = target.type === "radio" && target.form?.querySelector("[data-when-chosen]");
    if (button && !byKeyboard && target.form.checkValidity()) target.form.requestSubmit(button);
  });

  function begin() {
    all(document, "[data-sliding]").forEach(showSlides);
    all(document, "form").forEach(showRanks);
  }
  document.addEventListener("htmx:load", begin);
  begin();
})();
