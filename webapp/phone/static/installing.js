// Gets the page a service worker that holds the whole site: by downloading it, on a first visit.
import { load, store } from "../../static/core/stored.js";
import { setStage, showProgress } from "./notices.js";
import { NAME, SITE } from "./site.js";

const WORKER = new URL("service-worker.js", SITE);
const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 30_000;

/**
 * Resolves when the worker of the newest stored version has charge of this page.
 * @param {(attempt: Promise<boolean>) => void} onAttempt Told of each try at a download, and whether it works.
 */
export async function install(onAttempt) {
  // A site in a folder above this one may have charge of the page until then.
  if (navigator.serviceWorker.controller?.scriptURL === WORKER.href) return takeUpdate();
  const news = new BroadcastChannel(NAME);
  let failure = "";
  news.onmessage = ({ data }) => {
    if (data.total) showProgress(data);
    else failure = data.failure;
  };
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    setStage("downloading");
    const attempt = download();
    onAttempt(attempt);
    if (await attempt) break;
    setStage(failure === "QuotaExceededError" ? "no-room" : "broken");
    await chanceToTryAgain(pause);
  }
  news.close();
  setStage("starting");
}

/** Whether it all arrived. Rejects if the browser allows this window no worker. */
async function download() {
  const controlled = happened(navigator.serviceWorker, "controllerchange").then(() => true);
  // After a forced reload there is a worker, but it has not been given the page.
  const known = await navigator.serviceWorker.getRegistration(SITE);
  if (known?.scope === SITE.href && known.active) {
    known.active.postMessage("claim");
    return controlled;
  }
  const registration = await navigator.serviceWorker.register(WORKER, { updateViaCache: "none" }).catch((error) => {
    // A TypeError is the network's failure; anything else is the browser's refusal.
    if (!(error instanceof TypeError)) throw error;
  });
  const worker = registration?.installing ?? registration?.waiting ?? registration?.active;
  if (!worker) return false;
  const failed = new Promise((resolve) => {
    worker.addEventListener("statechange", () => worker.state === "redundant" && resolve(false));
  });
  return Promise.race([controlled, failed]);
}

/** A version that has arrived whole takes over now, before anything has started, unless another page is open. */
async function takeUpdate() {
  const hasTried = load("sessionStorage", "after handover") !== null;
  store("sessionStorage", "after handover", null);
  const registration = await navigator.serviceWorker.getRegistration(SITE);
  if (!registration?.waiting) return void registration?.update().catch(() => {});
  // A handover that was too slow may yet happen.
  if (hasTried) return navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  store("sessionStorage", "after handover", location.href);
  location.replace(new URL("handover.html", import.meta.url));
  await new Promise(() => {});
}

/** @param {number} pause in milliseconds */
function chanceToTryAgain(pause) {
  return Promise.race([
    new Promise((resolve) => setTimeout(resolve, pause)),
    happened(window, "online"),
    happened(document.getElementById("download-again") ?? window, "click"),
  ]);
}

/**
 * @param {EventTarget} target
 * @param {string} type
 */
function happened(target, type) {
  return new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
}
