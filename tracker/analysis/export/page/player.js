// The controls. The address ends in the place, as in #41, so that a link can point to a moment.

const MILLISECONDS_A_FRAME = 900;
const GLYPHS = { bookmark: "◆", fall: "†", wound: "×", boost: "▲" }; // A frame shows the first that it has.
let position = 0;
let pickedId = null;
let timer = null;

function draw() {
  const view = views[position];
  const { step, command } = fight.frames[position];
  const shownId = view.figures[pickedId] ? pickedId : view.board.turn;
  drawTitle(view);
  drawFighters(view, shownId, pick);
  drawSheet(view.figures[shownId]);
  drawMap(position, shownId, pick);
  drawLog(position);
  byId("scrub").value = position;
  byId("place").textContent = command ? `Step ${step}: ${command}` : `${position} of ${last}`;
}

function go(wanted) {
  position = clamp(wanted, 0, last);
  if (position === last) pause();
  draw();
}

function pick(id) {
  pickedId = id === pickedId ? null : id;
  draw();
}

function play() {
  clearInterval(timer);
  timer = setInterval(() => go(position + 1), MILLISECONDS_A_FRAME / byId("speed").value);
  byId("play").textContent = "Pause";
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function jump(wanted) {
  pause();
  go(wanted);
  location.replace(`#${position}`);
}

function playOrPause() {
  if (timer) return jump(position);
  if (position === last) go(0);
  play();
}

// A frame's moment is [round, seconds, turns].
function stepBy(clock, direction) {
  const reading = (index) => fight.frames[index].moment[clock];
  const from = reading(direction > 0 ? position : Math.max(0, position - 1));
  const found = fight.frames.findIndex((_, index) => (direction > 0 ? reading(index) > from : reading(index) >= from));
  jump(found < 0 ? last : found);
}

function buildMarks() {
  fight.frames.forEach(({ log }, index) => {
    const entryOf = (kind) => log.find(({ event }) => event?.kind === kind);
    const kind = Object.keys(GLYPHS).find(entryOf);
    if (!kind) return;
    const mark = element("span", kind, GLYPHS[kind]);
    mark.title = entryOf(kind).text;
    mark.style.left = `${(100 * index) / Math.max(1, last)}%`;
    mark.onclick = () => jump(index);
    byId("marks").append(mark);
  });
}

const KEYS = {
  " ": playOrPause,
  ArrowLeft: () => jump(position - 1),
  ArrowRight: () => jump(position + 1),
  T: () => stepBy(2, -1),
  t: () => stepBy(2, 1),
  PageUp: () => stepBy(0, -1),
  PageDown: () => stepBy(0, 1),
  Home: () => jump(0),
  End: () => jump(last),
};

function press(event) {
  const isTyping = ["search", "speed"].includes(event.target.id);
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
}

function followAddress() {
  if (!timer) go(Number.parseInt(location.hash.slice(1), 10) || 0);
}

byId("play").onclick = playOrPause;
byId("back").onclick = KEYS.ArrowLeft;
byId("on").onclick = KEYS.ArrowRight;
byId("round-back").onclick = KEYS.PageUp;
byId("round-on").onclick = KEYS.PageDown;
byId("speed").onchange = () => timer && play();
byId("scrub").max = last;
byId("scrub").oninput = ({ target }) => {
  pause();
  go(Number(target.value));
};
addEventListener("keydown", press);
addEventListener("hashchange", followAddress);
addEventListener("resize", draw);
buildLog(jump);
buildMarks();
drawReport();
followAddress();
