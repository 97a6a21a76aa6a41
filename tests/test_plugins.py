"""Rule systems from other packages."""

import json
import os
import subprocess
import sys

import pytest

from screens.cli import main
from screens.home.screen import HomeScreen
from tests.support.gm import GameMaster
from tests.support.packaging import ROOT
from tests.support.plugins import example, install, install_all, variant
from tests.support.screen import showing
from tracker import plugins, systems
from tracker.analysis.simulation import Simulation
from tracker.engine.errors import Refusal
from tracker.store.encounters.restore import replacement_for
from tracker.store.games import library
from tracker.store.roster.roster import Roster
from tracker.table import Table


def forget():
    """As if Lunge had been started again."""
    for cached in (plugins.declared, plugins.load, systems.plugin_faults, systems.load):
        cached.cache_clear()
    for cached in (library.shipped_tables, library._shipped):
        cached.cache_clear()
    for name in [name for name in sys.modules if name.startswith("lunge_")]:
        del sys.modules[name]


@pytest.fixture
def site(tmp_path, monkeypatch):
    install_all(folder := tmp_path / "site")
    monkeypatch.syspath_prepend(folder)
    forget()
    yield folder
    forget()


def test_it_is_played_saved_and_reopened(site, home):
    gm = GameMaster(Table.demo(home, "Brawl"))
    # Ada's skill is 1, and a punch needs 4.
    gm.do('dice 3\npunch "Drunk 1"\nset Bran.dice table\npunch "Drunk 1"')
    forget()
    again = GameMaster(Table.open(home, "Brawl demo"))
    assert again.get('"Drunk 1".hits') == 2
    again.do("answer 6")
    assert again.get('"Drunk 1".hits') == 1


def test_sheets_are_imported_into_its_roster(site, home, tmp_path):
    (sheets := tmp_path / "crew.csv").write_text("Name,Skill\nCook,2\n")
    assert main(["import", str(sheets), "--system", "brawl"]) == 0
    assert Roster(home).get("brawl", "Cook").keys["skill"] == 2
    assert Roster(home).get("brawl", "Boxer").keys["skill"] == 3


def test_other_processes_simulate_it(site, home):
    encounter = Table.demo(home, "brawl", saved=False).encounter
    here, there = (list(Simulation(encounter, 20, seed=1).endings(cores)) for cores in (1, 2))
    assert here == there
    assert all(ending.finished for ending in there)


def test_the_common_tests_pass_whatever_a_system_lacks(site):
    suite = ["test_every_system.py", "test_paired_fights.py", "test_extreme_sheets.py"]
    # Paired fights are slow, so one kind stands for the rest: the one that counts on dice.
    wanted = "(tally or sparring) and (not paired or (tally and dice))"
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-k", wanted]
        + [f"--basetemp={site.parent / 'suite'}"]
        + [f"tests/tracker/systems/{name}" for name in suite],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": str(site), "LUNGE_SEEDS": "1"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert ran.returncode == 0, ran.stdout


def test_our_own_games_need_no_search_for_plug_ins(site, home, gm):
    gm.do("system janus")
    Table.open(home, Table.demo(home, "wojac-countdown").name)
    assert plugins.declared.cache_info().misses == 0


def test_without_an_autopilot_every_turn_is_the_gms(site, home):
    gm = GameMaster(Table.demo(home, "tally", saved=False))
    for command in ("auto", "order Ada hold"):
        assert "Tally has no autopilot" in gm.refused(command).message
    with pytest.raises(Refusal, match="Tally has no autopilot"):
        Simulation(gm.table.encounter)
    gm.do("onward\nonward")
    assert gm.fight.active.name == "Drunk 1"
    assert gm.fight.system.suggest(gm.fight).command == "end"


def test_without_a_way_to_win_the_gm_ends_the_fight(site, home):
    gm = GameMaster(Table.demo(home, "sparring", saved=False))
    with pytest.raises(Refusal, match="Sparring has no way to win"):
        Simulation(gm.table.encounter)
    gm.do("set *.side crew")
    assert not gm.fight.decided
    assert [entry.text for entry in gm.do("finish").log] == ["The fight is over"]


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("__init__.py", "import no_such_thing", "No module named 'no_such_thing'"),
        ("__init__.py", "raise SystemExit(3)", "SystemExit: 3"),
        ("__init__.py", "SYSTEM = 1", "no instance of System"),
        ("__init__.py", "from lunge_brawl import SYSTEM", 'calls itself "brawl"'),
        ("data/roster.toml", "[", "roster.toml"),
        ("data/demo.lunge", None, "has no demo.lunge"),
    ],
)
def test_a_broken_one_is_named_and_left_out(site, gm, path, text, cause):
    files = variant("faulty") | {f"lunge_faulty/{path}": text}
    install(site, {name: text for name, text in files.items() if text is not None})
    assert "faulty" not in systems.names()
    message = gm.refused("system faulty").message
    assert message.startswith('The system "faulty" of lunge-faulty is broken: ')
    assert cause in message
    gm.do("system brawl\nsystem janus")


async def test_the_home_screen_offers_them_and_says_what_is_broken(site, home):
    install(site, variant("faulty", "import no_such_thing"))
    async with showing(home, HomeScreen) as player:
        await player.press("d", "end", "enter")
        assert "lunge-faulty is broken" in player.text
        await player.press("up", "enter")
        assert player.gm.fight.system.name == "tally"
        await player.press("enter")
        assert player.gm.fight.active.name == "Bran"
        assert "a punch" in player.text
        assert "o orders" not in player.text


def test_a_name_is_taken_only_once(site, gm):
    install(site, variant("janus"))
    rival = example()["pyproject.toml"].replace("lunge-brawl", "rival")
    install(site, {"pyproject.toml": rival})
    assert systems.names() == [*systems.built_in(), "sparring", "tally"]
    assert systems.load("janus").title == "Janus"
    assert "lunge-janus is left out" in systems.plugin_faults()["janus"]
    assert "lunge-brawl and rival each add" in gm.refused("system brawl").message


def test_a_fight_and_its_party_wait_whole_for_a_missing_plug_in(site, home, capsys):
    gm = GameMaster(Table.demo(home, "brawl"))
    gm.do("party save")
    path = gm.table.file.path
    saved = path.read_bytes()
    sys.path.remove(str(site))
    forget()
    for attempt in (lambda: Table.open(home, "Brawl demo"), lambda: replacement_for(home, path)):
        with pytest.raises(Refusal, match=r'^This fight needs the system "brawl", which is not'):
            attempt()
    assert path.read_bytes() == saved
    assert main(["roster", "--json"]) == 0
    assert [each["name"] for each in json.loads(capsys.readouterr().out)] == ["Ada", "Bran"]
