// Tells a still picture from a moving one, by comparing tiny grey copies of its frames.

const WIDTH = 96;
const HEIGHT = 54;
/** Each pixel is the mean of a block this wide: a browser shrinks by sampling, which makes noise look like movement. */
const BLOCK = 4;
/** A pixel has changed when it differs by more than this, of 255. A camera's noise is less. */
const NOTICEABLE = 24;

/** @type {CanvasRenderingContext2D | null} */
let context = null;

/**
 * A tiny grey copy of what the video shows now.
 * @param {HTMLVideoElement} video
 */
export function glance(video) {
  const size = { width: WIDTH * BLOCK, height: HEIGHT * BLOCK };
  context ??= Object.assign(document.createElement("canvas"), size).getContext("2d", { willReadFrequently: true });
  if (!context) return new Uint8Array(WIDTH * HEIGHT);
  context.drawImage(video, 0, 0, size.width, size.height);
  const { data } = context.getImageData(0, 0, size.width, size.height);
  const greys = new Float32Array(WIDTH * HEIGHT);
  for (let y = 0; y < size.height; y++) {
    for (let x = 0; x < size.width; x++) {
      const red = 4 * (y * size.width + x);
      const grey = (data[red] + 2 * data[red + 1] + data[red + 2]) / 4;
      greys[Math.floor(y / BLOCK) * WIDTH + Math.floor(x / BLOCK)] += grey / BLOCK ** 2;
    }
  }
  return Uint8Array.from(greys);
}

/**
 * The share of the picture, from 0 to 1, that differs between two glances.
 * @param {Uint8Array} before
 * @param {Uint8Array} after
 */
export function changeBetween(before, after) {
  return before.filter((grey, pixel) => Math.abs(grey - after[pixel]) > NOTICEABLE).length / before.length;
}
