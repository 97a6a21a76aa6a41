// What has become of the player's own requests. A tap puts a notice away, but the log keeps it.

const GLANCE_MILLISECONDS = 3_000;
const DISMISSALS_KEPT = 40;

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
function requestInWords({ state, text, answer }) {
  return `${OUTCOMES[state][0]}: ${text}${answer ? ` — “${answer}”` : ""}`;
}

class Notices {
  /** @type {HeldRequest[]} */
  #requests = [];
  /** They are remembered, so that a page that reloads after a sleep shows only what is new. */
  #dismissed = remembered("dismissed").split(" ");
  /** @type {{text: string, tone: string} | null} */
  #said = null;
  #timer = 0;

  /** @param {Seat} seat */
  show({ requests }) {
    if (requests === this.#requests) return;
    this.#requests = requests;
    const lines = requests.map((each) => element("p", OUTCOMES[each.state][1], requestInWords(each)));
    byId("requests").replaceChildren(...lines);
    this.#draw();
  }

  /**
   * A refusal stays until it has been dealt with. Good news soon goes.
   * @param {string} text
   * @param {"good" | "bad"} tone
   */
  say(text, tone) {
    clearTimeout(this.#timer);
    if (tone === "good") this.#timer = setTimeout(() => this.unsay(), GLANCE_MILLISECONDS);
    this.#said = { text, tone };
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
