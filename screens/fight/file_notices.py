"""Telling the GM what has happened to their files."""

from screens.fight.screen_type import FightScreen
from screens.toolkit.modes.text_popup import BriefPopup
from tracker.engine.views.elements import line


def begin_despite_house_rules(screen: FightScreen) -> None:
    """An empty fight's first step would be refused, if the default game's files are faulty."""
    table = screen.table
    system = table.library.default_system
    if not table.encounter.history.encoded and table.library.fault_in_rules(system):
        table.choose_system(system)


def as_sentence(notice: str) -> str:
    return notice if notice.endswith((".", "!", "?", "…")) else f"{notice}."


def show_notices(screen: FightScreen) -> None:
    """They wait while the players are looking on."""
    if screen.viewer.gm and (notices := screen.table.notices.take()):
        lines = [line(as_sentence(notice), "warn") for notice in notices]
        screen.message = None
        screen.open(BriefPopup(screen, "About your files", lines))
        screen.redraw()
