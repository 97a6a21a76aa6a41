"""What a hit does. There are no hit points: only checks, lost limbs and death (202-286)."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple, get_args

from tracker.engine.actions.questions import Ask, Option, Rule, ask, roll
from tracker.engine.dice.rolls import Pool
from tracker.engine.dice.sums import Sum
from tracker.engine.numbers import duration
from tracker.engine.severity import Severity, worst
from tracker.systems.wojac.common.abilities import Abilities, abilities_of
from tracker.systems.wojac.common.checks import check
from tracker.systems.wojac.common.gear import INCH
from tracker.systems.wojac.common.hands import drop
from tracker.systems.wojac.common.hit_rolls import Strike
from tracker.systems.wojac.common.sheet import PINNED, PRONE, Body, BodyFight, Wound
from tracker.systems.wojac.common.tables import BodyRules, Effect, Family, Harm, Part
from tracker.systems.wojac.common.terrain import SOLID, is_hard

HARMS: tuple[Harm, ...] = get_args(Harm)
DISMEMBERING = ("maimed", "severed", "legless")
FELLING = ("knockout", "collapse")
SHARP = ("pierce", "slice")
PAIRED = ("arm", "leg", "eye", "lung")
HOW_BAD: dict[Harm, Severity] = {
    "hurt": "light",
    "numb": "light",
    "useless": "serious",
    "broken": "serious",
    "maimed": "grave",
    "severed": "grave",
    "punctured": "grave",
    "blinded": "grave",
}


class Impact(NamedTuple):
    """Everything but its hardness that decides what a hit does."""

    family: Family
    part: Part
    armed: bool
    cramped: bool  # A slice from too near cannot dismember (63).
    endurance: int
    willpower: int
    last_lung: bool
    lodges: bool = True  # A tooth or a horn does not stay behind to pin.

    @classmethod
    def of(cls, target: Abilities, strike: Strike, distance: float) -> "Impact":
        means = strike.means
        assert means.family is not None
        assert strike.part is not None
        weapon = target.rules.weapons.get(means.weapon)
        is_flimsy = weapon is not None and weapon.flimsy
        return cls(
            means.family,
            strike.part,
            armed=(means.is_armed and not is_flimsy) or means.family == "slice",
            cramped=means.piece == "edge" and distance < means.guarded.near,
            endurance=target.grit("endurance"),
            willpower=target.grit("willpower"),
            last_lung=bool(target.limbs_lost("lung")),
            lodges=not means.is_natural,
        )

    @classmethod
    def of_the_ground(cls, target: Abilities, part: Part) -> "Impact":
        """The ground, or a wall, strikes as a blunt weapon."""
        return cls(
            "blunt",
            part,
            armed=False,
            cramped=False,
            endurance=target.grit("endurance"),
            willpower=target.grit("willpower"),
            last_lung=False,
        )


class Consequence(NamedTuple):
    effects: dict[Effect, int | None]  # Each with its seconds, if it passes by itself.
    stay_awake: int | None  # The endurance check, if there is one.
    fight_on: int | None  # The willpower check, likewise.


def consequence(rules: BodyRules, impact: Impact, hardness: int) -> Consequence:
    row = rules.rows(impact.family)[impact.part]
    effects: dict[Effect, int | None] = {}
    stay_awake = None
    for step in row.steps:
        excess = hardness - step.hardness - (impact.endurance if step.plus_endurance else 0) + 1
        beheads = impact.part in ("neck", "belly") and step.effect == "dead"
        if excess < 1 or (impact.cramped and (step.effect in DISMEMBERING or beheads)):
            continue
        if step.effect == "pinned" and not impact.lodges:
            continue
        if step.effect in FELLING and impact.family in SHARP and not rules.blades_knock_out:
            continue
        effects[step.effect] = excess if step.timed else None
        if step.effect in FELLING:
            stay_awake = excess
    if "punctured" in effects and impact.last_lung:
        effects["dead"] = None
    if impact.family == "finger" and impact.part in rules.checks.none_after_finger:
        return Consequence(effects, stay_awake, None)
    least = rules.checks.least_armed if impact.armed else rules.checks.least_unarmed
    return Consequence(effects, stay_awake, max(least, hardness - row.shrugged))


def inflict(fight: BodyFight, victim: Body, impact: Impact, hardness: Sum) -> Rule[None]:
    """The wound, then the endurance check, then the willpower check, as far as they matter."""
    effects, stay_awake, fight_on = consequence(fight.rules, impact, int(hardness.total))
    if _pins_torso(fight, victim, impact, hardness.total) and "dead" not in effects:
        effects["pinned"] = None
    record(fight, victim, "eye" if impact.part == "blind" else impact.part, effects, hardness)
    if "dead" in effects:
        fight.set_status(victim, "dead")
    if victim.status in ("dead", "unconscious"):
        return
    if stay_awake and not (yield from check(fight, victim, "endurance", stay_awake, "to stay up")):
        yield from _fall(fight, victim, "knockout" in effects)
    elif victim.takes_turns and fight_on is not None:
        yield from try_nerve(fight, victim, fight_on)


def _pins_torso(fight: BodyFight, victim: Body, impact: Impact, hardness: float) -> bool:
    """A point through the belly needs the floor or a wall behind it to stick in (273)."""
    if (impact.family, impact.part) != ("pierce", "belly") or not impact.lodges:
        return False
    near = fight.rules.frame.shoulders * victim.size * INCH
    backed = bool(fight.state.terrain.only(*SOLID).within(victim.at, near))
    return hardness >= fight.rules.checks.torso_pin and (backed or victim.has(PRONE))


def record(
    fight: BodyFight,
    victim: Body,
    part: Part,
    effects: dict[Effect, int | None],
    hardness: Sum | None = None,
) -> None:
    """Every harm that passes is kept, and the worst of those that last."""
    lost = abilities_of(fight.rules, victim).limbs_lost(part)
    points = int(hardness.total) if hardness else 0
    limb = int(0 in lost and part in PAIRED)
    harms = [effect for effect in effects if effect in HARMS]
    lasting = [harm for harm in harms if effects[harm] is None]
    wounds = [
        Wound(part=part, harm=harm, points=points, limb=limb, left=effects.get(harm))
        for harm in [each for each in harms if each not in lasting[:-1]] or [HARMS[0]]
    ]
    if "legless" in effects:
        wounds.append(Wound(part=part, harm="severed", points=points, limb=1 - limb))
    victim.wounds += wounds
    for wound in [] if fight.quiet else wounds:
        _log(fight, victim, wound, hardness, effects)
    if "pinned" in effects:
        victim.gain(PINNED)
        fight.log(f"{victim.name} is pinned", public=True)
    if part == "arm" and harms and victim.wields:
        _lose_grip(fight, victim, victim.wields[0])
    bear_wounds(fight, victim)


def _log(
    fight: BodyFight, victim: Body, wound: Wound, hardness: Sum | None, effects: Collection[Effect]
) -> None:
    """With the word that the fighter's row will have for it."""
    severity, limb = HOW_BAD[wound.harm], limb_name(victim, wound)
    degree = f"a {severity} wound"
    if "dead" in effects:
        degree = "a mortal wound"
    elif severity == "light" and any(each in effects for each in FELLING):
        degree = "a light but stunning wound"
    if wound.harm == "hurt":
        told = text = f"{victim.name} takes {degree} to the {limb}"
    else:
        harm = f"{victim.name}'s {limb} is {_READS.get(wound.harm, wound.harm)}"
        lasts = f" for {duration(wound.left)}" if wound.left and hardness else ""
        told, text = f"{harm}, {degree}", f"{harm}{lasts}, {degree}"
    if hardness:
        text += f" (hardness {wound.points})"
    fight.log_wound(victim, text, public=told, sums=[hardness] if hardness else [], seems=severity)


