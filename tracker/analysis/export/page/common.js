"use strict";

// The fight, and ways to make elements. Whatever a person typed only ever becomes a text node.

const byId = (id) => document.getElementById(id);
const fight = JSON.parse(byId("data").textContent);
const last = fight.frames.length - 1;

// Each frame lists its changes from the one before. A view shares the parts that did not change.
const views = [];
for (const frame of fight.frames) {
  views.push(changed(views.at(-1) ?? {}, frame.changes));
}

// An object leads further in, and a list holds the new value.
function changed(view, changes) {
  if (Array.isArray(changes)) return changes[0];
  const copy = Array.isArray(view) ? [...view] : { ...view };
  for (const [key, inner] of Object.entries(changes)) copy[key] = changed(view[key], inner);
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
