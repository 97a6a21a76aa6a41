// Everything on the map that lies under the fighters.

const LEAST_GRID_PIXELS = 24;

/**
 * The side of a square: its length in metres or tiles, and in words.
 * @param {Camera} camera
 * @param {string} unit
 */
function gridSquare({ scale }, unit) {
  const isInFeet = units.feet && unit === "metres";
  const size = isInFeet ? METRES_A_FOOT : 1;
  const count = gridSpacing(scale * size);
  const [one, several] = isInFeet ? ["foot", "feet"] : [unit.slice(0, -1), unit];
  return { length: count * size, words: `${count} ${count === 1 ? one : several}` };
}

/** @param {number} scale Pixels to a unit. */
function gridSpacing(scale) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, LEAST_GRID_PIXELS / scale)));
  const spacings = [1, 2, 5].map((each) => each * power);
  return spacings.find((each) => each * scale >= LEAST_GRID_PIXELS) ?? 10 * power;
}

/** @type {(camera: Camera, unit: string) => Element} */
function gridShape(camera, unit) {
  const gap = gridSquare(camera, unit).length * camera.scale;
  const [originX, originY] = camera.place(unit === "tiles" ? [0.5, 0.5] : [0, 0]);
  let d = "";
  for (let x = originX % gap; x < camera.width; x += gap) d += `M${x} 0V${camera.height}`;
  for (let y = originY % gap; y < camera.height; y += gap) d += `M0 ${y}H${camera.width}`;
  return shape("path", { class: "grid", d });
}

/**
 * The fog covers the pane, with a hole for each part that players know.
 * @type {(camera: Camera, explored: Area[]) => Element}
 */
function fogShape(camera, explored) {
  const holes = explored.map((area) => {
    const [left, top] = camera.place([area.left, area.top]);
    const [right, bottom] = camera.place([area.right, area.bottom]);
    return `M${left} ${top}V${bottom}H${right}V${top}z`;
  });
  // It is larger than any map, so that no hole lies outside it.
  const d = `M-1e7 -1e7H1e7V1e7H-1e7z${holes.join("")}`;
  return shape("path", { class: "fog", d }, shape("title", {}, "not seen by the party"));
}

/** @type {(camera: Camera, ground: Ground, tone: string) => Element} */
function groundShape(camera, { area, kind, diagonal }, tone) {
  const [left, top] = camera.place([area.left, area.top]);
  const [right, bottom] = camera.place([area.right, area.bottom]);
  const [width, height] = [right - left, bottom - top];
  const title = shape("title", {}, kind);
  if (diagonal) {
    const [y1, y2] = diagonal === "rising" ? [bottom, top] : [top, bottom];
    return shape("line", { class: `thin ${kind === "wall" ? "dim" : tone}`, x1: left, y1, x2: right, y2 }, title);
  }
  if (kind === "wall") {
    // It may be as thin as a line.
    return shape("rect", { class: kind, x: left - 2, y: top - 2, width: width + 4, height: height + 4 }, title);
  }
  const [x, y] = [Math.max(left, 0) + 5, Math.max(top, 0) + 10];
  const hasRoom = right - x > LETTER_WIDTH * kind.length && bottom > y + 4;
  return shape(
    "g",
    { class: `ground ${tone}` },
    shape("rect", { x: left, y: top, width, height }, title),
    shape("text", { x, y }, hasRoom ? kind : ""),
  );
}

/** @type {(camera: Camera, ring: Ring, tone: string) => Element} */
function ringShape(camera, { centre, radius, label, kind }, tone) {
  const [cx, cy] = camera.place(centre);
  const r = Math.max(0, radius * camera.scale);
  return shape("circle", { class: `ring ${kind} ${tone}`, cx, cy, r }, shape("title", {}, units.shown(label)));
}

/** @type {(camera: Camera, path: Point[], tone: string) => Element} */
function trailShape(camera, path, tone) {
  const points = path.map((point) => camera.place(point)).join(" ");
  return shape("polyline", { class: `trail ${tone}`, points });
}

/** @type {(from: Point, to: Point, tone: string) => Element} */
function arrowShape([x, y], [toX, toY], tone) {
  const tip = Math.max(COUNTER_RADIUS + 4, distance([x, y], [toX, toY]) - COUNTER_RADIUS - 1);
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  return shape("path", {
    class: `link ${tone}`,
    d: `M0 0H${tip}m0 0l-8 -4v8z`,
    transform: `translate(${x} ${y}) rotate(${degrees})`,
  });
}

/** @type {(camera: Camera, marker: Marker, room: LabelRoom) => Element} */
function markerShape(camera, { at, glyph, label }, room) {
  const [x, y] = camera.place(at);
  const drawn = shape("g", { class: "marker dim" }, shape("title", {}, label), shape("text", { x, y }, glyph));
  const offset = label === glyph ? null : room.claim(label, [x, y]);
  if (offset) {
    // A glyph is smaller than a counter, so its label can come closer.
    drawn.append(shape("text", { class: "label", x: x + offset[0], y: y + 0.65 * offset[1] }, label));
  }
  return drawn;
}

/** @type {(camera: Camera, aiming: Aiming) => Element} */
function aimShape(camera, { at, tone, path = [], rings = [], label = "" }) {
  const [x, y] = camera.place(at);
  return shape(
    "g",
    { class: `aim ${tone}` },
    ...rings.map((ring) => ringShape(camera, ring, "")),
    shape("polyline", { class: "route", points: path.map((point) => camera.place(point)).join(" ") }),
    shape("circle", { class: "goal", cx: x, cy: y, r: COUNTER_RADIUS }),
    shape("path", { class: "goal", d: `M${x - 18} ${y}h9m18 0h9M${x} ${y - 18}v9m0 18v9` }),
    shape("text", { x, y: y > 34 ? y - 26 : y + 26 }, label),
  );
}
