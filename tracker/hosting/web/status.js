// The header: whose go it is, and whether the page is up to date.

/** @param {string[]} names */
function listing(names) {
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names.join();
}

/** @param {Seat} seat */
function hasActionHeld({ requests }) {
  return requests.some(({ kind, state }) => kind === "action" && state === "waiting");
}

/**
 * A turn that lasting orders will play needs nothing of the player.
 * @param {Seat} seat
 */
function isWanted(seat) {
  if (seat.prompt !== "turn") return seat.prompt === "question";
  return seat.seats.some(({ player, awaited }) => awaited && player === seat.player) && !hasActionHeld(seat);
}

/** @param {Seat} seat */
function ownGoInWords(seat) {
  const { question, own, view } = seat;
  if (question) return question.throw ? "Your roll" : "Your choice";
  if (hasActionHeld(seat)) return "Waiting for the GM";
  if (!isWanted(seat)) return "Following your orders";
  const active = view.figures[view.board.turn ?? ""]?.token;
  return own.length > 1 && own.includes(active?.id) ? `Your turn: ${active.name}` : "Your turn";
}

/** @param {Seat} seat */
function othersGoInWords({ seats, question, view }) {
  const awaited = seats.filter((each) => each.awaited);
  const names = awaited.map(({ player, connected }) => (connected ? player : `${player} (away)`));
  if (names.length) return `Waiting for ${listing(names)}`;
  if (view.board.phase === "setup") return "The GM is setting up";
  const active = view.figures[view.board.turn ?? ""];
  return active && !question ? `${active.token.name}'s turn` : "Waiting for the GM";
}

/** @param {Seat} seat */
function tipFor(seat) {
  if (seat.prompt !== "turn" || !isWanted(seat)) return undefined;
  return aimNamed(seat, "move") ? "tap the map, or a foe" : "tap a foe";
}

/**
 * @param {Connection} connection
 * @returns {[mood: string, headline: string, detail: string]}
 */
function statusOf({ contact, seat, heardAt, whyClosed }) {
  if (contact === "closed") return ["closed", "This seat is closed", whyClosed];
  if (!seat) return contact === "lost" ? ["lost", "The host does not answer", "Trying again…"] : ["", "Connecting…", ""];
  if (contact !== "live") {
    const time = heardAt.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
    return ["lost", "Out of date", `Last heard at ${time}. Reconnecting…`];
  }
  const { clock, verdict, scene } = seat.view.board;
  const detail = [clock, scene, tipFor(seat) ?? seat.name].filter(Boolean).join(" · ");
  if (seat.prompt) return [isWanted(seat) ? "wanted" : "", ownGoInWords(seat), detail];
  return verdict ? ["over", verdict, detail] : ["", othersGoInWords(seat), detail];
}

/** @param {Connection} connection */
function drawStatus(connection) {
  const [mood, headline, detail] = statusOf(connection);
  document.body.dataset.mood = mood;
  document.body.dataset.contact = connection.contact;
  // A screen reader speaks whatever is written here, even if it has not changed.
  if (byId("status").textContent !== headline) byId("status").textContent = headline;
  byId("clock").textContent = detail;
  const { seat } = connection;
  document.title = `${mood === "wanted" ? "▶ " : ""}${headline} · ${seat?.player ?? seat?.name ?? "Lunge"}`;
}
