"""Fights from the first release open under games whose tables have grown and been renamed."""

import json
import shutil
from copy import deepcopy
from pathlib import Path
from typing import get_args

import pytest
from pydantic import create_model

from tests.support.gm import GameMaster
from tracker import systems
from tracker.analysis.playout import Autopilot, Start
from tracker.analysis.recording import LineOfPlay
from tracker.engine.history.snapshots import Snapshots
from tracker.engine.rule_numbers.renames import Renames
from tracker.engine.rule_numbers.rules import house
from tracker.store.encounters.damaged_file_reader import read_remains
from tracker.store.encounters.integrity import check_steps
from tracker.store.encounters.merge import Copy, merged
from tracker.store.encounters.salvage import salvage
from tracker.store.games import library
from tracker.store.roster.roster import Roster
from tracker.store.roster.roster_file import RosterEntry
from tracker.table import Table

FROZEN = Path(__file__).parent / "1" / "home"
NAMES = sorted(path.stem for path in (FROZEN / "encounters").iterdir())


@pytest.fixture(params=NAMES)
def name(request, home, monkeypatch):
    """The name of a frozen fight, whose game has gained two numbers."""
    shutil.copytree(FROZEN, home.data)
    system, tables = systems.load(request.param), library.shipped_tables
    grown = create_model(
        "Grown",
        __base__=system.rules_type,
        added=(int, house("A new number.")),
        corrected=(int, house("A number that was once fixed at 1.", older=1)),
    )
    grown.__hash__ = system.rules_type.__hash__
    monkeypatch.setattr(system, "rules_type", grown)
    monkeypatch.setattr(
        library, "shipped_tables", lambda name: tables(name) | {"added": 7, "corrected": 2}
    )
    return request.param


def new_numbers(fight):
    return fight.rules.added, fight.rules.corrected


def test_it_opens_unchanged_plays_on_and_undoes(home, name):
    path = home.data / "encounters" / f"{name}.json"
    content = path.read_bytes()
    gm = GameMaster(Table.open(home, name, seed=1))
    assert new_numbers(gm.fight) == (7, 1)
    assert path.read_bytes() == content
    before, step = deepcopy(gm.table.encounter.history.state), gm.get("step")
    while gm.question:
        gm.do(f"answer {gm.question.default}")
    gm.do("note Dawn")
    history = Table.open(home, name).encounter.history
    assert history.state["rules"].items() >= {"added": 7, "corrected": 1}.items()
    check_steps(history)
    gm.do(f"goto {step}")
    assert gm.table.encounter.history.state == before


def test_it_can_be_replayed_simulated_merged_and_salvaged(home, name):
    encounter = Table.open(home, name, viewing=True).encounter
    assert new_numbers(LineOfPlay.as_played(encounter).fight(1)) == (7, 1)
    start = Start(encounter.library, encounter.history.state)
    assert Autopilot(start, seed=1).play(0).statuses
    both, gain = merged(Copy(encounter, {}), Copy(encounter, {}))
    assert (new_numbers(both.encounter.fight), gain.steps) == ((7, 1), 0)
    content = (home.data / "encounters" / f"{name}.json").read_bytes()
    salvaged = salvage(encounter.library, read_remains(content[:-200]))
    assert salvaged.stands_as_saved
    assert new_numbers(salvaged.copy.encounter.fight) == (7, 1)


def test_the_roster_and_house_rules_follow_a_games_renames(home, monkeypatch):
    renames = Renames(rules={"night": "sleep_hours"}, fighter={"might": "strength"})
    monkeypatch.setattr(systems.load("janus"), "renames", renames)
    roster = Roster(home)
    with roster.file.editing() as entries:
        entries.append(RosterEntry(system="janus", name="Ada", keys={"might": 2}))
    (home.folder("rules") / "janus.toml").write_text("night = 5\n", encoding="utf-8")
    gm = GameMaster(Table(home))
    gm.do("system janus\nadd Ada from=Ada")
    assert (gm.get("ada.strength"), gm.fight.rules.sleep_hours) == (2, 5)
    assert roster.get("janus", "Ada").keys == {"strength": 2}
    assert roster.rename("janus", "Ada", "Bran").keys == {"strength": 2}


@pytest.mark.parametrize("system", NAMES)
def test_gear_that_a_gm_made_under_the_first_release_still_fits(system):
    """A field that is added to a row needs a default, since no shipped row stands behind theirs."""
    document = json.loads((FROZEN / "encounters" / f"{system}.json").read_bytes())
    snapshot = document["current"]["1"]["state"]
    catalogues = []
    for key, field in systems.load(system).rules_type.model_fields.items():
        if get_args(field.annotation)[:1] == (str,) and (rows := snapshot["rules"].get(key)):
            rows["own"] = next(iter(rows.values()))
            catalogues.append(key)
    rules = Snapshots(library.FileLibrary()).fight_from(snapshot).rules
    assert all("own" in getattr(rules, key) for key in catalogues)


def test_a_wojac_fight_keeps_the_numbers_that_have_since_been_corrected(home):
    shutil.copytree(FROZEN, home.data)
    rules = Table.open(home, "wojac").fight.rules
    assert (rules.lunge.growth, rules.hitting.flimsy, rules.checks.none_after_finger) == (0, 0, [])
