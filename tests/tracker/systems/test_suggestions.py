"""No suggestion for a player character names a foe whom they cannot see."""

import re

import pytest

from tests.support.games import WITH_AN_AUTOPILOT
from tracker.analysis.simulation import Simulation
from tracker.engine.views.choices_by_viewer import suggestion_for
from tracker.engine.views.viewer import GM

ATTACKS = r"Ada (attacks|aims|follows|feints|misses|hits).* Lurker"


def ambush(gm, system):
    gm.do(f"system {system}\nadd Ada from=Guard side=party player=yes at=0,0")
    gm.do("add Lurker from=Guard side=foes hidden=on at=1,0\norder Lurker hold")


def adas_suggestions(gm, steps=8):
    gm.do("start")
    for _ in range(steps):
        while gm.question:
            gm.do(f"answer {gm.question.default}")
        if gm.fight.decided:
            return
        suggestion, decider = suggestion_for(gm.fight, GM), gm.fight.decider
        is_hers = decider and decider.name == "Ada"
        if is_hers:
            yield f"{suggestion.command} {suggestion.label}"
        gm.do(suggestion.command if is_hers else "end")


@pytest.mark.parametrize("system", [each for each in WITH_AN_AUTOPILOT if each != "wem3"])
def test_a_player_is_sent_against_the_foe_in_sight(gm, system):
    ambush(gm, system)
    gm.do("add Sentry from=Guard side=foes at=-4,0")
    said = " ".join(adas_suggestions(gm))
    assert "Sentry" in said
    assert "Lurker" not in said


@pytest.mark.parametrize("system", WITH_AN_AUTOPILOT)
def test_the_autopilot_has_a_player_attack_nobody_hidden(gm, system):
    ambush(gm, system)
    gm.do("set ada.opportunity never" if "wojac" in system else "note no opportunities here")
    gm.do("start")
    for _ in range(6):
        if not gm.fight.decided:
            gm.do(f"answer {gm.question.default}" if gm.question else "auto")
    lines = [entry.text for _, entry in gm.table.encounter.entries()]
    assert not [each for each in lines if re.match(ATTACKS, each)]


def test_a_simulated_party_fights_the_hidden_too(gm):
    ambush(gm, "janus")
    assert Simulation(gm.table.encounter, 10, seed=1).run(1).wins["party"].chance > 0
