// What part of the ground the map shows, and the gestures that change it.

const MAP_MARGIN = 36;
const LEAST_MARGIN = 18; // Above and below, where the map is low.
const LEAST_SPAN = 4;
const MOST_SPARE_SPAN = 1.4; // How much wider than it must be a framing may be, to keep still.
const LEAST_SCALE = 0.01; // Pixels to a metre or a tile.
const MOST_SCALE = 600;
const TAP_SLACK = 6; // Pixels that a finger may slip and still have tapped.
const WHEEL_PIXELS_TO_DOUBLE = 300;

/** @type {(one: Area, other: Area) => Area} */
const union = (one, other) => ({
  left: Math.min(one.left, other.left),
  top: Math.min(one.top, other.top),
  right: Math.max(one.right, other.right),
  bottom: Math.max(one.bottom, other.bottom),
});

/** @type {(area: Area) => number} */
const spanOf = ({ left, top, right, bottom }) => Math.max(right - left, bottom - top, LEAST_SPAN);

/**
 * The area that holds everyone who is still there, and every object.
 * @param {View} view
 */
function boundsOf(view) {
  const tokens = figuresOf(view).map(({ token }) => token);
  const present = tokens.filter(({ status }) => status !== "escaped");
  const spots = [...present, ...view.board.markers].map(({ at }) => areaAround(at, 0, 0));
  return spots.reduce(union, spots[0] ?? areaAround([0, 0], 0, 0));
}

class Camera {
  width = 0;
  height = 0;
  scale = 1;
  /** @type {Point} */
  centre = [0, 0];
  /** Once the reader has moved it, it stays where they left it. */
  isMoved = false;

  /**
   * @param {Area} area
   * @param {{width: number, height: number}} size
   */
  frame({ left, top, right, bottom }, { width, height }) {
    this.width = width;
    this.height = height;
    if (this.isMoved) return;
    const margin = clamp(height / 10, LEAST_MARGIN, MAP_MARGIN);
    const across = Math.max(1, width - 2 * MAP_MARGIN) / Math.max(right - left, LEAST_SPAN);
    const down = Math.max(1, height - 2 * margin) / Math.max(bottom - top, LEAST_SPAN);
    this.scale = Math.min(across, down);
    this.centre = [(left + right) / 2, (top + bottom) / 2];
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  place([x, y]) {
    return [
      this.width / 2 + (x - this.centre[0]) * this.scale,
      this.height / 2 + (y - this.centre[1]) * this.scale,
    ];
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  groundAt([x, y]) {
    return [
      this.centre[0] + (x - this.width / 2) / this.scale,
      this.centre[1] + (y - this.height / 2) / this.scale,
    ];
  }

  /** @param {Point} pixels */
  pan([right, down]) {
    this.centre = [this.centre[0] - right / this.scale, this.centre[1] - down / this.scale];
    this.isMoved = true;
  }

  /**
   * @param {number} factor
   * @param {Point} about The pixel that keeps still.
   */
  zoom(factor, [x, y] = [this.width / 2, this.height / 2]) {
    this.pan([this.width / 2 - x, this.height / 2 - y]);
    this.scale = clamp(this.scale * factor, LEAST_SCALE, MOST_SCALE);
    this.pan([x - this.width / 2, y - this.height / 2]);
  }
}

/** @type {(one: Point, other: Point) => number} */
const distance = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);

/** A drag pans, a pinch or the wheel zooms, and anything shorter is a tap. */
class Gestures {
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  #travelled = 0;

  /**
   * @param {SVGSVGElement} surface
   * @param {Camera} camera
   * @param {{moved: () => void, tapped: (at: Point) => void}} listener
   */
  constructor(surface, camera, listener) {
    this.surface = surface;
    this.camera = camera;
    this.listener = listener;
    surface.onpointerdown = (event) => this.#press(event);
    surface.onpointermove = (event) => this.#drag(event);
    surface.onpointerup = (event) => this.#lift(event);
    surface.onpointercancel = (event) => this.#fingers.delete(event.pointerId);
    surface.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  #pixel({ clientX, clientY }) {
    const { left, top, width } = this.surface.getBoundingClientRect();
    const magnified = width / this.camera.width;
    return [(clientX - left) / magnified, (clientY - top) / magnified];
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    this.#travelled = this.#fingers.size ? Infinity : 0;
    this.#fingers.set(event.pointerId, this.#pixel(event));
    this.surface.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const was = this.#fingers.get(event.pointerId);
    if (!was) return;
    const now = this.#pixel(event);
    this.#travelled = Math.max(this.#travelled, distance(was, now));
    if (this.#travelled < TAP_SLACK) return;
    const other = [...this.#fingers.values()].find((finger) => finger !== was);
    this.#fingers.set(event.pointerId, now);
    // Two fingers move the ground as far as the point between them moves.
    const share = 1 / this.#fingers.size;
    this.camera.pan([(now[0] - was[0]) * share, (now[1] - was[1]) * share]);
    if (other) {
      const factor = Math.max(1, distance(now, other)) / Math.max(1, distance(was, other));
      this.camera.zoom(factor, [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2]);
    }
    this.listener.moved();
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    const wasDown = this.#fingers.delete(event.pointerId);
    if (wasDown && this.#travelled < TAP_SLACK) this.listener.tapped(this.#pixel(event));
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    this.camera.zoom(2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE), this.#pixel(event));
    this.listener.moved();
  }
}
