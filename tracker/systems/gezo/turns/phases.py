"""Team phases: a whole side takes its turns, in any order, before the next (lines 32-36)."""

from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.language.arguments import required
from tracker.engine.language.commands import ACTOR, Commands
from tracker.systems.gezo.autopilot import stalemates
from tracker.systems.gezo.damage.healing import regenerate
from tracker.systems.gezo.defence.parries import recover_parry
from tracker.systems.gezo.mobility import hazards
from tracker.systems.gezo.offence import clashes, holds
from tracker.systems.gezo.offence.pressure import apply_pressure, lift_pressure
from tracker.systems.gezo.sheet import Fighter, Turn
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.techniques import afflictions, bindings, lasting, summons
from tracker.systems.gezo.turns import answers, join_and_escape

COMMANDS = Commands()


def line_up(fight: GezoFight) -> None:
    """Set the order of a round: side by side, and within each as they were added."""
    state = fight.state
    state.sides = list(dict.fromkeys([*state.sides, *(each.side for each in fight.fighters)]))
    ranked = sorted(fight.fighters, key=lambda fighter: state.sides.index(fighter.side))
    state.order = [fighter.id for fighter in ranked]
    for fighter in ranked:
        fighter.acted = False


def enter_order(fight: GezoFight, newcomer: Fighter) -> None:
    """They go last in their side's phase, and sit this round out if that has passed."""
    order = fight.state.order
    team = [each for id_ in order if (each := fight.find(id_)) and each.side == newcomer.side]
    order.insert(order.index(team[-1].id) + 1 if team else len(order), newcomer.id)
    newcomer.acted = bool(team) and all(each.acted for each in team)


def next_turn(fight: GezoFight) -> Rule[None]:
    while fight.anyone_left:
        for fighter_id in fight.state.order:
            if (fighter := fight.find(fighter_id)) is None or fighter.acted:
                continue
            if fighter.present:
                yield from open_turn(fight, fighter)
                return
            yield from _sit_out(fight, fighter)
        stalemates.take_stock(fight)
        fight.pass_time(fight.rules.encounters.round_seconds)
        fight.state.round += 1
        line_up(fight)
    fight.begin_turn(None)


def open_turn(fight: GezoFight, fighter: Fighter) -> Rule[None]:
    fight.begin_turn(fighter)
    yield from answers.answer_blows(fight, fighter)
    if fight.state.cutting_in:
        yield from let_cut_in(fight)
        return
    if fighter.turn.opened or not fighter.present:
        return
    fighter.turn.opened, fighter.in_motion = True, False
    regenerate(fight, fighter)
    yield from afflictions.suffer_afflictions(fight, fighter)
    yield from hazards.fall(fight, fighter)
    part_the_fallen(fight)
    bindings.strain(fight, fighter)
    holds.resist(fight, fighter)
    hazards.hold_breath(fight, fighter)
    yield from clashes.compare_again(fight, fighter)
    join_and_escape.elude(fight, fighter)


def close_turn(fight: GezoFight, fighter: Fighter) -> None:
    apply_pressure(fight, fighter)
    recover_parry(fight, fighter)
    lasting.run_down(fight, fighter)
    join_and_escape.keep_running(fighter)
    fighter.mark("·")
    fighter.turn, fighter.acted = Turn(), True
    summons.keep_up(fight, fighter)


def _sit_out(fight: GezoFight, fighter: Fighter) -> Rule[None]:
    yield from answers.answer_blows(fight, fighter)
    fighter.turn, fighter.acted = Turn(), True
    lift_pressure(fight, fighter)
    if fighter.takes_turns:
        join_and_escape.wait_to_join(fight, fighter)
    elif fighter.status in ("unconscious", "yielded"):
        regenerate(fight, fighter)
        yield from hazards.fall(fight, fighter)
        hazards.hold_breath(fight, fighter)


def part_the_fallen(fight: GezoFight) -> None:
    summons.dismiss_the_masterless(fight)
    holds.drop_broken_holds(fight)
    clashes.drop_broken_struggles(fight)


def cut_in(fight: GezoFight, fighter: Fighter) -> Rule[None]:
    """Give someone the turn now. Whoever had it takes it up again afterwards."""
    order = fight.state.order
    order.remove(fighter.id)
    order.insert(order.index(fight.actor().id), fighter.id)
    fighter.acted = False
    yield from open_turn(fight, fighter)


def let_cut_in(fight: GezoFight) -> Rule[None]:
    """Whoever stepped in while a question was open has the turn, now that it is settled."""
    fighter, fight.state.cutting_in = fight.find(fight.state.cutting_in), None
    if fighter and fight.active and fighter is not fight.active:
        yield from cut_in(fight, fighter)


def why_not_next(active: Fighter, fighter: Fighter) -> str | None:
    if fighter.side != active.side:
        return f"It is not the phase of {fighter.side}"
    if fighter.acted:
        return f"{fighter.name} has had a turn this round"
    if active.turn.assaults or active.turn.moved:
        return f"{active.name} is in the middle of a turn; end it first"
    return None


@COMMANDS.declare(
    "turn",
    required("fighter", FIGHTER, "NAME"),
    in_fight=True,
    open_to=ACTOR,
    wording="let {fighter} go first",
)
def turn(fight: GezoFight, fighter: Fighter) -> Rule[None]:
    """Let another of the side whose phase it is go first."""
    active = fight.actor()
    if fighter is active:
        raise Refusal(f"It is already {fighter.name}'s turn")
    if not fighter.present:
        raise Refusal(f"{fighter.name} is not in the fight")
    fight.forbid(why_not_next(active, fighter))
    fight.log(f"{fighter.name} goes before {active.name}", public=True)
    yield from cut_in(fight, fighter)
