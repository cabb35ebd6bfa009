// Asks the app for a page. This is XMLHttpRequest, since fetch cannot tell how far an upload has got.
import { showWaiting } from "./panels.js";

const TIMEOUT_MS = 20_000;
const UPLOAD_TIMEOUT_MS = 180_000;
const MOST_REDIRECTS = 10;

/**
 * @typedef {object} Reply
 * @property {string} url
 * @property {number} status
 * @property {Blob} body
 * @property {(name: string) => string} header "" for one that is absent.
 *
 * @typedef {object} Sending
 * @property {FormData | URLSearchParams} [body] Makes it a post.
 * @property {AbortSignal} [signal]
 * @property {boolean} [plain] Ask as a browser would by itself, so that a refusal comes as a page and not a sentence.
 */

/** No reply came. The app may or may not have had the request. */
export class NoReply extends Error {}

/**
 * @param {string} url
 * @param {Sending} sending
 * @returns {Promise<Reply>}
 */
export function send(url, { body, signal, plain }) {
  const request = new XMLHttpRequest();
  request.open(body ? "POST" : "GET", url);
  request.responseType = "blob";
  request.timeout = TIMEOUT_MS;
  if (!plain) {
    request.setRequestHeader("HX-Request", "true");
    request.setRequestHeader("HX-Boosted", "true");
  }
  if (body instanceof FormData && [...body.values()].some((value) => value instanceof File && value.size)) {
    request.timeout = UPLOAD_TIMEOUT_MS;
    request.upload.onprogress = ({ loaded, total }) =>
      loaded < total ? showWaiting("Sending…", loaded / total) : showWaiting("Reading…");
  }
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => request.abort());
    request.onloadend = () => {
      const { status, response } = request;
      if (status) resolve({ url, status, body: response, header: (name) => request.getResponseHeader(name) ?? "" });
      else reject(new NoReply());
    };
    request.send(body);
  });
}

/**
 * Where a reply leads on to, if anywhere.
 * @param {Reply} reply
 */
export function redirectOf(reply) {
  const address = reply.header("HX-Redirect");
  return address ? new URL(address, reply.url).href : null;
}

/**
 * Whether an address is this app's, whose root is the folder above the static files.
 * @param {string} url
 */
export function isOurs(url) {
  return url.startsWith(new URL("../..", import.meta.url).href);
}

/**
 * The page at an address, after any redirects within the app.
 * @param {string} url
 * @param {AbortSignal} signal
 */
export async function get(url, signal) {
  let reply = await send(url, { signal });
  for (let count = 0; count < MOST_REDIRECTS; count++) {
    const next = redirectOf(reply);
    if (!next || !isOurs(next)) break;
    reply = await send(next, { signal });
  }
  return reply.status >= 400 && !mayPass(reply) ? send(reply.url, { signal, plain: true }) : reply;
}

/**
 * Whether a failure is one that trying again may get past.
 * @param {{status: number}} reply
 */
export function mayPass({ status }) {
  return status >= 500 || status === 429;
}

/**
 * A form's fields with each file wrapped in a new one: Safari may send a chosen file as an empty body.
 * @param {FormData} fields
 */
export function withFiles(fields) {
  const body = new FormData();
  for (const [name, value] of fields) {
    if (typeof value === "string") body.append(name, value);
    else if (value.name) body.append(name, new File([value], value.name, { type: value.type }));
  }
  return body;
}

/**
 * A form's fields without its files.
 * @param {FormData} fields
 */
export function textOf(fields) {
  const text = new URLSearchParams();
  for (const [name, value] of fields) if (typeof value === "string") text.append(name, value);
  return text;
}
