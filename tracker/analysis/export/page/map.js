// The map. It is framed once for each round, so that it keeps still while the fighters move.

const TOKEN_RADIUS = 11;
const MAP_MARGIN = 56;
const LEAST_SPAN = 5;
const GROUND_COLOURS = ["good", "side0", "accent", "side3", "dim"];
const groundKinds = [...new Set(views.flatMap(({ board }) => board.ground.map(({ kind }) => kind)))];
const scenery = shape("g", {});
const tokenLayer = shape("g", {});
const tokenShapes = new Map();
let framing = "";
byId("map").append(scenery, tokenLayer);

const boundsByRound = new Map();
fight.frames.forEach(({ moment: [round] }, index) => {
  const tokens = figuresOf(views[index]).map(({ token }) => token);
  let [left, top, right, bottom] = boundsByRound.get(round) ?? [Infinity, Infinity, -Infinity, -Infinity];
  for (const { at: [x, y] } of tokens.filter((token) => token.status !== "escaped")) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  if (left <= right) boundsByRound.set(round, [left, top, right, bottom]);
});

function cameraFor(round) {
  const [left, top, right, bottom] = boundsByRound.get(round) ?? [0, 0, 0, 0];
  const { width, height } = byId("map").getBoundingClientRect();
  const fitting = (pixels, span) => Math.max(1, pixels - 2 * MAP_MARGIN) / Math.max(span, LEAST_SPAN);
  const scale = Math.min(fitting(width, right - left), fitting(height, bottom - top));
  const originX = width / 2 - ((left + right) / 2) * scale;
  const originY = height / 2 - ((top + bottom) / 2) * scale;
  return { width, height, scale, place: ([x, y]) => [originX + x * scale, originY + y * scale] };
}

function gridSpacing({ scale }) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, 24 / scale)));
  return [1, 2, 5, 10].map((each) => each * power).find((each) => each * scale >= 24);
}

function gridShape(camera, unit) {
  const gap = gridSpacing(camera) * camera.scale;
  const [originX, originY] = camera.place(unit === "tiles" ? [0.5, 0.5] : [0, 0]);
  let d = "";
  for (let x = originX % gap; x < camera.width; x += gap) d += `M${x} 0V${camera.height}`;
  for (let y = originY % gap; y < camera.height; y += gap) d += `M0 ${y}H${camera.width}`;
  return shape("path", { class: "grid", d });
}

function groundShape(camera, { area, kind, diagonal }) {
  const [left, top] = camera.place([area.left, area.top]);
  const [right, bottom] = camera.place([area.right, area.bottom]);
  const colour = GROUND_COLOURS[groundKinds.indexOf(kind) % GROUND_COLOURS.length];
  if (diagonal) {
    const [y1, y2] = diagonal === "rising" ? [bottom, top] : [top, bottom];
    const ends = { x1: left, y1, x2: right, y2 };
    return shape("line", { class: `thin ${kind === "wall" ? "dim" : colour}`, ...ends }, shape("title", {}, kind));
  }
  if (kind === "wall") {
    // It may be as thin as a line.
    return shape("rect", { class: kind, x: left - 2, y: top - 2, width: right - left + 4, height: bottom - top + 4 });
  }
  const [x, y] = [Math.max(left, 0) + 5, Math.max(top, 0) + 14];
  const hasRoom = right - x > 7 * kind.length && bottom > y;
  return shape(
    "g",
    { class: `ground ${colour}` },
    shape("rect", { x: left, y: top, width: right - left, height: bottom - top }, shape("title", {}, kind)),
    shape("text", { x, y }, hasRoom ? kind : ""),
  );
}

function ringShape(camera, { centre, radius, label, kind }, token) {
  const [cx, cy] = camera.place(centre);
  const r = Math.max(0, radius * camera.scale);
  return shape("circle", { class: `ring ${kind} ${sideClass(token)}`, cx, cy, r }, shape("title", {}, label));
}

