// What the Watching page says aloud, and this phone's choice of whether it does.
import { load, store } from "../core/stored.js";

/** @typedef {"speech" | "advice"} Setting */

/** @type {Record<Setting, boolean>} */
export const settings = { speech: true, advice: false, ...load("localStorage", "watching") };

/** @param {Setting} name */
export function toggle(name) {
  settings[name] = !settings[name];
  store("localStorage", "watching", settings);
  if (!settings.speech) globalThis.speechSynthesis?.cancel();
}

/** @param {string} text */
export function speak(text) {
  if (!(text && settings.speech && globalThis.speechSynthesis)) return;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: document.documentElement.lang }));
}
