"""The secret vote (line 39). The log says who has locked in, and never what."""

from tracker.facade import (
    EACH_FIGHTER,
    FIGHTER,
    FIGHTERS,
    Commands,
    Refusal,
    Result,
    one_of,
    optional,
    required,
)
from tracker.systems.wem3.autopilot import plan, ranked_attacks, ranked_foes
from tracker.systems.wem3.avert_and_escape import why_not_avert
from tracker.systems.wem3.contests import why_no_dice
from tracker.systems.wem3.reveal import announcement
from tracker.systems.wem3.skills import ATTACKS, AVERT, PASS, SKILLS
from tracker.systems.wem3.state import Declaration, Fighter, Wem3Fight

COMMANDS = Commands()

AIMED = (*ATTACKS, AVERT)  # The other skills serve against whoever attacks.


def why_not_declare(
    fight: Wem3Fight, fighter: Fighter, skill: str, target: Fighter | None = None
) -> str | None:
    if target is not None and target.side == fighter.side:
        return f"{target.name} is on {fighter.name}'s side"
    too_late = why_not_avert(fight, fighter, target) if skill == AVERT else None
    return why_no_dice(fighter, skill) or too_late


def lock_in(fight: Wem3Fight, fighter: Fighter, declaration: Declaration) -> None:
    fight.log(f"{fighter.name} locks in{' again' if fighter.locked_in else ''}", public=True)
    fighter.declared = declaration


@COMMANDS.declare(
    "declare",
    required("fighter", EACH_FIGHTER, "NAME"),
    optional("skill", one_of("skill", (*SKILLS, PASS))),
    optional("target", FIGHTER),
    in_fight=True,
    secret=True,
    open_to="fighter",
    wording="declare[ {skill}][ at {target}]",
)
def declare(
    fight: Wem3Fight, fighter: Fighter, skill: str = "", target: Fighter | None = None
) -> None:
    """Choose this round's skill, in secret until `reveal`. The autopilot fills in what you omit."""
    _require_present(fighter)
    if not skill and target is None:
        lock_in(fight, fighter, plan(fight, fighter))
        return
    if not skill and target is not None:
        skill = next(iter(ranked_attacks(fight.rules, fighter, target)), ATTACKS[0])
    target = _aim(fight, fighter, skill, target) if skill in AIMED else None
    if reason := why_not_declare(fight, fighter, skill, target):
        # What is overruled is logged, and the real reason would give the choice away.
        fight.forbid(f"a rule against {fighter.name}'s choice" if fight.forced else reason)
    lock_in(fight, fighter, Declaration(skill=skill, target=target.id if target else None))


def _aim(fight: Wem3Fight, fighter: Fighter, skill: str, target: Fighter | None) -> Fighter:
    if target is None:
        foes = ranked_foes(fight, fighter)
        if not foes:
            raise Refusal(f"{fighter.name} has no foe left")
        return min(foes, key=lambda foe: skill == AVERT and foe.id in fighter.averts_tried)
    if target is fighter:
        raise Refusal("Nobody can be their own target")
    _require_present(target)
    return target


def _require_present(fighter: Fighter) -> None:
    if not fighter.takes_turns:
        raise Refusal(f"{fighter.name} is out of the fight ({fighter.status})")


@COMMANDS.declare("peek", optional("fighters", FIGHTERS, "NAME"), in_fight=True, looks=True)
def peek(fight: Wem3Fight, fighters: list[Fighter] | None = None) -> Result:
    """Show the GM alone what has been locked in. Nothing is logged."""
    value: dict[str, dict[str, str | None] | None] = {}
    lines = ["Locked in, and not yet revealed:"]
    for fighter in fighters or [each for each in fight.fighters if each.takes_turns]:
        if declared := fighter.declared:
            target = fight.find(declared.target)
            aimed_at = target.name if target else None
            value[fighter.name] = {"skill": declared.skill, "target": aimed_at}
            lines.append(f"{fighter.name} {announcement(declared.skill, target)}")
        else:
            value[fighter.name] = None
            lines.append(f"{fighter.name} has not locked in")
    return Result(value, lines)


@COMMANDS.declare(
    "yield", required("fighter", EACH_FIGHTER, "NAME"), in_fight=True, open_to="fighter"
)
def give_up(fight: Wem3Fight, fighter: Fighter) -> None:
    """Give up, openly and at once. Attacks already declared on this fighter lapse."""
    _require_present(fighter)
    fight.set_status(fighter, "yielded")
