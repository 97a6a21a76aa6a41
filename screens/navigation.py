"""The one place that opens each screen, so that no screen imports another.

Each is imported when it is first opened, so that starting up pays for none of them.
"""

from typing import TYPE_CHECKING

from textual.app import App

from tracker.engine.encounter import Encounter
from tracker.engine.views.viewer import GM, Viewer
from tracker.table import Table

if TYPE_CHECKING:
    from screens.fight.screen import FightScreen
    from tracker.analysis.recording import LineOfPlay


class Navigation:
    def __init__(self, app: App[None]) -> None:
        self.app = app

    def open_fight(self, table: Table, with_recap: bool = True) -> "FightScreen":
        from screens.fight.screen import FightScreen

        fight = FightScreen(table, with_recap)
        self.app.push_screen(fight)
        return fight

    def switch_to_fight(self, table: Table, with_recap: bool = True) -> "FightScreen":
        """It takes the place of the screen that is showing."""
        from screens.fight.screen import FightScreen

        fight = FightScreen(table, with_recap)
        self.app.switch_screen(fight)
        return fight

    def return_to_fight(self, table: Table) -> "FightScreen":
        """Leave a replay for the fight screen beneath it, or else for a new one."""
        from screens.fight.screen import FightScreen

        stack = self.app.screen_stack
        if len(stack) > 1 and isinstance(beneath := stack[-2], FightScreen):
            beneath.panes.return_to_the_present()
            self.app.pop_screen()
            return beneath
        return self.switch_to_fight(table, with_recap=False)

    def open_replay(self, table: Table, at: int | None = None, viewer: Viewer = GM) -> None:
        from screens.replay.screen import ReplayScreen

        self.app.push_screen(ReplayScreen(table, at, viewer))

    def open_report(self, name: str, played: "LineOfPlay") -> None:
        from screens.report.screen import report_screen

        self.app.push_screen(report_screen(name, played))

    def open_roster(self, system: str) -> None:
        from screens.roster.screen import RosterScreen

        self.app.push_screen(RosterScreen(system))

    def open_simulation(self, name: str, encounter: Encounter) -> None:
        from screens.simulation.screen import SimulationScreen

        self.app.push_screen(SimulationScreen(name, encounter))
