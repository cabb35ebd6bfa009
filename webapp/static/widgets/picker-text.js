// Which cards a typed text holds, for the picker to show. The server reads the text again, and has the last word.

/** @type {Record<string, string>} */
const RANKS = {
  ace: "A",
  two: "2",
  three: "3",
  four: "4",
  five: "5",
  six: "6",
  seven: "7",
  eight: "8",
  nine: "9",
  ten: "10",
  jack: "J",
  queen: "Q",
  king: "K",
  t: "10",
};
const SIGNS = { S: "s♠♤", H: "h♥♡❤", D: "d♦♢", C: "c♣♧" };
const JOKER = "joker|jk|🃏";
const RANK = `(?<rank>${Object.keys(RANKS).join("|")}|10|[2-9ajqk])`;
const SUIT = `(?<suit>spades?|hearts?|diamonds?|clubs?|[${Object.values(SIGNS).join("")}])`;
const RANK_FIRST = new RegExp(`${JOKER}|${RANK} ?(?:of ?)?${SUIT}`, "yu");
// Bridge players name a suit once: "♥K 10 4".
const SUIT_FIRST = new RegExp(`${JOKER}|${SUIT}? ?${RANK}`, "yu");
const WORD = /[\p{L}\p{N}♠-♧❤🃏]+/gu;
const SMALL_WORDS = ["a", "an", "and", "the", "plus", "with"];

/** @typedef {{cards: string[], unread: string[]}} Typed The codes of the cards, and the words that are not cards. */

/**
 * @param {string} typed
 * @returns {Typed}
 */
export function readCards(typed) {
  const plain = typed
    .replace(/\ufe0f|\u20e3/g, "")
    .normalize("NFKC")
    .toLowerCase();
  const text = (plain.match(WORD) ?? []).join(" ");
  const [usual, bridge] = [readAs(RANK_FIRST, text), readAs(SUIT_FIRST, text)];
  return bridge.unread.length === 0 && usual.unread.length > 0 ? bridge : usual;
}

/** @param {Typed} typed */
export const writeCards = ({ cards, unread }) => [...cards, ...unread].join(" ");

/**
 * Cards count only if they fill their words: "9 harts" is not the nine of hearts, and "12s" is no spade.
 * @param {RegExp} spelling
 * @param {string} text
 * @returns {Typed}
 */
function readAs(spelling, text) {
  /** @type {Typed} */
  const read = { cards: [], unread: [] };
  let rest = text;
  while (rest) {
    const run = cardsUpToSpace(spelling, rest, read.cards.at(-1));
    const [word] = rest.split(" ", 1);
    if (run) read.cards.push(...run.cards);
    else if (!SMALL_WORDS.includes(word)) read.unread.push(word);
    rest = rest.slice((run?.end ?? word.length) + 1);
  }
  return read;
}

/**
 * @param {RegExp} spelling
 * @param {string} text
 * @param {string | undefined} previous The card before, whose suit may be meant again.
 */
function cardsUpToSpace(spelling, text, previous) {
  /** @type {string[]} */
  const cards = [];
  let end = 0;
  while (end < text.length && text[end] !== " ") {
    spelling.lastIndex = end;
    const match = spelling.exec(text);
    const code = match && codeOf(match.groups ?? {}, cards.at(-1) ?? previous);
    if (!code) return null;
    cards.push(code);
    end = spelling.lastIndex;
  }
  return { cards, end };
}

/**
 * @param {{rank?: string, suit?: string}} written
 * @param {string | undefined} previous
 */
function codeOf({ rank, suit }, previous) {
  if (!rank) return "JOKER";
  const sign = (suit?.[0] ?? previous?.at(-1))?.toLowerCase();
  const letter = sign && Object.entries(SIGNS).find(([, signs]) => signs.includes(sign))?.[0];
  return letter ? (RANKS[rank] ?? rank.toUpperCase()) + letter : null;
}
