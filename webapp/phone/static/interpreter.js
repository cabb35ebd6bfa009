// Starts Pyodide, with the app and its libraries in its file system.
import { load, SITE } from "./site.js";

const PACKAGES = "/packages";
const RECORD = 512;

export async function startPython() {
  const archives = Promise.all([load("python/libraries.tar"), load("python/app.tar")]);
  const indexURL = new URL("pyodide/", SITE).href;
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const env = { PYTHONPATH: PACKAGES, PYTHONDONTWRITEBYTECODE: "1", PYDANTIC_DISABLE_PLUGINS: "1" };
  const pyodide = await loadPyodide({ indexURL, env });
  for (const archive of await archives) unpack(archive, pyodide.FS);
  // Imports make many objects and little garbage, so the collector rests until the app is up.
  pyodide.runPython("import gc, importlib; gc.disable(); importlib.invalidate_caches()");
  return pyodide;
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
