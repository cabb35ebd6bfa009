// Starts the app in this document. The service worker cannot hold Python, since browsers stop it whenever it is idle.

import { prepareWith } from "../../static/core/assets.js";
import { word } from "../../static/core/dom.js";
import { refresh, visit } from "../../static/core/pages.js";
import { showTrouble } from "../../static/core/panels.js";
import { load, store } from "../../static/core/stored.js";
import { build, mendFiles, preloadScripts, readBuild } from "./files.js";
import { install } from "./installing.js";
import { askToKeepStorage, setFact, setStage, showNotices } from "./notices.js";
import { distrust, release } from "./pictures.js";
import { askPython, runningPython, tellPlace } from "./python.js";
import { embedFiles, RoutedRequest, routedFetch } from "./routing.js";
import { SITE } from "./site.js";

const WARM_UP_AFTER_MS = 2000;
const LONGEST_START_MS = 120_000;
const REFUSALS_OF_STORAGE = ["SecurityError", "InvalidStateError", "NotSupportedError", "UnknownError"];

/** Each page calls this as it is put in. */
export function start() {
  showNotices();
  tellPlace();
  // For the shell, which is shown before Python can say.
  if (!document.getElementById("shell")) store("localStorage", "language", document.documentElement.lang);
}

/** @param {{name: string, message: string}} error */
function showFailure({ name, message }) {
  const detail = document.getElementById("failure");
  if (!detail) return showTrouble(word("not_started"));
  detail.textContent = message;
  if (name === "QuotaExceededError") setStage("no-room");
  else setStage(REFUSALS_OF_STORAGE.includes(name) ? "no-storage" : "failed");
}

/** Once for each version of the site and of the browser, the networks must read a known photo rightly. */
async function warmUp() {
  setFact("stored", await mendFiles());
  const versions = `${build.version} ${navigator.userAgent}`;
  if (load("localStorage", "reads rightly") === versions) return;
  const { status, code } = await (await fetch(new URL("healthz", SITE))).json();
  release();
  if (status === "ok") store("localStorage", "reads rightly", versions);
  if (code === "misreads") distrust();
  setFact("misreads", code === "misreads");
}

/** Resolves when the site is stored. From now on, no request for the app goes to the host. */
function takeOverRequests() {
  /** @type {Promise<unknown>} */
  let attempt = Promise.resolve(true);
  const installed = install((next) => (attempt = next)).then(readBuild);
  const isStored = async () => Boolean((await attempt) && (await installed.then(() => true)));
  Object.assign(window, { fetch: routedFetch(() => isStored().catch(() => false)), XMLHttpRequest: RoutedRequest });
  prepareWith(embedFiles);
  // The browser itself asks for the pictures on a page that was painted from storage.
  navigator.serviceWorker.addEventListener("message", async ({ data, ports }) => {
    ports[0].postMessage(await installed.then(() => askPython(data)).catch(() => null));
  });
  navigator.serviceWorker.startMessages();
  return installed;
}

async function wake() {
  const isShell = document.getElementById("shell") !== null;
  let touched = false;
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (touched = true), { once: true });
  // The host's index.html names its files by relative addresses, which the next page's would break.
  for (const link of document.querySelectorAll("link")) link.setAttribute("href", link.href);
  if (location.pathname === `${SITE.pathname}index.html`) history.replaceState(history.state, "", SITE);
  // The host's 404.html sends a first visit here, with the address that it wanted.
  const wanted = location.hash.startsWith("#/") ? SITE + location.hash.slice(2) : location.href;

  const installed = takeOverRequests();
  askToKeepStorage();
  try {
    await installed;
    setFact("stored", true);
    // Pyodide reports nothing when the browser has no memory to compile it.
    const overdue = setTimeout(showFailure, LONGEST_START_MS, { name: "", message: "" });
    const { ready } = runningPython();
    // While Python starts, the page has nothing else to do.
    preloadScripts();
    await ready.finally(() => clearTimeout(overdue));
  } catch (error) {
    setFact("stored", false);
    return showFailure(/** @type {Error} */ (error));
  }
  // A page painted from storage has the latest scores, but its clock has stood still.
  if (isShell) await visit(wanted, { history: "replace" });
  else if (!touched) await refresh();
  document.documentElement.toggleAttribute("data-started", true);
  setTimeout(warmUp, WARM_UP_AFTER_MS);
}

if (!document.documentElement.dataset.obstacle) wake();
