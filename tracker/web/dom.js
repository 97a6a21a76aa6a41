// Ways to find and make elements. Whatever a person typed only ever becomes a text node.

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
function required(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new TypeError(`The page has no ${kind.name} named ${id}`);
}

/** @param {string} id */
function byId(id) {
  return required(id, HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * An SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS(required("map", SVGSVGElement).namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {Line} spans */
function lineOf(spans) {
  return element("div", "line", ...spans.map(([text, tone]) => element("span", tone, units.shown(text))));
}

/**
 * One entry of a key.
 * @param {Node | string} sign
 * @param {string} meaning
 */
function keyEntry(sign, meaning, tone = "") {
  return element("span", "", element("b", tone, sign), ` ${meaning}`);
}

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
