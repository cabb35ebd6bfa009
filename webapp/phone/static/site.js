// Where this site is. Sites can share a host, so all that one keeps in the browser is named by its path.

export const SITE = new URL("../..", import.meta.url);
export const NAME = `threesomes ${SITE.pathname}`;

/**
 * The path and query within the site, or null for an address outside it.
 * @param {string} url
 */
export function addressOf(url) {
  return url.startsWith(SITE.href) ? url.slice(SITE.href.length).split("#")[0] : null;
}
