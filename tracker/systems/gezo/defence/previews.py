"""Weighing a defence: its preview for the GM, and its cost to whoever must pick the best."""

from tracker.engine.actions.questions import Option
from tracker.engine.text import counted
from tracker.systems.gezo.damage.harm import Harm, harm_of
from tracker.systems.gezo.damage.wounds import bearable, burden
from tracker.systems.gezo.defence.defences import Defence
from tracker.systems.gezo.offence.attack_means import close_means
from tracker.systems.gezo.offence.blows import Blow, blow_at, impact_of, read, why_out_of_reach
from tracker.systems.gezo.offence.clashes import Clash, is_mixed, weigh_clash
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.techniques.effects import left_behind
from tracker.systems.gezo.techniques.lasting import lasting_effects
from tracker.systems.gezo.turns.actions import action_cost

# What the best defence reckons each thing to cost, in points of damage at 100 Vitality.
LOST_OFFENCE = 12
LOST_ACTION = 6
ONLY_CLASHING = 60  # Whoever spends every Action on fruitless clashes can never win.
BEING_HELD = 14
A_LASTING_EFFECT = 14
A_POINT_OF_RESERVE = 0.3
AN_INJURY = 15
A_DEADLY_WOUND = 200
A_RIPOSTE = -5
PARRY_WEAR = 0.5
# Harm dealt counts for less than harm taken, and the attacker may yet cancel.
HARM_DEALT = 0.5
OUT_OF_THE_QUESTION = 1e9


def best_of(fight: GezoFight, blow: Blow, options: list[Defence]) -> Defence:
    return best_first(fight, blow, options)[0]


def best_first(fight: GezoFight, blow: Blow, options: list[Defence]) -> list[Defence]:
    return sorted(options, key=lambda defence: _cost(fight, blow, defence))


def hurt(fight: GezoFight, fighter: Fighter, harm: Harm | None) -> float:
    if harm is None or harm.severity is None:
        return 0
    cost = harm.points * 100 / fighter.current_vitality
    if harm.severity in ("major", "lethal"):
        cost += AN_INJURY
    if harm.severity == "lethal" and (fight.rules.part(harm.region).vital or harm.region == "mind"):
        cost += A_DEADLY_WOUND
    return cost


def left_by(fight: GezoFight, blow: Blow) -> list[str]:
    return [word for each in blow.techniques for word in left_behind(fight, blow.attacker, each)]


def lasting_cost(fight: GezoFight, blow: Blow) -> float:
    """Nothing, if the target is under the same technique already."""
    if not (left := left_by(fight, blow)):
        return 0
    running = {each.name for each in lasting_effects(fight, blow.target) if not each.is_own}
    return (
        0
        if running.intersection(each.name for each in blow.techniques)
        else A_LASTING_EFFECT * len(left)
    )


def _cost(fight: GezoFight, blow: Blow, defence: Defence) -> float:
    defender = blow.target
    cost = hurt(fight, defender, defence.harm)
    if defence.is_square:
        cost += lasting_cost(fight, blow)
    if defence.held_by is not None:
        cost += BEING_HELD
    if defence.commits and not defender.turn.no_offence:
        cost += _lost_offence(fight, blow)
    if defence.parry:
        cost += A_RIPOSTE if defence.parry.result == "perfect" else PARRY_WEAR
    counter_technique = defence.counter.means.technique if defence.counter else None
    if technique := defence.safeguard or counter_technique:
        cost += A_POINT_OF_RESERVE * (technique.physical + technique.spiritual)
    if defence.counter:
        cost += LOST_ACTION + _counter_cost(fight, blow, defence, defence.counter)
    return cost


