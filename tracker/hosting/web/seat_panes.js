// The shared panes as a seat has them, with its own pools, the latest news and the log.

const ROOMY = matchMedia("(min-width: 900px) and (min-height: 520px)");
const NEWS_LINES = 3;

/**
 * The host sends pointers among the markers, but they should catch the eye.
 * @param {Seat} seat
 * @returns {[view: View, pointers: Aiming[]]}
 */
function withPointersApart({ view, seats }) {
  const { board } = view;
  const pointers = board.markers.filter(({ label }) => seats.some(({ player }) => label === `${player} points`));
  const markers = board.markers.filter((each) => !pointers.includes(each));
  return [{ ...view, board: { ...board, markers } }, pointers.map(({ at, label }) => ({ at, label, tone: "side3" }))];
}

/** @type {(figure: Figure, columns: Column[], sides: Sides) => HTMLElement} */
function poolsOf(figure, columns, sides) {
  const { token, gauges } = figure;
  const pools = columns.flatMap(({ label }, index) => {
    const gauge = gauges[index];
    return gauge?.text.trim() ? [element("span", gauge.tone, element("small", "", label), ` ${gauge.text}`)] : [];
  });
  const state = [figure.hurt, stateOf(token)].filter(Boolean).map((words) => element("span", "warn", words));
  return element("p", "", element("b", "", sides.badge(token), ` ${token.name}`), ...state, ...pools);
}

class SeatPanes {
  sides = new Sides();
  #map;
  #fighters;
  /** @type {Seat | null} */
  #seat = null;
  /** @type {Area | null} */
  #framing = null;
  #subject = "";
  /** Of several that the seat plays, the one whose turn came or whose pools were tapped last. */
  #ownId = "";
  /** @type {Aiming | undefined} */
  #aiming;

  /**
   * @param {(tap: Tap) => void} tapped
   * @param {(id: string) => void} picked
   */
  constructor(tapped, picked) {
    this.#map = new MapPane(this.sides, tapped);
    this.#fighters = new FightersPane(this.sides, picked);
    for (const tab of byId("tabs").querySelectorAll("button")) tab.onclick = () => this.turnTo(tab.value);
    byId("news").onclick = () => this.turnTo("log");
    ROOMY.addEventListener("change", () => this.#drawFighters());
  }

  /** @param {string} name A small screen shows one pane at a time. */
  turnTo(name) {
    document.body.dataset.tab = name;
    for (const tab of byId("tabs").querySelectorAll("button")) {
      tab.setAttribute("aria-pressed", String(tab.value === name));
    }
  }

  /** @param {Seat} seat */
  show(seat) {
    const [was, { board }] = [this.#seat, seat.view];
    const before = was?.view.board;
    this.#seat = seat;
    board.sides.forEach((side) => this.sides.look(side));
    document.body.classList.toggle("watching", seat.player === null);
    document.body.classList.toggle("mapless", !board.has_map);
    if (board.unit !== before?.unit) this.#setUpTabs(Boolean(board.unit));
    drawKey(this.sides, board, false);
    this.#drawPools(seat);
    this.#drawNews(seat);
    if (seat.log !== was?.log) byId("log").replaceChildren(...seat.log.map(logEntry));
    if (board.turn === before?.turn) this.#drawFighters();
    else this.#followTurn(seat, board.turn ?? "");
  }

  /** @param {boolean} hasDistances Without them, the map's pane holds a diagram. */
  #setUpTabs(hasDistances) {
    byId("map-tab").textContent = hasDistances ? "Map" : "Who faces whom";
    this.turnTo(hasDistances ? "map" : "fighters");
  }

  /** @type {(seat: Seat, turn: string) => void} */
  #followTurn({ own }, turn) {
    if (own.includes(turn)) this.#ownId = turn;
    this.#drawFighters();
    // Nobody can scroll a TV.
    byId("fighters").querySelector(".turn")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Seat} seat */
  #drawPools({ own, view }) {
    const lines = own.map((id) => {
      const line = poolsOf(view.figures[id], view.board.columns, this.sides);
      line.onclick = () => {
        this.#ownId = id;
        this.#drawFighters();
        this.turnTo("sheet");
      };
      return line;
    });
    byId("pools").replaceChildren(...lines);
  }

  /**
   * @param {string} subject The fighter to show, in place of the seat's own.
   * @param {Aiming} [aiming]
   */
  pointOut(subject, aiming) {
    if (subject === this.#subject && aiming === this.#aiming) return;
    this.#subject = subject;
    this.#aiming = aiming;
    this.#drawFighters();
  }

  /** @param {Seat} seat */
  #drawNews({ log, question, view }) {
    byId("news").replaceChildren(...log.slice(-NEWS_LINES).map(({ text }) => element("p", "", units.shown(text))));
    const asked = question && !question.own ? [element("div", "line accent", units.shown(question.text))] : [];
    byId("pending").replaceChildren(...asked, ...view.board.pending.map(lineOf));
  }

  #drawFighters() {
    if (!this.#seat) return;
    const [view, pointers] = withPointersApart(this.#seat);
    const { own } = this.#seat;
    const wanted = [this.#subject, ...own.filter((id) => id === this.#ownId), ...own, view.board.turn ?? ""];
    const picked = wanted.map((id) => view.figures[id]).find(Boolean);
    const aims = this.#aiming ? [...pointers, this.#aiming] : pointers;
    this.#map.zoomsOn = this.#aiming?.at ?? picked?.token.at;
    this.#map.draw(view, this.#steadyFraming(this.#seat.view), picked, aims);
    this.#fighters.timelineWidth = ROOMY.matches ? 20 : 10;
    this.#fighters.draw(view, picked);
    drawSheet(picked);
  }

  /**
   * It keeps still until someone leaves it, or it has grown too wide for those who remain.
   * @param {View} view
   */
  #steadyFraming(view) {
    const [was, needed] = [this.#framing, boundsOf(view)];
    const wider = union(was ?? needed, needed);
    this.#framing = spanOf(wider) <= MOST_SPARE_SPAN * spanOf(needed) ? wider : needed;
    return this.#framing;
  }
}
