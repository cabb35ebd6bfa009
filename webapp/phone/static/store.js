// Lasting storage: the SQLite file in blocks, and the cookies, in IndexedDB.
// Each save is one transaction, so a browser that is killed keeps all of it or none.
import { NAME } from "./site.js";

const BLOCK = 16_384;
const LONGEST_WAIT_MS = 10_000;

/** @typedef {{revision: string, size: number, cookies: string}} State */

/** Another tab saved first. */
export class Overtaken extends Error {}

export class Store {
  /** What was last loaded or saved. */
  file = new Uint8Array();
  cookies = "{}";
  revision = "";
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * Do some work in its turn among this tab's, while no other tab does any.
   * A tab that the phone has frozen loses the lock; `save` then refuses whatever it was doing.
   * @template T
   * @param {() => Promise<T>} work
   * @returns {Promise<T>}
   */
  alone(work) {
    const result = this.#queue.then(async () => {
      /** @type {Promise<T> | undefined} */
      let started;
      const start = () => (started = work());
      await navigator.locks.request(NAME, { signal: AbortSignal.timeout(LONGEST_WAIT_MS) }, start).catch(() => {});
      if (!started) await navigator.locks.request(NAME, { steal: true }, start).catch(() => {});
      return started ?? work();
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Load what another tab, or an earlier start, has saved. Returns whether there was any. */
  async catchUp() {
    // iPhones drop the connection of a page that was in the background.
    const transaction = await this.#begin("readonly").catch(() => this.#begin("readonly"));
    const state = await stateIn(transaction);
    if (state.revision === this.revision) return false;
    if (!state.revision) {
      // The storage was emptied under an open page. The next save puts back all that the page holds.
      this.file = new Uint8Array();
      this.revision = "";
      return false;
    }
    /** @type {Uint8Array[]} */
    const blocks = await outcome(transaction.objectStore("blocks").getAll());
    this.file = new Uint8Array(state.size);
    for (const [number, block] of blocks.entries()) this.file.set(block, number * BLOCK);
    this.cookies = state.cookies;
    this.revision = state.revision;
    return true;
  }

  /**
   * Resolves once the change is on disk.
   * @param {Uint8Array<ArrayBuffer>} file
   * @param {string} cookies
   */
  async save(file, cookies) {
    const transaction = await this.#begin("readwrite");
    if ((await stateIn(transaction)).revision !== this.revision) throw new Overtaken();
    const revision = crypto.randomUUID();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      try {
        const blocks = transaction.objectStore("blocks");
        for (const number of changedBlocks(this.file, file)) {
          blocks.put(file.slice(number * BLOCK, (number + 1) * BLOCK), number);
        }
        blocks.delete(IDBKeyRange.lowerBound(Math.ceil(file.length / BLOCK)));
        transaction.objectStore("state").put({ revision, size: file.length, cookies }, "state");
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    });
    this.file = file;
    this.cookies = cookies;
    this.revision = revision;
  }

  /** @param {IDBTransactionMode} mode */
  async #begin(mode) {
    try {
      this.#database ??= await openDatabase();
      return this.#database.transaction(["state", "blocks"], mode, { durability: "strict" });
    } catch (error) {
      this.#database = null;
      throw error;
    }
  }
}

/** @returns {Promise<IDBDatabase>} */
async function openDatabase() {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => {
    for (const name of ["state", "blocks"]) opening.result.createObjectStore(name);
  };
  const database = await outcome(opening);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * @param {IDBTransaction} transaction
 * @returns {Promise<State>}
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

/**
 * @param {Uint8Array} before
 * @param {Uint8Array} after
 */
function* changedBlocks(before, after) {
  if (before === after) return;
  // Four bytes at a time. An SQLite file is whole pages, so its length divides by four.
  const [old, fresh] = [before, after].map((file) => new Int32Array(file.buffer, file.byteOffset, file.length / 4));
  const words = BLOCK / 4;
  for (let start = 0; start < fresh.length; start += words) {
    const end = Math.min(start + words, fresh.length);
    let same = Math.min(start + words, old.length) === end;
    for (let place = start; same && place < end; place++) same = old[place] === fresh[place];
    if (!same) yield start / words;
  }
}
