"""Attacks (lines 85-87). The book stops at "roll off", so the rest is the house's."""

from collections import defaultdict
from collections.abc import Mapping

from tracker.facade import (
    ACTOR,
    FIGHTER,
    HOUSE,
    Attacked,
    Commands,
    Refusal,
    Result,
    Rule,
    Sum,
    Term,
    keyword,
    optional,
    percent,
    required,
    roll,
    ruling,
    signed,
)
from tracker.systems.janus.charts import boxes_to_fall, full_rows
from tracker.systems.janus.checks import BONUS, STAT, circumstances, contest, roll_bonus
from tracker.systems.janus.naturals import (
    BOXCARS,
    NO_ROLL,
    TWO_D6,
    Luck,
    botch_chance,
    follow_up,
    margin,
    margin_chances,
)
from tracker.systems.janus.rules import JanusRules
from tracker.systems.janus.state import DISARMED, Exchange, Fighter, JanusFight
from tracker.systems.janus.wounds import count_boxes, hurt

COMMANDS = Commands()

ATTACK_WORDS = (
    required("target", FIGHTER),
    optional("stat", STAT),
    ruling(BONUS),
    ruling(keyword("against", STAT, "STAT")),
)
MISS, BOTCH, PICKUP, FLEE = "o", "!", "↑", "→"


def attack_bonus(
    rules: JanusRules, fighter: Fighter, stat: str = "dexterity", bonus: int = 0
) -> Sum:
    skill = fighter.weapon if fighter.armed else rules.combat.unarmed_skill
    weapon = Term(fighter.weapon, fighter.weapon_bonus if fighter.armed else 0, HOUSE)
    return roll_bonus(rules, fighter, stat, skill).plus(weapon, circumstances(bonus))


def defence_bonus(rules: JanusRules, fighter: Fighter, stat: str = "") -> Sum:
    if fighter.helpless:
        return Sum.of(f"{fighter.name}'s roll", Term("helpless", 0, HOUSE))
    bonus = roll_bonus(rules, fighter, stat or fighter.defends_with, rules.combat.defence_skill)
    return bonus.plus(Term("armour", fighter.armour, HOUSE))


def boxes_dealt(rules: JanusRules, attacker: Fighter, target: Fighter, lead: int) -> int:
    """The inverse pyramid of the margin. Brawn never turns a hit into a miss."""
    if lead > 0 and rules.combat.brawn:
        lead = max(1, lead + attacker.strength - target.stamina)
    return full_rows(lead)


def box_chances(
    rules: JanusRules, attacker: Fighter, target: Fighter, bonus: Sum, against: str = ""
) -> dict[int, float]:
    """The chance of each number of boxes, from one up."""
    edge = bonus.total - defence_bonus(rules, target, against).total
    chances: defaultdict[int, float] = defaultdict(float)
    for lead, chance in margin_chances(rules.naturals, edge, not target.helpless).items():
        chances[boxes_dealt(rules, attacker, target, lead)] += chance
    return dict(chances)


def hit_chance(
    rules: JanusRules, attacker: Fighter, target: Fighter, bonus: Sum, against: str = ""
) -> float:
    return min(1.0, sum(box_chances(rules, attacker, target, bonus, against).values()))


def why_not_attack(attacker: Fighter, target: Fighter) -> str | None:
    if target.status in ("dead", "escaped"):
        return f"{target.name} is out of the fight"
    if target.side == attacker.side:
        return f"{target.name} is on {attacker.name}'s side"
    return None


@COMMANDS.declare(
    "attack", *ATTACK_WORDS, in_fight=True, open_to=ACTOR, wording="attack {target}[ with {stat}]"
)
def attack(
    fight: JanusFight, target: Fighter, stat: str = "dexterity", bonus: int = 0, against: str = ""
) -> Rule[None]:
    """Roll off against someone's defence, with Dexterity unless you name a stat; ends the turn."""
    attacker, rules = fight.attacker_of(target), fight.rules
    fight.forbid(why_not_attack(attacker, target))
    chance = hit_chance(
        rules, attacker, target, attack_bonus(rules, attacker, stat, bonus), against
    )

    def edge() -> float:
        defence = defence_bonus(rules, target, against)
        return attack_bonus(rules, attacker, stat, bonus).total - defence.total

    blow = yield from roll("attack", attacker, TWO_D6, f"to hit {target.name}")

    def need() -> str:
        least = f"{blow.total + edge():g} or more"
        return f"{least}, before boxcars" if blow.total == BOXCARS else least

    guard = NO_ROLL.natural
    if not target.helpless:
        guard = (yield from roll("defence", target, TWO_D6, "to defend", need)).total
    luck = yield from follow_up(fight, attacker, blow.total)
    target_luck = yield from follow_up(fight, target, guard)

    # The GM may have changed a sheet during any of those questions, so add up only now.
    boxes = boxes_dealt(rules, attacker, target, margin(luck, target_luck, edge()))
    scores = (
        luck.plus(attack_bonus(rules, attacker, stat, bonus)),
        target_luck.plus(defence_bonus(rules, target, against)),
    )
    _record(fight, attacker, target, scores, boxes, chance)
    attacker.deeds[fight.state.round] = BOTCH if luck.botched else str(min(9, boxes) or MISS)
    _after_exchange(fight, attacker, luck)
    _after_exchange(fight, target, target_luck)
    if boxes:
        hurt(fight, target, boxes)
    yield from fight.system.end_turn(fight)


