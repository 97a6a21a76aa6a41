// A chart of each pool that rose or fell during the fight.

/** @typedef {{token: Token, first: number, shares: Map<number, number>}} Pool */

/**
 * By name, since the ids that players see change when someone hides or appears.
 * @param {View[]} views
 * @param {number} column
 */
function poolsIn(views, column) {
  /** @type {Map<string, Pool>} */
  const pools = new Map();
  for (const [position, view] of views.entries()) {
    for (const { token, gauges } of Object.values(view.figures)) {
      const gauge = gauges[column];
      if (!gauge?.most) continue;
      const pool = pools.get(token.name) ?? { token, first: position, shares: new Map() };
      pool.shares.set(position, clamp(gauge.value / gauge.most, 0, 1));
      pools.set(token.name, pool);
    }
  }
  return [...pools.values()];
}

const LEAST_CHARTED_CHANGE = 0.04; // One pixel of a chart.

/** @param {Pool} pool */
function hasChanged({ first, shares }) {
  const opening = shares.get(first) ?? 0;
  return [...shares.values()].some((share) => Math.abs(share - opening) >= LEAST_CHARTED_CHANGE);
}

/** @type {(pool: Pool, frames: number, sides: Sides) => HTMLElement} */
function poolChart({ token, first, shares }, frames, sides) {
  const steps = [...shares].map(([position, share]) => `V${1 - share}H${position + 1}`);
  const area = shape("path", { d: `M${first} 1${steps.join("")}V1` });
  const chart = shape("svg", { viewBox: `0 -0.04 ${frames} 1.04`, preserveAspectRatio: "none" }, area);
  return element("p", sides.tone(token.side), element("span", "", token.name), chart);
}

/** @type {(views: View[], sides: Sides) => void} */
function drawCharts(views, sides) {
  for (const [column, { label, short_for }] of views[views.length - 1].board.columns.entries()) {
    const charts = poolsIn(views, column).filter(hasChanged).map((pool) => poolChart(pool, views.length, sides));
    if (charts.length) byId("charts").append(element("div", "", element("h3", "", short_for || label), ...charts));
  }
}
