// The pictures that wait to be read. However slow the reader, it gets each in order, with the time at which it was seen.

/** At about 300 kB each. */
const MOST_PICTURES = 60;
/** A shorter rest is a hand that turns round, or a slow camera that shows one frame twice. */
const SHORTEST_REST_SECONDS = 0.25;
/** With so many waiting, a rest of under so many seconds is passed over, as long as the gap stays shorter than a deal. */
const BEHIND = { pictures: 4, rest: 1.2, gap: 4 };

/**
 * @typedef {object} Rest A spell in which the table lay still, and its picture.
 * @property {Promise<Blob>} picture
 * @property {number} from
 * @property {number} until So far, if it is the last.
 * @property {number} unrest For how many seconds before it the table may have been changing. 0 once it has been read.
 * @property {boolean} [isTaken] It has gone to the reader.
 * @property {number} due When it is to be looked at next, if it lasts that long.
 */

export class Queue {
  /** @type {Rest[]} */
  rests = [];

  /** @param {Record<string, number>} limits Those of `Stillness`. */
  constructor({ interval, restless }) {
    this.interval = interval;
    this.restless = restless;
  }

  /**
   * @param {Promise<Blob>} picture
   * @param {number} seconds
   * @param {number} unrest
   */
  add(picture, seconds, unrest) {
    this.rests.push({ picture, from: seconds, until: seconds, unrest, due: seconds });
    const ended = this.rests.at(-2);
    if (ended && this.isNeedless(ended, seconds)) this.drop(ended);
    else if (this.rests.length > MOST_PICTURES) this.drop(this.shortest());
  }

  /** @param {number} seconds The table still lies as in the last picture. */
  extend(seconds) {
    this.rests[this.rests.length - 1].until = seconds;
  }

  /** The rest to look at now, if any. Those that are done with are let go. */
  next() {
    while (this.rests.length > 1 && this.rests[0].due > this.rests[0].until) this.rests.shift();
    const rest = this.rests.find(({ due, until }) => due <= until);
    if (!rest) return undefined;
    const isTooNew = rest === this.rests.at(-1) && rest.until - rest.from < SHORTEST_REST_SECONDS;
    return isTooNew && rest.unrest < this.restless ? undefined : Object.assign(rest, { isTaken: true });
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

  /**
   * @param {Rest} rest One that has ended.
   * @param {number} seconds When the next began.
   */
  isNeedless(rest, seconds) {
    const [length, gap] = [rest.until - rest.from, seconds - rest.from + rest.unrest];
    if (rest.isTaken || gap >= this.restless) return false;
    const isBehind = this.rests.length > BEHIND.pictures;
    return length < SHORTEST_REST_SECONDS || (isBehind && length < BEHIND.rest && gap < BEHIND.gap);
  }

  /** It is most likely a pause in a deal. */
  shortest() {
    return this.rests
      .slice(1, -1)
      .reduce((one, other) => (other.until - other.from < one.until - one.from ? other : one));
  }

  /** @param {Rest} rest Its time counts as unseen, so the reader knows what it lacks. */
  drop(rest) {
    const place = this.rests.indexOf(rest);
    this.rests.splice(place, 1);
    const following = this.rests[place];
    following.unrest = following.from - rest.from + rest.unrest;
  }
}
