"""Checks and wounds for what no rule covers."""

from functools import partial

from tracker.engine.actions.questions import Rule, roll
from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.engine.language.words import quote
from tracker.engine.views.choices import Choice, Menu
from tracker.engine.views.forms import Blank, CommandForm
from tracker.engine.walking.improvisation import WalkerImprovisation
from tracker.systems.mud_d100.body import armour_at, injury_at
from tracker.systems.mud_d100.levels import D100, clamped, grade
from tracker.systems.mud_d100.skills import penalties
from tracker.systems.mud_d100.state import D100Fight, Fighter
from tracker.systems.mud_d100.words import FAMILIES, REGIONS, Region

ATTRIBUTES = ("agility", "strength", "dexterity", "endurance")
IMPACT = (
    Blank("Impact", "10", "Armour comes off it, and any rolls follow."),
    Blank("Aspect", "blunt", "A fall is blunt, and an arrow pierces.", list(FAMILIES)),
)


def hurts(_: D100Fight, fighter: Fighter) -> list[Choice]:
    return [
        Choice(region, _form("hurt", fighter, region, *IMPACT), f"armour {armour}")
        for region, armour in ((each, armour_at(fighter, each)) for each in REGIONS)
    ]


def heals(_: D100Fight, fighter: Fighter) -> list[Choice]:
    return [_healing(fighter, region) for region in REGIONS]


def _healing(fighter: Fighter, region: Region) -> Choice:
    injury = injury_at(fighter, region)
    points = Blank("Points", str(injury), f"The {region} has {injury} injury.")
    unhurt = None if injury else f"The {region} is not wounded"
    return Choice(region, _form("heal", fighter, region, points), f"injury {injury}", unhurt)


def _form(verb: str, fighter: Fighter, region: Region, *blanks: Blank) -> CommandForm:
    title = f"{verb.capitalize()} {fighter.name}'s {region}"
    return CommandForm(title, f"{verb} {quote(fighter.name)} {quote(region)}", blanks)


def _target(fight: D100Fight, fighter: Fighter, key: str, difficulty: int) -> Sum:
    """An attribute counts as it does in a stumble roll."""
    times = fight.rules.checks.per_point if key in ATTRIBUTES else 1
    score = Term(key, getattr(fighter, key) * times, HOUSE)
    terms = [score, *penalties(fighter), Term("difficulty", -difficulty, HOUSE)]
    return clamped(fight.rules, Sum.of(f"{fighter.name}'s {key} check", *terms))


class D100Improvisation(WalkerImprovisation[D100Fight, Fighter]):
    check_keys = (*ATTRIBUTES, "skill", "unarmed")
    about_difficulty = "It comes off the chance in 100. Below 0 it makes the roll easier."

    def check(self, fight: D100Fight, fighter: Fighter, key: str, difficulty: int) -> Rule[bool]:
        target = partial(_target, fight, fighter, key, difficulty)
        rolled = yield from roll(
            "check", fighter, D100, f"for {key}", lambda: f"{target().total:g} or less"
        )
        level = grade(fight.rules, rolled.total, target().total)
        told = f"{fighter.name} {'passes' if level.succeeded else 'fails'} the {key} check"
        text = f"{told}: {rolled.total} against {target().total:g}, {level.spoken}"
        fight.log(text, public=told, sums=[target()])
        return level.succeeded

    def carried(self, fighter: Fighter) -> list[str]:
        return fighter.carries

    def wound_choices(self, fight: D100Fight, fighter: Fighter) -> list[Choice]:
        wounded = [each for each in heals(fight, fighter) if not each.refusal]
        where = Menu(f"Hurt {fighter.name} where?", partial(hurts, fight, fighter))
        return [
            Choice("hurt…", where, "a fall, an arrow"),
            *(each._replace(label=f"heal the {each.label}…") for each in wounded),
        ]
