// Where this site is. Sites can share a host, so all that one keeps in the browser is named by its path.

export const SITE = new URL("../..", import.meta.url);
export const NAME = `threesomes ${SITE.pathname}`;

/**
 * A refusal in the form that the app itself would give: JSON for a program, and a sentence for a page.
 * @param {string} url
 * @param {string} message
 * @param {number} status
 * @returns {PhoneReply}
 */
export function refusal(url, message, status) {
  const forProgram = /^(api\/|healthz)/.test(url.slice(SITE.href.length));
  return {
    status,
    headers: [["Content-Type", forProgram ? "application/json" : "text/plain; charset=utf-8"]],
    body: new TextEncoder().encode(forProgram ? JSON.stringify({ error: message }) : message),
  };
}

/**
 * One of the site's files.
 * @param {string} path
 */
export async function load(path) {
  const reply = await fetch(new URL(path, SITE));
  if (!reply.ok) throw new Error(`${path} is not stored`);
  return new Uint8Array(await reply.arrayBuffer());
}
