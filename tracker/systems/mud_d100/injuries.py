"""Taking wounds, and healing them (lines 114-124)."""

from tracker.engine.actions.each_fighter import EACH_FIGHTER
from tracker.engine.actions.questions import Rule
from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.engine.errors import Refusal
from tracker.engine.language.arguments import optional, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import named, one_of, whole
from tracker.engine.log.entries import Ruled
from tracker.systems.mud_d100 import body, checks
from tracker.systems.mud_d100.impact import through_armour, working
from tracker.systems.mud_d100.rules import MOST
from tracker.systems.mud_d100.state import D100Fight, Fighter, Wound
from tracker.systems.mud_d100.words import FAMILIES, REGIONS, Aspect, Family, Region

COMMANDS = Commands()

REGION = named("region", lambda _: REGIONS)
WOUND_NAMES: dict[Family, str] = {
    "blunt": "bruise",
    "edge": "cut",
    "pierce": "stab",
    "fire": "burn",
}


def suffer(
    fight: D100Fight, fighter: Fighter, region: Region, impact: Sum, aspect: Family
) -> Wound | None:
    """Take an impact. The rolls that it calls for are queued, not made."""
    rules, armour = fight.rules, body.armour_at(fighter, region)
    harm = through_armour(rules, int(impact.total), aspect, armour)
    sums = [working(impact, armour, harm)]
    if not harm.points:
        fight.log(f"The blow to {fighter.name}'s {region} does no harm", public=True, sums=sums)
        return None
    was_useless = body.is_useless(rules, fighter, region)
    wound = Wound(region=region, points=harm.points, aspect=harm.aspect)
    fighter.wounds.append(wound)
    fighter.struck[fight.state.round] = fighter.struck.get(fight.state.round, 0) + wound.points
    told = f"{fighter.name} takes a {WOUND_NAMES[wound.aspect]} to the {region}"
    text = f"{told}: {body.describe(rules, wound)}"
    fight.log_wound(fighter, text, public=fighter.numbers_or(told), sums=sums)
    if body.is_useless(rules, fighter, region) and not was_useless:
        fight.log(f"{fighter.name}'s {region} is useless", public=True)
        fighter.show_wound("grave")
        lose_footing(fight, fighter)
    if rules.optional.large_injuries and wound.points > fighter.endurance:
        checks.fall(fight, fighter)
    if rules.optional.armour_breakage and armour and wound.points > rules.injuries.serious_above:
        body.set_armour_at(fighter, region, armour - 1)
        told = f"{fighter.name}'s armour is damaged"
        fight.log(f"{told}: {armour - 1} is left there", public=told)
    fight.state.due += checks.rolls_for(rules, fighter, wound)
    return wound


def lose_footing(fight: D100Fight, fighter: Fighter) -> None:
    if body.is_lame(fight.rules, fighter):
        checks.fall(fight, fighter)


@COMMANDS.declare(
    "hurt",
    required("fighter", EACH_FIGHTER, "NAME"),
    required("region", REGION),
    required("impact", whole(1, MOST)),
    optional("aspect", one_of("aspect", FAMILIES)),
)
def hurt(
    fight: D100Fight, fighter: Fighter, region: Region, impact: int, aspect: Aspect = "blunt"
) -> Rule[None]:
    """Deal an impact, as a fall or an arrow does. Armour counts, and any rolls follow."""
    dealt = Sum.of("Injury", Term("from the GM", impact, HOUSE))
    suffer(fight, fighter, region, dealt, FAMILIES[aspect])
    yield from checks.make_due_rolls(fight)


@COMMANDS.declare(
    "heal",
    required("fighter", EACH_FIGHTER, "NAME"),
    required("region", REGION),
    required("points", whole(1, MOST)),
)
def heal(fight: D100Fight, fighter: Fighter, region: Region, points: int) -> None:
    """Take injury points off a region, from its worst wound first."""
    there = [wound for wound in fighter.wounds if wound.region == region]
    if not there:
        raise Refusal(f"{fighter.name} has no wound to the {region}")
    for wound in sorted(there, key=lambda wound: -wound.points):
        healed = min(points, wound.points)
        wound.points -= healed
        points -= healed
    fighter.wounds = [wound for wound in fighter.wounds if wound.points]
    told = f"{fighter.name}'s {region} is healed"
    text = f"{told}, leaving {body.injury_at(fighter, region)} injury there"
    fight.log_healing(fighter, text, public=fighter.numbers_or(told), event=Ruled())