def _lost_offence(fight: GezoFight, blow: Blow) -> float:
    """A turn is worth more if its blows are sure to land, and one can stay up to strike them."""
    defender = blow.target
    answer = blow_at(fight, defender, blow.attacker, close_means(fight, defender))
    if "graze" in fight.rules.bands[read(fight, answer).band].free:
        return LOST_OFFENCE
    if why_out_of_reach(fight, defender, blow.attacker, answer.means):
        return LOST_OFFENCE
    if fells(fight, defender, traded(fight, blow)):
        return LOST_OFFENCE
    each = hurt(fight, blow.attacker, traded(fight, answer))
    return max(LOST_OFFENCE, each * defender.actions_left)


def fells(fight: GezoFight, fighter: Fighter, harm: Harm | None) -> bool:
    return harm is not None and burden(fighter) + harm.points >= bearable(fight, fighter)


def _counter_cost(fight: GezoFight, blow: Blow, defence: Defence, counter: Blow) -> float:
    if defence.kind == "trade":
        return -HARM_DEALT * hurt(fight, blow.attacker, traded(fight, counter))
    # Equals who chose clashes that nobody wins would fight for ever.
    if is_mixed(blow, counter) or (clash := weigh_clash(fight, blow, counter)).winner is None:
        return OUT_OF_THE_QUESTION
    disarming = ONLY_CLASHING if blow.target.actions_left < 2 else 0
    if clash.winner is not counter:
        return hurt(fight, blow.target, clash.harm) + lasting_cost(fight, blow) + disarming
    dealt = hurt(fight, blow.attacker, clash.harm)
    return -HARM_DEALT * dealt + (disarming if dealt < LOST_ACTION else 0)


def traded(fight: GezoFight, counter: Blow) -> Harm:
    return harm_of(fight, counter.target, impact_of(fight, counter))


def as_option(fight: GezoFight, blow: Blow, defence: Defence) -> Option:
    parts = [preview(fight, blow, defence)]
    if defence.commits:
        parts.append("gives up attacks")
    if defence.safeguard:
        parts.append(defence.safeguard.cost)
    if defence.counter:
        parts.append(_price(defence.counter))
    return Option(defence.word, defence.word, " · ".join(parts))


def _price(counter: Blow) -> str:
    if (technique := counter.means.technique) is None:
        return "1 Action"
    return f"{counted(action_cost(counter.attacker, technique), 'Action')}, {technique.cost}"


def told(verb: str, harm: Harm | None) -> str:
    """'takes 5 Minor'."""
    return f"{verb} {harm}" if harm and harm.severity else "no harm"


def result_of(fight: GezoFight, blow: Blow, defence: Defence, verb: str) -> str:
    """'takes 5 Minor, bound'."""
    left = left_by(fight, blow) if defence.is_square else []
    wound = [told(verb, defence.harm)] if blow.means.wounds or not left else []
    return ", ".join([*wound, *left])


def clash_result(fight: GezoFight, clash: Clash, own: Blow) -> str:
    if clash.winner is None or clash.harm is None:
        return "no harm"
    verb = "deals" if clash.winner is own else "takes"
    return result_of(fight, clash.winner, Defence("take", harm=clash.harm), verb)


def preview(fight: GezoFight, blow: Blow, defence: Defence) -> str:
    """What would come of a defence, in a few words."""
    taken = result_of(fight, blow, defence, "takes")
    if defence.held_by:
        taken = "held" if defence.held_by == blow.region else f"held by the {defence.held_by}"
    if defence.parry:
        return {
            "perfect": f"Perfect, Riposte {defence.parry.riposte}",
            "works": "no harm",
            "fails": f"fails: {taken}",
        }[defence.parry.result]
    if defence.counter is None:
        return taken
    if defence.kind == "trade":
        return f"{taken}, deals {traded(fight, defence.counter).points}"
    clash = weigh_clash(fight, blow, defence.counter)
    if clash.harm:
        outcome = clash_result(fight, clash, defence.counter)
    else:
        outcome = "a struggle" if clash.locks else "no harm"
    return f"{outcome}, if the GM allows" if is_mixed(blow, defence.counter) else outcome
