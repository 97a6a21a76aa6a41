// The map. It draws the view that it is given, and knows nothing of where views come from.

const FINGER_RADIUS = 24;
const ZOOM_STEP = 1.6;
const GROUND_TONES = ["good", "side0", "accent", "side3", "dim"];

class MapPane {
  /**
   * The place that the first zoom brings to the middle, since one thumb cannot pinch.
   * @type {Point | undefined}
   */
  zoomsOn;
  #surface = required("map", SVGSVGElement);
  #scenery = shape("g");
  #tokenLayer = shape("g");
  #aimLayer = shape("g");
  #camera = new Camera();
  #framing = "";
  /** @type {string[]} */
  #groundKinds = [];
  /** @type {Map<string, Element>} */
  #tokens = new Map();
  /** @type {Map<string, Point>} */
  #places = new Map();
  /** @type {{view: View, bounds: Area, picked?: Figure, aims: Aiming[]} | null} */
  #shown = null;

  /**
   * @param {Sides} sides
   * @param {(tap: Tap) => void} tapped
   */
  constructor(sides, tapped) {
    this.sides = sides;
    this.tapped = tapped;
    this.#surface.append(this.#scenery, this.#tokenLayer, this.#aimLayer);
    new Gestures(this.#surface, this.#camera, { moved: () => this.#redraw(), tapped: (at) => this.#tap(at) });
    new ResizeObserver(() => this.#redraw()).observe(this.#surface);
    byId("zoom-in").onclick = () => this.#zoom(ZOOM_STEP);
    byId("zoom-out").onclick = () => this.#zoom(1 / ZOOM_STEP);
    byId("fit").onclick = () => {
      this.#camera.isMoved = false;
      this.#redraw();
    };
  }

  /**
   * @param {View} view
   * @param {Area} bounds What to keep in frame, until the reader moves the map.
   * @param {Figure} [picked]
   * @param {Aiming[]} aims
   */
  draw(view, bounds, picked, aims = []) {
    this.#shown = { view, bounds, picked, aims };
    this.#redraw();
  }

  /** @param {number} factor */
  #zoom(factor) {
    if (this.zoomsOn && !this.#camera.isMoved) this.#camera.centre = this.zoomsOn;
    this.#camera.zoom(factor);
    this.#redraw();
  }

  /** @param {Point} at */
  #tap(at) {
    const [nearest] = [...this.#places].sort(([, one], [, other]) => distance(one, at) - distance(other, at));
    const within = (/** @type {number} */ radius) =>
      nearest && distance(nearest[1], at) <= radius ? nearest[0] : undefined;
    this.tapped({ at: this.#camera.groundAt(at), near: within(FINGER_RADIUS), on: within(COUNTER_RADIUS) });
  }

  #redraw() {
    if (!this.#shown) return;
    const { view, bounds, picked, aims } = this.#shown;
    const camera = this.#camera;
    const { width, height } = this.#surface.getBoundingClientRect();
    if (!width) return;
    // The styles say how large to draw, so that a TV can be read from across a room.
    const magnified = Number(getComputedStyle(this.#surface).getPropertyValue("--magnified") || 1);
    camera.frame(bounds, { width: width / magnified, height: height / magnified });
    this.#surface.setAttribute("viewBox", `0 0 ${camera.width} ${camera.height}`);
    // Tokens glide only while the ground under them keeps still.
    const framing = String([camera.scale, camera.place([0, 0])]);
    this.#tokenLayer.classList.toggle("steady", framing === this.#framing);
    this.#framing = framing;

    const tokens = figuresOf(view).map(({ token }) => token);
    const places = spreadOut(tokens.map(({ at }) => camera.place(at)), camera);
    this.#places = new Map(tokens.map(({ id }, index) => [id, places[index]]));
    const room = new LabelRoom(places, camera);
    this.#drawTokens(tokens, view.board.verdict ? null : view.board.turn, picked?.token, room);
    this.#drawScenery(view, picked, room);
    this.#aimLayer.replaceChildren(...aims.map((aiming) => aimShape(camera, aiming)));
    this.#drawScale(view.board);
  }

  /** @param {string} id */
  #placeOf(id) {
    return this.#places.get(id) ?? [0, 0];
  }

  /**
   * @param {Token[]} tokens
   * @param {Board["turn"]} turn
   * @param {Token | undefined} picked
   * @param {LabelRoom} room
   */
  #drawTokens(tokens, turn, picked, room) {
    for (const [id, drawn] of this.#tokens) {
      if (this.#places.has(id)) continue;
      drawn.remove();
      this.#tokens.delete(id);
    }
    const need = (/** @type {Token} */ token) => (token === picked ? 2 : Number(!FATES[token.status]));
    for (const token of [...tokens].sort((one, other) => need(other) - need(one))) {
      const drawn = this.#tokens.get(token.id) ?? this.#tokenLayer.appendChild(shape("g"));
      this.#tokens.set(token.id, drawn);
      const [x, y] = this.#placeOf(token.id);
      drawn.setAttribute("class", `token ${this.sides.tone(token.side)}${token === picked ? " picked" : ""}`);
      drawn.setAttribute("transform", `translate(${x} ${y})`);
      drawn.replaceChildren(shape("title", {}, token.name), this.sides.counter(token));
      if (token.id === turn) drawn.prepend(shape("circle", { class: "halo", r: COUNTER_RADIUS + 2 }));
      const offset = room.claim(token.name, [x, y]);
      if (offset) drawn.append(shape("text", { class: "name", x: offset[0], y: offset[1] }, token.name));
    }
  }

  /**
   * @param {View} view
   * @param {Figure | undefined} picked
   * @param {LabelRoom} room
   */
  #drawScenery({ board, trails, figures }, picked, room) {
    const camera = this.#camera;
    const toneOf = (/** @type {Figure} */ { token }) => this.sides.tone(token.side);
    this.#scenery.replaceChildren(
      ...(board.unit ? [gridShape(camera, board.unit)] : []),
      ...(board.explored ? [fogShape(camera, board.explored)] : []),
      ...board.ground.map((ground) => groundShape(camera, ground, this.#groundTone(ground.kind))),
      ...(picked?.detail.rings.map((ring) => ringShape(camera, ring, toneOf(picked))) ?? []),
      ...trails.map(({ token, path }) => trailShape(camera, path, toneOf(figures[token]))),
      ...board.links.map(({ source, target, tone }) => arrowShape(this.#placeOf(source), this.#placeOf(target), tone)),
      ...board.markers.map((marker) => markerShape(camera, marker, room)),
    );
  }

  /** @param {string} kind */
  #groundTone(kind) {
    if (!this.#groundKinds.includes(kind)) this.#groundKinds.push(kind);
    return GROUND_TONES[this.#groundKinds.indexOf(kind) % GROUND_TONES.length];
  }

  /** @param {Board} board */
  #drawScale({ unit }) {
    byId("scale").textContent = unit ? `a square is ${gridSquare(this.#camera, unit).words}` : "who faces whom";
    required("fit", HTMLButtonElement).disabled = !this.#camera.isMoved;
  }
}
