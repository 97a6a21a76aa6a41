// The address ends in the step on screen, as in #41, so that a link can point to a moment.

// Safari refuses more than 100 changes of address in 30 seconds, and others ignore a flood.
const ADDRESS_REST_MILLISECONDS = 320;
const COPIED_MILLISECONDS = 2000;

class Address {
  #hash = "";
  #isResting = false;

  /** @param {(step: number) => void} follow Called when the reader changes the address. */
  constructor(follow) {
    addEventListener("hashchange", () => follow(this.step));
    byId("copy").onclick = () => this.#copy();
  }

  get step() {
    return Number.parseInt(location.hash.slice(1), 10) || 0;
  }

  /** @param {number} step */
  show(step) {
    this.#hash = `#${step}`;
    this.#write();
  }

  #write() {
    if (this.#isResting || location.hash === this.#hash) return;
    history.replaceState(null, "", this.#hash);
    this.#isResting = true;
    setTimeout(() => {
      this.#isResting = false;
      this.#write();
    }, ADDRESS_REST_MILLISECONDS);
  }

  async #copy() {
    const link = new URL(this.#hash, location.href).href;
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      // A page that came by plain HTTP has no clipboard.
      prompt("The link to this step", link);
      return;
    }
    const button = byId("copy");
    button.textContent = "Copied";
    setTimeout(() => button.replaceChildren("Copy link"), COPIED_MILLISECONDS);
  }
}
