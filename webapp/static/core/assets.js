// What a page has outside #page: its title, language and stylesheets, and its scripts, started and later stopped.
import { all, find } from "./dom.js";

/** @typedef {{start?: (signal: AbortSignal) => void}} Script */

let running = new AbortController();
/** @type {(page: Document) => unknown} */
let prepare = () => {};

/** @param {typeof prepare} step What the static site does to each page before it is shown. */
export function prepareWith(step) {
  prepare = step;
}

const sheetsOf = (/** @type {Document} */ page) => all(page.head, "link[rel=stylesheet]", HTMLLinkElement);
const versionOf = (/** @type {Document} */ page) => find(page, "meta[name=scripts-version]")?.getAttribute("content");

/**
 * Loads a page's stylesheets, in their order, and its scripts. Rejects if only a new document can show the page.
 * @param {Document} page
 * @returns {Promise<Script[]>}
 */
export async function loadAssets(page) {
  if (versionOf(page) !== versionOf(document)) throw new Error("The page is not written for these scripts");
  if (page !== document) await prepare(page);
  /** @type {Element | null} */
  let previous = find(document.head, "title");
  const sheets = sheetsOf(page).map((wanted) => {
    const present = sheetsOf(document).find((sheet) => sheet.href === wanted.href);
    const sheet = present ?? document.importNode(wanted);
    if (!present) previous?.after(sheet);
    previous = sheet;
    return present ?? new Promise((onload, onerror) => Object.assign(sheet, { onload, onerror }));
  });
  const scripts = all(page.head, "script[type=module]", HTMLScriptElement).map((script) => import(script.src));
  return (await Promise.all([Promise.all(scripts), ...sheets]))[0];
}

/**
 * Stops the last page's scripts, has `swap` put the page in, and starts its own.
 * @param {Document} page
 * @param {Script[]} scripts
 */
export function useAssets(page, scripts, swap = () => {}) {
  running.abort();
  running = new AbortController();
  const wanted = sheetsOf(page).map((sheet) => sheet.href);
  for (const sheet of sheetsOf(document)) if (!wanted.includes(sheet.href)) sheet.remove();
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  document.documentElement.className = page.documentElement.className;
  document.body.toggleAttribute("data-awake", page.body.hasAttribute("data-awake"));
  swap();
  for (const script of scripts) {
    try {
      script.start?.(running.signal);
    } catch (error) {
      reportError(error); // The other scripts, and the page's forms, can still work.
    }
  }
}
