// The worker that stands in for the server. Its page sends it each request, with a port for the reply.
import { startPython } from "./interpreter.js";
import { LastingApp } from "./lasting.js";
import { refusal, SITE } from "./site.js";

const IDLE_MS = 1000;
const FAILED =
  "Something went wrong, and that was not saved. Earlier scores are safe. Close the app and open it again.";

/** @type {MessagePort} */
let pictures;
/** Where the page is, and its own cookies. */
let page = { url: SITE.href, cookie: "" };
let idleTimer = 0;

const started = start();
started.then(
  () => postMessage({ ready: true }),
  (error) => postMessage({ failure: error?.name, detail: String(error?.message).trim().split("\n").at(-1) }),
);

addEventListener("message", ({ data, ports }) => {
  if (data.page) page = data.page;
  if (data.pictures) pictures = ports[0];
  if (data.request) answer({ ...data.request, cookie: page.cookie }).then((reply) => ports[0].postMessage(reply));
});

async function start() {
  const pyodide = await startPython();
  const app = new LastingApp(pyodide);
  app.onchange = () => rememberPagesWhenIdle(app);
  await app.open();
  return app;
}

/**
 * @param {PhoneRequest} request
 * @returns {Promise<PhoneReply>}
 */
async function answer(request) {
  try {
    const { status, headers, body } = await (await started).answer(request, supply);
    return { status, headers, body };
  } catch (error) {
    console.error(error);
    return refusal(request.url, FAILED, 503);
  }
}

/** @param {Need} need */
function supply(need) {
  const { port1, port2 } = new MessageChannel();
  pictures.postMessage(need, [port2, need.data.buffer]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  }).finally(() => port1.close());
}

/**
 * The next start is at this page, or at home.
 * @param {LastingApp} app
 */
function rememberPagesWhenIdle(app) {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(async () => {
    for (const url of [SITE.href, page.url]) await app.rememberPage(url, page.cookie).catch(console.warn);
  }, IDLE_MS);
}
