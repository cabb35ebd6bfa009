// Chooses the frames to send: one when the picture has changed and come to rest, and more only on request.
// It follows vision/watching/stillness.py, which explains the limits and sends them with the page.

/**
 * @typedef {object} Limits
 * @property {number} columns
 * @property {number} rows
 * @property {number} interval
 * @property {number} moving_level
 * @property {number} moving_share
 * @property {number} changed_level
 * @property {number} changed_share
 * @property {number} tremble
 * @property {number} restless
 * @property {number} restless_interval
 * @property {number} exposure
 * @property {number} darkest
 *
 * @typedef {[left: number, top: number, right: number, bottom: number]} Area As shares of the frame.
 */

export class Stillness {
  /** @type {Area} */
  area = [0, 0, 1, 1];
  /** @type {Float32Array | null} */
  last = null;
  /** @type {Float32Array | null} */
  lastRead = null;
  moving = true;
  stirred = true;
  now = 0;
  readAt = 0;
  /** When the picture was last at rest, and as it had been read. */
  calmAt = 0;
  againAt = Infinity;

  /** @param {Limits} limits */
  constructor(limits) {
    this.limits = limits;
  }

  /**
   * Takes in a grey copy of the present frame, and says whether that frame should be read.
   * @param {Uint8Array} greys
   * @param {number} seconds
   */
  wants(greys, seconds) {
    const { limits } = this;
    const mean = greys.reduce((sum, grey) => sum + grey, 0) / greys.length;
    const copy = Float32Array.from(greys, (grey) => (grey * limits.exposure) / Math.max(mean, limits.darkest));
    this.moving = this.share(copy, this.last, limits.moving_level) >= limits.moving_share;
    this.stirred ||= this.moving || this.share(copy, this.lastRead, limits.changed_level) >= limits.changed_share;
    if (!this.last) this.readAt = seconds;
    if (!this.stirred) this.calmAt = seconds;
    this.last = copy;
    this.now = seconds;
    if (!this.moving) return this.stirred || seconds >= this.againAt;
    return seconds - this.calmAt >= limits.restless && seconds - this.readAt >= limits.restless_interval;
  }

  /**
   * The present frame is being sent. Copies go on coming meanwhile, so the outcome is told to what this returns.
   */
  send() {
    const { calmAt, stirred, now } = this;
    this.lastRead = this.last;
    this.readAt = now;
    this.againAt = Infinity;
    if (!this.moving) Object.assign(this, { stirred: false, calmAt: now });
    return {
      unrest: now - calmAt,
      wasRead: (/** @type {number | null} */ again, /** @type {Area} */ area) => {
        Object.assign(this, { area, againAt: now + (again ?? Infinity) });
      },
      failed: () => {
        if (stirred) Object.assign(this, { stirred, calmAt });
        else this.lookAgain();
      },
    };
  }

  lookAgain() {
    this.againAt = 0;
  }

  /**
   * The share of the picture that differs from an earlier copy, by more than a trembling table would make it.
   * @param {Float32Array} copy
   * @param {Float32Array | null} earlier
   * @param {number} level
   */
  share(copy, earlier, level) {
    if (!earlier) return 1;
    const { columns, rows, tremble } = this.limits;
    const [left, top, right, bottom] = this.area.map((edge, side) => Math.round(edge * (side % 2 ? rows : columns)));
    let changed = 0;
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const at = row * columns + column;
        const difference = Math.abs(copy[at] - earlier[at]);
        if (difference <= level) continue;
        const steps = [column > 0 && -1, column < columns - 1 && 1, row > 0 && -columns, row < rows - 1 && columns];
        const contrast = Math.max(...steps.map((step) => Math.abs(earlier[at + Number(step)] - earlier[at])));
        if (difference > level + tremble * contrast) changed++;
      }
    }
    return changed / copy.length;
  }
}
