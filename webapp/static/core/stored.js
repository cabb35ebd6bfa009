// JSON in the browser's storage. A browser may refuse it or run out, and the app then goes on without.

/** @typedef {"localStorage" | "sessionStorage"} Area */

// Other apps may share this host, each under a path of its own.
const PREFIX = new URL("../..", import.meta.url).pathname;

/**
 * @param {Area} area
 * @param {string} name
 * @returns {any} Null if nothing is stored.
 */
export function load(area, name) {
  try {
    return JSON.parse(window[area].getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Area} area
 * @param {string} name
 * @param {unknown} value Null removes it.
 */
export function store(area, name, value) {
  try {
    if (value === null) window[area].removeItem(PREFIX + name);
    else window[area].setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // Whoever stores something also holds it in memory, or on the page.
  }
}
