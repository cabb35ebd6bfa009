// Starts the app in this document, and hands it the requests that the service worker passes on.
// The worker cannot hold Python itself, since browsers stop it whenever it is idle.

import { refresh, visit } from "../../static/core/pages.js";
import { showTrouble } from "../../static/core/panels.js";
import { install } from "./installing.js";
import { askToKeepStorage, setFact, setStage, showNotices } from "./notices.js";
import { SITE } from "./site.js";

const WARM_UP_AFTER_MS = 2000;
const LONGEST_START_MS = 120_000;
const COULD_NOT_START = "Threesomes could not start. Your games are untouched. Close it, and open it again.";
const REFUSALS_OF_STORAGE = ["SecurityError", "InvalidStateError", "NotSupportedError", "UnknownError"];

/** @type {Worker | undefined} */
let python;

/** Each page calls this as it is put in. */
export function start() {
  showNotices();
  tellPlace();
}

function tellPlace() {
  python?.postMessage({ page: { url: location.href.split("#")[0], cookie: document.cookie } });
}

/** Resolves when the app can answer. */
function startWorkers() {
  const worker = new Worker(new URL("python-worker.js", import.meta.url), { type: "module" });
  const pictures = new Worker(new URL("pictures-worker.js", import.meta.url), { type: "module" });
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ pictures: true }, [port1]);
  pictures.postMessage(null, [port2]);
  python = worker;
  tellPlace();
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) =>
      data.ready ? resolve(null) : reject({ name: data.failure, message: data.detail });
    worker.onerror = (event) => reject({ name: "Error", message: event.message ?? "" });
  });
}

/** @param {{name: string, message: string}} error */
function showFailure({ name, message }) {
  const detail = document.getElementById("failure");
  if (!detail) return showTrouble(COULD_NOT_START);
  detail.textContent = message;
  if (name === "QuotaExceededError") setStage("no-room");
  else setStage(REFUSALS_OF_STORAGE.includes(name) ? "no-storage" : "failed");
}

/** The networks load while nobody is waiting for them, and any file that the browser has lost is fetched again. */
async function warmUp() {
  setFact("stored", (await fetch(new URL("healthz", SITE))).ok);
}

async function wake() {
  const isShell = document.getElementById("shell") !== null;
  let touched = false;
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (touched = true), { once: true });
  // The host's index.html names its files by relative addresses, which the next page's would break.
  for (const link of document.querySelectorAll("link")) link.setAttribute("href", link.href);
  if (location.pathname === `${SITE.pathname}index.html`) history.replaceState(history.state, "", SITE);

  const installed = install();
  /** @type {Promise<unknown>} */
  const ready = installed.then(startWorkers);
  navigator.serviceWorker.addEventListener("message", async ({ data, ports }) => {
    await installed;
    tellPlace();
    // The browser adds this only to what goes to the network.
    data.headers.push(["accept-language", navigator.languages.join(",")]);
    python?.postMessage({ request: data }, [...ports, data.body]);
  });
  navigator.serviceWorker.startMessages();
  askToKeepStorage();
  try {
    await installed;
    setFact("stored", true);
    // Pyodide reports nothing when the browser has no memory to compile it.
    const overdue = setTimeout(showFailure, LONGEST_START_MS, { name: "", message: "It is taking too long." });
    await ready.finally(() => clearTimeout(overdue));
  } catch (error) {
    setFact("stored", false);
    return showFailure(/** @type {Error} */ (error));
  }
  // A page painted from storage has the latest scores, but its clock has stood still.
  if (isShell) await visit(location.href, { history: "replace" });
  else if (!touched) await refresh();
  document.documentElement.toggleAttribute("data-started", true);
  setTimeout(warmUp, WARM_UP_AFTER_MS);
}

if (!document.documentElement.dataset.obstacle) wake();
