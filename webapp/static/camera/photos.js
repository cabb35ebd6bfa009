// input[data-photo]: shrinks the chosen photos on the phone and sends their form at once.
// With data-viewfinder it takes the photo in the page, wherever the browser allows.

import { all, on, word } from "../core/dom.js";
import { showWaiting } from "../core/panels.js";
import { cameraIsOffered } from "./camera.js";
import { openViewfinder } from "./viewfinder.js";

const JPEG_QUALITY = 0.88;

/** Set once the live camera has failed or been turned down, so that the next tap goes straight to the file input. */
let prefersCameraApp = false;

/**
 * Drawing an <img> applies its EXIF rotation, and a small canvas stays inside what iOS allows.
 * @param {File} file
 * @param {number} longSide
 * @returns {Promise<File | null>} Null if the browser cannot make it smaller.
 */
async function shrunk(file, longSide) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    const ratio = Math.min(1, longSide / Math.max(image.naturalWidth, image.naturalHeight));
    const canvas = document.createElement("canvas");
    canvas.width = Math.round(image.naturalWidth * ratio);
    canvas.height = Math.round(image.naturalHeight * ratio);
    const context = canvas.getContext("2d");
    if (!context) return null;
    context.fillStyle = "#fff";
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    if (isBlank(context)) return null;
    /** @type {Blob | null} */
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));
    return blob && (ratio < 1 || blob.size < file.size) ? new File([blob], "photo.jpg", { type: blob.type }) : null;
  } catch {
    return null; // The server opens more than the browser does, and says what is wrong with the rest.
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/**
 * A phone that is short of memory draws nothing and reports no error.
 * @param {CanvasRenderingContext2D} context
 */
function isBlank(context) {
  const { data } = context.getImageData(0, context.canvas.height >> 1, context.canvas.width, 1);
  return data.every((value) => value === data[0]);
}

/**
 * @param {HTMLInputElement} input
 * @param {File[]} files
 */
function sendPhotos(input, files) {
  const ready = new DataTransfer();
  for (const file of files) ready.items.add(file);
  input.files = ready.files;
  for (const other of all(input.form ?? document, "input[data-photo]", HTMLInputElement)) {
    if (other !== input) other.value = "";
  }
  input.form?.requestSubmit(/** @type {HTMLElement} */ (input.closest("label")?.nextElementSibling));
}

/** @param {HTMLInputElement} input */
async function sendChosen(input) {
  if (!input.files?.length) return;
  showWaiting(word("preparing_photo"));
  const files = [];
  for (const file of input.files) files.push((await shrunk(file, Number(input.dataset.photo))) ?? file);
  sendPhotos(input, files);
}

/**
 * @param {HTMLInputElement} input
 * @param {AbortSignal} signal
 */
function takeInPage(input, signal) {
  const giveUp = () => {
    prefersCameraApp = true;
  };
  const lists = input.form ? all(input.form, "select[name]", HTMLSelectElement) : [];
  const wish = {
    marks: input.dataset.viewfinder,
    choices: lists.map(({ name, value }) => /** @type {[string, string]} */ ([name, value])),
    longSide: Number(input.dataset.photo),
    /** @param {Blob} picture */
    onPicture: (picture) => sendPhotos(input, [new File([picture], "photo.jpg", { type: picture.type })]),
    onNoCamera: giveUp,
    onCameraApp() {
      giveUp();
      input.click();
    },
  };
  openViewfinder(wish, signal);
}

/** @param {AbortSignal} signal */
export function start(signal) {
  on(signal, "change", "input[data-photo]", (input) => sendChosen(/** @type {HTMLInputElement} */ (input)));
  // Otherwise choosing the same file again would not count as a change.
  on(signal, "click", "input[data-photo]", (input) => Object.assign(input, { value: "" }));
  on(signal, "click", "input[data-viewfinder]", (input, click) => {
    if (prefersCameraApp || !cameraIsOffered()) return;
    click.preventDefault();
    takeInPage(/** @type {HTMLInputElement} */ (input), signal);
  });
}
