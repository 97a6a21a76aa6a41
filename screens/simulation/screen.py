"""The simulation screen: the figures firm up while the autopilot plays."""

from textual.timer import Timer

from screens.panes.combatants import bar
from screens.simulation.forecast_panes import ForecastPanes
from screens.toolkit.background import Background
from screens.toolkit.bars import draw_title_bar
from screens.toolkit.common_keys import COMMON_KEYS
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.keys import Keys
from screens.toolkit.modes.mode import ModeArea
from screens.toolkit.modes.text_input import TextInput
from screens.toolkit.screen import BaseScreen
from tracker.analysis.playout import MOST_ROUNDS
from tracker.analysis.simulation import MOST_FIGHTS, Simulation
from tracker.engine.encounter import Encounter
from tracker.engine.language.kinds import read_number
from tracker.engine.text import counted
from tracker.engine.views.elements import Line, Span, line

SIMULATION_KEYS = Keys(COMMON_KEYS)
REDRAW_SECONDS = 0.15


class SimulationScreen(BaseScreen):
    KEYS = SIMULATION_KEYS

    def __init__(self, name: str, encounter: Encounter, fights: int | None = None) -> None:
        self.simulation = Simulation(encounter, fights)
        super().__init__()
        self.fight_name, self.encounter = name, encounter
        self.panes = ForecastPanes()
        self._timer: Timer | None = None

    @property
    def is_playing(self) -> bool:
        return self._timer is not None

    def on_mount(self) -> None:
        self._begin()

    def on_unmount(self) -> None:
        self.simulation.cancel()

    def run_again(self, fights: int) -> None:
        simulation = Simulation(self.encounter, fights)
        self.stop()
        self.simulation = simulation
        self._begin()

    def stop(self) -> None:
        self.simulation.cancel()
        if self._timer:
            self._timer.stop()
        self._timer = None

    def _begin(self) -> None:
        self._endings = Background(self, self.simulation.endings)
        self._timer = self.set_interval(REDRAW_SECONDS, self.catch_up)

    def catch_up(self) -> None:
        """The figures are added up on this thread alone, so that they are never drawn half done."""
        if not self.is_playing:
            return
        with self.handling("Simulating"):
            try:
                for ending in self._endings.arrived():
                    self.simulation.forecast.add(ending)
            finally:
                if self._endings.is_over:
                    self.stop()

    def footer(self) -> list[str]:
        return ["cancel" if self.is_playing else "again", "fights", "leave", "help"]

    def explanation(self) -> tuple[str, list[Line]]:
        return "Help: the simulation", [
            line(
                "The autopilot plays everyone, from where the fight stands, under the real rules."
            ),
            line("It follows lasting orders and never changes the saved fight."),
            line("The range beside a side's chance is its 95% confidence interval."),
            line(f"A fight that is still going after {MOST_ROUNDS} rounds counts as unfinished."),
        ]

    def paint(self, canvas: Canvas, box: Box) -> ModeArea:
        fight, forecast = self.encounter.fight, self.simulation.forecast
        is_setup = fight.state.phase == "setup"
        start = f"From {'the set-up' if is_setup else fight.system.views.clock(fight)}"
        seed = Span(f"seed {forecast.seed}", "dim")
        draw_title_bar(canvas, box.row(0), self.fight_name, "simulation", start, seed)
        body = Box(box.x, box.y + 1, box.width, box.height - 1)
        self.panes.draw(canvas, body, forecast)
        return ModeArea(body, body)

    def paint_prompt(self, canvas: Canvas, box: Box) -> None:
        forecast = self.simulation.forecast
        played, asked = forecast.fights, forecast.asked
        if self.is_playing:
            state = Span(f"Playing: {played:,} of {asked:,} fights", "strong")
        elif played < asked:
            state = Span(f"Stopped after {played:,} of {asked:,} fights", "warn")
        else:
            state = Span(f"Played {counted(played, 'fight')}", "good")
        canvas.write(box.x, box.y, *state)
        if played < asked:
            canvas.write(box.x, box.y + 1, "·" * box.width, "frame")
            canvas.write(box.x, box.y + 1, bar(played / asked, box.width), "accent")


@SIMULATION_KEYS.on("cancel", "escape", "c")
def cancel(screen: SimulationScreen) -> None:
    """Stop playing, and keep the figures so far. Once it has stopped, go back."""
    if screen.is_playing:
        screen.stop()
    else:
        screen.lunge.leave_screen()


@SIMULATION_KEYS.on("again", "enter")
def again(screen: SimulationScreen) -> None:
    """Play as many fights again, with other dice."""
    screen.run_again(screen.simulation.forecast.asked)


@SIMULATION_KEYS.on("fights", "n", label="how many")
def fights(screen: SimulationScreen) -> None:
    """Choose how many fights to play. Four times as many halve the intervals."""

    def submit(text: str) -> None:
        screen.run_again(int(read_number(text.replace(",", ""), 1, MOST_FIGHTS)))
        screen.close()

    offered = str(screen.simulation.forecast.asked)
    screen.open(
        TextInput(screen, "Fights", submit, offered, "Four times as many halve the intervals")
    )


@SIMULATION_KEYS.on("down", "down")
def down(screen: SimulationScreen) -> None:
    """Scroll the fighters down."""
    screen.panes.scroll(1)


@SIMULATION_KEYS.on("up", "up")
def up(screen: SimulationScreen) -> None:
    """Scroll the fighters up."""
    screen.panes.scroll(-1)
