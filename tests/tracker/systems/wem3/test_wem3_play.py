"""What the GM sees of a round, and what the autopilot does."""

import pytest

from tracker.engine.views.board import LiveView
from tracker.engine.views.viewer import GM


def brawl(gm, ada):
    gm.do(f"""
        system wem3
        add Bran side=red physical=2 mental=1 blunt=4
        add Ada side=blue player=on physical=5 {ada}
        start
    """)
    return gm


def text(line):
    return "".join(span.text for span in line).rstrip()


@pytest.mark.parametrize(
    ("sheet", "setup", "skill"),
    [
        ("hand=3 edged=5 escape=9", "", "edged"),
        ("edged=4 firearm=4", "", "firearm"),
        ("hand=1 avert=7 escape=2", "", "avert"),
        ("hand=1 avert=7 escape=5", "advance 1", "escape"),
        ("hand=1 escape=7", "order ada attack bran", "hand"),
        ("edged=6 evade=2 weapon_defence=4", "order ada hold", "weapon_defence"),
        ("edged=6 escape=4", "set ada.status fleeing", "escape"),
        ("edged=3 evade=8", "", "edged"),
        ("edged=3 evade=8", "declare bran\ndice 1 1 1 2 1 1 1 1 1 1 1 1\nadvance 1", "evade"),
    ],
)
def test_the_autopilot(gm, sheet, setup, skill):
    brawl(gm, sheet).do(f"{setup}\ndeclare ada")
    assert gm.fight.fighters[1].declared.skill == skill


def test_someone_with_no_attack_and_no_way_out_yields(gm):
    brawl(gm, "evade=5 escape=1").do("auto")
    assert gm.get("ada.status") == "yielded"


def test_nobody_stalls_on_an_escape_that_several_attackers_will_block(gm):
    brawl(gm, "hand=1 escape=4").do("add Cole x3 side=red blunt=4\nauto")
    assert gm.fight.fighters[1].revealed.skill == "escape"
    gm.do("declare ada")
    assert gm.fight.fighters[1].declared.skill == "hand"


def test_once_the_players_have_declared_onward_plays_out_the_round(gm):
    brawl(gm, "edged=4")
    assert gm.fight.system.decider(gm.fight).name == "Ada"
    assert gm.refused("onward").message == "Ada must decide first"
    gm.do("declare ada edged\ndice 3 3 3 3 3 3 3 4\nonward")
    assert (gm.get("round"), gm.get("bran.blunt")) == (2, 3)


def test_a_paused_reveal_shows_its_contests_and_the_damage_to_come(gm):
    brawl(gm, "edged=2 armour=studded dice=table")
    gm.do("declare ada edged\ndeclare bran\ndice 3 3 3 3\nreveal")
    assert gm.question.text == "Ada rolls 2d6 of edged against Bran; needs 12 or more"
    gm.do("answer =9")
    view = LiveView(gm.fight, GM)
    assert view.board.clock == "Round 1 · rolling"
    assert [text(line) for line in view.board.pending] == ["Bran (12) v Ada (9): significant"]
    assert gm.get("ada.edged") == 2
    gm.do("answer 5")
    view = LiveView(gm.fight, GM)
    rows = [text(view.row(each, 10).timeline) for each in view.fighters]
    assert rows == ["× ? · · ·", "o■? · · ·"]
    assert "Attack  edged 1/2" in map(text, view.detail("c2").sheet)


def test_the_diagram_has_zones_for_the_fleeing_and_the_gone(gm):
    brawl(gm, "escape=2")
    for faces, zone in (("6 6 6 6 1 1", "fleeing"), ("1 1 1 1 6 6 1 1", "gone")):
        gm.do(f"declare ada escape\ndeclare bran\ndice {faces}\nreveal")
        board = LiveView(gm.fight, GM).board
        places = {token.name: token.at for token in board.tokens}
        assert [marker.label for marker in board.markers] == [zone]
        assert places["Ada"].y == board.markers[0].at.y > places["Bran"].y
