// What stands for a side, a fate or a key moment. Each mark has one meaning all over the page.

/**
 * By the kind of a log line, the gravest first.
 * @type {Record<string, {glyph: string, meaning: string}>}
 */
const MARKS = {
  bookmark: { glyph: "◆", meaning: "bookmark" },
  fall: { glyph: "†", meaning: "dead or unconscious" },
  yielded: { glyph: "⚐", meaning: "yielded" },
  escaped: { glyph: "»", meaning: "escaped" },
  wound: { glyph: "×", meaning: "wound" },
  boost: { glyph: "▲", meaning: "boost" },
};

/**
 * The kind of mark that someone has once they are out of the fight.
 * @type {Partial<Record<Status, string>>}
 */
const FATES = { dead: "fall", unconscious: "fall", yielded: "yielded", escaped: "escaped" };

// A circle, a square, a diamond and a hexagon, so that sides differ in more than colour.
const SIDE_OUTLINES = [
  "M-11 0a11 11 0 1 0 22 0a11 11 0 1 0-22 0",
  "M-9.5-9.5h19v19h-19z",
  "M0-13L13 0L0 13L-13 0z",
  "M-12 0L-6-10.5H6L12 0L6 10.5H-6z",
];

/** Sides keep their looks, in the order in which they were first seen. */
class Sides {
  /** @type {string[]} */
  names = [];

  /** @param {string} side */
  look(side) {
    if (!this.names.includes(side)) this.names.push(side);
    return this.names.indexOf(side) % SIDE_OUTLINES.length;
  }

  /** @param {string} side */
  tone(side) {
    return `side${this.look(side)}`;
  }

  /** @param {Pick<Token, "side" | "mark" | "status">} token */
  counter({ side, mark, status }) {
    const fate = FATES[status];
    return shape(
      "g",
      { class: `counter ${this.tone(side)} is-${fate ?? "standing"}` },
      shape("path", { class: "disc", d: SIDE_OUTLINES[this.look(side)] }),
      shape("text", { class: "mark" }, fate ? MARKS[fate].glyph : mark),
    );
  }

  /**
   * A counter to set in a line of text.
   * @param {Pick<Token, "side" | "mark" | "status">} token
   */
  badge(token) {
    return shape("svg", { class: "badge", viewBox: "-14 -14 28 28" }, this.counter(token));
  }
}

/** @param {View} view */
function figuresOf(view) {
  return view.order.map((id) => view.figures[id]);
}
