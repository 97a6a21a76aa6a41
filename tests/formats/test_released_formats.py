"""Whatever a release stored opens whole. The folders beside this file are never edited.

Each `held.json` records what its home held when it was frozen. Later versions may show more.
`1` and `1-branches` were both written by Lunge 1.0.
"""

import json
import shutil
from pathlib import Path

import pytest

from screens.config import load_config
from screens.keymap import check_keymap
from tests.support.gm import GameMaster
from tracker.analysis.frames import FrameRecording
from tracker.analysis.recording import LineOfPlay
from tracker.engine.encounter import RULES_CHANGED
from tracker.engine.language.words import quote
from tracker.store.encounters.formats import latest_format
from tracker.store.roster.roster import Roster
from tracker.table import Table

HERE = Path(__file__).parent
HELD = {
    path.parent.name: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(HERE.glob("*/held.json"))
}

each_format = pytest.mark.parametrize("version", HELD)
each_encounter = pytest.mark.parametrize(
    ("version", "name"),
    [(version, name) for version, held in HELD.items() for name in held["encounters"]],
)


@pytest.fixture
def held(version, home):
    """Puts a copy of the frozen home in place, since opening writes backups."""
    shutil.copytree(HERE / version / "home", home.data)
    return HELD[version]


def as_then(now, then):
    """Without the keys that have been added since, at any depth."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_then(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def test_the_current_format_is_frozen_with_a_question_and_with_branches():
    encounters = HELD[str(latest_format())]["encounters"].values()
    assert any(each["question"] for each in encounters)
    assert any(each["branches"] > 1 for each in encounters)


@each_encounter
def test_an_encounter_opens_as_it_was_left(home, held, name):
    left = held["encounters"][name]
    gm = GameMaster(Table.open(home, name))
    for path in ("system", "step", "branches", "combatants", "turn"):
        assert gm.get(path) == left[path]
    for fighter, sheet in left["sheets"].items():
        assert as_then(gm.get(quote(fighter)), sheet) == sheet
    if gm.question is RULES_CHANGED:
        gm.do("answer restart")
    assert (gm.question and gm.question.text) == left["question"]


@each_encounter
def test_an_encounter_replays_from_its_first_step(home, held, name):
    left = held["encounters"][name]
    line = LineOfPlay.as_played(Table.open(home, name, viewing=True).encounter)
    places = range(1, line.last + 1)
    assert [entry.text for place in places for entry in line.entries(place)] == left["log"]
    boards = [line.view(place).board for place in places]
    assert boards[0].phase == "setup"
    assert {token.name for token in boards[-1].tokens} == set(left["combatants"])


@each_encounter
def test_an_encounter_can_be_played_on(home, held, name):
    gm = GameMaster(Table.open(home, name, seed=1))
    if gm.question is None:
        gm.play_on()
    while gm.question:
        gm.do(f"answer {gm.question.default}")
    assert gm.get("step") > held["encounters"][name]["step"]
    assert Table.open(home, name).fight.state == gm.fight.state
    assert gm.table.file.read_header().format == latest_format()


@pytest.mark.parametrize("version", ["2"])
def test_the_seats_the_fog_and_the_gms_own_gear_are_kept(home, held):
    gm = GameMaster(Table.open(home, "dungeon"))
    assert [each.name for each in gm.table.seats.by_player()["Sam"]] == ["Brenna"]
    assert gm.fight.state.fog.on
    assert gm.get("Ogre.status") == "dormant"
    assert [each.name for each in gm.table.library.own_gear("wojac")] == ["Frostbrand"]


@each_format
def test_the_roster_is_whole_and_its_fighters_can_join_a_fight(home, held):
    assert [[each.system, each.name, each.keys] for each in Roster(home).own()] == held["roster"]
    for system, name, _ in held["roster"]:
        gm = GameMaster(Table(home))
        gm.do(f"system {system}\nadd Newcomer from={quote(name)}")
        assert gm.get("Newcomer.player") is True


@each_format
def test_the_configuration_and_house_rules_still_count(home, held):
    loaded = load_config(home)
    assert loaded.faults == []
    assert held["config"].items() <= loaded.config.model_dump().items()
    assert check_keymap(loaded.config).faults == []
    reply = GameMaster(Table(home)).do("system wojac\nnumbers encumbrance")
    assert reply.value == {"encumbrance": False}


@each_format
def test_an_export_for_players_plays_to_its_end(version):
    film = FrameRecording.read(HERE / version / "for-players.json")
    boards = [film.view(place).board for place in range(film.last + 1)]
    fighters = HELD[version]["encounters"]["wojac"]["combatants"]
    assert {token.name for token in boards[-1].tokens} == set(fighters)
