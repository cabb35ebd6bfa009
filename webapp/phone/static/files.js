// The site's files, read straight from the browser's storage: WebKit may stop asking the service worker in mid-game.
import { addressOf, NAME, SITE } from "./site.js";

const FILES = `${NAME} files`;
const fetchNow = window.fetch;

/** @type {Pick<typeof BUILD, "files" | "folders" | "version">} */
export let build = { files: {}, folders: [], version: "" };

/** Asks the service worker what this version of the site holds. */
export async function readBuild() {
  build = await (await fetchNow(new URL("build.json", SITE))).json();
}

/** Whether every file is stored. Any that the browser has lost are fetched again first. */
export async function mendFiles() {
  return (await fetchNow(new URL("build.json?whole", SITE))).ok;
}

/** @param {string} url */
export function fileAt(url) {
  const address = addressOf(url) ?? "";
  const name = [address, address.split("?")[0]].find((each) => Object.hasOwn(build.files, each));
  return name ? build.files[name] : null;
}

/** @param {string} address */
export async function storedFile(address) {
  const url = new URL(address, SITE).href;
  const key = new URL(`stored/${fileAt(url)?.sha256}`, SITE);
  // An iPhone drops the connection of a page that was in the background, and the next call makes a new one.
  const match = () => caches.match(key, { cacheName: FILES });
  return (await match().catch(match)) ?? fetchNow(url);
}

/** Has the browser hold every script, so that no later page need ask for one. */
export function preloadScripts() {
  const scripts = Object.keys(build.files).filter((name) => /^static\/(?!vendor).*\.js$/.test(name));
  for (const name of scripts) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href: SITE + name }));
  }
}
