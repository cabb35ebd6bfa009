// Tells a still picture from a moving one, by comparing tiny grey copies of its frames.

const WIDTH = 96;
const HEIGHT = 54;
/** A pixel has changed when it differs by more than this, of 255. A camera's noise is less. */
const NOTICEABLE = 24;

/** @type {CanvasRenderingContext2D | null} */
let context = null;

/**
 * A tiny grey copy of what the video shows now.
 * @param {HTMLVideoElement} video
 */
export function glance(video) {
  context ??= Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT }).getContext("2d", {
    willReadFrequently: true,
  });
  const greys = new Uint8Array(WIDTH * HEIGHT);
  if (!context) return greys;
  context.drawImage(video, 0, 0, WIDTH, HEIGHT);
  const { data } = context.getImageData(0, 0, WIDTH, HEIGHT);
  return greys.map((_, pixel) => (data[4 * pixel] + 2 * data[4 * pixel + 1] + data[4 * pixel + 2]) / 4);
}

/**
 * The share of the picture, from 0 to 1, that differs between two glances.
 * @param {Uint8Array} before
 * @param {Uint8Array} after
 */
export function changeBetween(before, after) {
  return before.filter((grey, pixel) => Math.abs(grey - after[pixel]) > NOTICEABLE).length / before.length;
}
