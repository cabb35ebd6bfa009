// Stores the site's files, and gives a start its first page. A running page asks its own Python, and not this.
// The build puts `const BUILD = {...}` above this, so that each version is one script, which browsers install whole.
// A new version waits until no page of the old one is open.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = new URL(worker.registration.scope);
const NAME = `threesomes ${SITE.pathname}`;
const FILES = `${NAME} files`;
const PAGES = `${NAME} pages`;
/** No route has this address, so the app answers it with its page for what is not there. */
const NOT_FOUND = "not-found";
const DOWNLOADS_AT_ONCE = 6;
const TRIES = 3;
const STALLED_MS = 20_000;
const PAGE_CHECK_MS = 500;
const GZIP_START = [0x1f, 0x8b];
const NO_BODY = [204, 205, 304];
const PAGE_HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  "Content-Security-Policy": BUILD.policy,
  "Referrer-Policy": "no-referrer",
};
const news = new BroadcastChannel(NAME);

worker.addEventListener("install", (event) => event.waitUntil(storeFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldVersions().then(() => worker.clients.claim())));
worker.addEventListener("message", (event) => {
  if (event.data === "claim") event.waitUntil(worker.clients.claim());
  if (event.data === "take over if alone") event.waitUntil(takeOverIfAlone(event.ports[0]));
});
worker.addEventListener("fetch", (event) => {
  const reply = route(event);
  if (reply) event.respondWith(reply);
});

/**
 * The reply to a request, or nothing to leave it to the host.
 * @param {FetchEvent} event
 */
function route({ request, clientId }) {
  const address = addressOf(request.url);
  if (address === null) return null;
  const path = address.split("?")[0];
  const reads = request.method === "GET" || request.method === "HEAD";
  const file = [address, path].find((name) => Object.hasOwn(BUILD.files, name));
  if (reads && file) return storedFile(BUILD.files[file], request.destination);
  if (path === "build.json") return describeBuild(address !== path);
  if (!isOurs(request.url)) return reads && request.mode === "navigate" ? hostsPage(request) : null;
  if (!reads) return refusePost();
  return request.mode === "navigate" ? firstPage(request.url) : askPage(request, clientId);
}

/**
 * The path and query within the site, or null for an address outside it.
 * @param {string} url
 */
function addressOf(url) {
  return url.startsWith(SITE.href) ? url.slice(SITE.href.length).split("#")[0] : null;
}

/** @param {string} url */
function isOurs(url) {
  const folder = addressOf(url)?.split(/[/?]/)[0];
  return folder !== undefined && ["index.html", NOT_FOUND, ...BUILD.folders].includes(folder);
}

// Pages

/**
 * The page as it was last drawn, if no score has changed since, and otherwise the shell. Either starts Python.
 * @param {string} url
 */
async function firstPage(url) {
  const remembered = await caches.match(url, { cacheName: PAGES }).catch(() => undefined);
  const root = SITE.pathname.slice(0, -1).replaceAll("&", "&amp;");
  return new Response(remembered?.body ?? BUILD.shell.split(BUILD.root).join(root), { headers: PAGE_HEADERS });
}

/**
 * Another site may live in a folder of this one.
 * @param {Request} request
 */
async function hostsPage(request) {
  const reply = await fetch(request).catch(() => null);
  return reply && reply.status !== 404 ? reply : Response.redirect(new URL(NOT_FOUND, SITE));
}

// Requests for the app

/**
 * For a picture that the browser itself asks for.
 * @param {Request} request
 * @param {string} clientId
 */
async function askPage({ method, url, headers }, clientId) {
  const page = await worker.clients.get(clientId);
  if (page?.type !== "window" || !isOurs(page.url)) return Response.error();
  const { port1, port2 } = new MessageChannel();
  page.postMessage({ method, url, headers: [...headers], body: new ArrayBuffer(0) }, [port2]);
  let watch = 0;
  /** @type {PhoneReply | RefusalCode | null} */
  const reply = await new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    // A page that has closed will never answer, and an open request would hold up a new version.
    watch = setInterval(async () => (await worker.clients.get(clientId)) || resolve(null), PAGE_CHECK_MS);
  });
  clearInterval(watch);
  port1.close();
  if (!reply || typeof reply === "string") return Response.error();
  return new Response(NO_BODY.includes(reply.status) ? null : reply.body, reply);
}

function refusePost() {
  return new Response("That was sent from another site, so nothing was changed. Open Threesomes and try again.", {
    status: 403,
    headers: { "Content-Type": "text/plain; charset=utf-8" },
  });
}

