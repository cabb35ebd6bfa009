// Starts Pyodide, with the app and its libraries in its file system.
import { SITE } from "./site.js";

const PACKAGES = "/packages";
const ARCHIVES = ["python/libraries.tar", "python/app.tar"];
const RECORD = 512;
const LONGEST_TRAMPOLINE = 1000;

export async function startPython() {
  const indexURL = new URL("pyodide/", SITE).href;
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const env = { PYTHONPATH: PACKAGES, PYTHONDONTWRITEBYTECODE: "1", PYDANTIC_DISABLE_PLUGINS: "1" };
  // URLPattern came with WebKit 26. A home-screen app does not give its version.
  if (!("URLPattern" in globalThis)) refuseTrampoline();
  // Pyodide's own files first, so that it is compiled while the archives come.
  const [pyodide, ...archives] = await Promise.all([loadPyodide({ indexURL, env }), ...ARCHIVES.map(load)]);
  for (const archive of archives) unpack(archive, pyodide.FS);
  // Imports make many objects and little garbage, so the collector rests until the app is up.
  pyodide.runPython("import gc, importlib; gc.disable(); importlib.invalidate_caches()");
  pyodide.pyimport("threesomes.dataclass_cache").install();
  return pyodide;
}

/** @param {string} path */
async function load(path) {
  const reply = await fetch(new URL(path, SITE));
  if (!reply.ok) throw new Error(`${path} is not stored`);
  return new Uint8Array(await reply.arrayBuffer());
}

/** Python calls C through a small wasm-gc module, which crashes iOS 18. Where it will not compile, it uses JavaScript. */
function refuseTrampoline() {
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      const isSmall = bytes.byteLength < LONGEST_TRAMPOLINE;
      if (isSmall && new TextDecoder().decode(bytes).includes("trampoline_call")) throw new WebAssembly.CompileError();
      return new Module(bytes);
    },
  });
}

/**
 * Several times quicker than Python's tarfile, and the files stay where they lie in the archive's memory.
 * @param {Uint8Array} archive in the ustar format, of plain files alone
 * @param {any} fileSystem
 */
function unpack(archive, fileSystem) {
  const decoder = new TextDecoder();
  const folders = new Set();
  let start = 0;
  /** @type {(offset: number, length: number) => string} */
  const field = (offset, length) =>
    decoder.decode(archive.subarray(start + offset, start + offset + length)).split("\0")[0];
  while (archive[start]) {
    const [name, size, prefix] = [field(0, 100), Number.parseInt(field(124, 12), 8), field(345, 155)];
    const path = [PACKAGES, prefix, name].filter(Boolean).join("/");
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) fileSystem.mkdirTree(folder);
    folders.add(folder);
    start += RECORD;
    fileSystem.writeFile(path, archive.subarray(start, start + size), { canOwn: true });
    start += RECORD * Math.ceil(size / RECORD);
  }
}
