// After the fight: the table of attacks and luck, and each pool over time.

function drawFigures() {
  const row = (tag, texts) => element("tr", "", ...texts.map((text) => element(tag, "", text)));
  byId("figures").append(
    row("th", Object.keys(fight.report[0] ?? {})),
    ...fight.report.map((record) => row("td", Object.values(record))),
  );
}

// By name, since the ids that players see change when someone hides or appears.
function poolsIn(column) {
  const pools = new Map();
  views.forEach((view, position) => {
    for (const { token, gauges } of Object.values(view.figures)) {
      const gauge = gauges[column];
      if (!gauge?.most) continue;
      if (!pools.has(token.name)) pools.set(token.name, { token, first: position, steps: [] });
      pools.get(token.name).steps.push(`V${1 - clamp(gauge.value / gauge.most, 0, 1)}H${position + 1}`);
    }
  });
  return [...pools.values()];
}

function poolChart({ token, first, steps }) {
  const area = shape("path", { d: `M${first} 1${steps.join("")}V1` });
  const chart = shape("svg", { viewBox: `0 -0.04 ${last + 1} 1.04`, preserveAspectRatio: "none" }, area);
  return element("p", sideClass(token), element("span", "", token.name), chart);
}

function drawReport() {
  drawFigures();
  views[last].board.columns.forEach(({ label }, column) => {
    const charts = poolsIn(column).map(poolChart);
    if (charts.length) byId("charts").append(element("div", "", element("h3", "", label), ...charts));
  });
  byId("report").hidden = !fight.report.length && !byId("charts").children.length;
}
