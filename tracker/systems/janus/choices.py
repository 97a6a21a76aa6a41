"""The fight screen's keys. Every menu ends in a command."""

from collections.abc import Callable
from functools import partial

from tracker.facade import (
    NONE,
    RULING,
    Blank,
    Choice,
    CommandForm,
    Menu,
    Sum,
    for_anyone,
    order_choices,
    percent,
    quote,
    signed,
    yielding,
)
from tracker.systems.janus.autopilot import ranked_foes
from tracker.systems.janus.character import known_skills
from tracker.systems.janus.charts import boxes_to_fall
from tracker.systems.janus.checks import (
    check_chance,
    circumstances,
    roll_bonus,
    why_not_roll,
    why_untrained,
)
from tracker.systems.janus.combat import (
    attack_bonus,
    box_chances,
    felling_chance,
    hit_chance,
    why_not_attack,
    why_not_pickup,
)
from tracker.systems.janus.improvisation import wound_choices
from tracker.systems.janus.state import STATS, Fighter, JanusFight

BONUSES = (1, 2, 3, -1, -2, -3)


def choices(fight: JanusFight) -> list[Choice]:
    wounds = for_anyone(fight, "Hurt or heal", wound_choices)
    at_any_time = [
        Choice("check", for_anyone(fight, "Check", _stats), "roll a stat", key="k", by=RULING),
        Choice("fatigue", for_anyone(fight, "Tire", _fatigue), "tire someone", key="f", by=RULING),
        Choice("wounds", wounds, "hurt or heal", key="w", by=RULING),
    ]
    if (fighter := fight.active) is None:
        return at_any_time
    more = Menu("More", partial(_more, fight, fighter))
    return [
        Choice("attack", Menu("Attack", partial(_targets, fight, fighter)), "roll off", key="a"),
        *at_any_time,
        Choice("more", more, "rearm, flee, award xp", key="x"),
    ]


def _ways(fight: JanusFight, fighter: Fighter, against: str = "") -> list[Choice]:
    return [
        Choice(
            stat,
            Menu(f"Attack with {stat}", partial(_targets, fight, fighter, stat, 0, against)),
            signed(attack_bonus(fight.rules, fighter, stat).total),
        )
        for stat in STATS
    ]


def _with_bonus(title: str, then: Callable[[int], list[Choice]]) -> Menu:
    """Pick the GM's bonus or penalty, and go on to the choices that it gives."""

    def bonuses() -> list[Choice]:
        return [
            Choice(signed(bonus), Menu(f"{title} at {signed(bonus)}", partial(then, bonus)))
            for bonus in BONUSES
        ]

    return Menu("Bonus or penalty", bonuses)


def _command(*words: str, bonus: int) -> str:
    return " ".join(filter(None, [*words, f"bonus={bonus}" if bonus else ""]))


def _defences(fight: JanusFight, fighter: Fighter) -> list[Choice]:
    """The defender's stat, and then the attacker's, the usual one first."""

    def ways(against: str) -> list[Choice]:
        return sorted(_ways(fight, fighter, against), key=lambda way: way.label != "dexterity")

    return [Choice(stat, Menu("Attack with which?", partial(ways, stat))) for stat in STATS]


def _targets(
    fight: JanusFight, fighter: Fighter, stat: str = "", bonus: int = 0, against: str = ""
) -> list[Choice]:
    defence = f"against={against}" if against else ""
    added = attack_bonus(fight.rules, fighter, stat or "dexterity", bonus)
    beaten = [
        each
        for each in fight.fighters
        if not each.takes_turns and why_not_attack(fighter, each) is None
    ]
    return [
        Choice(
            target.name if target.takes_turns else f"{target.name} ({target.status})",
            _command("attack", quote(target.name), stat, defence, bonus=bonus),
            odds=_prospect(fight, fighter, target, added, against),
            about=target.id,
        )
        for target in [*ranked_foes(fight, fighter), *beaten]
    ]


def _prospect(
    fight: JanusFight, fighter: Fighter, target: Fighter, added: Sum, against: str
) -> str:
    rules = fight.rules
    hit = hit_chance(rules, fighter, target, added, against)
    out = felling_chance(rules, target, box_chances(rules, fighter, target, added, against))
    wounds = f"wounds {target.wounds}/{boxes_to_fall(rules)}"
    return f"{percent(hit)} to hit · {percent(out)} out · {wounds}"


def _stats(fight: JanusFight, fighter: Fighter) -> list[Choice]:
    return [
        Choice(
            stat,
            Menu(f"{fighter.name}: {stat}", partial(_rolls, fight, fighter, stat)),
            signed(roll_bonus(fight.rules, fighter, stat).total),
            why_not_roll(fighter),
        )
        for stat in STATS
    ]


def _rolls(fight: JanusFight, fighter: Fighter, stat: str) -> list[Choice]:
    rivals = [each for each in fight.fighters if each is not fighter and not each.helpless]
    contest = for_anyone(fight, "Against whom?", partial(_contests, fighter, stat), rivals)
    checks = partial(_checks, fight, fighter, stat)
    trained = Menu("Which skill does it need?", partial(_trained, fight, fighter, stat))
    unskilled = None if known_skills(fight) else "Nobody has experience in any skill"
    return [
        *checks(),
        Choice("against a rival", contest, refusal=None if rivals else "No rival"),
        Choice("with a bonus or penalty", _with_bonus(f"{fighter.name}: {stat}", checks)),
        Choice("only for the trained", trained, refusal=unskilled),
        Choice("against any number…", _check_form(fighter, stat), key="n"),
    ]


