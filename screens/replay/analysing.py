"""The keys that look at the replayed fight in another way."""

from screens.keys import Keys
from screens.replay.exporting import offer_export
from screens.replay.study import Study
from tracker.analysis.recording import LineOfPlay
from tracker.engine.views import GM, PLAYERS

ANALYSING_KEYS = Keys(group="Other views")


@ANALYSING_KEYS.on("players_view", "v", label="players' view")
def players_view(study: Study) -> None:
    """See what the players saw, or go back to your own view."""
    viewer = PLAYERS if study.line.viewer == GM else GM
    study.stage.return_to_the_present()
    study.look_at(study.line.branch, study.cursor.position, viewer)


@ANALYSING_KEYS.on("report", "E")
def report(study: Study) -> None:
    """Show the after-action report on this branch."""
    from screens.replay.report import open_report

    open_report(study, study.table.name, LineOfPlay(study.encounter, study.line.branch))


@ANALYSING_KEYS.on("simulate", "S")
def simulate(study: Study) -> None:
    """Play the fight out many times from this step, to see each side's chance."""
    from screens.replay.simulation import SimulationScreen

    encounter = study.line.encounter_at(study.cursor.position)
    study.app.push_screen(SimulationScreen(study.table.name, encounter))


@ANALYSING_KEYS.on("export", "O")
def export(study: Study) -> None:
    """Write this branch out as a web page, Markdown, CSV or JSON."""
    offer_export(study, study.table, study.line.encounter_at(study.line.last))
