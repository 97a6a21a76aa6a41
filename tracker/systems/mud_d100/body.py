"""What a fighter's armour and wounds come to (lines 104-124)."""

from tracker.systems.mud_d100.rules import D100Rules
from tracker.systems.mud_d100.state import ENTANGLED, Fighter, Wound
from tracker.systems.mud_d100.words import ARMS, LEGS, SHARP, Region


def _armour_key(region: Region) -> str:
    return f"{region.split()[-1]}_armour"


def armour_at(fighter: Fighter, region: Region) -> int:
    own = getattr(fighter, _armour_key(region))
    return own if isinstance(own, int) else fighter.armour


def set_armour_at(fighter: Fighter, region: Region, armour: int) -> None:
    setattr(fighter, _armour_key(region), armour)


def injury(fighter: Fighter) -> int:
    return sum(wound.points for wound in fighter.wounds)


def injury_at(fighter: Fighter, region: Region) -> int:
    return sum(wound.points for wound in fighter.wounds if wound.region == region)


def is_useless(rules: D100Rules, fighter: Fighter, region: Region) -> bool:
    if not rules.optional.useless_limbs or region not in (*ARMS, *LEGS):
        return False
    return injury_at(fighter, region) > fighter.endurance


def free_arms(rules: D100Rules, fighter: Fighter) -> int:
    sound = sum(not is_useless(rules, fighter, arm) for arm in ARMS)
    return max(0, sound - 1) if fighter.has(ENTANGLED) else sound


def is_lame(rules: D100Rules, fighter: Fighter) -> bool:
    return any(is_useless(rules, fighter, leg) for leg in LEGS)


def is_open(rules: D100Rules, wound: Wound) -> bool:
    """An open wound may become infected."""
    table = rules.injuries
    return wound.points > (table.open_burn_above if wound.aspect == "fire" else table.open_above)


def flow_of(rules: D100Rules, wound: Wound) -> int:
    """The bleeding points that a wound adds each round."""
    if wound.bound or wound.aspect not in SHARP:
        return 0
    return max(0, wound.points - 1) // rules.injuries.bleeding_step


def bleeding(rules: D100Rules, fighter: Fighter) -> int:
    return sum(flow_of(rules, wound) for wound in fighter.wounds)


def describe(rules: D100Rules, wound: Wound) -> str:
    """'9 edge, open, bleeds 1'."""
    notes = [f"{wound.points} {wound.aspect}"]
    if is_open(rules, wound):
        notes.append("open")
    if wound.bound:
        notes.append("bound")
    elif flow := flow_of(rules, wound):
        notes.append(f"bleeds {flow}")
    return ", ".join(notes)
