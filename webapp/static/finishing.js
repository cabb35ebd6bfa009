// The finishing order: a tap gives a player the next place. The places themselves live in the form's fields.
"use strict";
(() => {
  const fieldsOf = (order) => [...order.querySelectorAll("input")];

  function show(order) {
    const labels = JSON.parse(order.dataset.order);
    for (const field of fieldsOf(order)) {
      const button = field.closest("li").querySelector("button");
      button.setAttribute("aria-pressed", Boolean(field.value));
      button.querySelector("[data-place]").textContent = field.value;
      button.querySelector("[data-label]").textContent = labels[field.value - 1] ?? "";
    }
  }

  document.addEventListener("click", ({ target }) => {
    const order = target.closest("button")?.closest("[data-order]");
    if (!order) return;
    const fields = fieldsOf(order);
    const tapped = target.closest("li").querySelector("input");
    const place = Number(tapped.value);
    if (place) fields.filter((field) => field.value >= place).forEach((field) => (field.value = ""));
    else tapped.value = 1 + fields.filter((field) => field.value).length;
    show(order);
    if ("send" in order.dataset && fields.every((field) => field.value)) tapped.form.requestSubmit();
    else tapped.dispatchEvent(new Event("input", { bubbles: true }));
  });

  document.addEventListener("htmx:load", () => document.querySelectorAll("[data-order]").forEach(show));
})();
