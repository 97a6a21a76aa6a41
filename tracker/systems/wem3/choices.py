"""The fight screen's keys. Their order and odds owe nothing to anyone's declaration."""

from collections.abc import Callable
from functools import partial

from tracker.facade import (
    ANYONE,
    RULING,
    Blank,
    Choice,
    CommandForm,
    Menu,
    for_anyone,
    percent,
    quote,
)
from tracker.systems.wem3.autopilot import escape_chance, ranked_attacks, ranked_foes
from tracker.systems.wem3.chances import win_chance
from tracker.systems.wem3.contests import skill_rolled
from tracker.systems.wem3.declarations import why_not_declare
from tracker.systems.wem3.improvisation import heals, hurts
from tracker.systems.wem3.odds import best_attack, hit_chance, kill_chance, leaving_chance, reply_to
from tracker.systems.wem3.reveal import undeclared, why_not_reveal
from tracker.systems.wem3.skills import (
    AVERT,
    DEFENCES,
    ESCAPE,
    PASS,
    POOLS,
    WEAPONS,
    Weapon,
    spoken,
)
from tracker.systems.wem3.state import Fighter, Wem3Fight

ChoicesFor = Callable[[Wem3Fight, Fighter], list[Choice]]


def choices(fight: Wem3Fight) -> list[Choice]:
    more = Menu("More", partial(_more, fight))
    always = [
        Choice("reveal", "reveal", "show all and roll", why_not_reveal(fight), key="r", by=RULING),
        Choice("more", more, "others, objects, weapons, wounds", key="x", by=ANYONE),
    ]
    waiting = undeclared(fight)
    return [*_declarations(fight, waiting[0]), *always] if waiting else always


def _declarations(fight: Wem3Fight, fighter: Fighter) -> list[Choice]:
    def menu(verb: str, choices_for: ChoicesFor) -> Menu:
        return Menu(f"{fighter.name}: {verb}", partial(choices_for, fight, fighter))

    unable = f"{fighter.name} has no attack to make" if best_attack(fighter) == PASS else None
    return [
        Choice("attack", menu("attack", _attacks), "declare an attack", unable, key="a"),
        Choice("defend", menu("defend", _defences), "declare a defence", key="d"),
        Choice("withdraw", menu("withdraw", _ways_out), "escape, avert or yield", key="w"),
    ]


def _declaration(
    fight: Wem3Fight, fighter: Fighter, skill: str, target: Fighter | None, chance: float | None
) -> Choice:
    command, label = f"declare {quote(fighter.name)} {skill}", spoken(skill)
    if target is not None:
        command, label = f"{command} {quote(target.name)}", f"{label} at {target.name}"
    return Choice(
        label,
        command,
        f"{fighter.dice_in(skill)}d6",
        why_not_declare(fight, fighter, skill, target),
        about=target.id if target else None,
        odds="" if chance is None else percent(chance),
    )


def _attack(fight: Wem3Fight, fighter: Fighter, attack: str, foe: Fighter) -> Choice:
    rules = fight.rules
    choice = _declaration(fight, fighter, attack, foe, hit_chance(rules, fighter, attack, foe))
    kills = kill_chance(rules, fighter, attack, foe, reply_to(rules, foe, attack))
    return choice._replace(odds=f"{choice.odds} · {percent(kills)} out")


def _attacks(fight: Wem3Fight, fighter: Fighter) -> list[Choice]:
    return [
        _attack(fight, fighter, attack, foe)
        for foe in ranked_foes(fight, fighter)
        for attack in ranked_attacks(fight.rules, fighter, foe)
    ]


def _defences(fight: Wem3Fight, fighter: Fighter) -> list[Choice]:
    """Each with its chance against the likeliest foe's best attack."""
    chances: dict[str, float] = {}
    unsuited: dict[str, str] = {}
    for foe in ranked_foes(fight, fighter)[:1]:
        threat = best_attack(foe)
        for defence in DEFENCES:
            rolled = skill_rolled(fight.rules, defence, threat)
            chances[defence] = win_chance(fighter.dice_in(rolled), foe.dice_in(threat))
            if rolled != defence:
                unsuited[defence] = f"as evade, against {threat}"

    def choice(defence: str) -> Choice:
        plain = _declaration(fight, fighter, defence, None, chances.get(defence))
        return plain._replace(detail=unsuited.get(defence, plain.detail))

    ranked = sorted(DEFENCES, key=lambda each: (not fighter.dice_in(each), -chances.get(each, 0)))
    return [choice(each) for each in (*ranked, PASS)]


def _ways_out(fight: Wem3Fight, fighter: Fighter) -> list[Choice]:
    foes, chance = ranked_foes(fight, fighter), partial(leaving_chance, fight.rules, fighter)
    return [
        _declaration(fight, fighter, ESCAPE, None, escape_chance(fight, fighter)),
        *(_declaration(fight, fighter, AVERT, foe, chance(AVERT, foe)) for foe in foes),
        Choice("yield", f"yield {quote(fighter.name)}"),
    ]


def _more(fight: Wem3Fight) -> list[Choice]:
    standing = [fighter for fighter in fight.fighters if fighter.takes_turns]
    living = [fighter for fighter in fight.fighters if fighter.status != "dead"]
    wounded = [fighter for fighter in living if fighter.unhurt]
    return [
        _pick(fight, "declare for anyone", standing, _declarations, by=ANYONE),
        _pick(fight, "roll against an object", standing, _checks),
        _pick(fight, "take or lose a weapon", living, _weapons),
        _pick(fight, "hurt", living, hurts),
        _pick(fight, "heal", wounded, heals),
        Choice("look at what is locked in", "peek", "for your eyes only", key="l", by=RULING),
    ]


def _pick(
    fight: Wem3Fight, title: str, fighters: list[Fighter], then: ChoicesFor, by: str = RULING
) -> Choice:
    refusal = None if fighters else "This applies to nobody now"
    return Choice(
        title, for_anyone(fight, title.capitalize(), then, fighters), refusal=refusal, by=by
    )


def _checks(_: Wem3Fight, fighter: Fighter) -> list[Choice]:
    def form(pool: str) -> CommandForm:
        total = Blank("To beat", "7", f"{fighter.dice_in(pool)}d6 must come to more than this.")
        start = f"check {quote(fighter.name)} {pool}"
        return CommandForm(f"{fighter.name} rolls {spoken(pool)}", start, [total])

    return [
        Choice(spoken(pool), form(pool), f"{fighter.dice_in(pool)}d6")
        for pool in POOLS
        if fighter.dice_in(pool)
    ]


def _weapons(_: Wem3Fight, fighter: Fighter) -> list[Choice]:
    held = [each for each in WEAPONS if each in fighter.weapons]
    if "any" in fighter.weapons:
        held = [each for each in WEAPONS if fighter.full_rating(each) > 0]

    def toggle(weapon: Weapon) -> Choice:
        after = [each for each in WEAPONS if (each in held) != (each == weapon)]
        command = f"set {quote(fighter.name)}.weapons {','.join(after) or 'none'}"
        label = f"{'lose' if weapon in held else 'take'}: {weapon}"
        return Choice(label, command, f"{max(0, fighter.rating(weapon))}d6")

    return [toggle(weapon) for weapon in sorted(WEAPONS, key=lambda each: each not in held)]
