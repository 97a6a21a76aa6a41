// Metres or feet. Feet are for display only: places and commands always hold metres.

const METRES_A_FOOT = 0.3048;

const units = {
  feet: false,

  /** @param {string} text As the rules wrote it, with distances such as "2.4 m". */
  shown(text) {
    if (!this.feet) return text;
    return text.replace(
      /(^|[^\w.])(\d+(?:\.\d+)?) m(?![\p{L}\d])/gu,
      (_, before, metres) => `${before}${Number((metres / METRES_A_FOOT).toFixed(1))} ft`,
    );
  },
};
