// The controls, which move through a recording and hand its views to the panes.

const TICK_MILLISECONDS = 50;
const GLANCE_MILLISECONDS = 700; // At the map, on every step.
const MILLISECONDS_A_WORD = 250;

/** @param {LogLine[]} lines */
function readingMilliseconds(lines) {
  const words = lines.flatMap(({ text }) => text.split(/\s+/));
  return GLANCE_MILLISECONDS + words.length * MILLISECONDS_A_WORD;
}

class Player {
  #position = 0;
  #timer = 0;
  #lingered = 0; // Milliseconds on this step, as if at normal speed.
  #scrub = required("scrub", HTMLInputElement);
  #speed = required("speed", HTMLSelectElement);
  #log = new LogPane((position) => this.jump(position));
  #address = new Address((step) => this.jumpToStep(step));

  /** @type {Record<string, () => void>} */
  #keys = {
    " ": () => this.#playOrPause(),
    ArrowLeft: () => this.jump(this.#position - 1),
    ArrowRight: () => this.jump(this.#position + 1),
    T: () => this.jump(this.recording.startBefore("turns", this.#position)),
    t: () => this.jump(this.recording.startAfter("turns", this.#position)),
    PageUp: () => this.jump(this.recording.startBefore("round", this.#position)),
    PageDown: () => this.jump(this.recording.startAfter("round", this.#position)),
    Home: () => this.jump(0),
    End: () => this.jump(this.recording.last),
  };

  /**
   * @param {Recording} recording
   * @param {Panes} panes
   */
  constructor(recording, panes) {
    this.recording = recording;
    this.panes = panes;
    for (const { lines } of recording.frames) this.#log.add(lines);
    this.#markKeyMoments();
    const buttons = { play: " ", back: "ArrowLeft", on: "ArrowRight", "round-back": "PageUp", "round-on": "PageDown" };
    for (const [id, key] of Object.entries(buttons)) byId(id).onclick = this.#keys[key];
    byId("caption").onclick = () => this.#pause();
    this.#scrub.max = String(recording.last);
    this.#scrub.oninput = () => this.jump(this.#scrub.valueAsNumber);
    addEventListener("keydown", (event) => this.#press(event));
    this.jumpToStep(this.#address.step);
  }

  /** @param {number} step */
  jumpToStep(step) {
    this.jump(this.recording.positionOf(step));
  }

  /** @param {number} position */
  jump(position) {
    this.#pause();
    this.#go(position);
  }

  /**
   * Every way of moving comes here.
   * @param {number} wanted
   */
  #go(wanted) {
    const { frames, views, framings, last } = this.recording;
    const position = clamp(wanted, 0, last);
    const { step, command, lines } = frames[position];
    this.#position = position;
    this.#lingered = 0;
    if (position === last) this.#pause();
    this.#scrub.value = String(position);
    byId("step").textContent = `Step ${step} of ${frames[last].step}`;
    this.#scrub.ariaValueText = byId("step").textContent;
    byId("command").textContent = command ?? "";
    this.#address.show(step);
    this.panes.draw(views[position], framings[position], lines);
    this.#log.light(position);
  }

  #playOrPause() {
    if (this.#timer) {
      this.#pause();
      return;
    }
    this.#timer = setInterval(() => this.#tick(), TICK_MILLISECONDS);
    byId("play").textContent = "Pause";
    // The step on screen has been read already.
    this.#go(this.#position === this.recording.last ? 0 : this.#position + 1);
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    byId("play").textContent = "Play";
  }

  #tick() {
    this.#lingered += TICK_MILLISECONDS * Number(this.#speed.value);
    // The first step's lines are the whole set-up, for which nobody who plays again would wait.
    const needed = readingMilliseconds(this.#position ? this.recording.frames[this.#position].lines : []);
    if (this.#lingered >= needed) this.#go(this.#position + 1);
    else this.panes.scrollCaption(this.#lingered / needed);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isTyping = event.target === byId("search") || event.target === this.#speed;
    const isReadingOn = byId("replay").getBoundingClientRect().bottom < innerHeight / 2;
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    if (isTyping || isReadingOn || isChord || !(event.key in this.#keys)) return;
    event.preventDefault();
    this.#keys[event.key]();
  }

  #markKeyMoments() {
    const { frames, last } = this.recording;
    for (const [position, { lines }] of frames.entries()) {
      const [gravest] = Object.keys(MARKS).flatMap((kind) => lines.filter((line) => line.kind === kind));
      if (!gravest?.kind) continue;
      const mark = element("span", gravest.kind, MARKS[gravest.kind].glyph);
      mark.title = gravest.text;
      mark.style.left = `${(100 * position) / Math.max(1, last)}%`;
      mark.onclick = () => this.jump(position);
      byId("marks").append(mark);
    }
  }
}
