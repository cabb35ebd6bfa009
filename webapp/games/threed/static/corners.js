// [data-corners]: four rings on a photo, moved by finger or arrow key. Each keeps its place in the fields xN and yN.
import { all, on, one } from "../../../static/core/dom.js";

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-5, 0], ArrowRight: [5, 0], ArrowUp: [0, -5], ArrowDown: [0, 5] };
const RINGS = "[data-corners] button";

const frame = () => one(document, "[data-corners]");
const steps = () => Number(frame().dataset.corners);

/** @param {HTMLElement} ring */
function fieldsOf(ring) {
  const number = all(document, RINGS).indexOf(ring);
  return ["x", "y"].map((axis) => one(frame(), `[name=${axis}${number}]`, HTMLInputElement));
}

/** @param {HTMLElement} ring */
const placeOf = (ring) => fieldsOf(ring).map((field) => Number(field.value));

function draw() {
  const rings = all(document, RINGS);
  for (const ring of rings) {
    [ring.style.left, ring.style.top] = placeOf(ring).map((value) => `${(100 * value) / steps()}%`);
  }
  one(frame(), "polygon").setAttribute("points", rings.map(placeOf).join(" "));
}

/**
 * @param {HTMLElement} ring
 * @param {number[]} place
 */
function put(ring, place) {
  for (const [axis, field] of fieldsOf(ring).entries()) {
    field.value = String(Math.round(Math.min(steps(), Math.max(0, place[axis]))));
  }
  draw();
}

/**
 * The ring moves as far as the finger does, so a thumb on its rim does not hide the corner.
 * @param {HTMLElement} ring
 * @param {PointerEvent} down
 */
function drag(ring, down) {
  const [x, y] = placeOf(ring);
  const { width, height } = frame().getBoundingClientRect();
  ring.setPointerCapture(down.pointerId);
  ring.onpointermove = ({ clientX, clientY }) =>
    put(ring, [x + ((clientX - down.clientX) / width) * steps(), y + ((clientY - down.clientY) / height) * steps()]);
  ring.onlostpointercapture = () => {
    ring.onpointermove = null;
  };
}

/**
 * @param {HTMLElement} ring
 * @param {KeyboardEvent} press
 */
function nudge(ring, press) {
  const step = ARROWS[press.key];
  if (!step) return;
  press.preventDefault();
  const [x, y] = placeOf(ring);
  put(ring, [x + step[0], y + step[1]]);
}

/** @param {AbortSignal} signal */
export function start(signal) {
  on(signal, "pointerdown", RINGS, drag);
  on(signal, "keydown", RINGS, nudge);
  draw();
}
