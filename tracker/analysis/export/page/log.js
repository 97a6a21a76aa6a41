// The pane that lists and searches the whole log.

/** The whole log is laid out once. Moving through the fight only changes which step is lit. */
class LogPane {
  #list = byId("log");
  #search = required("search", HTMLInputElement);
  /** @type {HTMLElement[]} */
  #steps = [];
  /** @type {{position: number, text: string, entry: HTMLElement}[]} */
  #lines = [];
  #position = 0;
  /**
   * Where the reader was when they began to search.
   * @type {{position: number, scroll: number} | null}
   */
  #before = null;

  /** @param {(position: number) => void} go */
  constructor(go) {
    this.go = go;
    this.#search.oninput = () => this.#filter();
    this.#search.onkeydown = ({ key }) => {
      if (key === "Enter") this.#goToNextMatch();
    };
  }

  /** @param {LogLine[]} lines Those of one more step. */
  add(lines) {
    const position = this.#steps.length;
    const step = element("li", position > this.#position ? "later" : "");
    for (const line of lines) {
      const entry = step.appendChild(logEntry(line));
      this.#lines.push({ position, text: line.text.toLowerCase(), entry });
    }
    step.onclick = () => this.go(position);
    this.#steps.push(this.#list.appendChild(step));
  }

  /** @param {number} position */
  light(position) {
    this.#steps[this.#position].classList.remove("now");
    const passed = this.#steps.slice(Math.min(this.#position, position) + 1, Math.max(this.#position, position) + 1);
    for (const each of passed) each.classList.toggle("later", position < this.#position);
    this.#position = position;
    const step = this.#steps[position];
    step.classList.add("now");
    // A step that is in sight stays put, or a line would jump from under the finger that chose it.
    const top = step.offsetTop - this.#list.scrollTop;
    const isInSight = top + step.offsetHeight > 0 && top < this.#list.clientHeight - 20;
    if (!isInSight) this.#scrollToStep();
  }

  #scrollToStep() {
    this.#list.scrollTop = this.#steps[this.#position].offsetTop - 0.3 * this.#list.clientHeight;
  }

  #filter() {
    const typed = this.#search.value.trim();
    const before = this.#before ?? { position: this.#position, scroll: this.#list.scrollTop };
    this.#before = typed ? before : null;
    const wanted = typed.toLowerCase();
    for (const { text, entry } of this.#lines) entry.hidden = !text.includes(wanted);
    const count = this.#matches().length;
    const found = count ? `${count} of ${this.#lines.length} lines` : `No line holds “${typed}”`;
    byId("found").textContent = typed ? found : "";
    if (!typed && before.position === this.#position) this.#list.scrollTop = before.scroll;
    else this.#scrollToStep();
  }

  #matches() {
    return this.#lines.filter(({ entry }) => !entry.hidden);
  }

  #goToNextMatch() {
    const matches = this.#matches();
    const next = matches.find(({ position }) => position > this.#position) ?? matches[0];
    if (next) this.go(next.position);
  }
}
