// What is stored: the SQLite file in blocks, and the cookies, in IndexedDB. The page does this for Python's worker.
// Each write is one transaction, so a browser that is killed keeps all of it or none.
import { NAME } from "./site.js";

/** @type {IDBDatabase | null} */
let database = null;

/** @type {Disk} */
export const disk = {
  async read(knownRevision) {
    const transaction = await begin("readonly");
    const state = await stateIn(transaction);
    const blocks = state.revision === knownRevision ? [] : await outcome(transaction.objectStore("blocks").getAll());
    return { state, blocks };
  },

  async write({ after, state, changed, blockCount }) {
    const transaction = await begin("readwrite");
    if ((await stateIn(transaction)).revision !== after) return false;
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => reject(transaction.error);
      try {
        const blocks = transaction.objectStore("blocks");
        for (const [number, block] of changed) blocks.put(block, number);
        blocks.delete(IDBKeyRange.lowerBound(blockCount));
        transaction.objectStore("state").put(state, "state");
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    });
  },
};

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  const start = (/** @type {IDBDatabase} */ open) =>
    open.transaction(["state", "blocks"], mode, { durability: "strict" });
  try {
    database ??= await openDatabase(window);
    return start(database);
  } catch {
    // Once WebKit's network process has died, a document and its workers never reach storage again. A new frame does.
    const frame = document.head.appendChild(document.createElement("iframe"));
    database = await openDatabase(frame.contentWindow ?? window);
    return start(database);
  }
}

/**
 * @param {Window} owner
 * @returns {Promise<IDBDatabase>}
 */
async function openDatabase(owner) {
  const opening = owner.indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => {
    for (const name of ["state", "blocks"]) opening.result.createObjectStore(name);
  };
  const opened = await outcome(opening);
  opened.onversionchange = () => opened.close();
  return opened;
}

/**
 * @param {IDBTransaction} transaction
 * @returns {Promise<DiskState>}
 */
async function stateIn(transaction) {
  return (await outcome(transaction.objectStore("state").get("state"))) ?? { revision: "", size: 0, cookies: "{}" };
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
