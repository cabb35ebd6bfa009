// What was last read from the disk or written to it, and whose turn it is to change that.
import { NAME } from "./site.js";

const BLOCK = 16_384;
const LONGEST_WAIT_MS = 10_000;

/** Another tab saved first. */
export class Overtaken extends Error {}

export class Store {
  /** What was last loaded or saved. */
  file = new Uint8Array();
  cookies = "{}";
  revision = "";
  #disk;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Disk} disk */
  constructor(disk) {
    this.#disk = disk;
  }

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
    const { state, blocks } = await this.#disk.read(this.revision);
    if (state.revision === this.revision) return false;
    if (!state.revision) {
      // The storage was emptied under an open page. The next save puts back all that the page holds.
      this.file = new Uint8Array();
      this.revision = "";
      return false;
    }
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
    const revision = crypto.randomUUID();
    /** @type {DiskChange["changed"]} */
    const changed = new Map();
    for (const number of changedBlocks(this.file, file)) {
      changed.set(number, file.slice(number * BLOCK, (number + 1) * BLOCK));
    }
    const [state, blockCount] = [{ revision, size: file.length, cookies }, Math.ceil(file.length / BLOCK)];
    if (!(await this.#disk.write({ after: this.revision, state, changed, blockCount }))) throw new Overtaken();
    this.file = file;
    this.cookies = cookies;
    this.revision = revision;
  }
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
