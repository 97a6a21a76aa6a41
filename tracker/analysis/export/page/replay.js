// The exported page starts here: it plays the frames that were written into it.

function startReplay() {
  document.documentElement.classList.add("scripted");
  const recording = new Recording(JSON.parse(byId("data").textContent ?? ""));
  const panes = new Panes();
  // A side looks the same whichever step the page opens at.
  for (const { board } of recording.views) board.sides.forEach((side) => panes.sides.look(side));
  const player = new Player(recording, panes);
  drawCharts(recording.views, panes.sides);

  byId("to-summary").onclick = () => byId("summary").scrollIntoView();
  for (const link of byId("summary").querySelectorAll("a")) {
    link.onclick = () => {
      player.jumpToStep(Number(link.hash.slice(1)));
      scrollTo(0, 0);
    };
  }
}

startReplay();
