// The app with its database in the browser's storage: nothing that it answers has changed only in memory.
import { NAME, SITE } from "./site.js";
import { Overtaken, Store } from "./store.js";

/** The cache from which the service worker paints a page at a start. */
const PAGES = `${NAME} pages`;
const SQLITE_HEADER = 100;

export class StoredApp {
  #store;
  #pyodide;
  #phone;
  /** Whether memory holds a change that is not stored. */
  #ahead = false;
  /** Called whenever a change has been saved. */
  onchange = () => {};

  /**
   * @param {any} pyodide
   * @param {Disk} disk
   */
  constructor(pyodide, disk) {
    this.#store = new Store(disk);
    this.#pyodide = pyodide;
    this.#phone = pyodide.pyimport("threesomes.webapp.phone.runtime").Phone(SITE.href);
  }

  /** Load the data, and migrate it. Rejects if nothing can be kept at all. */
  open() {
    return this.#store.alone(async () => {
      await this.#store.catchUp();
      this.#restore(true);
      await this.#save().catch((error) => {
        if (!this.#store.revision) throw error;
      });
    });
  }

  /**
   * @param {PhoneRequest} request
   * @param {PhonePage} page
   * @param {(need: Need) => Promise<unknown>} supply does the work on a picture that Python cannot
   * @returns {Promise<PhoneReply | RefusalCode>}
   */
  async answer(request, page, supply) {
    const call = this.#phone.call(request, page);
    for (;;) {
      const reply = await this.#store.alone(() => this.#attempt(call, request));
      if (reply) {
        // Apart, so that nothing can fail between a save and its reply.
        setTimeout(() => call.destroy());
        return reply;
      }
      // Outside the lock, so that no score waits for a photo.
      const start = performance.now();
      while (call.waits) call.supply(await supply(call.need()));
      performance.measure("job", { start });
    }
  }

  /**
   * Draw a page for the next start, unless that is done already.
   * @param {PhonePage} page
   */
  rememberPage(page) {
    return this.#store.alone(async () => {
      if (await caches.match(page.url, { cacheName: PAGES })) return;
      await this.#catchUp();
      const html = this.#phone.preview(page);
      await this.#save();
      await this.#remember(page.url, html);
    });
  }

  /**
   * The reply, or nothing if the request must be made again.
   * @param {any} call
   * @param {PhoneRequest} request
   * @returns {Promise<PhoneReply | RefusalCode | undefined>}
   */
  async #attempt(call, { method, url }) {
    const reads = method === "GET" || method === "HEAD";
    await this.#catchUp();
    /** @type {PhoneReply | undefined} */
    const reply = this.#phone.attempt(call);
    try {
      await this.#save();
    } catch (error) {
      // A GET is answered even if its tidying up cannot be saved, so that a full phone still shows and exports games.
      if (reads) return reply;
      this.#restore(true);
      if (error instanceof Overtaken) return undefined;
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      return full ? "no_room" : "not_kept";
    }
    if (!reply) return undefined;
    await this.#remember(url, reply.page);
    return { ...reply, page: undefined };
  }

  async #catchUp() {
    if (await this.#store.catchUp()) this.#restore(this.#ahead);
  }

  /**
   * Put what is stored in place of what is in memory.
   * @param {boolean} afresh whether the app must forget all that it has seen
   */
  #restore(afresh) {
    this.#phone.restore(this.#store.file, this.#store.cookies, afresh);
    this.#ahead = false;
  }

  async #save() {
    const store = this.#store;
    const cookies = this.#phone.cookies();
    // SQLite counts its transactions in the header.
    const header = this.#readHeader();
    const changed = header.some((byte, place) => byte !== store.file[place]);
    if (!changed && cookies === store.cookies) return;
    this.#ahead = true;
    // First, so that a start never paints a score or a language that has been overtaken.
    await caches.delete(PAGES);
    await store.save(changed ? this.#pyodide.FS.readFile(this.#phone.database) : store.file, cookies);
    this.#ahead = false;
    this.onchange();
  }

  #readHeader() {
    const { FS } = this.#pyodide;
    const header = new Uint8Array(SQLITE_HEADER);
    const stream = FS.open(this.#phone.database, "r");
    FS.read(stream, header, 0, SQLITE_HEADER, 0);
    FS.close(stream);
    return header;
  }

  /**
   * @param {string} url
   * @param {string | undefined} html
   */
  async #remember(url, html) {
    if (!html) return;
    try {
      await (await caches.open(PAGES)).put(url, new Response(html));
    } catch {
      // With no room for it, the next start shows the shell instead.
    }
  }
}