def _lose_grip(fight: BodyFight, victim: Body, item: str) -> None:
    drop(fight, victim, item)
    fight.log(f"{victim.name} drops the {item}", public=True)


def bear_wounds(fight: BodyFight, body: Body) -> None:
    """A hand that does not work holds nothing, and a leg that does not work holds nobody up."""
    abilities = abilities_of(fight.rules, body)
    while len(body.wields) > abilities.hands:
        _lose_grip(fight, body, body.wields[0])
    if abilities.lame and not body.has(PRONE):
        body.gain(PRONE)
        fight.log(f"{body.name} falls", public=True)


def _fall(fight: BodyFight, victim: Body, heavily: bool) -> Rule[None]:
    """A knockout on hard ground is likely to kill (228)."""
    if heavily and is_hard(fight, victim.at):
        fatal = fight.rules.checks.fatal_fall
        purpose = "to survive the fall"
        rolled = yield from roll("fall", victim, Pool(100), purpose, lambda: f"{fatal + 1} or more")
        fight.log(f"{victim.name} hits hard ground (rolled {rolled.total}, needed {fatal + 1})")
        if rolled.total <= fatal:
            fight.set_status(victim, "dead", "of the fall")
            return
    knock_out(fight, victim)


def knock_out(fight: BodyFight, victim: Body) -> None:
    fight.set_status(victim, "unconscious")
    victim.out_for = fight.rules.checks.out_seconds


