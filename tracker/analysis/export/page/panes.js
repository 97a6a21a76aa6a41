// The title, the fighters' rows, the sheet and the log.

const only = (byWidth) => Object.values(byWidth)[0];

function drawTitle({ board }) {
  const viewer = fight.players ? "the players' view" : "the GM's view";
  byId("about").textContent = [board.system, board.scene, viewer].filter(Boolean).join(" · ");
  byId("clock").textContent = board.clock;
  byId("verdict").textContent = board.verdict;
  byId("pending").replaceChildren(...board.pending.slice(0, 3).map(lineOf));
}

function gaugeCell(column, gauge) {
  if (!gauge) return element("td");
  const cell = element("td", `gauge ${gauge.tone}`, gauge.text);
  if (gauge.most && column.shape !== "figure") {
    const filled = element("div");
    filled.style.width = `${100 * clamp(gauge.value / gauge.most, 0, 1)}%`;
    cell.append(element("div", "meter", filled));
  }
  return cell;
}

function fighterRow(board, { token, timelines, gauges }, isPicked) {
  const notes = [token.status === "active" ? "" : token.status, token.hidden ? "hidden" : "", ...token.conditions];
  const badge = element("span", `badge ${sideClass(token)}`, token.mark);
  const row = element(
    "tr",
    "",
    element("td", "", badge, token.name, element("small", "", notes.filter(Boolean).join(", "))),
    element("td", "", lineOf(only(timelines))),
    ...board.columns.map((column, index) => gaugeCell(column, gauges[index])),
  );
  row.classList.toggle("turn", token.id === board.turn);
  row.classList.toggle("picked", isPicked);
  row.classList.toggle("out", isOut(token));
  return row;
}

function drawFighters(view, pickedId, pick) {
  const { board } = view;
  const headings = ["", lineOf(only(view.headings)), ...board.columns.map(({ label }) => label)];
  const rows = figuresOf(view).map((figure) => {
    const row = fighterRow(board, figure, figure.token.id === pickedId);
    row.onclick = () => pick(figure.token.id);
    return row;
  });
  byId("fighters").replaceChildren(element("tr", "", ...headings.map((each) => element("th", "", each))), ...rows);
  byId("legend").textContent = Object.entries(board.legend).map((pair) => pair.join(" ").replaceAll(" ", "\u00a0")).join("\u2003");
}

function drawSheet(figure) {
  const unknown = figure ? "The players know no more than they see." : "";
  byId("whose").textContent = figure ? `${figure.token.name} · ${figure.token.side}` : "";
  const lines = figure?.detail.sheet.length ? figure.detail.sheet : [[[unknown, "dim"]]];
  byId("sheet").replaceChildren(...lines.map(lineOf));
}

// The whole log is laid out once. Moving through the fight only changes which lines are lit.
const logLines = fight.frames.flatMap(({ log }, position) =>
  log.map(({ when, text, event }) => ({
    position,
    text: text.toLowerCase(),
    item: element("li", event?.kind, element("time", "", when), element("span", "", text)),
  })),
);

function buildLog(go) {
  for (const { position, item } of logLines) {
    item.onclick = () => go(position);
    byId("log").append(item);
  }
  byId("search").oninput = ({ target }) => {
    for (const { text, item } of logLines) item.hidden = !text.includes(target.value.toLowerCase());
  };
}

function drawLog(now) {
  let latest = null;
  for (const { position, item } of logLines) {
    item.classList.toggle("later", position > now);
    item.classList.toggle("now", position === now);
    if (position <= now && !item.hidden) latest = item;
  }
  const log = byId("log");
  log.scrollTop = latest ? latest.offsetTop - 0.7 * log.clientHeight : 0;
}
