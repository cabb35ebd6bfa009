// Small behaviours that any page may ask for with a data- attribute.
"use strict";
(() => {
  const each = (selector, act) => document.querySelectorAll(selector).forEach(act);

  // form[data-keep]: half-entered input goes to the server as it changes, so that a reload loses nothing.
  // One save is on its way at a time, or an older one could land last.
  const unsaved = new Set();
  let saving = false;

  function save(form) {
    unsaved.delete(form);
    const fields = [...new FormData(form)].filter(([, value]) => typeof value === "string");
    return fetch(form.dataset.keep, { method: "POST", body: new URLSearchParams(fields), keepalive: true });
  }

  async function saveInTurn() {
    if (saving) return;
    saving = true;
    for (const form of unsaved) {
      try {
        await save(form);
      } catch {
        unsaved.add(form);
        break;
      }
    }
    saving = false;
  }

  document.addEventListener("input", ({ target }) => {
    if (!target.form?.dataset.keep || target.type === "file") return;
    unsaved.add(target.form);
    saveInTurn();
  });
  document.addEventListener("submit", ({ target }) => unsaved.delete(target), true);
  addEventListener("online", saveInTurn);
  addEventListener("pagehide", () => unsaved.forEach((form) => save(form).catch(() => {})));

  // time[data-countdown]: the server gives the seconds left, since a phone's own clock may be wrong.
  function tick() {
    each("[data-countdown]", (clock) => {
      clock.endsAt ??= Date.now() + 1000 * clock.dataset.countdown;
      const left = Math.ceil((clock.endsAt - Date.now()) / 1000);
      clock.textContent = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time is up";
    });
  }
  setInterval(tick, 500);

  // body[data-awake]: browsers offer the lock only over HTTPS, and drop it whenever the page is hidden.
  function stayAwake() {
    if ("awake" in document.body.dataset && !document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
  }
  document.addEventListener("visibilitychange", stayAwake);
  document.addEventListener("click", stayAwake, { once: true });
  stayAwake();

  document.addEventListener("change", ({ target }) => {
    if (!target.matches("[data-four-colour]")) return;
    document.documentElement.classList.toggle("four-colour", target.checked);
    document.cookie = `colours=${target.checked ? 4 : 2}; path=/; max-age=31536000; samesite=lax`;
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-go-back]")) history.back();
  });

  // A page brought back from the browser's memory would show an old score.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  document.addEventListener("htmx:load", () => {
    tick();
    each("[data-go-back]", (button) => (button.hidden = history.length < 2));
    each(".scores:has([aria-current=true])", (strip) => {
      strip.scrollLeft = strip.querySelector("[aria-current=true]").offsetLeft - strip.clientWidth / 2;
    });
  });
})();
