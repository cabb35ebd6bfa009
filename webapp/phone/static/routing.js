// Hands this page's requests for the app straight to Python, so that nothing which a player enters can reach the network.
import { all } from "../../static/core/dom.js";
import { build, fileAt, mendFiles, storedFile } from "./files.js";
import { askPython } from "./python.js";
import { refusal } from "./refusals.js";
import { addressOf } from "./site.js";

const NO_BODY = [204, 205, 304];
const REDIRECTS = [301, 302, 303, 307, 308];
const KEEPS_METHOD = [307, 308];
const BLOB_LIFE_MS = 60_000;
const fetchNow = window.fetch;

/** One for all forms, since Werkzeug compiles patterns for each new one. */
let boundary = "";

/**
 * Takes the place of `fetch`.
 * @param {() => Promise<boolean>} isStored Resolves when the site has been stored, or a try at that has failed.
 * @returns {typeof fetch}
 */
export function routedFetch(isStored) {
  return async (resource, options) => {
    const form = options?.body instanceof FormData ? { body: multipart(options.body) } : {};
    const request = new Request(resource, { ...options, ...form });
    const address = addressOf(request.url);
    if (address === null) return fetchNow(request);
    if (!(await isStored())) return refusal(request.url, "not_stored");
    const reads = request.method === "GET" || request.method === "HEAD";
    if (reads && fileAt(request.url)) return storedFile(request.url);
    // Another site may live in a folder of this one.
    if (reads && !build.folders.includes(address.split(/[/?]/)[0])) return fetchNow(request);
    // Healthy means ready for flight mode too.
    if (address === "healthz" && !(await mendFiles())) return refusal(request.url, "not_stored");
    const { method, url, headers, signal, redirect } = request;
    const answer = follow({ method, url, headers: [...headers], body: await request.arrayBuffer() }, redirect);
    signal.throwIfAborted();
    return Promise.race([
      answer,
      new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason))),
    ]);
  };
}

/**
 * WebKit cannot read back the body of a request that holds a file, unless it is written out like this.
 * @param {FormData} fields
 */
function multipart(fields) {
  boundary ||= crypto.randomUUID();
  const quoted = (/** @type {string} */ text) => `"${text.replace(/["\\\r\n]/g, encodeURIComponent)}"`;
  const parts = [...fields].flatMap(([name, value]) => {
    const file = typeof value === "string" ? "" : `; filename=${quoted(value.name)}`;
    return [`--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}${file}\r\n\r\n`, value, "\r\n"];
  });
  return new Blob([...parts, `--${boundary}--\r\n`], { type: `multipart/form-data; boundary=${boundary}` });
}

/**
 * @param {PhoneRequest} request
 * @param {RequestRedirect} redirect
 * @returns {Promise<Response>}
 */
async function follow(request, redirect) {
  const reply = await askPython(request);
  if (typeof reply === "string") return refusal(request.url, reply);
  const response = new Response(NO_BODY.includes(reply.status) ? null : reply.body, reply);
  if (!REDIRECTS.includes(reply.status)) return Object.defineProperty(response, "url", { value: request.url });
  if (redirect === "manual") return Object.defineProperty(response, "type", { value: "opaqueredirect" });
  const url = new URL(response.headers.get("Location") ?? "", request.url).href;
  const asGet = KEEPS_METHOD.includes(reply.status) ? {} : { method: "GET", body: new ArrayBuffer(0) };
  return follow({ ...request, ...asGet, url }, redirect);
}

/** As much of XMLHttpRequest as htmx and pages.js use, on top of `fetch`. */
export class RoutedRequest extends EventTarget {
  upload = new EventTarget();
  status = 0;
  timeout = 0;
  responseType = "";
  responseURL = "";
  response = new Blob();
  onload = () => {};
  onabort = () => {};
  #line = { method: "", url: "" };
  #sent = new Headers();
  #received = new Headers();
  #calledOff = new AbortController();

  open = (/** @type {string} */ method, /** @type {string} */ url) => Object.assign(this.#line, { method, url });
  overrideMimeType() {}
  setRequestHeader = (/** @type {string} */ name, /** @type {string} */ value) => this.#sent.set(name, value);
  getResponseHeader = (/** @type {string} */ name) => this.#received.get(name);
  abort = () => this.#calledOff.abort();

  /** @param {BodyInit | null} body */
  async send(body) {
    const [{ method, url }, { signal }] = [this.#line, this.#calledOff];
    const timer = this.timeout ? setTimeout(this.abort, this.timeout) : 0;
    this.upload.dispatchEvent(new ProgressEvent("progress", { loaded: 1, total: 1 }));
    try {
      const reply = await fetch(url, { method, body, headers: this.#sent, signal });
      this.response = await reply.blob();
      [this.status, this.responseURL, this.#received] = [reply.status, reply.url, reply.headers];
    } catch {
      // The status stays 0.
    }
    clearTimeout(timer);
    if (this.status) this.onload();
    else this.onabort();
    this.dispatchEvent(new ProgressEvent("loadend"));
  }
}

/**
 * Fetches a coming page's pictures and new stylesheets, and points it at the copies.
 * @param {Document} page
 */
export async function embedFiles(page) {
  const loaded = all(document.head, "link[rel=stylesheet]", HTMLLinkElement);
  /** @param {Element} element */
  async function embed(element) {
    const attribute = element.hasAttribute("src") ? "src" : "href";
    const { href } = new URL(element.getAttribute(attribute) ?? "", location.href);
    if (addressOf(href) === null) return;
    const present = loaded.find((sheet) => (sheet.dataset.copyOf ?? sheet.href) === href);
    const copy = present?.href ?? URL.createObjectURL(await (await fetch(href)).blob());
    if (!present) setTimeout(() => URL.revokeObjectURL(copy), BLOB_LIFE_MS);
    element.setAttribute(attribute, copy);
    element.setAttribute("data-copy-of", href);
  }
  await Promise.all(all(page, "link[rel=stylesheet], img[src], image[href]").map(embed));
}
