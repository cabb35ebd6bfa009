// What the Watching page says aloud, and this phone's choice of whether it does.
import { load, store } from "../core/stored.js";

/** The switches that are on, by name. @type {Record<string, boolean>} */
export const settings = { speech: true, ...load("localStorage", "watching") };

/** @param {string} name */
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
