// The key to the map and the marks.

/** @type {(sides: Sides, board: Board) => void} */
function drawKey(sides, board) {
  const marks = Object.entries(MARKS);
  byId("key").replaceChildren(
    ...board.sides.map((side) => keyEntry(sides.badge({ side, mark: "", status: "active" }), side)),
    ...marks.map(([kind, { glyph, meaning }]) => keyEntry(glyph, meaning, kind)),
    ...sceneryKey(),
  );
}
