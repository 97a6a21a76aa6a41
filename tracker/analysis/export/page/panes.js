// The replay's panes together. They draw the views that they are given.

class Panes {
  sides = new Sides();
  #map = new MapPane(this.sides, ({ near }) => near && this.#pick(near));
  #fighters = new FightersPane(this.sides, (id) => this.#pick(id));
  #pickedId = "";
  /** @type {{view: View, bounds: Area} | null} */
  #shown = null;

  /**
   * @param {View} view
   * @param {Area} bounds What the map keeps in frame.
   * @param {LogLine[]} lines What has just happened.
   */
  draw(view, bounds, lines) {
    this.#shown = { view, bounds };
    units.feet = view.board.in_feet;
    document.body.classList.toggle("mapless", !view.board.has_map);
    this.#drawHeader(view.board);
    drawKey(this.sides, view.board, true);
    this.#drawCaption(view, lines);
    this.#drawFighters();
  }

  /**
   * A caption that is too long for its pane scrolls as it is read.
   * @param {number} share How much of it has been read, from 0 to 1.
   */
  scrollCaption(share) {
    const caption = byId("caption");
    const wanted = share * caption.scrollHeight - caption.clientHeight / 2;
    caption.scrollTop = Math.max(caption.scrollTop, wanted);
  }

  /** @param {string} id */
  #pick(id) {
    this.#pickedId = id === this.#pickedId ? "" : id;
    this.#drawFighters();
  }

  #drawFighters() {
    if (!this.#shown) return;
    const { view, bounds } = this.#shown;
    const picked = view.figures[this.#pickedId] ?? view.figures[view.board.turn ?? ""];
    this.#map.draw(view, bounds, picked);
    this.#fighters.draw(view, picked);
    drawSheet(picked);
  }

  /** @param {Board} board */
  #drawHeader({ system, scene, clock, verdict }) {
    byId("game").textContent = [system, scene].filter(Boolean).join(" · ");
    byId("clock").textContent = clock;
    byId("verdict").textContent = verdict;
    byId("verdict").title = verdict;
  }

  /**
   * @param {View} view
   * @param {LogLine[]} lines
   */
  #drawCaption({ board, figures }, lines) {
    const next = figures[board.turn ?? ""];
    const turn = next && !board.verdict ? [element("p", "next dim", `${next.token.name} is to act.`)] : [];
    const pending = board.pending.map(lineOf);
    byId("caption").replaceChildren(...lines.map(logEntry), ...turn, ...pending);
    byId("caption").scrollTop = 0;
  }
}
