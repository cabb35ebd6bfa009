// The page's side of the worker that stands in for the server. One that dies is started again.
import { disk } from "./disk.js";
import { supply } from "./pictures.js";

/** What the page does for the worker. @type {Record<string, (given: any) => Promise<any>>} */
const SERVICES = { ...disk, supply };

/** @type {Python | null} */
let python = null;

class Python {
  #worker = new Worker(new URL("python-worker.js", import.meta.url), { type: "module" });
  /** @type {Set<(reply: "lost") => void>} */
  #waiting = new Set();

  constructor() {
    /** Resolves when the app can answer. */
    this.ready = new Promise((resolve, reject) => {
      this.#worker.onerror = (event) => reject({ name: "Error", message: event.message ?? "" });
      this.#worker.onmessage = ({ data }) => {
        if (data.service) this.#serve(data);
        if (data.failure) reject(data.failure);
        if (!data.lock) return;
        // The worker holds this lock for as long as it lives.
        navigator.locks.request(data.lock, () => this.#lose());
        resolve(null);
      };
    });
    this.ready.catch(() => this.#lose());
  }

  tellPlace() {
    const headers = [["accept-language", navigator.languages.join(",")]];
    this.#worker.postMessage({ page: { url: location.href.split("#")[0], cookie: document.cookie, headers } });
  }

  /**
   * "crashed" means that nothing was saved, and "lost" that nobody knows.
   * @param {PhoneRequest} request
   */
  async ask(request) {
    const { port1, port2 } = new MessageChannel();
    this.tellPlace();
    this.#worker.postMessage({ request }, [port2]);
    /** @type {(reply: "lost") => void} */
    let giveUp = () => {};
    /** @type {PhoneReply | RefusalCode | "crashed" | "lost"} */
    const reply = await new Promise((resolve) => {
      giveUp = resolve;
      this.#waiting.add(giveUp);
      port1.onmessage = ({ data }) => resolve(data);
    });
    port1.close();
    this.#waiting.delete(giveUp);
    if (reply === "crashed" && python === this) python = null;
    if (python !== this && !this.#waiting.size) this.#worker.terminate();
    return reply;
  }

  /** @param {{service: string, given: unknown, number: number}} question */
  async #serve({ service, given, number }) {
    try {
      const value = await SERVICES[service](given);
      const buffers = value?.arrays?.map((/** @type {Shaped} */ array) => array.data.buffer);
      this.#worker.postMessage({ number, value }, buffers ?? []);
    } catch (/** @type {any} */ error) {
      this.#worker.postMessage({ number, error: error?.name ?? "Error", message: error?.message });
    }
  }

  #lose() {
    if (python === this) python = null;
    this.#worker.terminate();
    for (const giveUp of this.#waiting) giveUp("lost");
  }
}

/** The running Python. It is started if there is none. */
export function runningPython() {
  python ??= new Python();
  return python;
}

/** Says which page the next start is to paint. */
export const tellPlace = () => python?.tellPlace();

/**
 * A request that a dying Python cannot have saved is made once more, of a new one.
 * @param {PhoneRequest} request
 * @returns {Promise<PhoneReply | RefusalCode>}
 */
export async function askPython(request) {
  let reply = await runningPython().ask(request);
  if (reply === "crashed" || (reply === "lost" && request.method === "GET")) reply = await runningPython().ask(request);
  // As when a network fails: a form is sent again with the same key, and counts once.
  if (reply === "lost") throw new TypeError("Python stopped before it had answered");
  return reply === "crashed" ? "not_done" : reply;
}
