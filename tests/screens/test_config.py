"""config.toml: what it changes, and how its faults are told."""

import re
from pathlib import Path

import pytest

from screens.app import LungeApp
from screens.config import load_config
from screens.fight.screen import FightScreen
from screens.keymap import action_ids, check_keymap
from tests.support.gm import GameMaster
from tests.support.screen import playing
from tracker import systems
from tracker.engine.views.choices_by_viewer import choices_for
from tracker.engine.views.viewer import GM
from tracker.table import Table


def configure(home, text, encoding="utf-8"):
    (home.folder() / "config.toml").write_text(text, encoding=encoding)


def notice(home):
    return LungeApp(home, lambda: None).notice


async def test_the_example_in_the_docs_does_what_it_says(home):
    docs = (Path(__file__).parents[2] / "docs/configuration.md").read_text(encoding="utf-8")
    configure(home, re.findall(r"```toml\n(.*?)```", docs, re.DOTALL)[0])
    async with playing(Table.demo(home, "mud-open", seed=1)) as player:
        assert "config.toml" not in player.text
        assert "feet" in player.text
        assert "A attack" in player.text
        assert player.app.colour_theme.name == "light"
        await player.press("f2")
        assert player.app.colour_theme.name == "dark"
        step = player.gm.get("step")
        await player.press("q", "space", "ctrl+z")
        assert isinstance(player.screen, FightScreen)
        assert (player.gm.get("step"), player.gm.attempt("redo").refusal) == (step, None)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('theme = "blue"', 'theme must be dark or light, not "blue"'),
        ('them = "dark"', 'Unknown setting "them"; did you mean "theme"?'),
        ('ascii = "perhaps"', "ascii must be on or off"),
        ("theme = light", "line 1"),
        ('keys = "u"', "keys must be a table"),
        ("[keys]\nundo = 7", "keys.undo must be a key in quotes"),
        ('[keys]\nunod = "u"', 'keys.unod: Unknown action "unod"; did you mean "undo"?'),
        ('[keys]\nundo = "ctlr+z"', 'keys.undo: Unknown key "ctlr+z"; did you mean "ctrl+z"?'),
        ('[keys]\nundo = ""', "keys.undo: Unknown key"),
        ('[keys]\nundo = "ctrl+c"', "keys.undo: ctrl+c always quits"),
        ('[keys]\nundo = "ctrl+i"', "cannot tell ctrl+i from tab"),
        ('[keys]\ntheme = "light"', "keys.theme: A setting belongs above the line [keys]"),
        ("[keys]\nascii = true", "keys.ascii: A setting belongs above the line [keys]"),
        ("a = 1\nb = 1\nc = 1\nd = 1", "and 2 more faults"),
        ("\0\1\2" * 3, "ignored"),
    ],
)
def test_a_fault_is_told_by_key_and_cause(home, text, told):
    configure(home, text)
    assert notice(home).startswith("config.toml: ")
    assert told in notice(home)


async def test_a_fault_is_shown_and_costs_only_its_own_setting(home):
    configure(home, 'theme = "blue"\nunits = "feet"\n[keys]\nundo = "Z"\nredo = "nokey"')
    async with playing(Table.demo(home, "mud-open", seed=1)) as player:
        assert "config.toml: theme must be" in player.text
        assert player.app.config.units == "feet"
        assert player.app.config.keys == {"undo": ["Z"]}


def test_a_folder_in_its_place_is_a_fault(home):
    home.folder("config.toml")
    assert "Could not read config.toml" in notice(home)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_is_read_as_people_write_it(home, encoding):
    text = '# Zoë\nTheme = "Light"\nunits = "meters"\nascii = "on"\n[Keys]\n'
    configure(home, text + 'Undo = ["Ctrl + Z", "Esc", "shift+u", " ", "é"]', encoding)
    config, faults = load_config(home)
    assert (config.theme, config.units, config.ascii, faults) == ("light", "metres", True, [])
    config, faults = check_keymap(config)
    assert (config.keys, faults) == ({"undo": ["ctrl+z", "escape", "U", "space", "é"]}, [])


RELEASED_IDS = {
    "wojac": {
        "attack": "a",
        "move": "m",
        "follow": "f",
        "boost": "b",
        "wait": "w",
        "jump": "j",
        "more": "x",
    },
    "gezo": {
        "attack": "a",
        "move": "m",
        "technique": "k",
        "feint": "f",
        "hold": "h",
        "switch": "s",
        "fate": "r",
        "more": "x",
    },
    "janus": {"attack": "a", "check": "k", "fatigue": "f", "wounds": "w", "more": "x"},
    "mud-d100": {"attack": "a", "move": "m", "defence": "d", "bind": "b", "more": "x"},
    "mud-open": {"attack": "a", "move": "m", "stand": "s", "more": "x"},
    "wem3": {"attack": "a", "defend": "d", "withdraw": "w", "reveal": "r", "more": "x"},
    "wojac-countdown": {
        "attack": "a",
        "move": "m",
        "follow": "f",
        "boost": "b",
        "wait": "w",
        "interrupt": "i",
        "steps": "s",
        "jump": "j",
        "more": "x",
    },
}


@pytest.mark.parametrize("name", RELEASED_IDS)
def test_a_released_keymap_finds_its_actions_on_the_same_keys(home, name):
    fight = Table.demo(home, name, seed=0, saved=False).fight
    assert {each.id: each.key for each in choices_for(fight, GM)} == RELEASED_IDS[name]
    assert RELEASED_IDS[name].keys() <= set(action_ids())


def test_every_action_that_a_fight_offers_is_known(home):
    known = set(action_ids())
    for name in systems.names():
        gm = GameMaster(Table.demo(home, name, seed=2, saved=False))
        for _ in range(12):
            if gm.fight.decided:
                break
            assert {choice.label for choice in gm.fight.system.choices(gm.fight)} <= known
            if gm.question:
                gm.do(f"answer {gm.question.default}")
            else:
                gm.play_on()