/** @param {boolean} whole Whether to fetch any file that the browser has lost first, and fail without it. */
async function describeBuild(whole) {
  const isWhole =
    !whole ||
    (await storeFiles()
      .then(() => true)
      .catch(() => false));
  return Response.json(
    { files: BUILD.files, folders: BUILD.folders, version: BUILD.version },
    { status: isWhole ? 200 : 503 },
  );
}

// Files. Each is stored under its hash, so versions share what has not changed, and a broken download goes on later.

/** @param {BuiltFile} file */
function keyOf(file) {
  return new URL(`stored/${file.sha256}`, SITE).href;
}

/**
 * @param {BuiltFile} file
 * @param {string} destination
 */
async function storedFile(file, destination) {
  const cache = await caches.open(FILES);
  if (!(await cache.match(keyOf(file)))) await store(cache, file, () => {});
  const stored = (await cache.match(keyOf(file))) ?? Response.error();
  if (destination !== "worker") return stored;
  return new Response(stored.body, { headers: { ...PAGE_HEADERS, ...file.headers } });
}

/** Download whatever is not stored yet, and tell the pages how it goes. */
async function storeFiles() {
  const cache = await caches.open(FILES);
  const held = new Set((await cache.keys()).map((request) => request.url));
  const files = Object.values(BUILD.files);
  const missing = files.filter((file) => !held.has(keyOf(file)));
  const arrived = new Map(files.map((file) => [file, held.has(keyOf(file)) ? file.size : 0]));
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let percent = -1;

  /** @type {(file: BuiltFile, bytes: number) => void} */
  const report = (file, bytes) => {
    arrived.set(file, Math.min(bytes, file.size));
    const done = [...arrived.values()].reduce((sum, size) => sum + size);
    if (Math.floor((100 * done) / total) === percent) return;
    percent = Math.floor((100 * done) / total);
    news.postMessage({ done, total });
  };
  const download = async () => {
    for (const file of queue) await store(cache, file, (bytes) => report(file, bytes));
  };
  const queue = missing.values();
  const results = await Promise.allSettled(Array.from({ length: DOWNLOADS_AT_ONCE }, download));
  const failure = results.find((result) => result.status === "rejected");
  if (!failure) return;
  news.postMessage({ failure: failure.reason?.name });
  throw failure.reason;
}

/**
 * @param {Cache} cache
 * @param {BuiltFile} file
 * @param {(bytes: number) => void} progress
 */
async function store(cache, file, progress) {
  for (let tries = 1; ; tries++) {
    try {
      const content = await checkedDownload(file, progress);
      return await cache.put(keyOf(file), new Response(content, { headers: file.headers }));
    } catch (error) {
      if (tries === TRIES) throw error;
    }
  }
}

/**
 * @param {BuiltFile} file
 * @param {(bytes: number) => void} progress
 */
async function checkedDownload(file, progress) {
  const watchdog = new AbortController();
  let timer = setTimeout(() => watchdog.abort(), STALLED_MS);
  try {
    const url = new URL(`${file.source}?v=${file.sha256.slice(0, 8)}`, SITE);
    const reply = await fetch(url, { cache: "no-store", signal: watchdog.signal });
    if (!reply.ok || !reply.body) throw new Error(`${file.source}: ${reply.status}`);
    const reader = reply.body.getReader();
    const parts = [];
    let bytes = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(() => watchdog.abort(), STALLED_MS);
      parts.push(part.value);
      bytes += part.value.length;
      progress(bytes);
    }
    const content = await unpacked(await new Blob(parts).arrayBuffer());
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
    const sha256 = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
    if (sha256 !== file.sha256) throw new Error(`${file.source} is not of this version`);
    return content;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Large files are published compressed, since not every host compresses. Some hosts unpack them on the way.
 * @param {ArrayBuffer} download
 */
async function unpacked(download) {
  const bytes = new Uint8Array(download);
  if (!GZIP_START.every((byte, place) => bytes[place] === byte)) return download;
  return new Response(new Response(download).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

// Versions

/**
 * The handover page asks this of a version that waits.
 * @param {MessagePort} answer
 */
async function takeOverIfAlone(answer) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const alone = pages.filter((page) => addressOf(page.url) !== null).length <= 1;
  answer.postMessage(alone);
  if (alone) worker.skipWaiting();
}

async function dropOldVersions() {
  await caches.delete(PAGES);
  const cache = await caches.open(FILES);
  const held = await cache.keys();
  // Some of those files may be a yet newer version's.
  if (worker.registration.installing || worker.registration.waiting) return;
  const needed = new Set(Object.values(BUILD.files).map(keyOf));
  await Promise.all(held.filter((request) => !needed.has(request.url)).map((request) => cache.delete(request)));
}