function trailShape(camera, view, { token, path }) {
  const points = path.map(camera.place).join(" ");
  return shape("polyline", { class: `trail ${sideClass(view.figures[token].token)}`, points });
}

function linkShape(camera, view, { source, target, tone }) {
  const [[x, y], [toX, toY]] = [source, target].map((id) => camera.place(view.figures[id].token.at));
  const tip = Math.max(TOKEN_RADIUS, Math.hypot(toX - x, toY - y) - TOKEN_RADIUS - 5);
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  return shape("path", {
    class: `link ${tone}`,
    d: `M${TOKEN_RADIUS} 0H${tip}m0 0l-8 -4v8z`,
    transform: `translate(${x} ${y}) rotate(${degrees})`,
  });
}

function markerShape(camera, { at, glyph, label }) {
  const [x, y] = camera.place(at);
  return shape("text", { class: "dim", x, y: y + 4 }, glyph, shape("title", {}, label));
}

// A name is written under its token, unless it would cover someone else.
function isCrowded(camera, token, tokens) {
  const [x, y] = camera.place(token.at);
  return tokens.some((other) => {
    const [otherX, otherY] = camera.place(other.at);
    const isBelow = otherY >= y && otherY - y < 4 * TOKEN_RADIUS;
    return other !== token && isBelow && Math.abs(otherX - x) < TOKEN_RADIUS + 3.5 * token.name.length;
  });
}

function drawToken(camera, token, states, pick) {
  if (!tokenShapes.has(token.id)) tokenShapes.set(token.id, tokenLayer.appendChild(shape("g", {})));
  const drawn = tokenShapes.get(token.id);
  const [x, y] = camera.place(token.at);
  drawn.setAttribute("class", `token ${sideClass(token)}`);
  for (const [state, isSo] of Object.entries(states)) drawn.classList.toggle(state, isSo);
  drawn.style.transform = `translate(${x}px, ${y}px)`;
  drawn.onclick = () => pick(token.id);
  drawn.replaceChildren(
    shape("circle", { class: "halo", r: TOKEN_RADIUS + 3 }),
    shape("circle", { class: "disc", r: TOKEN_RADIUS }),
    shape("text", { class: "mark" }, token.status === "dead" ? "†" : token.mark),
    shape("text", { class: "name", y: TOKEN_RADIUS + 15 }, token.name),
  );
}

function drawMap(position, pickedId, pick) {
  const view = views[position];
  const { board } = view;
  const camera = cameraFor(fight.frames[position].moment[0]);
  const picked = view.figures[pickedId];
  // Tokens glide only while the ground under them keeps still.
  const wasFramed = framing;
  framing = String([camera.scale, camera.place([0, 0])]);
  tokenLayer.classList.toggle("steady", framing === wasFramed);
  scenery.replaceChildren(
    ...(board.unit ? [gridShape(camera, board.unit)] : []),
    ...board.ground.map((ground) => groundShape(camera, ground)),
    ...(picked?.detail.rings ?? []).map((ring) => ringShape(camera, ring, picked.token)),
    ...view.trails.map((trail) => trailShape(camera, view, trail)),
    ...board.links.map((link) => linkShape(camera, view, link)),
    ...board.markers.map((marker) => markerShape(camera, marker)),
  );
  for (const [id, drawn] of tokenShapes) {
    if (!view.figures[id]) {
      drawn.remove();
      tokenShapes.delete(id);
    }
  }
  const tokens = figuresOf(view).map(({ token }) => token);
  const standing = tokens.filter((token) => !isOut(token));
  for (const token of tokens) {
    const crowded = isCrowded(camera, token, standing);
    drawToken(camera, token, { turn: token.id === board.turn, out: isOut(token), crowded }, pick);
  }
  const spacing = gridSpacing(camera);
  const unit = spacing === 1 ? board.unit?.slice(0, -1) : board.unit;
  byId("scale").textContent = unit ? `a square is ${spacing} ${unit}` : "who faces whom";
}
