"""The keys that look at the replayed fight in another way."""

from typing import TYPE_CHECKING

from screens.dialogs.export_dialog import offer_export
from screens.toolkit.keys import Keys
from tracker.analysis.recording import LineOfPlay
from tracker.engine.views.viewer import GM, PLAYERS

if TYPE_CHECKING:
    from screens.replay.screen import ReplayScreen

OTHER_SCREEN_KEYS = Keys(group="Other views")


@OTHER_SCREEN_KEYS.on("players_view", "v", label="players' view")
def players_view(screen: "ReplayScreen") -> None:
    """See what the players saw, or go back to your own view."""
    viewer = PLAYERS if screen.line.viewer == GM else GM
    screen.panes.return_to_the_present()
    screen.look_at(screen.line.branch, screen.cursor.position, viewer)


@OTHER_SCREEN_KEYS.on("report", "E")
def report(screen: "ReplayScreen") -> None:
    """Show the after-action report on this branch."""
    played = LineOfPlay(screen.encounter, screen.line.branch)
    screen.lunge.navigation.open_report(screen.table.name, played)
    screen.close_all()


@OTHER_SCREEN_KEYS.on("simulate", "S")
def simulate(screen: "ReplayScreen") -> None:
    """Play the fight out many times from this step, to see each side's chance."""
    encounter = screen.line.encounter_at(screen.cursor.position)
    screen.lunge.navigation.open_simulation(screen.table.name, encounter)


@OTHER_SCREEN_KEYS.on("export", "O")
def export(screen: "ReplayScreen") -> None:
    """Write this branch out as a web page, Markdown, CSV or JSON."""
    offer_export(screen, screen.table, screen.line.encounter_at(screen.line.last))
