// Chooses the frames to read: one whenever the picture has changed and come to rest.
// It follows vision/watching/stillness.py, which explains the limits and sends them with the page.

/** @typedef {[left: number, top: number, right: number, bottom: number]} Area As shares of the frame. */

const NEIGHBOURS = [
  [0, 0],
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
];

export class Stillness {
  /** The part of the frame that matters. @type {Area} */
  area = [0, 0, 1, 1];
  /** Nothing has moved since the last frame that was chosen. */
  atRest = false;
  /** @type {Float32Array | null} */
  last = null;
  chosen = new Float32Array();
  changed = true;
  now = -Infinity;
  chosenAt = 0;
  /** When the picture was last at rest, and as it had been chosen. */
  calmAt = 0;

  /** @param {Record<string, number>} limits */
  constructor(limits) {
    this.limits = limits;
  }

  /**
   * Takes in a grey copy of the present frame.
   * @param {Uint8Array} greys
   * @param {number} seconds
   * @returns {number | null} If the frame is to be read: for how many seconds the table may have been changing.
   */
  see(greys, seconds) {
    const { limits } = this;
    const mean = greys.reduce((sum, grey) => sum + grey, 0) / greys.length;
    const copy = Float32Array.from(greys, (grey) => (grey * limits.exposure) / Math.max(mean, limits.darkest));
    const moving = !this.last || this.hasMoved(copy, this.last);
    this.atRest &&= !moving && seconds - this.now < limits.lapse;
    this.changed ||= !this.atRest || this.differsFromChosen(copy);
    if (!this.last) this.chosenAt = seconds;
    if (!this.changed) this.calmAt = seconds;
    this.last = copy;
    this.now = seconds;
    const [unrest, sinceChosen] = [seconds - this.calmAt, seconds - this.chosenAt];
    const wanted = moving
      ? unrest >= limits.restless && sinceChosen >= limits.restless_interval
      : !this.atRest || (this.changed && sinceChosen >= limits.changed_interval);
    if (!wanted) return null;
    Object.assign(this, { chosen: copy, chosenAt: seconds });
    if (!moving) Object.assign(this, { atRest: true, changed: false, calmAt: seconds });
    return unrest;
  }

  /**
   * @param {Float32Array} copy
   * @param {Float32Array} earlier
   */
  hasMoved(copy, earlier) {
    const [right, down] = this.bestShift(copy, earlier);
    const moved = this.share((column, row) => {
      const [grey, near] = [this.at(copy, column, row), this.around(earlier, column + right, row + down)];
      const [darkest, lightest] = [Math.min(...near), Math.max(...near)];
      const leeway = this.limits.moving_level + this.limits.tremble * (lightest - darkest);
      return grey > lightest + leeway || grey < darkest - leeway;
    });
    return moved >= this.limits.moving_share;
  }

  /** @param {Float32Array} copy */
  differsFromChosen(copy) {
    const changed = this.share((column, row) => {
      const [was, ...neighbours] = this.around(this.chosen, column, row);
      const contrast = Math.max(...neighbours.map((grey) => Math.abs(grey - was)));
      return Math.abs(this.at(copy, column, row) - was) > this.limits.changed_level + this.limits.tremble * contrast;
    });
    return changed >= this.limits.changed_share;
  }

  /**
   * How far the whole picture has swayed: the shift of the earlier copy that fits the new one best.
   * @param {Float32Array} copy
   * @param {Float32Array} earlier
   */
  bestShift(copy, earlier) {
    const { columns, rows, sway } = this.limits;
    let best = { misfit: Infinity, shift: [0, 0] };
    for (let down = -sway; down <= sway; down++) {
      for (let right = -sway; right <= sway; right++) {
        let misfit = 0;
        for (let row = 0; row < rows; row += 2) {
          for (let column = 0; column < columns; column += 2) {
            misfit += Math.abs(this.at(earlier, column + right, row + down) - copy[row * columns + column]);
          }
        }
        if (misfit < best.misfit) best = { misfit, shift: [right, down] };
      }
    }
    return best.shift;
  }

  /**
   * The pixels of the area that pass a test, as a share of the whole copy.
   * @param {(column: number, row: number) => boolean} test
   */
  share(test) {
    const { columns, rows } = this.limits;
    const [left, top, right, bottom] = this.area.map((edge, side) => Math.round(edge * (side % 2 ? rows : columns)));
    let count = 0;
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) count += Number(test(column, row));
    }
    return count / (columns * rows);
  }

  /**
   * A pixel and its four neighbours.
   * @param {Float32Array} copy
   * @param {number} column
   * @param {number} row
   */
  around(copy, column, row) {
    return NEIGHBOURS.map(([right, down]) => this.at(copy, column + right, row + down));
  }

  /**
   * A pixel, or the nearest one on the edge.
   * @param {Float32Array} copy
   * @param {number} column
   * @param {number} row
   */
  at(copy, column, row) {
    const { columns, rows } = this.limits;
    return copy[Math.min(Math.max(row, 0), rows - 1) * columns + Math.min(Math.max(column, 0), columns - 1)];
  }
}
