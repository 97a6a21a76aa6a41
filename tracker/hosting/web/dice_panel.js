// A roll of real dice. A seat cannot undo, so the faces are shown before they are sent.

const MOST_FACE_BUTTONS = 20;
const DIGITS = [..."1234567890"];

/** @implements {Panel} */
class DicePanel {
  isShort = false;
  /** @type {string[]} */
  #faces = [];
  #digits = "";
  #isTotal = false;

  /**
   * @param {Dock} dock
   * @param {Question} question
   * @param {Throw} dice
   */
  constructor(dock, question, dice) {
    this.dock = dock;
    this.question = question;
    this.dice = dice;
  }

  contents() {
    const { dock } = this;
    const typed = [...this.#faces, this.#digits].join(" ").trim();
    const send = commandButton(dock, "agree primary", "Send", `answer ${this.#isTotal ? "=" : ""}${typed}`);
    send.disabled = !/\d/.test(typed) || (!this.#isTotal && typed.split(" ").length < this.dice.faces_wanted);
    send.dataset.key = "Enter";
    const total = this.#key("total", this.#isTotal ? "Faces" : "Total", () => this.#switch(), "=");
    const erase = this.#key("erase", "⌫", () => this.#erase(), "Backspace");
    erase.ariaLabel = "Erase";
    return [
      questionHeading(dock, this.question.text),
      element("div", "row", element("output", typed ? "" : "dim", typed || this.#how()), total, erase),
      element("div", "keypad scrolls", ...this.#keypad()),
      element("div", "row", commandButton(dock, "auto", "Roll for me", "answer auto"), send),
    ];
  }

  #how() {
    const { sides, faces_wanted } = this.dice;
    if (this.#isTotal) return "The total";
    const dice = faces_wanted > 1 ? `Each face of ${faces_wanted}d${sides}` : `The d${sides}`;
    const { direction } = this.question;
    if (direction) return `${dice}, which ${direction > 0 ? "adds" : "subtracts"}`;
    return sides === 100 ? `${dice}; 00 is 100` : dice;
  }

  #keypad() {
    const { sides, faces_wanted } = this.dice;
    if (!this.#isTotal && sides <= MOST_FACE_BUTTONS) {
      const faces = Array.from({ length: sides }, (_, index) => String(index + 1));
      return faces.map((face) => this.#key("face", face, () => this.#take(face), face));
    }
    const keys = DIGITS.map((digit) => this.#key("face", digit, () => this.#type(digit), digit));
    if (this.#isTotal) return [...keys, this.#key("face", "−", () => this.#negate(), "-")];
    return faces_wanted > 1 ? [...keys, this.#key("face", "next", () => this.#take(this.#digits), " ")] : keys;
  }

  /** @type {(className: string, words: string, edit: () => void, key: string) => HTMLButtonElement} */
  #key(className, words, edit, key) {
    const press = () => {
      edit();
      this.dock.redraw();
    };
    return button(className, words, press, key);
  }

  /** @param {string} face With one die, another face takes the place of the first. */
  #take(face) {
    if (this.dice.faces_wanted === 1) this.#faces = [];
    if (face && this.#faces.length < this.dice.faces_wanted) this.#faces.push(face);
    this.#digits = "";
  }

  /** @param {string} digit A face is whole as soon as no further digit could belong to it. */
  #type(digit) {
    const { sides, faces_wanted } = this.dice;
    if (this.#faces.length === faces_wanted) return;
    this.#digits += digit;
    if (this.#isTotal || faces_wanted === 1) return;
    const isWhole = sides === 100 ? this.#digits.length === 2 : Number(this.#digits) * 10 > sides;
    if (isWhole) this.#take(this.#digits);
  }

  #erase() {
    if (this.#digits) this.#digits = this.#digits.slice(0, -1);
    else this.#faces.pop();
  }

  #negate() {
    this.#digits = this.#digits.startsWith("-") ? this.#digits.slice(1) : `-${this.#digits}`;
  }

  #switch() {
    this.#isTotal = !this.#isTotal;
    this.#faces = [];
    this.#digits = "";
  }
}
