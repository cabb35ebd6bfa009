// Finding elements and listening to them, with their types.

/**
 * @template {Element} [Kind=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => Kind} [kind] Leaves out elements of any other class.
 * @returns {Kind[]}
 */
export function all(root, selector, kind) {
  const found = [...root.querySelectorAll(selector)];
  return /** @type {Kind[]} */ (kind ? found.filter((element) => element instanceof kind) : found);
}

/**
 * The first match, if there is one.
 * @template {Element} [Kind=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => Kind} [kind]
 * @returns {Kind | null}
 */
export function find(root, selector, kind) {
  return all(root, selector, kind)[0] ?? null;
}

/**
 * The first match, which must be there.
 * @template {Element} [Kind=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function one(root, selector, kind) {
  const element = find(root, selector, kind);
  if (!element) throw new Error(`The page has no ${selector}`);
  return element;
}

/**
 * Calls `handle` for events on or inside whatever matches `selector`, until `signal` aborts.
 * @template {keyof DocumentEventMap} Type
 * @param {AbortSignal} signal
 * @param {Type} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: DocumentEventMap[Type]) => unknown} handle
 * @param {{capture?: boolean}} [options]
 */
export function on(signal, type, selector, handle, options) {
  /** @param {DocumentEventMap[Type]} event */
  function listener(event) {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handle(/** @type {HTMLElement} */ (element), event);
  }
  document.addEventListener(type, listener, { ...options, signal });
}

/**
 * Calls `act` at intervals, until `signal` aborts.
 * @param {AbortSignal} signal
 * @param {number} milliseconds
 * @param {() => unknown} act
 */
export function every(signal, milliseconds, act) {
  const timer = setInterval(act, milliseconds);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * A sentence that the page has handed over with the `words` macro, with each {name} filled in.
 * @param {string} name
 * @param {Record<string, string | number>} [values]
 */
export function word(name, values = {}) {
  const sentence = one(document, `[data-word-${name}]`).getAttribute(`data-word-${name}`) ?? "";
  return sentence.replace(/{(\w+)}/g, (_, key) => String(values[key]));
}
