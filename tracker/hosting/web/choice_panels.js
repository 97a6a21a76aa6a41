// The panels that are lists of buttons: the first one, a question, a menu, and a tapped fighter.

const GRID_COLUMNS = 4;
const GRID_PLACES = 2 * GRID_COLUMNS;
const SHORT_LABEL = 18; // Letters. Two such fit side by side.
const LESS_USED = ["orders", "point", "propose", "more"];

/**
 * Ending the turn has a place of its own. The opening is a short cut for a GM with a whole party.
 * @param {Seat} seat
 */
function byUse({ choices }) {
  const rank = (/** @type {Choice} */ { id }) => LESS_USED.indexOf(id);
  return choices.filter(({ id }) => id !== "end" && id !== "opening").sort((one, other) => rank(one) - rank(other));
}

/**
 * Those that the first panel has room for, and the rest.
 * @param {Seat} seat
 */
function shownAndRest(seat) {
  const choices = byUse(seat);
  const room = choices.length > GRID_PLACES && !ROOMY.matches ? GRID_PLACES - 1 : choices.length;
  return [choices.slice(0, room), choices.slice(room)];
}

/** @param {HTMLElement[]} buttons */
function inEvenRows(buttons) {
  const rows = Math.ceil(buttons.length / GRID_COLUMNS);
  const start = (/** @type {number} */ row) => Math.ceil((row * buttons.length) / rows);
  return Array.from({ length: rows }, (_, row) => element("div", "row", ...buttons.slice(start(row), start(row + 1))));
}

/** @implements {Panel} */
class FirstPanel {
  isShort = true;

  /** @param {Dock} dock */
  constructor(dock) {
    this.dock = dock;
  }

  /** @param {Seat} seat */
  contents(seat) {
    const { dock } = this;
    const [shown, rest] = shownAndRest(seat);
    const buttons = shown.map((choice) => choiceButton(dock, choice));
    if (rest.length) buttons.push(button("choice others", "more", () => dock.open(new RestPanel(dock, true)), "x"));
    const grid = element("div", "choices scrolls", ...inEvenRows(buttons));
    const commonest = this.#commonest(seat);
    return commonest.length ? [grid, element("div", "row", ...commonest)] : [this.#hint(seat), grid];
  }

  /** @param {Seat} seat */
  #commonest({ suggestion, choices }) {
    const end = choices.find(({ id, refusal }) => id === "end" && !refusal);
    const isEndNext = suggestion?.command === "end";
    const buttons = end ? [commandButton(this.dock, isEndNext ? "end primary" : "end", "End turn", "end")] : [];
    if (!suggestion || isEndNext) return buttons;
    const words = [element("small", "", "Suggested"), element("span", "label", units.shown(suggestion.label))];
    return [commandButton(this.dock, "suggestion primary", words, suggestion.command), ...buttons];
  }

  /** @param {Seat} seat */
  #hint({ own, view, choices }) {
    if (view.board.verdict) return element("p", "hint", "Keep this page open for the next fight.");
    if (!own.length) return element("p", "hint", "You have no fighter in this fight yet.");
    const ordered = own.map((id) => view.figures[id]).filter(({ detail }) => detail.orders);
    const orders = ordered.map(({ token, detail }) => `${token.name}'s orders: ${detail.orders}`);
    if (orders.length) return element("p", "hint", units.shown(orders.join(". ")));
    const canOrder = choices.some(({ id }) => id === "orders");
    return element("p", "hint", canOrder ? "Give orders now, and you will be asked less." : "While you wait:");
  }
}

/**
 * What the panel beneath has no room for. The game's own "more" is spread out among it.
 * @implements {Panel}
 */
class RestPanel {
  isShort = false;
  /** @type {Choice[]} */
  #choices = [];

  /**
   * @param {Dock} dock
   * @param {boolean} areSomeShown Whether the panel beneath has the commonest.
   */
  constructor(dock, areSomeShown) {
    this.dock = dock;
    this.areSomeShown = areSomeShown;
  }

