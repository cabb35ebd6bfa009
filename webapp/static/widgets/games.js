// The small comforts of a game's pages and a session's. It starts their long poll too.
import { all, find, on, one } from "../core/dom.js";
import { start as followOtherPhones } from "./waiting.js";

function showWhoIsToPlay() {
  const player = find(document, ".scores [aria-current=true]");
  const strip = player?.parentElement;
  if (player && strip) strip.scrollLeft = player.offsetLeft - strip.clientWidth / 2;
}

/** @param {AbortSignal} signal */
export function start(signal) {
  followOtherPhones(signal);
  showWhoIsToPlay();
  document.addEventListener("live:changed", showWhoIsToPlay, { signal });

  on(signal, "click", "body", (_, { target }) => {
    for (const menu of all(document, ".menu[open]", HTMLDetailsElement)) {
      menu.open = target instanceof Node && menu.contains(target);
    }
  });
  on(signal, "keydown", "body", (_, { key }) => {
    if (key === "Escape") find(document, ".menu[open]")?.removeAttribute("open");
  });

  on(signal, "click", "[data-copy]", (button) => {
    /** @type {HTMLInputElement} */ (one(document, `#${button.dataset.copy}`)).select();
    // navigator.clipboard does not exist over plain HTTP.
    if (document.execCommand("copy")) button.textContent = button.dataset.copied ?? "";
  });
}
