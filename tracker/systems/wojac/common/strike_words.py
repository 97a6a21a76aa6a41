"""An attack in words: for the log, a picker, a question or the command line."""

from tracker.engine.language.words import quote
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.hit_rolls import Strike
from tracker.systems.wojac.common.reach import Attack
from tracker.systems.wojac.common.sheet import Body, BodyFight
from tracker.systems.wojac.common.shoving import where_to

_HITS: dict[Attack, str] = {
    "punch": "punches",
    "kick": "kicks",
    "finger": "jabs",
    "stab": "stabs",
    "slice": "slices",
    "swing": "strikes",
    "bash": "bashes",
    "shoot": "shoots",
    "throw": "hits",
    "trip": "trips",
    "hold": "takes hold of",
    "takedown": "takes down",
    "disarm": "disarms",
    "restrain": "restrains",
    "shove": "shoves",
    "bite": "bites",
    "claws": "claws",
    "horns": "gores",
    "tusks": "gashes",
    "hooves": "kicks",
    "beak": "pecks",
    "sting": "stings",
    "tail": "lashes",
}
_NOUNS = {
    "finger": "finger strike",
    "shoot": "shot",
    "restrain": "binding",
    "break": "breaking blow",
    "claws": "claw",
    "horns": "horn",
    "tusks": "tusk",
    "hooves": "hoof",
    "tail": "tail blow",
}


def noun(strike: Strike) -> str:
    """'stab', 'finger strike'."""
    if strike.means.attack == "hold" and strike.part:
        return "choke"
    return _NOUNS.get(strike.means.attack, strike.means.attack)


def words(strike: Strike) -> str:
    """As `attack` takes it."""
    return f"{strike.means.attack} {strike.part}" if strike.part else strike.means.attack


def out_of_range(attacker: Body, target: Body, strike: Strike) -> str:
    """For the log, when a blow finds nobody where it lands."""
    too_near = attacker.distance_to(target) < strike.means.span.near
    too_far = "out of range of" if strike.means.is_missile else "out of reach of"
    where = "too near for" if too_near else too_far
    return f"{target.name} is {where} {attacker.name}'s {noun(strike)}"


def purpose_of(target: Body, strike: Strike) -> str:
    """What the first roll is for. It reads on from 'Ada rolls'."""
    if strike.means.attack == "break":
        return f"to hit what {target.name} holds"
    return f"to {'hit' if strike.means.family else strike.means.attack} {target.name}"


def hit_text(attacker: Body, target: Body, strike: Strike) -> str:
    if noun(strike) == "choke":
        return f"{attacker.name} chokes {target.name}"
    if strike.means.displaces:
        return f"{attacker.name} {strike.means.attack}s {target.name}"
    if strike.means.attack == "break":
        return f"{attacker.name} strikes what {target.name} holds"
    part = "eye" if strike.part == "blind" else strike.part
    where = f" in the {target.anatomy.name_of(part)}" if part else ""
    return f"{attacker.name} {_HITS[strike.means.attack]} {target.name}{where}"


def aim_of(target: Body, strike: Strike) -> str:
    """'Wolf's foreleg', or just 'Wolf'."""
    if strike.means.family and strike.part and strike.part != "blind":
        return f"{target.name}'s {target.anatomy.name_of(strike.part)}"
    return target.name


def miss_text(attacker: Body, target: Body, strike: Strike) -> str:
    fails = "misses" if strike.means.family else "fails on"
    return f"{attacker.name}'s {noun(strike)} {fails} {target.name}"


def attack_command(attacker: Body, target: Body, strike: Strike, verb: str = "attack") -> str:
    weapon = strike.means.weapon
    using = f" with={quote(weapon)}" if weapon and len(attacker.wields) > 1 else ""
    return f"{verb} {quote(target.name)} {words(strike)}{using}"


def label(strike: Strike, abilities: Abilities, target: Body | None = None) -> str:
    """'stab belly', with the weapon if another could make the same attack.

    With a target, the part has the name that it has on that body.
    """
    means = strike.means
    first = next((way for way in abilities.means if way.attack == means.attack), means)
    text = "choke" if noun(strike) == "choke" else words(strike)
    if target and strike.part:
        text = text.replace(strike.part, target.anatomy.name_of(strike.part))
    if first.weapon == means.weapon or means.displaces:
        return text
    return f"{text} {means.weapon or 'bare-handed'}"


def label_on(fight: BodyFight, attacker: Body, target: Body, strike: Strike) -> str:
    """For a picker: 'stab foreleg', 'shove into the pit'."""
    text = label(strike, abilities_of(fight.rules, attacker), target)
    return f"{text} {where_to(fight, attacker, target, strike.means)}".rstrip()


def answer_for(strike: Strike, abilities: Abilities) -> str:
    """The words that choose this strike at a question."""
    return label(strike, abilities).replace("choke", "hold neck")
