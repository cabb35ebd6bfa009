// The Watching page: its buttons, what it says, and going back to it after a turn has been entered or corrected.

import { canStayAwake } from "../core/awake.js";
import { all, find, on, one, word } from "../core/dom.js";
import { visit, whenIdle } from "../core/pages.js";
import { cameraIsOffered } from "./camera.js";
import { Reader } from "./watch-reader.js";
import { hush, speak, switches, toggle, unlock } from "./watch-voice.js";

/** @type {Reader | null} */
let reader = null;
/** Somebody has started watching, and nobody has stopped it. */
let wanted = false;
/** A form has been accepted since the last page was shown. */
let saved = false;
/** The sentence for when another page is shown, which cannot hand it over. */
let pausedText = "";
/** @type {Set<string>} */
const said = new Set();

const isSwitchedOn = (/** @type {HTMLElement} */ { dataset }) => !dataset.switch || switches[dataset.switch];

/** @param {boolean} afresh Whether watching has just begun, so that what the page shows is old news. */
function sayWhatIsNew(afresh) {
  const news = all(document, "[data-say]").filter(({ dataset }) => !said.has(dataset.say ?? ""));
  for (const { dataset } of news) said.add(dataset.say ?? "");
  const worthSaying = news.filter((each) => isSwitchedOn(each) && (!afresh || each.hasAttribute("data-asks")));
  speak([...(afresh ? [word("watching")] : []), ...worthSaying.map((each) => each.textContent)].join(" "));
}

function sayAllAgain() {
  const announcements = all(document, "[data-say]").filter(isSwitchedOn);
  const texts = [
    ...announcements.map((each) => each.dataset.repeated ?? each.textContent),
    reader?.running?.panel.text,
  ];
  hush();
  speak(texts.filter(Boolean).join(" ") || word("watching"));
}

function showSwitches() {
  for (const button of all(document, "[data-setting]")) {
    button.setAttribute("aria-pressed", String(Boolean(switches[button.dataset.setting ?? ""])));
  }
  for (const part of all(document, "[data-switched]")) part.hidden = !switches[part.dataset.switched ?? ""];
}

/** @param {string} name */
function flipSwitch(name) {
  toggle(name);
  showSwitches();
  if (!switches[name]) return;
  const governed = all(document, `[data-switch="${name}"]`).map((each) => each.dataset.repeated ?? each.textContent);
  speak(name === "speech" ? word("speech_on") : governed.join(" "));
}

/** The camera rests on other pages. The table and a saved correction lead back here, until somebody stops watching. */
function followThePage() {
  const corrected = saved && location.pathname === reader?.page.history;
  saved = false;
  if (!reader || find(document, "#watching")) return;
  const live = find(document, "#live");
  wanted &&= live !== null;
  if (live && wanted && (corrected || location.pathname === reader.page.table)) passOn(live, reader.page.here ?? "");
  else if (wanted && reader.running) speak(pausedText);
  reader.pause();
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

function noteSaved() {
  saved = true;
}

/** @param {AbortSignal} signal */
export function start(signal) {
  const page = one(document, "#watching");
  const { secure, table, here } = page.dataset;
  if (!cameraIsOffered() && !isSecureContext && secure) {
    passOn(page, secure);
    return;
  }
  if (!reader || reader.page.here !== here) {
    reader?.pause();
    reader = new Reader(page.dataset);
  }
  const { running } = reader;
  reader.resume();
  if (wanted && !running) speak(word("watching_again"));
  sayWhatIsNew(!wanted);
  wanted = true;
  pausedText = word("watching_paused");
  showSwitches();
  one(page, "#watch-sleeps").hidden = canStayAwake();

  // Adding the same listener again does nothing, and these must outlive the page.
  document.addEventListener("page:shown", followThePage);
  document.addEventListener("form:accepted", noteSaved, { capture: true });
  addEventListener("popstate", stopWanting);

  document.addEventListener("click", unlock, { signal });
  on(signal, "click", "a", (link) => link.getAttribute("href") === table && stopWanting(), { capture: true });
  on(signal, "click", "[data-flip]", () => reader?.flip());
  on(signal, "click", "#watch-question [name=restart]", () => reader?.running?.camera.restart());
  on(signal, "click", "[data-repeat]", sayAllAgain);
  on(signal, "click", "[data-fields]", (button) => reader?.answer(button.dataset.fields ?? ""));
  on(signal, "click", "[data-setting]", (button) => flipSwitch(button.dataset.setting ?? ""));
  // While the table is still no frame is sent, so it is the poll for other phones that finds a connection lost.
  document.addEventListener("live:connected", () => reader?.takeConnection(true), { signal });
  document.addEventListener("live:lost", () => reader?.takeConnection(false), { signal });
}
