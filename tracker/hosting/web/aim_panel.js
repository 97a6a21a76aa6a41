// Choosing a place on the map. Nothing is done until its preview has been seen and agreed to.

const STEPS_A_METRE = 10;

/**
 * @param {Seat} seat
 * @param {string} id
 */
function aimNamed({ choices }, id) {
  const found = choices.find((choice) => choice.id === id && !choice.refusal);
  return found?.kind === "aim" ? found : undefined;
}

/** @type {(place: Point, board: Board) => Point} */
function rounded([x, y], { unit }) {
  const steps = unit === "tiles" ? 1 : STEPS_A_METRE;
  return [Math.round(x * steps) / steps, Math.round(y * steps) / steps];
}

/** @implements {Panel} */
class AimPanel {
  isShort = true;
  /** @type {Aiming | undefined} */
  aiming;
  /** @type {Preview | null} */
  #preview = null;
  /** @type {Stop[]} */
  #stops = [];

  /**
   * It opens `at` a place, or on the stop that is `near` one, or else on its first stop.
   * @param {Dock} dock
   * @param {Choice & {title: string}} choice
   * @param {{at?: Point, near?: Point}} opening
   */
  constructor(dock, choice, { at, near } = {}) {
    this.dock = dock;
    this.choice = choice;
    this.at = at;
    this.near = near;
  }

  async load() {
    const { dock, near } = this;
    const { path } = this.choice;
    /** @type {{stops: Stop[]}} */
    const { stops } = await dock.ask("stops", { path });
    const nearest = near ? [...stops].sort((one, other) => distance(one.at, near) - distance(other.at, near)) : stops;
    const at = (this.at ??= nearest[0]?.at);
    this.#stops = stops;
    if (!at) return;
    /** @type {{preview: Preview}} */
    const { preview } = await dock.ask("preview", { path, at });
    if (at !== this.at) return;
    this.#preview = preview;
    const tone = preview.refusal ? "bad" : preview.warning ? "warn" : "accent";
    this.aiming = { at, path: preview.path, rings: preview.rings, tone };
  }

  /** @param {Point} place */
  moveTo(place) {
    this.at = place;
    this.dock.reload();
  }

  contents() {
    const { dock } = this;
    const { text = "Tap the map.", command = "", refusal = "", warning = "" } = this.#preview ?? {};
    const problem = element("span", refusal ? "bad" : "warn", units.shown(refusal || warning));
    const title = element("b", "", units.shown(this.choice.title));
    const words = element("p", "preview scrolls", title, " ", refusal ? "" : units.shown(text), " ", problem);
    const agree = commandButton(dock, "agree primary", this.#verb(), command);
    agree.disabled = !command || Boolean(refusal);
    agree.dataset.key = "Enter";
    return [words, element("div", "stops scrolls", ...this.#stops.map((stop) => this.#stop(stop))), lastRow(dock, agree)];
  }

  #verb() {
    const { id } = this.choice;
    return { move: "Move here", point: "Point here", jump: "Jump here" }[id] ?? "Here";
  }

  /** @param {Stop} stop */
  #stop({ label, at }) {
    const made = button("stop", units.shown(label), () => this.moveTo(at));
    made.value = String(at);
    made.setAttribute("aria-pressed", String(made.value === String(this.aiming?.at)));
    return made;
  }
}
