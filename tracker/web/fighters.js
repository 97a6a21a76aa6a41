// The fighters' rows, their key, and the sheet of whoever is picked.

/**
 * How someone is, in words.
 * @param {Token} token
 */
function stateOf({ status, hidden, conditions }) {
  return [status === "active" ? "" : status, hidden ? "hidden" : "", ...conditions].filter(Boolean).join(", ");
}

/**
 * How badly someone is hurt. Pointing at it names the wounds.
 * @param {Figure} figure
 */
function hurtOf({ token, hurt }) {
  const words = element("small", ["serious", "grave"].includes(token.severity) ? "hurt bad" : "hurt warn", hurt);
  words.title = token.wounds.join("; ");
  return words;
}

/** @type {(column: Column, gauge?: Gauge) => HTMLElement} */
function gaugeCell(column, gauge) {
  if (!gauge) return element("td");
  const cell = element("td", `gauge ${gauge.tone}`, gauge.text);
  cell.dataset.label = column.label;
  if (gauge.most && column.shape !== "figure") {
    const filled = element("div");
    filled.style.width = `${100 * clamp(gauge.value / gauge.most, 0, 1)}%`;
    cell.append(element("div", "meter", filled));
  }
  return cell;
}

/** @param {Column} column */
function columnHeading({ label, short_for }) {
  const heading = element("th", "", label);
  heading.title = short_for;
  return heading;
}

class FightersPane {
  timelineWidth = 20;

  /**
   * @param {Sides} sides
   * @param {(id: string) => void} pick
   */
  constructor(sides, pick) {
    this.sides = sides;
    this.pick = pick;
  }

  /**
   * @param {View} view
   * @param {Figure} [picked]
   */
  draw(view, picked) {
    const { board } = view;
    byId("tally").replaceChildren(...board.sides.map((side, index) => this.#tally(side, view.tally[index])));
    const timeline = element("th", "", lineOf(view.headings[this.timelineWidth]));
    const headings = [element("th"), timeline, ...board.columns.map(columnHeading)];
    const rows = figuresOf(view).map((figure) => this.#row(board, figure, figure === picked));
    byId("fighters").replaceChildren(element("tr", "", ...headings), ...rows);
    byId("fighters").style.setProperty("--timeline", `${this.timelineWidth}ch`);
    const shortened = board.columns.filter(({ label, short_for }) => short_for && short_for !== label);
    byId("columns-key").replaceChildren(...shortened.map(({ label, short_for }) => keyEntry(label, short_for)));
    const legend = Object.entries(board.legend);
    byId("timeline-key").replaceChildren(...legend.map(([glyph, meaning]) => keyEntry(glyph, meaning)));
  }

  /**
   * @param {string} side
   * @param {Line} words
   */
  #tally(side, words) {
    const badge = this.sides.badge({ side, mark: "", status: "active" });
    return element("div", "", badge, " ", element("b", "", side), lineOf(words));
  }

  /**
   * @param {Board} board
   * @param {Figure} figure
   * @param {boolean} isPicked
   */
  #row(board, figure, isPicked) {
    const { token, timelines, gauges } = figure;
    const name = element("span", "name", token.name);
    const row = element(
      "tr",
      "",
      element("td", "", this.sides.badge(token), name, " ", hurtOf(figure), " ", element("small", "", stateOf(token))),
      element("td", "", lineOf(timelines[this.timelineWidth])),
      ...board.columns.map((column, index) => gaugeCell(column, gauges[index])),
    );
    row.classList.toggle("turn", token.id === board.turn);
    row.classList.toggle("picked", isPicked);
    row.classList.toggle("out", token.status in FATES);
    row.onclick = () => this.pick(token.id);
    return row;
  }
}

/** @param {Figure} [figure] */
function drawSheet(figure) {
  byId("whose").textContent = figure ? `${figure.token.name} · ${figure.token.side}` : "";
  const lines = figure?.detail.sheet.map(lineOf) ?? [];
  if (figure?.detail.orders) lines.unshift(lineOf([[`Orders: ${figure.detail.orders}`, "accent"]]));
  const instead = figure ? "The players know no more than they see." : "Pick a fighter to see their sheet.";
  byId("sheet").replaceChildren(...(lines.length ? lines : [element("p", "dim", instead)]));
}
