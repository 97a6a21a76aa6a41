"""No figure that a sheet accepts makes a menu, a view or the autopilot fail."""

import pytest

from tests.support.gm import GameMaster
from tracker import systems
from tracker.engine.fighters.sheets import read_sheet
from tracker.engine.views.board import LiveView
from tracker.engine.views.choices import Aim, Menu
from tracker.engine.views.viewer import GM
from tracker.table import Table

MENU_DEPTH = 3


def commands_offered(choices, depth=MENU_DEPTH):
    for choice in choices:
        if choice.refusal:
            continue
        if isinstance(choice.does, Menu) and depth > 1:
            yield from commands_offered(choice.does.choices(), depth - 1)
        elif isinstance(choice.does, Aim):
            previews = [choice.does.preview(stop.at) for stop in choice.does.stops()[:1]]
            yield from (preview.command for preview in previews if not preview.refusal)
        elif isinstance(choice.does, str):
            yield choice.does


def look_at_everything(gm):
    view = LiveView(gm.fight, GM)
    shown = [(view.row(each, 10), view.detail(each)) for each in view.fighters]
    return shown, list(commands_offered(gm.fight.system.choices(gm.fight)))


def number_keys(gm):
    sheet = read_sheet(gm.fight.fighters[0], ["sheet"])
    return [key for key, value in sheet.items() if type(value) in (int, float)]


@pytest.mark.parametrize("system", systems.names())
def test_each_figure_at_zero(home, system):
    gm = GameMaster(Table.demo(home, system, seed=1, saved=False))
    start, tried = gm.table.encounter.memento(), 0
    for key in number_keys(gm):
        if gm.attempt(f"set *.{key} 0").refusal is None:
            tried += 1
            look_at_everything(gm)
            gm.attempt("auto")
        gm.table.encounter.restore(start)
    assert tried > 0


def test_nobody_jumps_without_strength_in_gezo(gm):
    gm.do("system gezo\nadd Ada strength=0\nstart")
    assert "too little Strength to jump" in gm.refused("jump").message
