"""Telling the GM what has happened to their files."""

from screens.fight.screen import Desk
from screens.toolkit.modes.text_popup import BriefPopup
from tracker.engine.views.elements import line


def begin_despite_house_rules(desk: Desk) -> None:
    """An empty fight's first step would be refused, if the default game's files are faulty."""
    table = desk.table
    system = table.library.default_system
    if not table.encounter.history.encoded and table.library.fault_in_rules(system):
        table.choose_system(system)


def show_notices(desk: Desk) -> None:
    """They wait while the players are looking on."""
    if desk.viewer.gm and (notices := desk.table.notices.take()):
        lines = [line(f"{notice}.", "warn") for notice in notices]
        desk.message = None
        desk.open(BriefPopup(desk, "About your files", lines))
        desk.redraw()
