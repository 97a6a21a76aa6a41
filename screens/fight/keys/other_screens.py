"""The keys that look at the fight in another way, and change nothing in it."""

from screens.fight.screen_type import FightScreen
from screens.toolkit.keys import Keys
from screens.toolkit.modes.picker import Picker
from tracker.engine.views.viewer import GM, PLAYERS

OTHER_SCREEN_KEYS = Keys(group="Looking back and ahead")


@OTHER_SCREEN_KEYS.on("players_view", "v", label="players' view")
def players_view(screen: FightScreen) -> None:
    """See exactly what the players see, or go back to your own view."""
    screen.close_all()
    screen.viewer = PLAYERS if screen.viewer.gm else GM
    screen.panes.return_to_the_present()


@OTHER_SCREEN_KEYS.on("replay", "R")
def replay(screen: FightScreen) -> None:
    """Step through what has happened, branch from it, or mend a mistake."""
    history = screen.table.encounter.history
    picked = screen.panes.log.current(screen.log_lines) if screen.panes.focus == "log" else None
    at = None if screen.view().board.verdict else history.depth
    if picked and picked.step:
        at = history.depth_of(picked.step)
    screen.close_all()
    screen.lunge.navigation.open_replay(screen.table, at, screen.viewer)


@OTHER_SCREEN_KEYS.on("report", "E")
def report(screen: FightScreen) -> None:
    """Show the after-action report."""
    from tracker.analysis.recording import LineOfPlay

    played = LineOfPlay.as_played(screen.table.encounter)
    screen.lunge.navigation.open_report(screen.table.name, played)
    screen.close_all()


@OTHER_SCREEN_KEYS.on("simulate", "S")
def simulate(screen: FightScreen) -> None:
    """Play the fight out many times from here, to see each side's chance.

    At a question or in a list of actions, compare the choices by playing each out.
    """
    if isinstance(picker := screen.mode, Picker) and picker.can_be_compared:
        from screens.fight.choice_comparison import ComparedChoices

        screen.open(ComparedChoices(screen, picker))
        return
    screen.close_all()
    screen.lunge.navigation.open_simulation(screen.table.name, screen.table.encounter)


@OTHER_SCREEN_KEYS.on("export", "O")
def export(screen: FightScreen) -> None:
    """Write the fight out as a web page, Markdown, CSV or JSON."""
    from screens.dialogs.export_dialog import offer_export

    offer_export(screen, screen.table, screen.table.encounter)
