// What the shell and the home page say about this phone. Each has a part `data-when="..."` for each thing to say.

/** @type {Set<string>} */
const facts = new Set();
let stage = document.documentElement.dataset.obstacle ?? "starting";

export function showNotices() {
  for (const part of document.querySelectorAll("[data-when]")) {
    const when = part.getAttribute("data-when") ?? "";
    part.toggleAttribute("hidden", when !== stage && !facts.has(when));
  }
}

/**
 * How far the start has got.
 * @param {"starting" | "downloading" | "broken" | "no-room" | "no-storage" | "failed"} next
 */
export function setStage(next) {
  stage = next;
  showNotices();
}

/**
 * @param {"stored" | "iphone-tab" | "unpromised" | "misreads"} fact
 * @param {boolean} isTrue
 */
export function setFact(fact, isTrue) {
  if (isTrue) facts.add(fact);
  else facts.delete(fact);
  showNotices();
}

/** @param {{done: number, total: number}} bytes */
export function showProgress({ done, total }) {
  const bar = document.getElementById("download");
  const words = document.getElementById("downloaded");
  if (bar instanceof HTMLProgressElement) bar.value = done / total;
  if (words) words.textContent = `${Math.floor(done / 1e6)} / ${Math.round(total / 1e6)} MB`;
}

/** No browser says whether a window is private, but none promises a private window to keep its storage. */
export async function askToKeepStorage() {
  const onHomeScreen = matchMedia("(display-mode: standalone)").matches;
  const isApple =
    /iPhone|iPad/.test(navigator.userAgent) || (/Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);
  setFact("iphone-tab", isApple && !onHomeScreen);
  /** @param {boolean | undefined} promised */
  const note = (promised) => setFact("unpromised", !promised && !isApple && !onHomeScreen);
  // Firefox asks the user, who may never answer.
  note(await navigator.storage?.persisted?.().catch(() => false));
  note(await navigator.storage?.persist?.().catch(() => false));
}
