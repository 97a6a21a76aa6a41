// What has become of the player's own requests. A tap puts a notice away, but the log keeps it.

const GLANCE_MILLISECONDS = 3_000;
const DISMISSALS_KEPT = 40;
const UNDONE = "The GM has taken back a step";

/** @type {Record<HeldRequest["state"], [words: string, tone: string]>} */
const OUTCOMES = {
  waiting: ["Waiting for the GM", "accent"],
  allowed: ["The GM allowed", "good"],
  changed: ["The GM ruled otherwise on", "warn"],
  refused: ["The GM refused", "bad"],
  lapsed: ["No longer waiting", "dim"],
};

/** @type {(request: HeldRequest) => string} */
const stageOf = ({ id, state }) => `${id}:${state}`;

/** @param {HeldRequest} request */
function requestInWords({ kind, state, words, answer }) {
  const asked = kind === "action" ? units.shown(words) : words;
  return `${OUTCOMES[state][0]}: ${asked}${answer ? ` — “${answer}”` : ""}`;
}

class Notices {
  /** @type {HeldRequest[]} */
  #requests = [];
  /** They are remembered, so that a page that reloads after a sleep shows only what is new. */
  #dismissed = remembered("dismissed").split(" ");
  /** @type {{text: string, tone: string} | null} */
  #said = null;
  #timer = 0;
  #revision = "";

  /** @param {Seat} seat */
  show({ requests, revision, was_undone }) {
    if (revision !== this.#revision) this.#tellOfUndo(was_undone);
    this.#revision = revision;
    if (requests === this.#requests) return;
    this.#requests = requests;
    if (this.#said?.tone === "bad") this.#said = null; // It may be that the GM had yet to answer.
    const lines = requests.map((each) => element("p", OUTCOMES[each.state][1], requestInWords(each)));
    const heading = lines.length ? [element("h3", "dim", "What you have asked of the GM")] : [];
    byId("requests").replaceChildren(...heading, ...lines);
    this.#draw();
  }

  /** @param {boolean} wasUndone If so, what the GM had allowed may no longer stand. */
  #tellOfUndo(wasUndone) {
    if (wasUndone) {
      this.#dismiss(this.#requests.filter(({ state }) => state === "allowed"));
      this.say(UNDONE, "warn");
    } else if (this.#said?.text === UNDONE) {
      this.unsay();
    }
  }

  /**
   * A refusal stays until it has been dealt with. Good news soon goes.
   * @param {string} text
   * @param {"good" | "warn" | "bad"} tone
   */
  say(text, tone) {
    clearTimeout(this.#timer);
    if (tone === "good") this.#timer = setTimeout(() => this.unsay(), GLANCE_MILLISECONDS);
    this.#said = { text: units.shown(text), tone };
    this.#draw();
  }

  unsay() {
    this.#said = null;
    this.#draw();
  }

  /** A player who acts again has read what came of the last time. */
  clear() {
    this.#said = null;
    this.#dismiss(this.#requests);
  }

  /** @param {HeldRequest[]} requests */
  #dismiss(requests) {
    this.#dismissed = [...new Set([...this.#dismissed, ...requests.map(stageOf)])].slice(-DISMISSALS_KEPT);
    remember("dismissed", this.#dismissed.join(" "));
    this.#draw();
  }

  #draw() {
    const unread = this.#requests.filter((each) => !this.#dismissed.includes(stageOf(each)));
    const notices = unread.map((each) =>
      button(`notice ${OUTCOMES[each.state][1]}`, requestInWords(each), () => this.#dismiss([each])),
    );
    if (this.#said) notices.push(button(`notice ${this.#said.tone}`, this.#said.text, () => this.unsay()));
    byId("notices").replaceChildren(...notices);
  }
}
