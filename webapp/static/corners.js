// [data-corners]: four rings on a photo, moved by finger or arrow key. Each keeps its place in the fields xN and yN.
"use strict";
(() => {
  const ARROWS = { ArrowLeft: [-5, 0], ArrowRight: [5, 0], ArrowUp: [0, -5], ArrowDown: [0, 5] };

  const frame = () => document.querySelector("[data-corners]");
  const steps = () => Number(frame().dataset.corners);
  const rings = () => [...frame().querySelectorAll("button")];
  const fields = (ring) => ["x", "y"].map((axis) => ring.form.elements[axis + rings().indexOf(ring)]);
  const placeOf = (ring) => fields(ring).map((field) => Number(field.value));

  function draw() {
    if (!frame()) return;
    for (const ring of rings()) {
      [ring.style.left, ring.style.top] = placeOf(ring).map((value) => `${(100 * value) / steps()}%`);
    }
    frame().querySelector("polygon").setAttribute("points", rings().map(placeOf).join(" "));
  }

  function put(ring, place) {
    fields(ring).forEach((field, axis) => (field.value = Math.round(Math.min(steps(), Math.max(0, place[axis])))));
    draw();
  }

  // The ring moves as far as the finger does, so a thumb on its rim does not hide the corner.
  document.addEventListener("pointerdown", (start) => {
    const ring = start.target.closest("[data-corners] button");
    if (!ring) return;
    const [x, y] = placeOf(ring);
    const { width, height } = frame().getBoundingClientRect();
    ring.setPointerCapture(start.pointerId);
    ring.onpointermove = ({ clientX, clientY }) =>
      put(ring, [x + ((clientX - start.clientX) / width) * steps(), y + ((clientY - start.clientY) / height) * steps()]);
    ring.onlostpointercapture = () => (ring.onpointermove = null);
  });

  document.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key];
    if (!step || !event.target.matches("[data-corners] button")) return;
    event.preventDefault();
    put(event.target, placeOf(event.target).map((value, axis) => value + step[axis]));
  });

  document.addEventListener("htmx:afterSettle", draw);
  draw();
})();