def _modifiers(fighter: Fighter, prefix: str = "") -> list[Blank]:
    """What a fighter may add to a stat. `prefix` begins the keys of the command."""
    whose = "Rival's " if prefix else ""
    about = f"Added to {fighter.name}'s roll. A penalty is below 0."
    blanks = [Blank(f"{whose}bonus".capitalize(), "0", about, key=f"{prefix}bonus")]
    if fighter.xp:
        title, skills = f"{whose}skill".capitalize(), [NONE, *fighter.xp]
        about = "With none, the same skill counts for both." if prefix else ""
        blanks.append(Blank(title, NONE, about, skills, f"{prefix}skill", is_optional=True))
    return blanks


def _check_form(fighter: Fighter, stat: str) -> CommandForm:
    number = Blank("To reach", "12", "The total must come to this or more. Hard is 10.")
    start = f"check {quote(fighter.name)} {stat}"
    return CommandForm(f"{fighter.name} rolls {stat}", start, [number, *_modifiers(fighter)])


def _checks(fight: JanusFight, fighter: Fighter, stat: str, bonus: int = 0) -> list[Choice]:
    return [
        choice
        for skill in ("", *fighter.xp)
        for choice in _difficulties(fight, fighter, stat, skill, bonus)
    ]


def _trained(fight: JanusFight, fighter: Fighter, stat: str) -> list[Choice]:
    return [
        Choice(
            skill,
            Menu(skill, partial(_difficulties, fight, fighter, stat, skill, flag="trained")),
            f"{fighter.xp.get(skill, 0)} xp",
            why_untrained(fighter, skill),
        )
        for skill in known_skills(fight)
    ]


def _difficulties(
    fight: JanusFight, fighter: Fighter, stat: str, skill: str, bonus: int = 0, flag: str = ""
) -> list[Choice]:
    added = roll_bonus(fight.rules, fighter, stat, skill).plus(circumstances(bonus))
    start = f"check {quote(fighter.name)} {stat}"
    using = f"skill={quote(skill)}" if skill else ""
    return [
        Choice(
            f"{difficulty} {skill}".strip(),
            _command(start, quote(difficulty), using, flag, bonus=bonus),
            percent(check_chance(fight.rules, added, difficulty)),
        )
        for difficulty in fight.rules.difficulty
    ]


def _contests(fighter: Fighter, stat: str, fight: JanusFight, rival: Fighter) -> list[Choice]:
    """The rival's stat, the same one first."""
    start = f"contest {quote(fighter.name)} {stat} {quote(rival.name)}"
    plain = [
        Choice(theirs, f"{start} {theirs}", signed(roll_bonus(fight.rules, rival, theirs).total))
        for theirs in sorted(STATS, key=lambda each: each != stat)
    ]
    blanks = [
        *_modifiers(fighter),
        Blank("Rival's stat", stat, options=STATS),
        *_modifiers(rival, "rival_"),
    ]
    form = CommandForm(f"{fighter.name}'s {stat} against {rival.name}", start, blanks)
    return [*plain, Choice("with bonuses or skills…", form, key="b")]


def _fatigue(_: JanusFight, fighter: Fighter) -> list[Choice]:
    return [
        Choice(f"{kind} +{levels}", f"tire {quote(fighter.name)} {levels} {flag}".strip(), cure)
        for kind, flag, cure in (
            ("short-term", "", "rest clears it"),
            ("long-term", "long", "needs sleep"),
        )
        for levels in (1, 2, 3)
    ]


def _more(fight: JanusFight, fighter: Fighter) -> list[Choice]:
    swayed = _with_bonus("Attack", partial(_targets, fight, fighter, ""))
    defended = Menu("The defender rolls which?", partial(_defences, fight, fighter))
    return [
        Choice("pick up the weapon", "pickup", refusal=why_not_pickup(fighter)),
        Choice("attack with another stat", Menu("With which?", partial(_ways, fight, fighter))),
        Choice("attack with a bonus or penalty", swayed, by=RULING),
        Choice("award experience", for_anyone(fight, "Award whom?", _awards), by=RULING),
        Choice("flee", "flee"),
        Choice("yield", yielding(fighter)),
        *order_choices(fight),
        Choice("attack against another stat", defended, key="d", by=RULING),
    ]


def _awards(fight: JanusFight, fighter: Fighter) -> list[Choice]:
    start, combat = f"award {quote(fighter.name)}", fight.rules.combat
    weapon = fighter.weapon if fighter.armed else combat.unarmed_skill
    skills = [
        Choice(skill, f"{start} {quote(skill)}", f"{fighter.xp.get(skill, 0)} xp so far")
        for skill in dict.fromkeys([*fighter.xp, weapon, combat.defence_skill])
    ]
    blanks = [Blank("Skill", about="Any name will do."), Blank("Experience", "1")]
    form = CommandForm(f"Award {fighter.name}", start, blanks)
    return [*skills, Choice("another skill", form)]
