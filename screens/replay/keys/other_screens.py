"""The keys that look at the replayed fight in another way."""

from screens.replay.export_dialog import offer_export
from screens.replay.screen import Study
from screens.toolkit.keys import Keys
from tracker.analysis.recording import LineOfPlay
from tracker.engine.views.viewer import GM, PLAYERS

OTHER_SCREEN_KEYS = Keys(group="Other views")


@OTHER_SCREEN_KEYS.on("players_view", "v", label="players' view")
def players_view(study: Study) -> None:
    """See what the players saw, or go back to your own view."""
    viewer = PLAYERS if study.line.viewer == GM else GM
    study.stage.return_to_the_present()
    study.look_at(study.line.branch, study.cursor.position, viewer)


@OTHER_SCREEN_KEYS.on("report", "E")
def report(study: Study) -> None:
    """Show the after-action report on this branch."""
    from screens.report.screen import open_report

    open_report(study, study.table.name, LineOfPlay(study.encounter, study.line.branch))


@OTHER_SCREEN_KEYS.on("simulate", "S")
def simulate(study: Study) -> None:
    """Play the fight out many times from this step, to see each side's chance."""
    from screens.simulation.screen import SimulationScreen

    encounter = study.line.encounter_at(study.cursor.position)
    study.app.push_screen(SimulationScreen(study.table.name, encounter))


@OTHER_SCREEN_KEYS.on("export", "O")
def export(study: Study) -> None:
    """Write this branch out as a web page, Markdown, CSV or JSON."""
    offer_export(study, study.table, study.line.encounter_at(study.line.last))
