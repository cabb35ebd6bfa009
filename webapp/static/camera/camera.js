// The live camera. There is one stream for the whole document, since an iPhone may ask permission for each new one.

import { load, store } from "../core/stored.js";

/**
 * @typedef {"live" | "lost" | "refused" | "missing"} CameraState
 * @typedef {{video: HTMLVideoElement, onState: (state: CameraState) => void}} Viewer
 */

const FULL_HD = { width: { ideal: 1920 }, height: { ideal: 1080 } };
const CHECK_MS = 1000;
/** After so many checks with no frame, the camera is opened afresh. */
const PATIENT_CHECKS = 4;
/** How long the stream is kept, switched off, for the next page that wants it. */
const LINGER_MS = 120_000;
/** How long a browser has to mute the camera of a hidden page by itself. */
const MUTING_MS = 500;
const JPEG_QUALITY = 0.88;

/** @type {MediaStream | null} */
let stream = null;
/** @type {Viewer | null} */
let viewer = null;
/** @type {CameraState | null} */
let state = null;
/** The id of the lens that was last chosen. Without one, the browser picks a back camera. @type {string | null} */
let lens = load("localStorage", "lens");
/** Openings take turns: a phone may refuse a second stream while the first is starting. */
let connecting = Promise.resolve();
/** The browser may be asking for permission. */
let opening = false;
let closingTimer = 0;
let frameRequest = 0;
let checksWithoutFrame = 0;

/** Whether this browser offers a live camera here, which needs HTTPS or localhost. */
export const cameraIsOffered = () => Boolean(navigator.mediaDevices?.getUserMedia);

/**
 * Shows the camera in `video`, taking it from whoever had it. It is "live" only while frames come, and one that is
 * lost is opened again when it can be.
 * @param {HTMLVideoElement} video
 * @param {{onState?: (state: CameraState) => void}} [options]
 */
export function openCamera(video, { onState = () => {} } = {}) {
  /** @type {Viewer} */
  const mine = { video, onState };
  Object.assign(video, { muted: true, playsInline: true });
  viewer = mine;
  state = null;
  const timer = setInterval(() => (viewer === mine ? check(mine) : clearInterval(timer)), CHECK_MS);
  connect();
  return {
    /** Goes on to the phone's next lens, and remembers it. */
    async flip() {
      const devices = await navigator.mediaDevices.enumerateDevices();
      const lenses = devices.filter(({ kind }) => kind === "videoinput").map(({ deviceId }) => deviceId);
      const present = lenses.indexOf(track()?.getSettings().deviceId ?? lens ?? "");
      chooseLens(lenses[(present + 1) % lenses.length] || null);
      reopen();
    },
    restart: reopen,
    stop() {
      if (viewer !== mine) return;
      viewer = null;
      video.srcObject = null;
      connect();
    },
  };
}

/**
 * What the video shows now, as a JPEG no longer than `longSide`.
 * @param {HTMLVideoElement} video
 * @param {number} longSide
 * @returns {Promise<Blob>}
 */
export function grab(video, longSide) {
  const ratio = Math.min(1, longSide / Math.max(video.videoWidth, video.videoHeight));
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(video.videoWidth * ratio);
  canvas.height = Math.round(video.videoHeight * ratio);
  const context = canvas.getContext("2d");
  if (context) context.imageSmoothingQuality = "high";
  context?.drawImage(video, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => {
    /** @param {Blob | null} jpeg */
    function finish(jpeg) {
      canvas.width = 0; // An iPhone is slow to free a canvas, and soon refuses more.
      if (jpeg) resolve(jpeg);
      else reject(new Error("The camera has no picture"));
    }
    canvas.toBlob(finish, "image/jpeg", JPEG_QUALITY);
  });
}

const track = () => stream?.getVideoTracks()[0];

/** @param {string | null} id */
function chooseLens(id) {
  lens = id;
  store("localStorage", "lens", id);
}

/** @param {CameraState} now */
function report(now) {
  if (now === state) return;
  state = now;
  viewer?.onState(now);
}

function close() {
  track()?.stop();
  stream = null;
}

function connect() {
  connecting = connecting.then(serveViewer).catch(reportError);
}

function reopen() {
  close();
  connect();
}

/**
 * Notices a camera that sends no frames. A muted one is waited for, since an iPhone would ask before giving another.
 * @param {Viewer} mine
 */
function check(mine) {
  if (document.hidden || track()?.muted || state === "refused" || state === "missing" || opening) return;
  awaitFrame(mine);
  if (++checksWithoutFrame <= PATIENT_CHECKS) return;
  checksWithoutFrame = 0;
  report("lost");
  reopen();
}

/** @param {Viewer} mine */
function awaitFrame(mine) {
  // Some browsers pause a video that is moved from one drawing of the page to the next.
  if (mine.video.paused) mine.video.play().catch(() => {});
  mine.video.cancelVideoFrameCallback(frameRequest);
  frameRequest = mine.video.requestVideoFrameCallback(() => {
    if (viewer !== mine || document.hidden || track()?.muted !== false) return;
    checksWithoutFrame = 0;
    report("live");
  });
}

/** Brings the stream into line with what is wanted of it. */
async function serveViewer() {
  clearTimeout(closingTimer);
  const [wanted, present] = [viewer, track()];
  if (present) present.enabled = wanted !== null && !document.hidden;
  if (document.hidden) {
    closingTimer = setTimeout(() => present?.muted || close(), MUTING_MS);
    return report("lost");
  }
  if (!wanted) {
    closingTimer = setTimeout(close, LINGER_MS);
    return;
  }
  if (!cameraIsOffered()) return report("missing");
  try {
    if (present?.readyState !== "live") await open();
  } catch (error) {
    return fail(/** @type {Error} */ (error).name);
  }
  if (viewer !== wanted) return;
  if (wanted.video.srcObject !== stream) wanted.video.srcObject = stream;
  if (track()?.muted) report("lost");
  checksWithoutFrame = 0;
  awaitFrame(wanted);
}

async function open() {
  close();
  const which = lens ? { deviceId: { exact: lens } } : { facingMode: { ideal: "environment" } };
  opening = true;
  stream = await navigator.mediaDevices.getUserMedia({ video: { ...which, ...FULL_HD } }).finally(() => {
    opening = false;
  });
  const onended = () => {
    report("lost");
    reopen();
  };
  Object.assign(stream.getVideoTracks()[0], { onended, onmute: () => report("lost"), onunmute: connect });
}

/** @param {string} reason The name of the browser's error. */
function fail(reason) {
  const isAbsent = ["NotFoundError", "OverconstrainedError"].includes(reason);
  if (isAbsent && lens) {
    chooseLens(null);
    connect();
  } else if (["NotAllowedError", "SecurityError"].includes(reason)) report("refused");
  else report(isAbsent && state === null ? "missing" : "lost");
}

document.addEventListener("visibilitychange", () => state !== "refused" && connect());
