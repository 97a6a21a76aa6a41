"""The fumble, shock, stumble and kill rolls, and being stunned (lines 140-167)."""

from tracker.engine.actions.each_fighter import EACH_FIGHTER
from tracker.engine.actions.questions import Rule, roll
from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.engine.errors import Refusal
from tracker.engine.language.arguments import required
from tracker.engine.language.commands import Commands, Result
from tracker.engine.language.kinds import one_of
from tracker.engine.rule_numbers.terms import source_of
from tracker.engine.state import Status
from tracker.engine.walking import PRONE
from tracker.systems.mud_d100.levels import D100, Level, clamped, grade
from tracker.systems.mud_d100.rules import D100Rules
from tracker.systems.mud_d100.skills import penalties
from tracker.systems.mud_d100.state import STUNNED, D100Fight, Due, Fighter, Wound
from tracker.systems.mud_d100.weapons import let_fall, pick_weapon
from tracker.systems.mud_d100.words import ARMS, CHECKS, LEGS, VITALS, Check, Region

COMMANDS = Commands()


def kill_roll_for(rules: D100Rules, fighter: Fighter, region: Region, points: int) -> Due | None:
    table = rules.checks
    if region not in VITALS or points < table.kill_from:
        return None
    steps = 1 + (points - table.kill_from) // table.kill_step
    return Due(who=fighter.id, check="kill", cause="wound", modifier=table.kill_penalty * steps)


def rolls_for(rules: D100Rules, fighter: Fighter, wound: Wound) -> list[Due]:
    """The rolls that a new wound calls for, the gravest first."""
    table, who = rules.checks, fighter.id
    kill = kill_roll_for(rules, fighter, wound.region, wound.points)
    due = [kill] if kill else []
    if wound.points > rules.injuries.serious_above:
        due.append(Due(who=who, check="shock"))
        if wound.region in ARMS:
            due.append(Due(who=who, check="fumble", cause="injury", modifier=table.fumble_injury))
        if wound.region in LEGS:
            due.append(Due(who=who, check="stumble", cause="injury", modifier=table.stumble_injury))
    return due


def target_of(fight: D100Fight, fighter: Fighter, due: Due) -> Sum:
    table = fight.rules.checks

    def scaled(label: str, score: int, factor: str = "per_point") -> Term:
        return Term(label, getattr(table, factor) * score, source_of(table, factor))

    condition = scaled("Condition", fighter.endurance, "condition")
    if due.check == "kill":
        terms = [condition]
    elif due.check == "shock":
        injury, fatigue, _ = penalties(fighter)
        terms = [condition, injury._replace(source=HOUSE), fatigue._replace(source=HOUSE)]
    elif due.check == "fumble":
        grip = table.two_handed if pick_weapon(fight.rules, fighter).two_handed else 0
        terms = [scaled("Dexterity", fighter.dexterity), scaled("two-handed", grip)]
    else:
        light = fight.state.scene.get("light", "")
        for_light = Term(f"light: {light}", table.light.get(light, 0), source_of(table, "light"))
        terms = [scaled("Agility", fighter.agility), for_light]
    label = f"{fighter.name}'s {due.check} roll"
    return clamped(fight.rules, Sum.of(label, *terms, Term(due.cause, due.modifier)))


def why_needless(fight: D100Fight, fighter: Fighter, check: Check) -> str | None:
    """Why the roll could change nothing."""
    if fighter.status in ("dead", "escaped") or (
        fighter.status == "unconscious" and check != "kill"
    ):
        return f"{fighter.name} is {fighter.status}"
    if check == "fumble" and not pick_weapon(fight.rules, fighter).held:
        return f"{fighter.name} has no weapon in hand"
    if check == "stumble" and fighter.has(PRONE):
        return f"{fighter.name} is already prone"
    return None


def make_due_rolls(fight: D100Fight) -> Rule[None]:
    queue = fight.state.due
    while queue:
        fighter = fight.state.combatants[queue[0].who]
        if why_needless(fight, fighter, queue[0].check) is None:
            yield from _make_roll(fight, fighter, queue[0])
        del queue[0]


def _make_roll(fight: D100Fight, fighter: Fighter, due: Due) -> Rule[Level]:
    rolled = yield from roll(
        due.check,
        fighter,
        D100,
        f"for the {due.check} roll",
        lambda: f"{target_of(fight, fighter, due).total:g} or less",
    )
    target = target_of(fight, fighter, due)
    level = grade(fight.rules, rolled.total, target.total)
    told = f"{fighter.name} {'passes' if level.succeeded else 'fails'} a {due.check} roll"
    text = f"{told}: {rolled.total} against {target.total:g}"
    if due.check == "shock":  # The only roll in which the level matters.
        text += f", {level.spoken}"
    fight.log(text, public=told, sums=[target])
    if not level.succeeded and why_needless(fight, fighter, due.check) is None:
        _fail(fight, fighter, due.check, level)
    return level


def _fail(fight: D100Fight, fighter: Fighter, check: Check, level: Level) -> None:
    if check == "kill":
        fighter.drained = False
        lay_low(fight, fighter, "dead", "of the wound")
    elif check == "fumble":
        let_fall(fight, fighter, pick_weapon(fight.rules, fighter).name)
    elif check == "stumble":
        fall(fight, fighter)
    elif level is Level.CF:
        lay_low(fight, fighter, "unconscious", "from shock")
    else:
        fighter.gain(STUNNED)
        fighter.recovering = False
        fight.log(f"{fighter.name} is stunned", public=True)
        break_off(fight, fighter)


def fall(fight: D100Fight, fighter: Fighter) -> None:
    if not fighter.has(PRONE):
        fighter.gain(PRONE)
        fight.log(f"{fighter.name} falls prone", public=True)


def lay_low(fight: D100Fight, fighter: Fighter, status: Status, how: str) -> None:
    fight.set_status(fighter, status, how)
    fighter.lose(STUNNED)
    if status == "dead":
        fighter.lose(PRONE)
    else:
        fighter.gain(PRONE)
    break_off(fight, fighter)


def break_off(fight: D100Fight, fighter: Fighter) -> None:
    """A stun fails the task in hand."""
    if fighter.binding is not None:
        fighter.binding = None
        fight.log(f"{fighter.name} fails to bind the wound", public=True)


def begin_recovery(fighter: Fighter) -> None:
    """As a turn opens. A stun that the GM has timed runs its own course."""
    fighter.recovering = any(
        each.label == STUNNED and each.until is None for each in fighter.conditions
    )


def end_recovery(fight: D100Fight, fighter: Fighter) -> None:
    stun = next((each for each in fighter.conditions if each.label == STUNNED), None)
    if fighter.recovering and stun and stun.until is None:
        fighter.lose(STUNNED)
        fight.log(f"{fighter.name} is no longer stunned", public=not stun.secret)
    fighter.recovering = False


@COMMANDS.declare(
    "check",
    required("fighter", EACH_FIGHTER, "NAME"),
    required("kind", one_of("roll", CHECKS), "|".join(CHECKS)),
)
def check(fight: D100Fight, fighter: Fighter, kind: Check) -> Rule[Result]:
    """Call for a roll, with its consequences. Its value is true if it is passed."""
    if reason := why_needless(fight, fighter, kind):
        raise Refusal(reason)
    level = yield from _make_roll(fight, fighter, Due(who=fighter.id, check=kind))
    return Result(level.succeeded)
