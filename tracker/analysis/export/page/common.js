"use strict";

// The fight, and ways to make elements. Whatever a person typed only ever becomes a text node.

const byId = (id) => document.getElementById(id);
const fight = JSON.parse(byId("data").textContent);
const last = fight.frames.length - 1;

// Each frame lists its changes from the one before. A view shares the parts that did not change.
const views = [];
for (const frame of fight.frames) {
  views.push(frame.changes.reduce((view, { at, now }) => put(view, at, now), views.at(-1) ?? {}));
}

function put(holder, path, value) {
  if (path.length === 0) return value;
  const copy = Array.isArray(holder) ? [...holder] : { ...holder };
  copy[path[0]] = put(holder[path[0]], path.slice(1), value);
  return copy;
}

// A bookmark joins the log, as a line of its own kind.
for (const { step, log } of fight.frames) {
  const comment = fight.bookmarks[step];
  if (comment !== undefined) log.push({ when: "◆", text: comment || "Bookmark", event: { kind: "bookmark" } });
}

const SIDE_COLOURS = 4;
const sides = [...new Set(views.flatMap((view) => view.board.sides))];
const sideClass = (token) => `side${sides.indexOf(token.side) % SIDE_COLOURS}`;
const isOut = (token) => !["active", "fleeing"].includes(token.status);
const figuresOf = (view) => view.order.map((id) => view.figures[id]);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(byId("map").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function lineOf(spans) {
  return element("div", "line", ...spans.map(([text, tone]) => element("span", tone, text)));
}
