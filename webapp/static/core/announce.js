// Words for a screen reader. It notices only changes in a region that was already there, so this one outlives pages.

const region = Object.assign(document.createElement("div"), { role: "status" });
const host = Object.assign(document.createElement("div"), { className: "sr-only" });
// The words repeat what the page shows, so they are kept out of the way of whatever searches it.
host.attachShadow({ mode: "closed" }).append(region);
region.setAttribute("aria-live", "polite");
document.body.append(host);

/** @param {string} text */
export function announce(text) {
  region.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}