def _record(
    fight: JanusFight,
    attacker: Fighter,
    target: Fighter,
    scores: tuple[Sum, Sum],
    boxes: int,
    chance: float,
) -> None:
    attack, defence = (int(score.total) for score in scores)
    attacker.last_attack = fight.state.last_exchange = Exchange(
        attacker=attacker.id, target=target.id, attack=attack, defence=defence, boxes=boxes
    )
    text = f"{attacker.name} {'hits' if boxes else 'misses'} {target.name}"
    event = Attacked(who=attacker.id, target=target.id, chance=chance, hit=boxes > 0)
    fight.log(f"{text} ({attack} v {defence})", public=text, event=event, sums=scores)


def _after_exchange(fight: JanusFight, fighter: Fighter, luck: Luck) -> None:
    fighter.rested = 0
    if luck.botched and fighter.armed:
        fighter.gain(DISARMED)
        fight.log(f"{fighter.name} drops the {fighter.weapon}", public=True)


def felling_chance(rules: JanusRules, target: Fighter, chances: Mapping[int, float]) -> float:
    """From the chance of each number of boxes."""
    to_fall = boxes_to_fall(rules) - target.wounds
    return min(1.0, sum(chance for boxes, chance in chances.items() if boxes >= to_fall))


@COMMANDS.declare("odds", *ATTACK_WORDS, in_fight=True, looks=True)
def odds(
    fight: JanusFight, target: Fighter, stat: str = "dexterity", bonus: int = 0, against: str = ""
) -> Result:
    """The exact chances of an attack, if botches and boxcars follow the house rules."""
    attacker, rules = fight.attacker_of(target), fight.rules
    added = attack_bonus(rules, attacker, stat, bonus)
    chances = box_chances(rules, attacker, target, added, against)
    hit = hit_chance(rules, attacker, target, added, against)
    botch = botch_chance(rules.naturals)
    fells = felling_chance(rules, target, chances)
    value = {"hit": hit, "miss": max(0.0, 1 - hit - botch), "botch": botch, "fells": fells}
    value |= {f"boxes_{boxes}": chance for boxes, chance in chances.items()}
    defence = signed(defence_bonus(rules, target, against).total)
    lines = [
        f"{attacker.name} ({signed(added.total)}) against {target.name} ({defence})",
        f"hit {percent(hit)} · botch {percent(botch)} · fells {percent(fells)}",
        " · ".join(f"{count_boxes(boxes)} {percent(chance)}" for boxes, chance in chances.items()),
    ]
    return Result(value, lines)


def why_not_pickup(fighter: Fighter) -> str | None:
    return None if fighter.has(DISARMED) else f"{fighter.name} has dropped nothing"


@COMMANDS.declare("pickup", in_fight=True, open_to=ACTOR, wording="pick up the dropped weapon")
def pickup(fight: JanusFight) -> Rule[None]:
    """Pick up a dropped weapon; ends the turn."""
    fighter = fight.actor()
    if reason := why_not_pickup(fighter):
        raise Refusal(reason)
    fighter.lose(DISARMED)
    fighter.deeds[fight.state.round] = PICKUP
    fight.log(f"{fighter.name} is armed again", public=True)
    yield from fight.system.end_turn(fight)


@COMMANDS.declare("flee", in_fight=True, open_to=ACTOR)
def flee(fight: JanusFight) -> Rule[None]:
    """Leave the fight by beating the quickest foe at Quickness; ends the turn."""
    fighter = fight.actor()
    chasers = [foe for foe in fight.foes_of(fighter) if foe.status == "active"]
    gets_away = True
    if chasers:
        chaser = max(chasers, key=lambda foe: roll_bonus(fight.rules, foe, "quickness").total)
        gets_away = (yield from contest(fight, fighter, "quickness", chaser, "quickness")).value
    fighter.deeds[fight.state.round] = FLEE
    if gets_away and fighter.takes_turns:
        fight.set_status(fighter, "escaped")
    yield from fight.system.end_turn(fight)
