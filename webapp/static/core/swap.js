// Puts a page into the document: its title, stylesheets and content, and its scripts, started and later stopped.
import { all, find, one } from "./dom.js";
import { NoReply } from "./requests.js";

/** @typedef {{start?: (signal: AbortSignal) => void}} Script */

let running = new AbortController();

const sheetsOf = (/** @type {Document} */ page) => all(page.head, "link[rel=stylesheet]:not([data-stay])");
const editionOf = (/** @type {Document} */ page) => find(page, "meta[name=edition]")?.getAttribute("content");

/** @type {WeakMap<Element, string>} */
const addresses = new WeakMap();

/**
 * The whole address of a stylesheet or script. It is worked out once, since the document's own address changes.
 * @param {Element} element
 */
function addressOf(element) {
  const written = element.getAttribute("href") ?? element.getAttribute("src") ?? "";
  const address = addresses.get(element) ?? new URL(written, location.href).href;
  addresses.set(element, address);
  return address;
}
sheetsOf(document).forEach(addressOf);

/**
 * Whether a page can go into this document: it is one of ours, and written for the scripts that are running.
 * @param {Document} page
 */
export function fits(page) {
  return Boolean(page.getElementById("page")) && editionOf(page) === editionOf(document);
}

/**
 * @param {Document} page
 * @returns {Promise<Script[]>}
 */
export function loadScripts(page) {
  return Promise.all(all(page.head, "script[type=module][src]").map((script) => import(addressOf(script))));
}

/**
 * Adds the stylesheets that the document lacks, in the page's order, and waits until they can be used.
 * @param {Document} page
 */
export function loadSheets(page) {
  /** @type {Element | undefined} */
  let previous;
  const loads = sheetsOf(page).map((wanted) => {
    const present = sheetsOf(document).find((sheet) => addressOf(sheet) === addressOf(wanted));
    const sheet = present ?? document.importNode(wanted);
    if (!present) (previous ?? one(document.head, "title")).after(sheet);
    previous = sheet;
    return present ? null : loaded(sheet);
  });
  return Promise.all(loads);
}

/** @param {HTMLElement} sheet */
function loaded(sheet) {
  return new Promise((resolve, reject) => {
    sheet.onload = resolve;
    sheet.onerror = () => {
      sheet.remove();
      reject(new NoReply());
    };
  });
}

/** @param {Document} page */
export function swap(page) {
  running.abort();
  const wanted = sheetsOf(page).map(addressOf);
  for (const sheet of sheetsOf(document)) if (!wanted.includes(addressOf(sheet))) sheet.remove();
  for (const fallback of all(page, "noscript")) fallback.remove();
  document.title = page.title;
  document.documentElement.className = page.documentElement.className;
  document.body.toggleAttribute("data-awake", page.body.hasAttribute("data-awake"));
  htmx.swap("#page", one(page, "#page").innerHTML, { swapStyle: "innerHTML", swapDelay: 0, settleDelay: 0 });
}

/** @param {Script[]} scripts */
export function startScripts(scripts) {
  running.abort();
  running = new AbortController();
  for (const script of scripts) {
    try {
      script.start?.(running.signal);
    } catch (error) {
      reportError(error); // The other scripts, and the page's forms, can still work.
    }
  }
}
