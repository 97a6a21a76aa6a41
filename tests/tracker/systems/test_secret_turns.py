"""The turn of someone hidden leaves no trace in what players get."""

import pytest

from tests.support.pairs import Pair, blows_and_falls

LURKER = "add Lurker side=red hidden=on at=300,300"


def assert_no_trace(home, script, secret, commands):
    pair = Pair(home, script, f"{script}\n{secret}", blows_and_falls)
    for command in commands:
        pair.lead(command)
        assert pair.follow()


def test_after_the_verdict_it_does_not_move_the_clock_on(home):
    script = "system janus\nadd Bran side=red quickness=3\nadd Ada player=on quickness=0"
    commands = ["start", "end", "set ada.status dead"]
    assert_no_trace(home, script, f"{LURKER} quickness=-3", commands)


def countdown(walker):
    return f"""
        system wojac-countdown
        add Ada player=yes side=blue movement=5 wields=spear at=0,0
        add Bran side=red movement=100 wary=never auto_pcr=0 {walker}
    """


def test_it_does_not_show_in_the_last_digits_of_a_walkers_place(home):
    secret = f"{LURKER} movement=60 auto_pcr=0"
    assert_no_trace(home, countdown("at=7.3,4.1"), secret, ["start", "follow ada"])


@pytest.mark.parametrize("walker", ["at=30,0 player=yes", "at=30,0", "at=40,0"])
def test_it_does_not_show_in_the_timeline_of_a_walk_that_slows_in_the_next_round(home, walker):
    script = countdown(walker)
    commands = ["boost bran pcr=1", "start", "follow ada", "end"]
    assert_no_trace(home, script, f"{LURKER} movement=200 auto_pcr=0", commands)
