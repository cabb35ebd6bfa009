// The Watching page: its buttons, what it says, and going back to it after a turn has been entered by hand.

import { all, find, on, one } from "../core/dom.js";
import { visit, whenIdle } from "../core/pages.js";
import { cameraIsOffered } from "./camera.js";
import { Watcher } from "./watch-camera.js";
import { settings, speak, toggle } from "./watch-voice.js";

/** @type {Watcher | null} */
let watcher = null;
/** @type {import("./watch-camera.js").Kept} */
const kept = { game: "", memory: "", facing: "environment" };
/** Somebody has started watching, and nobody has stopped it. */
let wanted = false;
/** @type {Set<string>} */
const said = new Set();

/** @param {boolean} afresh Whether watching has just begun, so that what the page shows is old news. */
function sayWhatIsNew(afresh) {
  const news = all(document, "[data-say]").filter(({ dataset }) => !said.has(dataset.say ?? ""));
  for (const { dataset } of news) said.add(dataset.say ?? "");
  const wished = news.filter((saying) => !saying.dataset.switch || settings[saying.dataset.switch]);
  speak(afresh ? "Watching the table." : wished.map((saying) => saying.textContent).join(" "));
}

function showSettings() {
  for (const button of all(document, "[data-setting]")) {
    button.setAttribute("aria-pressed", String(Boolean(settings[settingOf(button)])));
  }
  for (const part of all(document, "[data-switched]")) part.hidden = !settings[part.dataset.switched ?? ""];
}

const settingOf = (/** @type {HTMLElement} */ button) => button.dataset.setting ?? "";

/** The camera rests on other pages. The table leads back here, until somebody stops watching or leaves the game. */
function followThePage() {
  if (find(document, "#watching")) return;
  watcher?.stop();
  watcher = null;
  wanted &&= find(document, "#live") !== null;
  const way = find(document, "a[data-watch-start]", HTMLAnchorElement);
  if (wanted && way) passOn(way, way.href);
}

/**
 * Goes on to an address in place of the page that has just come, unless that has gone again.
 * @param {Element} partOfPage
 * @param {string} address
 */
async function passOn(partOfPage, address) {
  await whenIdle();
  if (partOfPage.isConnected) await visit(address, { history: "replace" });
}

function stopWanting() {
  wanted = false;
}

/** @param {AbortSignal} signal */
export function start(signal) {
  const page = one(document, "#watching");
  const { secure, table, game = "" } = page.dataset;
  if (!cameraIsOffered() && !isSecureContext && secure) {
    passOn(page, secure);
    return;
  }
  if (game !== kept.game) {
    watcher?.stop();
    watcher = null;
    Object.assign(kept, { game, memory: "" });
  }
  if (watcher?.figure.isConnected) watcher.reconsider();
  else {
    watcher?.stop();
    watcher = new Watcher(kept);
  }
  sayWhatIsNew(!wanted);
  wanted = true;
  showSettings();

  // Adding the same listener again does nothing, and these must outlive the page.
  document.addEventListener("page:shown", followThePage);
  addEventListener("popstate", stopWanting);

  on(signal, "click", "a", (link) => link.getAttribute("href") === table && stopWanting(), { capture: true });
  on(signal, "click", "[data-flip]", () => watcher?.flip());
  on(signal, "click", "[data-fields]", (button) => watcher?.answer(button.dataset.fields ?? ""));
  on(signal, "click", "[data-setting]", (button) => {
    toggle(settingOf(button));
    showSettings();
    // An iPhone speaks only once it has done so at a tap.
    if (settingOf(button) === "speech") speak("Speech is on.");
  });
  // While the table is still no frame is sent, so it is the poll for other phones that finds a connection lost.
  on(signal, "htmx:beforeSwap", "#live", () => watcher?.takeConnection(true));
  for (const failure of /** @type {const} */ (["htmx:sendError", "htmx:timeout"])) {
    on(signal, failure, "#live", () => watcher?.takeConnection(false));
  }
}
