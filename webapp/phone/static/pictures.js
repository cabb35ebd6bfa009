// The page's side of the worker that decodes pictures and runs the networks. It holds much memory, so it lives only
// while photos are coming. One that has failed is not used again, since onnxruntime never gets over a failure.
import { storedFile } from "./files.js";

const IDLE_MS = 180_000;
const RUNTIME = ["onnxruntime/ort.wasm.bundle.min.mjs", "onnxruntime/ort-wasm-simd-threaded.wasm"];

/** @type {Worker | null} */
let worker = null;
/** The files that this worker has been given. @type {Set<string>} */
const given = new Set();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let idleTimer = 0;
let trusted = true;

/**
 * One at a time: onnxruntime allows no more, and a phone has no memory for more.
 * @param {Need} need
 */
export function supply(need) {
  queue = queue.then(async () => {
    clearTimeout(idleTimer);
    const answer = await work(need).catch((error) => ({ arrays: [], failure: String(error) }));
    if (answer.failure && need.kind !== "decode") stop();
    idleTimer = setTimeout(stop, IDLE_MS);
    return answer;
  });
  return queue;
}

/** Gives the memory back, once the work in hand is done. */
export function release() {
  queue = queue.then(stop);
}

/** For a browser whose networks have given a wrong answer. */
export function distrust() {
  trusted = false;
}

function stop() {
  worker?.terminate();
  worker = null;
  given.clear();
}

/**
 * @param {Need} need
 * @returns {Promise<{arrays: Shaped[], failure: string}>}
 */
async function work(need) {
  if (need.kind === "network" && !trusted) throw new Error("WebAssembly");
  const script = async () => URL.createObjectURL(await (await storedFile("phone/static/pictures-worker.js")).blob());
  worker ??= new Worker(await script(), { type: "module" });
  const running = worker;
  /** @type {Record<string, ArrayBuffer>} */
  const files = {};
  for (const path of need.kind === "network" ? [...RUNTIME, `models/${need.name}.onnx`] : []) {
    if (!given.has(path)) files[path.split(".").at(-1) ?? ""] = await (await storedFile(path)).arrayBuffer();
    given.add(path);
  }
  return new Promise((resolve, reject) => {
    running.onmessage = ({ data }) => resolve(data);
    running.onerror = ({ message }) => {
      stop();
      reject(new Error(message));
    };
    running.postMessage({ need, files }, [need.data.buffer, ...Object.values(files)]);
  });
}
