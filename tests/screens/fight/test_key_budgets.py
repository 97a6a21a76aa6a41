"""How many keys the common tasks take in WOJAC, Enter and choosing the target included."""

from random import Random

import pytest

from tests.support.gm import GameMaster
from tests.support.screen import playing
from tracker.engine.log.entries import Attacked, Moved
from tracker.table import Table


@pytest.fixture
def table(home):
    table = Table(home, seed=1)
    GameMaster(table).do("""
        add Ada side=blue player=yes motor=150 wields=sword at=0,0
        add Near side=red wields=sword at=1.4,0
        add Far side=red motor=110 at=0,4
        add Guard x3 side=red at=20,0
        set *.auto_pcr 0
        set *.lunges never
        start
    """)
    return table


async def test_the_favourite_attack_on_the_nearest_foe_takes_two(table):
    async with playing(table) as player:
        await player.press("a", "enter")
        step = table.encounter.history.step(table.encounter.history.place.head)
        assert step.command.split()[:2] == ["attack", "Near"]
        assert "stab" in step.log[0].text


@pytest.mark.parametrize(("key", "points_left"), [("y", -2), ("enter", -2), ("n", 1)])
async def test_an_opportunity_takes_one(table, key, points_left):
    GameMaster(table).do("end\nmove 0,1.5")
    async with playing(table) as player:
        assert "Ada may strike Far" in player.text
        assert "─ Map ─" in player.text
        await player.press(key)
        assert (table.question, player.gm.get("ada.ap")) == (None, points_left)


async def test_a_boost_for_anyone_takes_three(table):
    GameMaster(table).do("end")
    async with playing(table) as player:
        await player.press("b")
        names = [item.label for item in player.screen.mode.items]
        await player.press(str(names.index("Near") + 1), "enter")
        assert player.gm.get("near.pcr") == 2


@pytest.mark.parametrize("place", range(6))
async def test_prone_on_any_of_six_takes_five(table, place):
    async with playing(table) as player:
        await player.press("c", str(place + 1), "p", "r", "enter")
        name = player.gm.get("order")[place]
        assert player.gm.get(f'"{name}".conditions') == ["prone"]


async def test_the_party_is_offered_its_boosts_before_the_first_segment(home):
    table = Table(home, seed=1)
    GameMaster(table).do("add Ada player=yes motor=70\nadd Guard motor=63")
    async with playing(table) as player:
        await player.press("enter", "enter")
        assert (player.gm.get("ada.pcr"), player.gm.get("order")) == (2, ["Ada", "Guard"])


class Round:
    """A GM running one round for players who each move and attack at least three times."""

    def __init__(self, player, seed):
        self.player, self.table, self.dice = player, player.screen.table, Random(seed)
        self.tried = set()

    def done(self, name, kind):
        fighter = next(each for each in self.table.fight.fighters if each.name == name)
        events = (entry.event for _, entry in self.table.encounter.entries())
        return sum(isinstance(event, kind) and event.who == fighter.id for event in events)

    async def play(self):
        await self.player.press("enter", "1")
        while self.table.fight.state.round == 1 and self.player.pressed < 300:
            fighter = self.table.fight.active
            if question := self.table.question:
                await self.answer(question)
            else:
                await self.player.press(*(self.next_keys(fighter) if fighter.player else "g"))

    async def answer(self, question):
        if question.throw:
            await self.player.press(*f"{self.dice.randint(1, 100) % 100:02}")
        else:
            await self.player.press("y" if self.done(question.who, Attacked) < 3 else "n")

    def next_keys(self, fighter):
        fight = self.table.fight
        choices = {choice.key: choice for choice in fight.system.choices(fight)}
        if fighter.blow:
            return ("g",)
        wanted = ["a", "m"] if self.done(fighter.name, Attacked) < 3 and fighter.ap > 0 else []
        wanted += ["m"] if self.done(fighter.name, Moved) < 3 else []
        for key in wanted:
            choice, occasion = choices[key], (fight.state.turns, key)
            first = choice if key == "m" else choice.does.choices()[0]
            if not (choice.refusal or first.refusal or occasion in self.tried):
                self.tried.add(occasion)
                return key, "enter"
        return ("g",)


@pytest.mark.parametrize("seed", [1, 2, 3])
async def test_a_whole_round_with_real_dice_takes_at_most_150_keys(home, seed):
    table = Table(home, seed=seed)
    GameMaster(table).do("""
        add Hero x4 player=yes dice=table wields=sword at=0,1
        add Guard x6 wields=sword at=2.2,0
        # Too weak and too stubborn for anyone to fall, so that the round is played in full.
        set *.strength 10
        set *.auto_lactate 0
        set *.willpower 900
        # Or they would step out of each blow, and spare the players its dice.
        order guard* hold
    """)
    async with playing(table) as player:
        played = Round(player, seed)
        await played.play()
    for hero in table.fight.fighters[:4]:
        assert min(played.done(hero.name, Moved), played.done(hero.name, Attacked)) >= 3
        assert hero.pcr == 2
    assert player.pressed <= 150
