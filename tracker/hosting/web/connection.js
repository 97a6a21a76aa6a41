// The seat's end of the wire: a stream of views that comes back by itself, and requests.

const SILENCE_MILLISECONDS = 25_000; // The host has missed two heartbeats.
const CHECK_MILLISECONDS = 1_000;
const REPLY_MILLISECONDS = 6_000;
const FIRST_RETRY_MILLISECONDS = 150;
const LONGEST_RETRY_MILLISECONDS = 2_000;
const NAP_MILLISECONDS = 3_000; // A page hidden for longer may have been asleep.
const BAD_LINK = 401;
const TOO_MANY_REQUESTS = 429;

/** The host has answered, and its answer is no. */
class Refused extends Error {}

/** @param {number} failures */
function retryMilliseconds(failures) {
  return Math.min(LONGEST_RETRY_MILLISECONDS, FIRST_RETRY_MILLISECONDS * 2 ** failures);
}

/** Plain HTTP has no `crypto.randomUUID`. */
function newRequestId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** @param {ReadableStream<Uint8Array>} stream */
async function* messagesIn(stream) {
  const [reader, decoder] = [stream.getReader(), new TextDecoder()];
  let unfinished = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (unfinished + decoder.decode(part.value, { stream: true })).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

class Connection {
  /** @type {Contact} */
  contact = "connecting";
  /** @type {Seat | null} */
  seat = null;
  whyClosed = "";
  heardAt = new Date();
  #stream = new AbortController();
  #failures = 0;
  #timer = 0;
  /** By the wall clock, since a timer stands still while a laptop sleeps. */
  #newsDueAt = Infinity;

  /**
   * @param {string} secret
   * @param {() => void} onNews Called whenever the seat or the contact changes.
   */
  constructor(secret, onNews) {
    this.secret = secret;
    this.onNews = onNews;
  }

  start() {
    if (!/^[\w-]+$/.test(this.secret)) {
      this.#close("This link is not whole; scan or copy it again");
      return;
    }
    let hiddenAt = Date.now();
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) hiddenAt = Date.now();
      else if (Date.now() - hiddenAt > NAP_MILLISECONDS) this.#reconnect(0);
    });
    addEventListener("online", () => this.#reconnect(0));
    setInterval(() => Date.now() > this.#newsDueAt && this.#reconnect(0), CHECK_MILLISECONDS);
    this.#follow();
  }

  /**
   * A request is sent until it is answered. An action keeps its id, so it acts only once.
   * @param {string} query
   * @param {object} body
   * @returns {Promise<any>}
   */
  async ask(query, body) {
    for (let failures = 0; this.contact !== "closed"; failures++) {
      const reply = await this.#post(query, JSON.stringify(body));
      if (reply?.ok) return reply;
      if (reply) throw new Refused(reply.error);
      await new Promise((resolve) => setTimeout(resolve, retryMilliseconds(failures)));
    }
    throw new Refused(this.whyClosed);
  }

  /**
   * @param {string} line
   * @param {string} revision Of the seat that the player was looking at.
   * @returns {Promise<{log: string[], held: boolean}>}
   */
  act(line, revision) {
    return this.ask("act", { line, revision, id: newRequestId() });
  }

  /**
   * The reply, or null if the request should be sent again.
   * @param {string} query
   * @param {string} body
   */
  async #post(query, body) {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), REPLY_MILLISECONDS);
    try {
      const response = await this.#fetch(query, { method: "POST", body, signal: patience.signal });
      return response.status === TOO_MANY_REQUESTS ? null : await response.json();
    } catch {
      // The stream may be as dead, and would take far longer to find that out.
      if (this.contact === "live") this.#reconnect(0);
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * @param {string} name
   * @param {RequestInit} options
   */
  #fetch(name, options) {
    const headers = { Authorization: `Bearer ${this.secret}` };
    // With no referrer at all, some browsers give no origin either, which the host refuses.
    return fetch(`/seat/${name}`, { ...options, headers, cache: "no-store", referrerPolicy: "same-origin" });
  }

  async #follow() {
    const { signal } = (this.#stream = new AbortController());
    this.#newsDueAt = Date.now() + REPLY_MILLISECONDS;
    try {
      const response = await this.#fetch("views", { signal });
      if (response.status === BAD_LINK) this.#close((await response.json()).error);
      if (response.ok && response.body) {
        for await (const message of messagesIn(response.body)) this.#take(message);
      }
    } catch {
      // However the stream ends, the cure is the same.
    }
    if (!signal.aborted) this.#reconnect(retryMilliseconds(this.#failures++));
  }

  /** @param {{seat?: Seat, changes?: Changes, closed?: string}} message */
  #take({ seat, changes, closed }) {
    if (closed) {
      this.#close(closed);
      return;
    }
    this.heardAt = new Date();
    this.#failures = 0;
    this.#newsDueAt = Date.now() + SILENCE_MILLISECONDS;
    if (!seat && !changes) return;
    this.seat = changes ? changed(this.seat, changes) : seat;
    this.#become("live");
  }

  /** @param {number} delay In milliseconds. */
  #reconnect(delay) {
    if (this.contact === "closed") return;
    this.#stopFollowing();
    this.#timer = setTimeout(() => this.#follow(), delay);
    if (this.contact !== "lost") this.#become("lost");
  }

  /** @param {string} why */
  #close(why) {
    this.#stopFollowing();
    this.whyClosed = why;
    this.#become("closed");
  }

  #stopFollowing() {
    clearTimeout(this.#timer);
    this.#newsDueAt = Infinity;
    this.#stream.abort();
  }

  /** @param {Contact} contact */
  #become(contact) {
    this.contact = contact;
    // A fault in drawing must not pass for a broken stream.
    queueMicrotask(this.onNews);
  }
}
