// A fight that has been played: its frames, and the view after each. A position is a frame's index.

/**
 * What the map shows at each position. It keeps still while the fighters move, until holding
 * everyone would leave some step too small to read.
 * @param {Area[]} bounds What it must show at each position.
 */
function steadyFramings(bounds) {
  /** @type {{area: Area, leastSpan: number, steps: number}[]} */
  const runs = [];
  for (const needed of bounds) {
    const run = runs.at(-1);
    const area = union(run?.area ?? needed, needed);
    const leastSpan = Math.min(run?.leastSpan ?? Infinity, spanOf(needed));
    if (run && spanOf(area) <= MOST_SPARE_SPAN * leastSpan) {
      Object.assign(run, { area, leastSpan, steps: run.steps + 1 });
    } else {
      runs.push({ area: needed, leastSpan: spanOf(needed), steps: 1 });
    }
  }
  return runs.flatMap(({ area, steps }) => Array.from({ length: steps }, () => area));
}

class Recording {
  /** @type {View[]} */
  views = [];

  /** @param {Frame[]} frames */
  constructor(frames) {
    this.frames = frames;
    this.last = frames.length - 1;
    for (const { changes } of frames) this.views.push(changed(this.views.at(-1) ?? {}, changes));
    this.framings = steadyFramings(this.views.map(boundsOf));
  }

  /** @param {number} step */
  positionOf(step) {
    return clamp(step - this.frames[0].step, 0, this.last);
  }

  /**
   * The start of the next turn or round.
   * @param {"turns" | "round"} clock
   * @param {number} position
   */
  startAfter(clock, position) {
    const found = this.frames.findIndex((frame) => frame[clock] > this.frames[position][clock]);
    return found < 0 ? this.last : found;
  }

  /**
   * The start of this turn or round; or from there, of the one before.
   * @param {"turns" | "round"} clock
   * @param {number} position
   */
  startBefore(clock, position) {
    const reading = this.frames[Math.max(0, position - 1)][clock];
    return this.frames.findIndex((frame) => frame[clock] >= reading);
  }
}
