import pytest

from tests.support.gm import GameMaster
from tracker import systems
from tracker.table import Table


@pytest.fixture
def write(home):
    def write(name, text, encoding="utf-8"):
        path = home.config / "rules" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return write


def new_rules(home):
    gm = GameMaster(Table(home))
    gm.do("system janus")
    return gm.fight.rules


def test_files_are_laid_over_the_shipped_tables_in_order(home, write):
    write("janus.toml", "wake_minutes = 90\n[difficulty]\neasy = 4\nhard = 12")
    write("janus/b.toml", "difficulty.easy = 3")
    write("janus/a.toml", "difficulty.easy = 5")
    write("janus/.#a.toml", "an editor's")
    rules = new_rules(home)
    assert rules.model_dump()["difficulty"] == {"easy": 3, "medium": 8, "hard": 12}
    assert rules.wake_minutes == 90


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_windows_saves_it(home, write, encoding):
    write("janus.toml", '# Zoë\r\n"Wake Minutes" = 90\r\n[Difficulty]\r\nEASY = 4\r\n', encoding)
    assert new_rules(home).wake_minutes == 90


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('wake_minutes = "long"', "wake_minutes must be"),
        ("[combat]\nbrawm = true", "combat.brawm is not a known key"),
        ("\nwake_minutes = 1,5", "line 2"),
        ("wake_minutes = inf", "wake_minutes"),
        ('combat.unarmed_skill = "a\\u001b[2J"', "combat.unarmed_skill"),
        ("a = " + "[" * 5000, "nested"),
        ("a." * 100_000 + "a = 1", "nested"),
    ],
    ids=range(7),
)
def test_an_error_names_the_file_and_the_key(home, write, text, cause):
    write("janus/a.toml", "sleep_hours = 7")
    path = write("janus/b.toml", text)
    write("janus/c.toml", "sleep_hours = 8")
    message = GameMaster(Table(home)).refused("system janus").message
    assert message.startswith(f"{path}: ")
    assert cause in message


def test_a_saved_encounter_keeps_its_rules_until_it_is_refreshed(gm, write):
    write("janus.toml", "wake_minutes = 90")
    gm.do("note hello")
    assert gm.fight.rules.wake_minutes == 120
    gm.do("refresh")
    assert gm.fight.rules.wake_minutes == 90


def test_bad_files_stop_no_saved_encounter_and_no_demo(home, gm, reopen, write):
    for system in systems.names():
        write(f"{system}.toml", "not toml")
    again = reopen()
    again.do("start")
    assert "janus.toml" in again.refused("refresh").message
    assert Table.demo(home, "janus").fight.state.phase == "fighting"
    again.do("goto 0")
    assert reopen().get("combatants") == []
