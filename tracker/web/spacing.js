// Finding room on the map, in pixels, so that no counter or name covers a fighter.

const COUNTER_RADIUS = 13;
const MOST_NUDGES = 40;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const LETTER_WIDTH = 7;
const LABEL_HEIGHT = 14;

/**
 * The same places, nudged apart where their counters would overlap, but never off the map.
 * @param {Point[]} places
 * @param {{width: number, height: number}} size
 */
function spreadOut(places, { width, height }) {
  /** @type {Point[]} */
  const spread = places.map(([x, y]) => [x, y]);
  for (let pass = 0; pass < MOST_NUDGES; pass++) {
    let nudges = 0;
    for (let one = 0; one < spread.length; one++) {
      for (let other = 0; other < one; other++) {
        if (nudgeApart(spread[one], spread[other], one * GOLDEN_ANGLE)) nudges++;
      }
    }
    if (!nudges) break;
    for (const [index, [x, y]] of places.entries()) {
      const [newX, newY] = spread[index];
      spread[index] = [
        clamp(newX, Math.min(x, COUNTER_RADIUS), Math.max(x, width - COUNTER_RADIUS)),
        clamp(newY, Math.min(y, COUNTER_RADIUS), Math.max(y, height - COUNTER_RADIUS)),
      ];
    }
  }
  return spread;
}

/**
 * @param {Point} one
 * @param {Point} other
 * @param {number} spareAngle The way to part them if they are on the very same spot.
 * @returns {boolean} Whether they overlapped.
 */
function nudgeApart(one, other, spareAngle) {
  const [across, down] = [one[0] - other[0], one[1] - other[1]];
  const gap = Math.sqrt(across * across + down * down);
  if (gap >= 2 * COUNTER_RADIUS - 1) return false;
  const angle = gap ? Math.atan2(down, across) : spareAngle;
  const push = COUNTER_RADIUS - gap / 2;
  one[0] += push * Math.cos(angle);
  one[1] += push * Math.sin(angle);
  other[0] -= push * Math.cos(angle);
  other[1] -= push * Math.sin(angle);
  return true;
}

/** @type {(centre: Point, width: number, height: number) => Area} */
const areaAround = ([x, y], width, height) => ({
  left: x - width / 2,
  top: y - height / 2,
  right: x + width / 2,
  bottom: y + height / 2,
});

/** @type {(one: Area, other: Area) => boolean} */
const overlap = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/** Gives out the room between the counters, first come first served. */
class LabelRoom {
  /**
   * @param {Point[]} counters
   * @param {{width: number, height: number}} size
   */
  constructor(counters, size) {
    this.taken = counters.map((at) => areaAround(at, 2 * COUNTER_RADIUS, 2 * COUNTER_RADIUS));
    this.size = size;
  }

  /**
   * Where a label fits below, above or beside a place, as an offset from it.
   * @param {string} text
   * @param {Point} place
   * @returns {Point | null}
   */
  claim(text, [x, y]) {
    const width = text.length * LETTER_WIDTH;
    const down = COUNTER_RADIUS + LABEL_HEIGHT / 2 + 1;
    const across = COUNTER_RADIUS + width / 2 + 2;
    /** @type {Point[]} */
    const offsets = [[0, down], [0, -down], [across, 0], [-across, 0]];
    for (const offset of offsets) {
      const area = areaAround([x + offset[0], y + offset[1]], width, LABEL_HEIGHT);
      if (this.#isOnMap(area) && !this.taken.some((other) => overlap(area, other))) {
        this.taken.push(area);
        return offset;
      }
    }
    return null;
  }

  /** @param {Area} area */
  #isOnMap({ left, top, right, bottom }) {
    return left >= 0 && top >= 0 && right <= this.size.width && bottom <= this.size.height;
  }
}
