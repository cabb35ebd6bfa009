// What the browser does for Python: it decodes and encodes pictures, and runs the networks.
// It has a worker of its own, so that Python is free for scores meanwhile.
import { load, SITE } from "./site.js";

const REDUCTIONS = [8, 4, 2];
const ERRORS_ONLY = 3;

/** @type {Promise<any> | undefined} */
let runtime;
/** @type {Map<string, any>} */
const sessions = new Map();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

addEventListener("message", ({ ports: [python] }) => {
  python.onmessage = ({ data: need, ports: [reply] }) => enqueue(need, reply);
});

/**
 * One at a time: onnxruntime allows no more, and a phone has no memory for more.
 * @param {Need} need
 * @param {MessagePort} reply
 */
function enqueue(need, reply) {
  queue = queue.then(async () => {
    try {
      const arrays = await { decode, encode, network }[need.kind](need);
      reply.postMessage(
        { arrays, failure: "" },
        arrays.map(({ data }) => data.buffer),
      );
    } catch (error) {
      reply.postMessage({ arrays: [], failure: String(error) });
    }
  });
}

/**
 * Upright BGR pixels, reduced as far as keeps the long side at `longSide` or more, and then the photo's own size.
 * @param {Need} need
 * @returns {Promise<Shaped[]>}
 */
async function decode({ data, longSide = 0 }) {
  const start = performance.now();
  const bitmap = await createImageBitmap(new Blob([data]), { colorSpaceConversion: "none" });
  const reduction = REDUCTIONS.find((step) => Math.max(bitmap.width, bitmap.height) / step >= longSide) ?? 1;
  const [width, height] = [Math.ceil(bitmap.width / reduction), Math.ceil(bitmap.height / reduction)];
  const size = Int32Array.of(bitmap.width, bitmap.height);
  const context = canvasOf(width, height);
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  const rgba = context.getImageData(0, 0, width, height).data;
  release(context.canvas);
  const bgr = new Uint8Array(width * height * 3);
  for (let from = 0, to = 0; to < bgr.length; from += 4, to += 3) {
    bgr[to] = rgba[from + 2];
    bgr[to + 1] = rgba[from + 1];
    bgr[to + 2] = rgba[from];
  }
  performance.measure("decode", { start });
  return [
    { data: bgr, shape: [height, width, 3], type: "uint8" },
    { data: size, shape: [2], type: "int32" },
  ];
}

/**
 * BGR pixels as a JPEG.
 * @param {Need} need
 * @returns {Promise<Shaped[]>}
 */
async function encode({ data: bgr, shape: [height, width], quality = 100 }) {
  const image = new ImageData(width, height);
  const rgba = image.data.fill(255);
  for (let from = 0, to = 0; from < bgr.length; from += 3, to += 4) {
    rgba[to] = bgr[from + 2];
    rgba[to + 1] = bgr[from + 1];
    rgba[to + 2] = bgr[from];
  }
  const context = canvasOf(width, height);
  context.putImageData(image, 0, 0);
  const jpeg = await context.canvas.convertToBlob({ type: "image/jpeg", quality: quality / 100 });
  release(context.canvas);
  return [{ data: new Uint8Array(await jpeg.arrayBuffer()), shape: [jpeg.size], type: "uint8" }];
}

/**
 * A network's outputs, in order. The time that it takes shows in the browser's profiler, and in the benchmark.
 * @param {Need} need
 * @returns {Promise<Shaped[]>}
 */
async function network({ name = "", data, shape, type }) {
  const ort = await loadRuntime();
  if (!sessions.has(name)) {
    const model = await load(`models/${name}.onnx`);
    sessions.set(name, await ort.InferenceSession.create(model, { logSeverityLevel: ERRORS_ONLY }));
  }
  const session = sessions.get(name);
  const start = performance.now();
  const outputs = await session.run({ [session.inputNames[0]]: new ort.Tensor(type, data, shape) });
  performance.measure("network", { start });
  return session.outputNames.map((/** @type {string} */ output) => {
    return { data: outputs[output].data, shape: outputs[output].dims, type: outputs[output].type };
  });
}

function loadRuntime() {
  runtime ??= import(new URL("onnxruntime/ort.wasm.bundle.min.mjs", SITE).href).then((ort) => {
    // More threads would need SharedArrayBuffer, and so special headers from the host.
    ort.env.wasm.numThreads = 1;
    ort.env.logLevel = "error";
    ort.env.wasm.wasmPaths = { wasm: new URL("onnxruntime/ort-wasm-simd-threaded.wasm", SITE).href };
    return ort;
  });
  return runtime;
}

/**
 * @param {number} width
 * @param {number} height
 */
function canvasOf(width, height) {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("No memory for a canvas");
  return context;
}

/**
 * Frees its memory now. An iPhone refuses new canvases while old ones wait for the collector.
 * @param {OffscreenCanvas} canvas
 */
function release(canvas) {
  canvas.width = 0;
}
