// A line of the log, which opens to its working.

/** @param {Sum} sum */
function sumTable([label, total, terms]) {
  const rows = terms.map(([value, term, source]) =>
    element("tr", "", element("td", "", value), element("td", "", term, element("small", "", ` (${source})`))),
  );
  return element("table", "sum", element("tr", "", element("th", "", total), element("th", "", label)), ...rows);
}

/** @param {LogLine} line */
function workingOf({ odds, sums = [] }) {
  const chance = odds ? [element("p", "dim", `Its chance of hitting was ${odds}`)] : [];
  return element("div", "working", ...chance, ...sums.map(sumTable));
}

/** @param {LogLine} line */
function logEntry(line) {
  const { when, text, kind = "" } = line;
  const words = element("span", "words", units.shown(text));
  if (kind in MARKS) words.dataset.mark = MARKS[kind].glyph;
  const parts = [element("time", "", when), words];
  if (!line.sums && !line.odds) return element("div", `entry ${kind}`, element("p", "", ...parts));
  const entry = element("details", `entry ${kind}`, element("summary", "", ...parts));
  entry.ontoggle = () => {
    // A long fight has thousands, and few are ever opened.
    if (!entry.querySelector(".working")) entry.append(workingOf(line));
    if (entry.open) entry.scrollIntoView({ block: "nearest" });
  };
  return entry;
}
