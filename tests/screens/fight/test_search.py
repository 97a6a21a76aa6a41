"""`/` finds things by the words that people use, however deep they lie."""

import pytest

from tests.support.gm import GameMaster
from tests.support.screen import playing
from tracker import systems
from tracker.table import Table


@pytest.fixture
def table(home):
    table = Table(home, seed=1)
    GameMaster(table).do("""
        add Ada side=blue player=yes motor=150 wields=spear at=0,0
        add Bran side=red at=4,0
        set *.auto_pcr 0
        set *.opportunity never
        set ada.pcr 0
        start
    """)
    return table


async def found(player, words):
    await player.press("/")
    await player.paste(words)
    return player.screen.mode.items


def last_command(table):
    history = table.encounter.history
    return history.step(history.place.head).command


@pytest.mark.parametrize(("words", "attack"), [("throw", "throw"), ("hurl leg", "throw leg")])
async def test_an_attack_deep_in_the_menus_is_made_from_the_search(table, words, attack):
    async with playing(table) as player:
        await found(player, words)
        await player.press("enter")
    assert last_command(table).startswith(f"attack Bran {attack}")


async def test_a_shove_into_a_pit_comes_before_following_someone_far_off_to_shove(table):
    GameMaster(table).do("set bran.x 0.5\nterrain pit 0.8,-2 4,2\nadd Cole side=red at=-6,0")
    async with playing(table) as player:
        assert (await found(player, "shove"))[0].label == "Bran: shove into the pit"


async def test_what_is_not_possible_is_found_with_the_reason_and_enter_does_nothing_else(table):
    GameMaster(table).do("set bran.x 90")
    async with playing(table) as player:
        for words, reason in [("throw", "Bran is 90"), ("get up", "Ada is not prone")]:
            await found(player, words)
            await player.press("enter")
            assert f"! {reason}" in player.text
            await player.press("escape")
    assert last_command(table) == "set bran.x 90"


@pytest.mark.parametrize(
    ("system", "words", "label"),
    [
        ("gezo", "shove", ":knockback"),
        ("gezo", "grapple", "hold"),
        ("mud-d100", "bandage", "bind"),
        ("mud-open", "cure", ":heal"),
        ("janus", "give up", "yield"),
        ("janus", "grapple", "improvise"),
        ("mud-open", "potion", "improvise"),
        ("wojac", "heal", "hurt or heal"),
        ("wojac", "timer", "reminder"),
        ("janus", "heal", "hurt or heal"),
        ("wem3", "damage", ":hurt"),
        ("wojac-countdown", "sheathe", ":stow"),
    ],
)
async def test_every_game_is_searched_by_other_words(home, system, words, label):
    async with playing(Table.demo(home, system, seed=1, saved=False)) as player:
        await player.press("escape")
        assert label in [item.label for item in (await found(player, words))[:3]]


@pytest.mark.parametrize("name", systems.built_in())
def test_a_games_own_words_are_for_keys_that_it_has(name):
    system = systems.load(name)
    assert system.other_words.keys() <= system.keys.keys()


async def test_giving_is_not_taken_for_giving_up(home):
    async with playing(Table.demo(home, "janus", seed=1, saved=False)) as player:
        await player.press("escape")
        assert (await found(player, "give"))[0].label == "grant an item"
