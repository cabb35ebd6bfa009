// The Watching page's voice, and the switches that this phone remembers.

import { find } from "../core/dom.js";
import { load, store } from "../core/stored.js";

/** Speech that has not begun by then is taken to be waiting for a tap. */
const LOCKED_MS = 2500;

/** The switches that are on, by name. @type {Record<string, boolean>} */
export const switches = { speech: true, ...load("localStorage", "watching") };

/** A browser lets a document speak only after a tap, and an iPhone only once it has spoken during one. */
let unlocked = false;

/** @param {string} name */
export function toggle(name) {
  switches[name] = !switches[name];
  store("localStorage", "watching", switches);
  if (!switches.speech) hush();
}

export const hush = () => globalThis.speechSynthesis?.cancel();

/** @param {string} text */
export function speak(text) {
  if (!(text && switches.speech && globalThis.speechSynthesis)) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = document.documentElement.lang;
  utterance.onstart = () => setUnlocked();
  // Where speech fails for another reason, a tap would not help.
  utterance.onerror = ({ error }) => error === "not-allowed" || setUnlocked();
  speechSynthesis.speak(utterance);
  if (!unlocked) setTimeout(showUnlockButton, LOCKED_MS);
}

/** To be called during any tap. */
export function unlock() {
  if (!unlocked) globalThis.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  setUnlocked();
}

function setUnlocked() {
  unlocked = true;
  showUnlockButton();
}

function showUnlockButton() {
  find(document, "#watch-unlock")?.toggleAttribute("hidden", unlocked);
}
