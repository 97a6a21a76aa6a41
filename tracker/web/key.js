// The key to the map and the marks.

/**
 * @param {Element} drawn
 * @param {string} meaning
 */
function sampleEntry(drawn, meaning) {
  return keyEntry(shape("svg", { class: "badge", viewBox: "-14 -14 28 28" }, drawn), meaning);
}

/**
 * @param {Sides} sides
 * @param {Board} board
 * @param {boolean} isRecorded Only a recording has trails, and marks in its log.
 */
function drawKey(sides, board, isRecorded) {
  const marks = Object.entries(MARKS).filter(([kind]) => isRecorded || Object.values(FATES).includes(kind));
  const trail = sampleEntry(shape("path", { class: "trail", d: "M-11 0H12" }), "the way they came");
  const onMap = [
    sampleEntry(shape("circle", { class: "halo", r: 11 }), "whose turn it is"),
    sampleEntry(shape("circle", { class: "ring", r: 12 }), "reach"),
    sampleEntry(shape("circle", { class: "ring threat", r: 12 }), "threat or range"),
    ...(isRecorded ? [trail] : []),
    sampleEntry(arrowShape([-12, 0], [26, 0], "warn"), "a blow or a hold"),
  ];
  byId("key").replaceChildren(
    ...board.sides.map((side) => keyEntry(sides.badge({ side, mark: "", status: "active" }), side)),
    ...marks.map(([kind, { glyph, meaning }]) => keyEntry(glyph, meaning, kind)),
    ...(board.has_map ? onMap : []),
  );
}
