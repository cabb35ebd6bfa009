// What the browser does for Python: it decodes and encodes pictures, and runs the networks.
// It has a worker of its own, so that Python is free for scores meanwhile.
// It imports and fetches nothing: pictures.js sends each file with the first need that calls for it.

const ERRORS_ONLY = 3;
/** 512 MB. onnxruntime would set aside 4 GB, which an iPhone may refuse. */
const MOST_MEMORY_PAGES = 8192;
/** From this on, bilinear samples would skip much of a photo, so it is halved first. That takes over twice as long. */
const MOST_BILINEAR_REDUCTION = 3;

/** @type {any} */
let ort;
/** @type {Map<string | undefined, any>} */
const sessions = new Map();

WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
  construct: (Memory, [wanted]) => new Memory({ ...wanted, maximum: Math.min(wanted.maximum, MOST_MEMORY_PAGES) }),
});

addEventListener("message", async (/** @type {MessageEvent<{need: Need, files: PictureFiles}>} */ { data }) => {
  try {
    await takeFiles(data.files, data.need.name);
    const arrays = await { decode, encode, network }[data.need.kind](data.need);
    const buffers = arrays.map((array) => array.data.buffer);
    postMessage({ arrays, failure: "" }, buffers);
  } catch (error) {
    postMessage({ arrays: [], failure: String(error) });
  }
});

/**
 * @param {PictureFiles} files
 * @param {string | undefined} network
 */
async function takeFiles({ mjs, wasm, onnx }, network) {
  if (mjs) {
    ort = await import(URL.createObjectURL(new Blob([mjs], { type: "text/javascript" })));
    // More threads would need SharedArrayBuffer, and so special headers from the host.
    Object.assign(ort.env.wasm, { numThreads: 1, wasmBinary: wasm });
    ort.env.logLevel = "error";
  }
  if (onnx) sessions.set(network, await ort.InferenceSession.create(onnx, { logSeverityLevel: ERRORS_ONLY }));
  if (mjs) ort.env.wasm.wasmBinary = undefined;
}

/**
 * Upright BGR pixels, reduced to `longSide` if they are twice that or more, and then the photo's own size.
 * @param {Need} need
 * @returns {Promise<Shaped[]>}
 */
async function decode({ data, longSide = 0 }) {
  const start = performance.now();
  const bitmap = await createImageBitmap(new Blob([data]), { colorSpaceConversion: "none" });
  const excess = Math.max(bitmap.width, bitmap.height) / longSide;
  const reduction = excess < 2 ? 1 : excess;
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(side / reduction)));
  const size = Int32Array.of(bitmap.width, bitmap.height);
  const context = canvasOf(width, height);
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = reduction < MOST_BILINEAR_REDUCTION ? "low" : "medium";
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  const { buffer } = context.getImageData(0, 0, width, height).data;
  release(context.canvas);
  // In place, a pixel at a time: RGBA read backwards is ABGR, and the shift drops the A.
  const pixels = new DataView(buffer);
  for (let pixel = 0; pixel < width * height; pixel++) {
    pixels.setUint32(3 * pixel, pixels.getUint32(4 * pixel, true) << 8);
  }
  performance.measure("decode", { start });
  return [
    { data: new Uint8Array(buffer, 0, width * height * 3), shape: [height, width, 3], type: "uint8" },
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
async function network({ name, data, shape, type }) {
  const session = sessions.get(name);
  const start = performance.now();
  const outputs = await session.run({ [session.inputNames[0]]: new ort.Tensor(type, data, shape) });
  performance.measure("network", { start });
  return session.outputNames.map((/** @type {string} */ output) => {
    return { data: outputs[output].data, shape: outputs[output].dims, type: outputs[output].type };
  });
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
