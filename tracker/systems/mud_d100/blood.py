"""Bleeding (lines 115-118), and binding wounds."""

from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.language.arguments import optional
from tracker.engine.language.commands import ACTOR, Commands
from tracker.engine.state import Status
from tracker.engine.walking import why_out_of_reach
from tracker.systems.mud_d100.body import bleeding, flow_of, free_arms
from tracker.systems.mud_d100.checks import lay_low
from tracker.systems.mud_d100.rules import D100Rules
from tracker.systems.mud_d100.state import D100Fight, Fighter
from tracker.systems.mud_d100.weapons import is_beast

COMMANDS = Commands()


def status_by_blood(rules: D100Rules, fighter: Fighter) -> Status:
    if fighter.blood > rules.injuries.dead_at * fighter.endurance:
        return "dead"
    return "unconscious" if fighter.blood > fighter.endurance else "active"


def follow_blood(fight: D100Fight, fighter: Fighter) -> None:
    """Fall to the loss of blood, or come back from it if the GM has given some back."""
    if fighter.status in ("dead", "escaped") and not fighter.drained:
        return
    status = status_by_blood(fight.rules, fighter)
    if status != "active":
        lay_low(fight, fighter, status, "from loss of blood")
    elif fighter.drained:
        fight.set_status(fighter, "active")
    fighter.drained = status != "active"


def rate_of(rules: D100Rules, fighter: Fighter) -> int:
    """The bleeding points that the end of this round will add."""
    return 0 if fighter.status in ("dead", "escaped") else bleeding(rules, fighter)


def rounds_awake(rules: D100Rules, fighter: Fighter) -> int | None:
    """How many more ends of a round leave a bleeding fighter conscious."""
    rate = rate_of(rules, fighter)
    return (fighter.endurance - fighter.blood) // rate if rate else None


def bleed(fight: D100Fight, fighter: Fighter) -> None:
    if rate := rate_of(fight.rules, fighter):
        fighter.blood += rate
        text = (
            f"{fighter.name} bleeds {rate}: {fighter.blood} against Endurance {fighter.endurance}"
        )
        fight.log(text, public=fighter.numbers_or(f"{fighter.name} bleeds"))
        follow_blood(fight, fighter)


def why_not_bind(fight: D100Fight, binder: Fighter, patient: Fighter) -> str | None:
    if not rate_of(fight.rules, patient):
        return f"{patient.name} is not bleeding"
    if not free_arms(fight.rules, binder) or is_beast(fight.rules, binder):
        return f"{binder.name} has no hand to bind with"
    return why_out_of_reach(fight, binder, patient)


@COMMANDS.declare(
    "bind",
    optional("patient", FIGHTER, "NAME"),
    in_fight=True,
    open_to=ACTOR,
    wording="bind a wound[ of {patient}'s]",
)
def bind(fight: D100Fight, patient: Fighter | None = None) -> Rule[None]:
    """Spend the turn binding the worst bleeding wound: one's own, or that of someone in reach.

    It holds from the start of the binder's next turn, unless a stun comes first.
    """
    binder = fight.actor()
    patient = patient or binder
    if not rate_of(fight.rules, patient):
        raise Refusal(f"{patient.name} is not bleeding")
    fight.forbid(why_not_bind(fight, binder, patient))
    binder.binding = patient.id
    binder.deeds[fight.state.round] = "bind"
    whose = "a wound" if patient is binder else f"{patient.name}'s wound"
    fight.log(f"{binder.name} begins to bind {whose}", public=True)
    yield from fight.system.end_turn(fight)


def finish_binding(fight: D100Fight, binder: Fighter) -> None:
    patient, binder.binding = fight.find(binder.binding), None
    if patient is None or not rate_of(fight.rules, patient):
        return
    wound = max(patient.wounds, key=lambda wound: flow_of(fight.rules, wound))
    wound.bound = True
    whose = "the" if patient is binder else f"{patient.name}'s"
    fight.log(f"{binder.name} has bound {whose} {wound.region}", public=True)
