// form[data-keep]: half-entered input goes to that address as it changes, and the app draws it into the form again.
// Until the app has it, it is held in the browser's storage, so that a reload out of reach loses nothing either.
import { on } from "../core/dom.js";
import { mayPass, textOf } from "../core/requests.js";
import { load, store } from "../core/stored.js";

const TIMEOUT_MS = 5000;

/** @type {Map<string, string>} The encoded fields that the app does not have yet, by the address that keeps them. */
const unsaved = new Map(load("localStorage", "drafts"));
/** @type {Promise<void> | null} */
let saving = null;

const hold = () => store("localStorage", "drafts", unsaved.size ? [...unsaved] : null);

/** Whether this document may have been drawn without some input. During a reload, the last one goes on saving. */
export const mayLackInput = () => unsaved.size > 0 || Number(load("localStorage", "saved-at")) > performance.timeOrigin;

/** The forms on this page whose input the app does not have yet. */
export const unsavedForms = () => [...document.forms].filter((form) => unsaved.has(form.dataset.keep ?? ""));

/**
 * Posts fields to an address now, or else as soon as it can be reached.
 * @param {string} address
 * @param {URLSearchParams} fields
 */
export function keepFields(address, fields) {
  unsaved.set(address, fields.toString());
  hold();
  saveDrafts();
}

async function saveEach() {
  // The loop also meets whatever is noted while it waits.
  for (const [address, fields] of unsaved) {
    const body = new URLSearchParams(fields);
    const reply = await fetch(address, { method: "POST", body, signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (mayPass(reply)) return;
    store("localStorage", "saved-at", Date.now());
    const newest = unsaved.get(address);
    unsaved.delete(address);
    if (newest !== undefined && newest !== fields) unsaved.set(address, newest);
    hold();
  }
}

/** Hands the app what it lacks, if it can be reached. One save is on its way at a time, or an old one could land last. */
export function saveDrafts() {
  saving ??= saveEach()
    .catch(() => {})
    .finally(() => {
      saving = null;
    });
  return saving;
}

/**
 * The app has had this form itself.
 * @param {HTMLFormElement} form
 */
export function forgetDraft(form) {
  unsaved.delete(form.dataset.keep ?? "");
  hold();
}

/** @param {AbortSignal} signal */
export function start(signal) {
  on(signal, "input", "input:not([type=file]), select, textarea", (field) => {
    const { form } = /** @type {HTMLInputElement} */ (field);
    if (form?.dataset.keep) keepFields(form.dataset.keep, textOf(new FormData(form)));
  });
  addEventListener("online", saveDrafts, { signal });
}
