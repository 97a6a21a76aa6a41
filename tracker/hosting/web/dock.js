// The buttons under the thumb: a stack of panels, over the one that the fight itself calls for.

const SETTLING_MILLISECONDS = 300;
const WAKE_MILLISECONDS = 1_000; // News that comes so soon after an action is of that action.

class Dock {
  #element = required("dock", HTMLFieldSetElement);
  panes = new SeatPanes(
    (tap) => this.#tap(tap),
    (id) => this.#pick(id),
  );
  #notices = new Notices();
  /** @type {Panel} */
  #first = new FirstPanel(this);
  /** @type {Panel[]} */
  #opened = [];
  /**
   * What is on screen. An action is sent with this seat's revision, and not with any newer.
   * @type {{panel: Panel, seat: Seat} | null}
   */
  #shown = null;
  #question = "";
  #loads = 0;
  #isSending = false;
  #actedAt = -Infinity;
  #settling = 0;

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
    addEventListener("keydown", (event) => this.#press(event));
    ROOMY.addEventListener("change", () => this.reload());
  }

  get #top() {
    return this.#opened.at(-1) ?? this.#first;
  }

  get #isReady() {
    return this.connection.contact === "live" && !this.#isSending;
  }

  get hasJustActed() {
    return this.#isSending || performance.now() - this.#actedAt < WAKE_MILLISECONDS;
  }

  /** @param {Seat} seat */
  show(seat) {
    this.panes.show(seat);
    this.#notices.show(seat);
    const asked = seat.question?.own ? seat.question : null;
    const question = asked ? questionRevision(seat) : "";
    if (question !== this.#question) {
      this.#question = question;
      this.#first = asked ? this.#panelFor(asked) : new FirstPanel(this);
      // The table waits for a question, so only what is being typed stays in its way.
      if (asked && !(this.#top instanceof FormPanel)) this.#opened = [];
    }
    this.#enable();
    if (this.connection.contact === "live") this.#load({ settles: true, isAskedFor: false });
  }

  /** @param {Question} question */
  #panelFor(question) {
    return question.throw ? new DicePanel(this, question, question.throw) : new QuestionPanel(this, question);
  }

  /** @type {Connection["ask"]} */
  ask(query, body) {
    return this.connection.ask(query, body);
  }

  // What the panels ask for

  /** @param {Choice} choice */
  choose(choice) {
    if (choice.refusal) this.#notices.say(choice.refusal, "bad");
    else if (choice.kind === "command") this.act(choice.command, `✓ ${choice.label}`);
    else if (choice.kind === "form") this.open(new FormPanel(this, choice));
    else this.open(choice.kind === "menu" ? new MenuPanel(this, choice) : new AimPanel(this, choice));
  }

  /** @param {Panel} panel */
  open(panel) {
    this.#notices.unsay();
    // Whatever is still on its way to the screen gives up its place.
    this.#opened.length = this.#opened.indexOf(this.#shown?.panel ?? this.#first) + 1;
    this.#opened.push(panel);
    if (panel instanceof AimPanel) this.panes.turnTo("map");
    this.#load({ settles: true, isAskedFor: true });
  }

  back() {
    this.#notices.unsay();
    this.#opened.pop();
    this.#load({ settles: true, isAskedFor: false });
  }

  reload() {
    this.#load({ settles: false, isAskedFor: true });
  }

  redraw() {
    if (this.#shown) this.#draw(this.#shown.panel, this.#shown.seat, false);
  }

  /**
   * @param {string | (() => Promise<string>)} line
   * @param {string} done What to say, if the log will show nothing of it.
   */
  async act(line, done = "") {
    if (!this.#isReady || !this.#shown) return;
    const { revision } = this.#shown.seat;
    this.#isSending = true;
    this.#enable();
    this.#notices.clear();
    try {
      const { held, log } = await this.connection.act(typeof line === "string" ? line : await line(), revision);
      if (done && !held && !log.length) this.#notices.say(done, "good");
      this.#opened = [];
    } catch (fault) {
      if (!(fault instanceof Refused)) throw fault;
      this.#notices.say(fault.message, "bad");
    } finally {
      this.#isSending = false;
      this.#actedAt = performance.now();
      this.#enable();
      this.#settle();
    }
    this.#load({ settles: true, isAskedFor: false });
  }

  // Taps and keys

  /** @param {Tap} tap */
  #tap({ at, near, on }) {
    const [top, { seat }] = [this.#top, this.connection];
    if (!seat) return;
    const place = rounded(at, seat.view.board);
    if (!(top instanceof AimPanel)) {
      if (near) this.#pick(near);
      else this.#tapGround(seat, place);
    } else if (on && top.choice.id === "move") {
      this.#pick(on);
    } else {
      top.moveTo(on ? seat.view.figures[on].token.at : place);
    }
  }

  /**
   * It moves a fighter who can move, and otherwise points. With a list open it only closes that,
   * and a stray tap never hides a question.
   * @type {(seat: Seat, at: Point) => void}
   */
  #tapGround(seat, at) {
    if (!this.#isReady || this.#top instanceof FormPanel) return;
    const isBusy = this.#opened.length || this.#question;
    const aim = isBusy ? undefined : (aimNamed(seat, "move") ?? aimNamed(seat, "point"));
    this.#opened = [];
    if (aim) this.open(new AimPanel(this, aim, { at }));
    else this.reload();
  }

  /** @param {string} id */
  #pick(id) {
    const [top, { seat }] = [this.#top, this.connection];
    if (!seat?.view.figures[id]) return;
    if (!this.#isReady || top instanceof FormPanel || seat.player === null) {
      this.panes.pointOut(id);
      return;
    }
    this.#opened = [];
    if (top instanceof FighterPanel && top.subject === id) this.reload();
    else this.open(new FighterPanel(this, seat.view.figures[id].token));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target } = event;
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    const isTaken = target instanceof Element && target.matches(key === "Enter" ? "button, input" : "input, select");
    if (isChord || event.repeat || (isTaken && key !== "Escape")) return;
    const pressed = [...this.#element.querySelectorAll("button")].find(({ dataset }) => dataset.key === key);
    if (!pressed) return;
    event.preventDefault();
    pressed.click();
  }

  // Drawing

  /** @param {{settles: boolean, isAskedFor: boolean}} how */
  async #load({ settles, isAskedFor }) {
    const [load, panel, { seat }] = [++this.#loads, this.#top, this.connection];
    if (!seat || seat.player === null) return;
    try {
      await panel.load?.(seat);
      if (load === this.#loads) this.#draw(panel, seat, settles);
    } catch (fault) {
      if (!(fault instanceof Refused)) throw fault;
      if (load !== this.#loads) return;
      this.back();
      if (isAskedFor) this.#notices.say(fault.message, "bad");
    }
  }

  /**
   * Buttons that have not changed are left alone, so that news from the table spoils no tap.
   * @type {(panel: Panel, seat: Seat, settles: boolean) => void}
   */
  #draw(panel, seat, settles) {
    const isNew = panel !== this.#shown?.panel;
    this.#shown = { panel, seat };
    this.panes.pointOut(panel.subject ?? "", panel instanceof AimPanel ? panel.aiming : undefined);
    const [was, now] = [[...this.#element.children], panel.contents(seat)];
    if (!isNew && was.length === now.length && was.every((part, index) => part.isEqualNode(now[index]))) return;
    const scrolled = isNew ? [] : was.map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
    this.#element.classList.toggle("short", panel.isShort);
    this.#element.replaceChildren(...now);
    scrolled.forEach(([left, top], index) => now[index]?.scrollTo(left, top));
    this.#element.querySelector("input")?.focus();
    if (settles) this.#settle();
  }

  /** A finger that was already on its way must not press what has just come under it. */
  #settle() {
    clearTimeout(this.#settling);
    this.#element.classList.add("settling");
    this.#settling = setTimeout(() => this.#element.classList.remove("settling"), SETTLING_MILLISECONDS);
  }

  #enable() {
    this.#element.disabled = !this.#isReady;
    this.#element.classList.toggle("sending", this.#isSending);
  }
}
