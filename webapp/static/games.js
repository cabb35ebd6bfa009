// Keeps a game's pages up to date with other phones, and a few small comforts of the shared pages.
"use strict";
(() => {
  const POLL_MS = 1200;
  const IDLE_POLL_MS = 10_000;
  const IDLE_AFTER_MS = 45 * 60_000;

  let lastSignOfLife = Date.now();
  let timer;

  function poll() {
    const live = document.getElementById("live");
    if (live && !document.hidden) htmx.trigger(live, "poll");
    clearTimeout(timer);
    timer = setTimeout(poll, Date.now() - lastSignOfLife > IDLE_AFTER_MS ? IDLE_POLL_MS : POLL_MS);
  }

  function wake() {
    const wasIdle = Date.now() - lastSignOfLife > IDLE_AFTER_MS;
    lastSignOfLife = Date.now();
    if (wasIdle) poll();
  }

  timer = setTimeout(poll, POLL_MS);
  document.addEventListener("pointerdown", wake);
  document.addEventListener("visibilitychange", poll);
  addEventListener("online", poll);

  // Once someone is entering something, or is on their way elsewhere, only the scores may change under them.
  const holdStill = () => document.querySelector("[data-redraw]")?.removeAttribute("data-redraw");
  document.addEventListener("input", holdStill);
  document.addEventListener("submit", holdStill, true);
  document.addEventListener("click", ({ target }) => target.matches("input[type=file]") && holdStill());
  let leaving = false;
  addEventListener("beforeunload", () => {
    leaving = true;
    setTimeout(() => (leaving = false), 3000); // A download starts like a navigation, but the page stays.
  });

  document.addEventListener("htmx:beforeSwap", (event) => {
    if (event.target.id !== "live" || event.detail.xhr.status !== 200) return;
    wake();
    const redraw = event.target.closest("[data-redraw]");
    // The news may be of this phone's own form, which is still on its way.
    if (redraw || document.querySelector("form.htmx-request") || leaving) event.detail.shouldSwap = false;
    if (redraw && !leaving) location.reload();
  });

  document.addEventListener("click", ({ target }) => {
    document.querySelectorAll(".menu[open]").forEach((menu) => (menu.open = menu.contains(target)));
    const button = target.closest("[data-copy]");
    if (!button) return;
    document.getElementById(button.dataset.copy).select();
    // navigator.clipboard does not exist over plain HTTP.
    if (document.execCommand("copy")) button.textContent = "Copied";
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") document.querySelector(".menu[open]")?.removeAttribute("open");
  });

  document.addEventListener("htmx:load", () => {
    const format = { weekday: "short", day: "numeric", month: "short", year: "numeric" };
    for (const time of document.querySelectorAll("time[data-local]")) {
      time.textContent = new Date(time.dateTime).toLocaleDateString(undefined, format);
    }
  });
})();
