// The pictures that wait to be read. However slow the reader, it gets each in order, with the time at which it was seen.

/** At about 300 kB each. */
const MOST_PICTURES = 60;

/**
 * @typedef {object} Rest A spell in which the table lay still, and its picture.
 * @property {Promise<Blob>} picture
 * @property {number} from
 * @property {number} until So far, if it is the last.
 * @property {number} unrest For how many seconds before it the table may have been changing. 0 once it has been read.
 * @property {number} due When it is to be looked at next, if it lasts that long.
 */

export class Queue {
  /** @type {Rest[]} */
  rests = [];

  /** @param {number} interval The least seconds between two looks. */
  constructor(interval) {
    this.interval = interval;
  }

  /**
   * @param {Promise<Blob>} picture
   * @param {number} seconds
   * @param {number} unrest
   */
  add(picture, seconds, unrest) {
    this.rests.push({ picture, from: seconds, until: seconds, unrest, due: seconds });
    if (this.rests.length > MOST_PICTURES) this.dropShortest();
  }

  /** @param {number} seconds The table still lies as in the last picture. */
  extend(seconds) {
    this.rests[this.rests.length - 1].until = seconds;
  }

  /** The rest to look at now, if any. Those that are done with are let go. */
  next() {
    while (this.rests.length > 1 && this.rests[0].due > this.rests[0].until) this.rests.shift();
    return this.rests.find((rest) => rest.due <= rest.until);
  }

  /**
   * @param {Rest} rest
   * @param {number} seconds The time of the look.
   * @param {number | null} again The seconds until another is wanted.
   */
  wasRead(rest, seconds, again) {
    Object.assign(rest, { unrest: 0, due: seconds + Math.max(again ?? Infinity, this.interval) });
  }

  /** Asks for another look at the table as it lies now. */
  lookAgain() {
    const last = this.rests.at(-1);
    if (last && !last.unrest) last.due = Math.min(last.due, last.until + this.interval / 2);
  }

  /** The shortest rest is most likely a pause in a deal. Its time counts as unseen, so the reader knows what it lacks. */
  dropShortest() {
    const lengths = this.rests.slice(1, -1).map(({ from, until }) => until - from);
    const place = 1 + lengths.indexOf(Math.min(...lengths));
    const [dropped] = this.rests.splice(place, 1);
    const following = this.rests[place];
    following.unrest = following.from - dropped.from + dropped.unrest;
  }
}
