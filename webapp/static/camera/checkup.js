// Check this phone: tries each thing that the app leans on. The report is for the maintainers, and so is in English.
import { canStayAwake } from "../core/awake.js";
import { all, on, one, word } from "../core/dom.js";
import { grab, openCamera } from "./camera.js";

const LONGEST_CHECK_MS = 60_000;
const LONGEST_SILENCE_MS = 5000;
const MEGABYTE = 1e6;

/** Each resolves to what it found, or rejects with why it failed. @type {Record<string, (page: HTMLElement) => Promise<string>>} */
const CHECKS = { speech, awake, storage, photo, camera };

/** @param {number} milliseconds @returns {Promise<never>} */
const overdue = (milliseconds) =>
  new Promise((_, reject) => setTimeout(reject, milliseconds, `no answer in ${milliseconds} ms`));

async function speech() {
  const utterance = new SpeechSynthesisUtterance(word("speech_on"));
  utterance.lang = document.documentElement.lang;
  const begun = new Promise((onstart, reject) => {
    Object.assign(utterance, { onstart, onerror: (/** @type {{error: string}} */ { error }) => reject(error) });
  });
  speechSynthesis.speak(utterance);
  await Promise.race([begun, overdue(LONGEST_SILENCE_MS)]);
  return `${speechSynthesis.getVoices().filter(({ lang }) => lang.startsWith(utterance.lang)).length} voices`;
}

async function awake() {
  if (!canStayAwake()) throw new Error("no wake lock that works");
  await (await navigator.wakeLock.request("screen")).release();
  return "granted";
}

async function storage() {
  const { usage = 0, quota = 0 } = await navigator.storage.estimate();
  const room = `${Math.round(usage / MEGABYTE)} of ${Math.round(quota / MEGABYTE)} MB used`;
  if (!(await navigator.storage.persist())) throw new Error(`not promised, ${room}`);
  return room;
}

/** The first read loads the networks too. @param {HTMLElement} page */
async function photo({ dataset }) {
  const body = new FormData();
  body.append("photo", await (await fetch(dataset.photo ?? "")).blob(), "sample.jpg");
  const times = [];
  for (const which of ["first", "second"]) {
    const start = performance.now();
    /** @type {{cards?: {card: string}[], error?: string}} */
    const { cards, error } = await (await fetch(dataset.read ?? "", { method: "POST", body })).json();
    const read = cards?.map(({ card }) => card).sort();
    if (read?.join(" ") !== dataset.cards) throw new Error(error ?? `read as ${read}`);
    times.push(`${which} read ${Math.round(performance.now() - start)} ms`);
  }
  return times.join(", ");
}

async function camera() {
  const video = one(document, "#outcome video", HTMLVideoElement);
  /** @type {ReturnType<typeof openCamera> | undefined} */
  let opened;
  try {
    const settled = new Promise((onState) => (opened = openCamera(video, { onState })));
    const state = await Promise.race([settled, overdue(LONGEST_CHECK_MS)]);
    if (state !== "live") throw new Error(state);
    const lenses = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
    const { size } = await grab(video, video.videoWidth);
    return `${video.videoWidth} x ${video.videoHeight}, ${lenses.length} lenses, a frame of ${size} bytes`;
  } finally {
    opened?.stop();
  }
}

/** @param {HTMLElement} button */
async function runChecks(button) {
  const [page, report] = [one(document, "#checks"), one(document, "#report", HTMLTextAreaElement)];
  const facts = {
    secure: isSecureContext,
    installed: matchMedia("(display-mode: standalone)").matches,
    screen: `${screen.width} x ${screen.height} at ${devicePixelRatio}`,
    cores: navigator.hardwareConcurrency,
    languages: navigator.languages,
  };
  const lines = [page.dataset.about, navigator.userAgent, JSON.stringify(facts)];
  one(document, "#outcome").hidden = false;
  button.toggleAttribute("disabled", true);
  for (const row of all(page, "[data-check]")) {
    const [name, badge] = [row.dataset.check ?? "", one(row, ".badge")];
    const [result] = await Promise.allSettled([Promise.race([CHECKS[name](page), overdue(LONGEST_CHECK_MS)])]);
    if (!page.isConnected) return;
    const works = result.status === "fulfilled";
    lines.push(works ? `${name}: works (${result.value})` : `${name}: FAILS (${result.reason})`);
    report.value = lines.join("\n");
    Object.assign(badge, { textContent: word(works ? "works" : "fails"), hidden: false });
    badge.classList.toggle("good", works);
  }
  button.toggleAttribute("disabled", false);
}

/** @param {AbortSignal} signal */
export function start(signal) {
  on(signal, "click", "[data-run-checks]", runChecks);
}