  /** @param {Seat} seat */
  async load(seat) {
    const rest = this.areSomeShown ? shownAndRest(seat)[1] : byUse(seat);
    const more = rest.find(({ id, kind, refusal }) => id === "more" && kind === "menu" && !refusal);
    const inside = more ? (await this.dock.ask("menu", { path: more.path })).choices : [];
    this.#choices = [...rest.filter((each) => each !== more), ...inside];
    if (!this.#choices.length) throw new Refused("There is nothing more to do");
  }

  contents() {
    return [listOf(this.#choices.map((choice) => choiceButton(this.dock, choice)), "pairs"), lastRow(this.dock)];
  }
}

/** @implements {Panel} */
class QuestionPanel {
  isShort = false;

  /**
   * @param {Dock} dock
   * @param {Question} question
   */
  constructor(dock, question) {
    this.dock = dock;
    this.question = question;
  }

  contents() {
    const { text, options } = this.question;
    const arePaired = options.every(({ word, label }) => word === "yes" || label.length <= SHORT_LABEL);
    return [
      questionHeading(this.dock, text),
      listOf(options.map((option) => this.#answer(option)), arePaired ? "pairs" : ""),
    ];
  }

  /** @param {Answer} option */
  #answer(option) {
    const { word, label, refusal } = option;
    const line = `answer "${word.replaceAll('"', '""')}"`;
    const made = commandButton(this.dock, "choice answer", labelled({ ...option, label: label || word }), line);
    made.classList.toggle("barred", Boolean(refusal));
    if (word === "yes" || word === "no") made.dataset.key = word[0];
    return made;
  }
}

/**
 * Beside the question is the way to what may be done before answering, such as a boost.
 * @type {(dock: Dock, text: string) => HTMLElement}
 */
function questionHeading(dock, text) {
  const aside = button("aside", "more…", () => dock.open(new RestPanel(dock, false)), "x");
  return element("div", "question", element("h2", "", units.shown(text)), aside);
}

/** @implements {Panel} */
class MenuPanel {
  isShort = false;
  /** @type {Choice[]} */
  choices = [];

  /**
   * @param {Dock} dock
   * @param {Choice & {title: string}} menu
   */
  constructor(dock, menu) {
    this.dock = dock;
    this.menu = menu;
    this.subject = menu.about ?? "";
  }

  async load() {
    this.choices = (await this.dock.ask("menu", { path: this.menu.path })).choices;
    // A menu that holds nothing but another asks nothing.
    const [only, second] = this.choices;
    if (only?.kind === "menu" && !only.refusal && !second) {
      this.menu = only;
      await this.load();
    }
  }

  contents() {
    const buttons = this.choices.map((choice) => choiceButton(this.dock, choice));
    const list = buttons.length ? listOf(buttons) : element("p", "hint", "There is nothing to choose just now.");
    return [element("h2", "", units.shown(this.menu.title)), list, lastRow(this.dock)];
  }
}

/**
 * All that can be done about one fighter, from whichever menu.
 * @implements {Panel}
 */
class FighterPanel {
  isShort = false;
  /** @type {Choice[]} */
  #choices = [];

  /**
   * @param {Dock} dock
   * @param {Token} token
   */
  constructor(dock, token) {
    this.dock = dock;
    this.subject = token.id;
    this.name = token.name;
  }

  /** @param {Seat} seat */
  async load({ view }) {
    // The ids that players see shift when someone hides or appears.
    if (view.figures[this.subject]?.token.name !== this.name) throw new Refused(`${this.name} is out of sight`);
    this.#choices = (await this.dock.ask("about", { token: this.subject })).choices;
  }

  /** @param {Seat} seat */
  contents(seat) {
    const figure = seat.view.figures[this.subject];
    const { token } = figure;
    const state = [token.side, figure.hurt, stateOf(token), ...token.wounds].filter(Boolean).join(" · ");
    const heading = element("h2", "", this.dock.panes.sides.badge(token), ` ${token.name} `, element("small", "", state));
    const choices = [...this.#commonest(seat, token), ...this.#choices.map((choice) => this.#inFull(choice))];
    const buttons = choices.map((choice) => choiceButton(this.dock, choice));
    return [heading, listOf(buttons), lastRow(this.dock, ...this.#onTheMap(seat, token))];
  }

  /**
   * A tap on a foe means the game's commonest action, even if that is barred or names no target.
   * @type {(seat: Seat, token: Token) => Choice[]}
   */
  #commonest({ prompt, choices, own, view }, { side, status }) {
    const [first] = choices;
    const isFoe = !FATES[status] && own.every((id) => view.figures[id].token.side !== side);
    const isMissing = this.#choices.every(({ path }) => path[0] !== first.path[0]);
    return prompt === "turn" && isFoe && isMissing ? [first] : [];
  }

  /**
   * Away from its menu, a choice that reads only "Guard" needs that menu's name too.
   * @param {Choice} choice
   */
  #inFull(choice) {
    const menus = choice.path.slice(0, -1).map((name) => name.replace(/…$/, ""));
    const rest = choice.label.slice(this.name.length).replace(/^[:,] /, ": ");
    const label = menus.length && choice.label.startsWith(this.name) ? menus.pop() + rest : choice.label;
    return { ...choice, label, detail: [...menus, choice.detail].filter(Boolean).join(" · "), key: "" };
  }

  /** @type {(seat: Seat, token: Token) => HTMLElement[]} */
  #onTheMap(seat, token) {
    const { dock } = this;
    const [move, point] = [aimNamed(seat, "move"), aimNamed(seat, "point")];
    const buttons = point ? [commandButton(dock, "", "Point", `point ${token.at}`)] : [];
    if (!move || seat.own.includes(token.id)) return buttons;
    return [...buttons, button("approach", "Move near", () => dock.open(new AimPanel(dock, move, { near: token.at })))];
  }
}
