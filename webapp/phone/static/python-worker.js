// The worker that stands in for the server. Its page sends it each request, with a port for the reply.
import { startPython } from "./interpreter.js";
import { NAME, SITE } from "./site.js";
import { StoredApp } from "./stored-app.js";

const IDLE_MS = 1000;

/** @type {PhonePage} */
let page = { url: SITE.href, cookie: "", headers: [] };
let idleTimer = 0;
/** Who waits for the page's answer to each question. @type {Map<number, (answer: any) => void>} */
const asked = new Map();
let lastAsked = 0;

const started = start();
started.then(sayReady, (error) => {
  postMessage({ failure: { name: error?.name, message: String(error?.message).trim().split("\n").at(-1) } });
});

addEventListener("message", ({ data, ports }) => {
  if (data.page) page = data.page;
  asked.get(data.number)?.(data);
  if (data.request) answer(data.request).then((reply) => ports[0].postMessage(reply));
});

async function start() {
  const pyodide = await startPython();
  const app = new StoredApp(pyodide, {
    read: (revision) => askPage("read", revision),
    write: (change) => askPage("write", change),
  });
  app.onchange = () => rememberPagesWhenIdle(app);
  await app.open();
  return app;
}

/** The lock is never let go, so the page learns from it when this worker has died. */
function sayReady() {
  const lock = `${NAME} python ${crypto.randomUUID()}`;
  navigator.locks.request(lock, () => new Promise(() => postMessage({ lock })));
}

/**
 * The app answers its own errors, so whatever is thrown here is the end of this Python.
 * @param {PhoneRequest} request
 */
async function answer(request) {
  try {
    return await (await started).answer(request, page, (need) => askPage("supply", need, [need.data.buffer]));
  } catch (error) {
    console.warn(error);
    return "crashed";
  }
}

/**
 * @param {"read" | "write" | "supply"} service
 * @param {unknown} given
 * @param {Transferable[]} [handedOver]
 * @returns {Promise<any>}
 */
function askPage(service, given, handedOver = []) {
  // Not through a port of its own, which would copy each picture twice.
  const number = ++lastAsked;
  postMessage({ service, given, number }, handedOver);
  return new Promise((resolve, reject) => {
    asked.set(number, ({ value, error, message }) => {
      asked.delete(number);
      return error ? reject(new DOMException(message, error)) : resolve(value);
    });
  });
}

/**
 * The next start is at this page, or at home.
 * @param {StoredApp} app
 */
function rememberPagesWhenIdle(app) {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(async () => {
    for (const url of [SITE.href, page.url]) await app.rememberPage({ ...page, url }).catch(console.warn);
  }, IDLE_MS);
}
