"""The keys that look at the fight in another way, and change nothing in it.

Each imports its screen when it is pressed, so that opening a fight pays for none of them.
"""

from screens.fight.screen import Desk
from screens.toolkit.keys import Keys
from tracker.engine.views.viewer import GM, PLAYERS

OTHER_SCREEN_KEYS = Keys(group="Looking back and ahead")


@OTHER_SCREEN_KEYS.on("players_view", "v", label="players' view")
def players_view(desk: Desk) -> None:
    """See exactly what the players see, or go back to your own view."""
    desk.close_all()
    desk.viewer = PLAYERS if desk.viewer.gm else GM
    desk.stage.return_to_the_present()


@OTHER_SCREEN_KEYS.on("replay", "R")
def replay(desk: Desk) -> None:
    """Step through what has happened, branch from it, or mend a mistake."""
    from screens.replay import ReplayScreen

    history = desk.table.encounter.history
    picked = desk.stage.log.current(desk.log_lines) if desk.stage.focus == "log" else None
    at = None if desk.view().board.verdict else history.depth
    if picked and picked.step:
        at = history.depth_of(picked.step)
    desk.close_all()
    desk.app.push_screen(ReplayScreen(desk.table, at, desk.viewer))


@OTHER_SCREEN_KEYS.on("report", "E")
def report(desk: Desk) -> None:
    """Show the after-action report."""
    from screens.report.screen import open_report
    from tracker.analysis.recording import LineOfPlay

    open_report(desk, desk.table.name, LineOfPlay.as_played(desk.table.encounter))


@OTHER_SCREEN_KEYS.on("simulate", "S")
def simulate(desk: Desk) -> None:
    """Play the fight out many times from here, to see each side's chance."""
    from screens.simulation.screen import SimulationScreen

    desk.close_all()
    desk.app.push_screen(SimulationScreen(desk.table.name, desk.table.encounter))


@OTHER_SCREEN_KEYS.on("export", "O")
def export(desk: Desk) -> None:
    """Write the fight out as a web page, Markdown, CSV or JSON."""
    from screens.replay.export_dialog import offer_export

    offer_export(desk, desk.table, desk.table.encounter)