def nick(fight: BodyFight, victim: Body, cause: str) -> Rule[None]:
    """A slight cut on the arm, which tries only the nerve (242)."""
    victim.wounds.append(Wound(part="arm", harm="hurt"))
    fight.log_wound(
        victim, f"{victim.name} takes a light wound from the {cause}", public=True, seems="light"
    )
    if victim.takes_turns:
        yield from try_nerve(fight, victim, fight.rules.checks.least_armed)


def try_nerve(fight: BodyFight, victim: Body, against: int) -> Rule[None]:
    """Whoever fails stops fighting. Someone hit while fleeing gives up."""
    if (yield from check(fight, victim, "willpower", against, "to fight on")):
        return

    def question() -> Ask | None:
        if victim.broken != "ask" or victim.status != "active":
            return None
        text = f"{victim.name} cannot fight on"
        options = [Option("surrender", "surrender"), Option("flee", "flee")]
        return Ask("broken", victim, text, options, "surrender", public=text)

    choice = (yield from ask(question)) or victim.broken
    if victim.takes_turns:
        flees = choice == "flee" and victim.status == "active"
        fight.set_status(victim, "fleeing" if flees else "yielded")


_READS = {"maimed": "cut off", "severed": "cut off"}


def limb_name(body: Body, wound: Wound) -> str:
    name: str = wound.part
    numb_hand = (wound.part, wound.harm) == ("arm", "numb") and body.anatomy.has_hands
    if wound.harm == "maimed" or numb_hand:
        name = {"arm": "hand", "leg": "foot"}.get(name, name)
    name = body.anatomy.name_of(name)
    return f"other {name}" if wound.limb else name


def severity_of(body: Body) -> Severity:
    return worst(*(HOW_BAD[wound.harm] for wound in body.wounds))


def describe_wound(body: Body, wound: Wound) -> str:
    lasts = f" {duration(wound.left)}" if wound.left else ""
    return f"{limb_name(body, wound)} {_READS.get(wound.harm, wound.harm)}{lasts}"


def describe_wounds(body: Body) -> list[str]:
    """Wounds that read the same are counted rather than repeated."""
    alike = Counter(describe_wound(body, wound) for wound in body.wounds)
    return [f"{text} ×{count}" if count > 1 else text for text, count in alike.items()]
