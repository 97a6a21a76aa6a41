"""The smallest game that uses the whole engine, so that its tests need no real rulebook.

A blow is 2d6 + skill against 7. The target may brace, and takes 1 hit instead of 2.
"""

from typing import Literal

from tracker.engine.actions.questions import Ask, Option, ask, nothing, roll
from tracker.engine.commands import COMMON
from tracker.engine.dice.rolls import Pool
from tracker.engine.dice.sums import Sum, Term
from tracker.engine.fight import Fight
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.language.arguments import required
from tracker.engine.language.commands import Commands
from tracker.engine.log.entries import Attacked
from tracker.engine.rule_numbers.rules import Rules, book, house
from tracker.engine.state import Combatant, State, key
from tracker.engine.turn_by_turn import TurnByTurn
from tracker.engine.views.choices import Choice, Suggestion
from tracker.engine.views.elements import Column, Gauge, line
from tracker.engine.views.game_views import Views

DICE = Pool(6, count=2)
COMMANDS = Commands()


class Fighter(Combatant):
    skill: int = key("sheet", 0, "Skill")
    hits: int = key("pool", 4, "Hits left")
    brace: Literal["ask", "never"] = key("order", "never", "Brace")


class ToyState(State[Fighter]):
    pass


class ToyRules(Rules):
    target: int = book("What a blow must come to.")
    damage: int = house("The hits that it takes.", ge=1)


ToyFight = Fight[ToyState, Fighter, ToyRules]


def bonus(fighter):
    return Sum.of("Bonus", Term("skill", fighter.skill))


def brace_question(target):
    if target.brace == "never":
        return None
    return Ask("brace", target, f"{target.name} may brace", [Option("yes"), Option("no")], "yes")


@COMMANDS.declare("attack", required("target", FIGHTER), in_fight=True)
def attack(fight, target):
    """Strike someone, and end the turn."""
    attacker = fight.actor()
    fight.forbid("Allies do not fight" if target.side == attacker.side else None)
    braced = yield from ask(lambda: brace_question(target))

    def need():
        return fight.rules.target - bonus(attacker).total

    rolled = yield from roll("blow", attacker, DICE, "to hit", lambda: f"{need():g} or more")
    hit = rolled.total >= need()
    fight.log(
        f"{attacker.name} rolls {rolled.total}",
        public=f"{attacker.name} strikes at {target.name}",
        event=Attacked(who=attacker.id, target=target.id, chance=DICE.at_least(need()), hit=hit),
        sums=[bonus(attacker)],
    )
    if hit:
        yield from ask(lambda: brace_question(target))
        target.hits -= 1 if braced == "yes" else fight.rules.damage
        fight.system.adjust(fight, target, ["hits"])
    yield from fight.system.end_turn(fight)


class ToyViews(Views):
    columns = (Column("Hits", 4, "bar"),)

    def timeline(self, fight, fighter, viewer, width):
        return []

    def gauges(self, fight, fighter):
        return [Gauge(str(fighter.hits), fighter.hits, 4)]

    def sheet(self, fight, fighter, viewer):
        return [line(f"Skill {fighter.skill}")]


class Toy(TurnByTurn):
    name = title = about = credit = "toy"
    state_type, fighter_type, rules_type = ToyState, Fighter, ToyRules
    commands = COMMANDS
    vocabulary = Commands.joined(COMMON, COMMANDS)
    views = ToyViews()

    def round_seconds(self, rules):
        return 6

    def initiative(self, fight, fighters):
        yield from nothing()
        return fighters

    def adjust(self, fight, fighter, keys):
        if "hits" in keys and fighter.hits <= 0:
            fight.set_status(fighter, "dead")

    def derived(self, fight, fighter):
        return {"bonus": bonus(fighter)}

    def choices(self, fight):
        return [Choice("attack", self.suggest(fight).command, key="a")]

    def suggest(self, fight):
        if fight.active is None:
            return None
        foes = fight.foes_of(fight.active)
        return Suggestion(f'attack "{foes[0].name}"' if foes else "end", "strike")


class ToyLibrary:
    default_system = "toy"

    def __init__(self):
        self.toy = Toy()

    def system_names(self):
        return ["toy"]

    def system(self, name):
        return self.toy

    def rules(self, system):
        return ToyRules(target=7, damage=2)

    def manual(self, system):
        return []

    def sheets(self, system):
        return {"Veteran": {"skill": 3}}

    shipped_rules = rules
    own_sheets = sheets
