"""What the GM reads before and after a reveal."""

import pytest

from tracker.analysis.recording import LineOfPlay
from tracker.analysis.writeup import write_up
from tracker.engine.views.board import LiveView
from tracker.engine.views.viewer import GM


@pytest.fixture
def brawl(gm):
    gm.do("""
        system wem3
        add Ann side=party player=on physical=5 edged=2 escape=2
        add Bo side=party player=on escape=2
        add Guard edged=2 firearm=2
        start
    """)
    return gm


def summaries(gm):
    return ["".join(span.text for span in each) for each in LiveView(gm.fight, GM).board.pending]


def test_peek_shows_what_is_locked_in_and_leaves_no_trace(brawl):
    brawl.do("declare ann edged guard\ndeclare bo escape")
    before = brawl.table.encounter.memento()
    assert brawl.do("peek").value == {
        "Ann": {"skill": "edged", "target": "Guard"},
        "Bo": {"skill": "escape", "target": None},
        "Guard": None,
    }
    assert list(brawl.do("peek ann").lines)[1:] == ["Ann attacks Guard (edged)"]
    assert brawl.table.encounter.memento() == before


@pytest.mark.parametrize(
    ("armour", "attack", "faces", "summary"),
    [
        ("leather", "edged", "2", "Ann's leather stops the wound"),
        ("leather", "edged", "3", "a significant wound, through Ann's leather"),
        ("kevlar", "firearm", "1 4", "Ann's kevlar makes a fatal wound critical"),
        ("none", "edged", "2", "a significant wound to Ann"),
    ],
)
def test_the_summary_says_what_armour_did(brawl, armour, attack, faces, summary):
    brawl.do(f"""
        set ann.armour {armour}
        declare ann edged guard
        declare bo pass
        declare guard {attack} ann
        dice 2 2 3 3 {faces}
        reveal
    """)
    assert summaries(brawl)[-1] == f"Ann (4) v Guard (6): {summary}"


def test_the_summary_and_the_write_up_say_who_got_away(brawl):
    brawl.do("declare ann escape\ndeclare bo escape\ndeclare guard edged ann")
    brawl.do("dice 6 6 1 1 1 1 1\nreveal")
    assert summaries(brawl) == ["Ann (12) v Guard (2): Ann gets away", "Bo gets away unopposed"]
    written = write_up(LineOfPlay.as_played(brawl.table.encounter, GM))
    assert written.outcome == "Victory to foes in round 1; Ann and Bo got away"
