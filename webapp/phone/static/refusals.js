// What the page answers by itself, when Python cannot.
import { word } from "../../static/core/dom.js";
import { addressOf } from "./site.js";

/** A program gets English, as it does from the app. The page's own words are in `phone/words.html`. */
const FOR_PROGRAMS = {
  no_room: "This phone has no room left, so that was not saved.",
  not_kept: "This browser could not keep that, so it was not saved.",
  not_done: "Something went wrong, and that was not saved.",
  not_stored: "The app is not on this phone yet. Open it with a signal, and wait until it is ready.",
};

/**
 * JSON for a program, and a sentence for a page.
 * @param {string} url
 * @param {RefusalCode} code
 */
export function refusal(url, code) {
  const status = 503;
  if (/^(api\/|healthz)/.test(addressOf(url) ?? "")) {
    return Response.json({ error: FOR_PROGRAMS[code], code: "unavailable", values: {} }, { status });
  }
  return new Response(word(code), { status });
}
