// The live camera. There is one stream for the whole document, since an iPhone may ask permission for each new one.

/**
 * @typedef {"environment" | "user"} Facing
 * @typedef {"live" | "lost" | "refused" | "missing"} CameraState
 * @typedef {{video: HTMLVideoElement, facing: Facing, onState: (state: CameraState) => void}} Viewer
 */

const FULL_HD = { width: { ideal: 1920 }, height: { ideal: 1080 } };
const REOPEN_MS = 2000;
/** How long the stream is kept, switched off, for the next page that wants it. */
const LINGER_MS = 120_000;
const JPEG_QUALITY = 0.88;

/** @type {{stream: MediaStream, facing: Facing} | null} */
let opened = null;
/** @type {Viewer | null} */
let viewer = null;
/** @type {CameraState | null} */
let state = null;
/** Openings take turns: a phone may refuse a second stream while the first is starting. */
let connecting = Promise.resolve();
let timer = 0;

/** Whether this browser offers a live camera here, which needs HTTPS or localhost. */
export const cameraIsOffered = () => Boolean(navigator.mediaDevices?.getUserMedia);

/**
 * Shows the camera in `video`, taking it from whoever had it. A camera that is lost is opened again when it can be.
 * @param {HTMLVideoElement} video
 * @param {{facing?: Facing, onState?: (state: CameraState) => void}} [options]
 */
export function openCamera(video, { facing = "environment", onState = () => {} } = {}) {
  /** @type {Viewer} */
  const mine = { video, facing, onState };
  Object.assign(video, { muted: true, playsInline: true });
  viewer = mine;
  state = null;
  connect();
  return {
    /** Changes between the back camera and the front, and says which is now wanted. */
    flip() {
      mine.facing = mine.facing === "user" ? "environment" : "user";
      connect();
      return mine.facing;
    },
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

const track = () => opened?.stream.getVideoTracks()[0];

/** @param {CameraState} now */
function report(now) {
  if (now === state) return;
  state = now;
  viewer?.onState(now);
}

function close() {
  track()?.stop();
  opened = null;
}

function connect() {
  connecting = connecting.then(serveViewer).catch(reportError);
}

function lose() {
  report("lost");
  clearTimeout(timer);
  if (viewer) timer = setTimeout(connect, REOPEN_MS);
  else close();
}

/** Brings the stream into line with what is wanted of it. */
async function serveViewer() {
  clearTimeout(timer);
  const present = track();
  if (present) present.enabled = viewer !== null;
  if (!viewer) {
    timer = setTimeout(close, LINGER_MS);
    return;
  }
  if (document.hidden) return report("lost");
  if (!cameraIsOffered()) return report("missing");
  const wanted = viewer;
  const works = present?.readyState === "live" && !present.muted;
  try {
    if (!works || opened?.facing !== wanted.facing) await open(wanted);
    if (viewer !== wanted || !opened) return;
    if (wanted.video.srcObject !== opened.stream) wanted.video.srcObject = opened.stream;
    await wanted.video.play();
    if (viewer === wanted) report("live");
  } catch (error) {
    if (viewer === wanted) fail(error instanceof Error ? error.name : "");
  }
}

/** @param {Viewer} wanted */
async function open({ facing }) {
  close();
  const video = { facingMode: { ideal: facing }, ...FULL_HD };
  const stream = await navigator.mediaDevices.getUserMedia({ video });
  opened = { stream, facing };
  Object.assign(stream.getVideoTracks()[0], { onended: lose, onmute: lose, onunmute: connect });
}

/** @param {string} reason The name of the browser's error. */
function fail(reason) {
  if (["NotAllowedError", "SecurityError"].includes(reason)) report("refused");
  else if (state === null && ["NotFoundError", "OverconstrainedError"].includes(reason)) report("missing");
  else lose();
}

document.addEventListener("visibilitychange", () => viewer && state !== "refused" && connect());
