"""The autopilot's choice of blow: a rough reckoning, far cheaper than weighing every defence."""

from tracker.engine.language.words import quote
from tracker.engine.views.choices import Suggestion
from tracker.systems.gezo.autopilot.stalemates import is_desperate
from tracker.systems.gezo.damage.armour import armour_on
from tracker.systems.gezo.damage.harm import Harm, harm_of
from tracker.systems.gezo.defence.areas import Area, caught_in, dash_from
from tracker.systems.gezo.defence.exchange import expected_defence
from tracker.systems.gezo.defence.parries import weigh_parry
from tracker.systems.gezo.defence.previews import (
    A_DEADLY_WOUND,
    BEING_HELD,
    LOST_ACTION,
    fells,
    hurt,
    lasting_cost,
    traded,
)
from tracker.systems.gezo.offence.attack_means import (
    CRUSH,
    GRAB,
    UNARMED,
    Means,
    basic_means,
    technique_means,
)
from tracker.systems.gezo.offence.attacks import why_not_feint
from tracker.systems.gezo.offence.blows import (
    BandReading,
    Blow,
    blow_at,
    impact_of,
    read,
    why_not_ready,
    why_out_of_reach,
)
from tracker.systems.gezo.offence.clashes import weigh_clash
from tracker.systems.gezo.offence.command_words import command_for
from tracker.systems.gezo.offence.holds import grip_of, holds_of
from tracker.systems.gezo.offence.marksmanship import accuracy_check, jam_check
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import stat
from tracker.systems.gezo.techniques.wind_up import spoiler_of
from tracker.systems.gezo.turns import actions
from tracker.systems.gezo.words import BandName, Region, title

# Roughly the share of its damage that a blow in each band gets through a good defence.
TELLING: dict[BandName, float] = {
    "full-miss": 0.02,
    "near-miss": 0.15,
    "narrow": 0.25,
    "pressured": 0.6,
    "near-hit": 0.9,
    "full-hit": 1,
}
SPENT_CRUSHING = 0.75  # Of the Actions of two turns, once a grab has taken one.
# These three are in points of damage.
A_POINT_OF_RESERVE = 0.05
A_POINT_WASTED = 0.3  # On a clash that hardly hurts, which a foe can repeat until none is left.
FEEBLE = 2


def ranked_blows(fight: GezoFight, fighter: Fighter, target: Fighter) -> list[Blow]:
    every = basic_means(fight, fighter) + technique_means(fighter)
    if (hold := grip_of(fight, fighter)) and hold.held == target.id:
        every.append(CRUSH)
    region = _weak_point(fight, target)
    blows = [
        blow_at(fight, fighter, target, means, "torso" if means.is_area else region)
        for means in every
        if not why_not_ready(fight, fighter, means)
        and not _catches_allies(fight, fighter, target, means)
    ]
    worths = [(_worth(fight, blow), blow) for blow in blows if not spoiler_of(fight, blow)]
    to_beat = max([FEEBLE, *(worth for worth, _ in worths)])
    worths = _allowing_for_counters(fight, worths + _grabs(fight, fighter, target, to_beat))
    worths.sort(key=lambda pair: -pair[0])
    return [blow for worth, blow in worths if worth > FEEBLE or _worth_trying(fight, blow)]


def _allowing_for_counters(
    fight: GezoFight, worths: list[tuple[float, Blow]]
) -> list[tuple[float, Blow]]:
    """Weigh the best blows against the real defence, until one stands. Few risk a fatal one."""
    weighed: list[tuple[float, Blow]] = []
    rough = sorted(worths, key=lambda pair: -pair[0])
    while rough and not any(worth >= rough[0][0] for worth, _ in weighed):
        worth, blow = rough.pop(0)
        if (net := _net_of_counter(fight, blow)) is None:
            weighed.append((worth, blow))
        elif net > -A_DEADLY_WOUND / 2 or is_desperate(fight, blow.attacker):
            weighed.append((min(worth, net), blow))
    return weighed + [pair for pair in rough if weighed]


def _net_of_counter(fight: GezoFight, blow: Blow) -> float | None:
    """What a blow gains if it is met by a trade or a clash; None if it would not be.

    One's own fall counts for twice the foe's.
    """
    attacker, target = blow.attacker, blow.target
    if not target.actions_left or why_out_of_reach(fight, attacker, target, blow.means):
        return None
    defence = expected_defence(fight, blow)
    if defence.counter is None:
        return None
    if defence.kind == "trade":
        dealt = BEING_HELD if defence.held_by else _gravity(fight, target, defence.harm)
        taken = traded(fight, defence.counter)
        return min(dealt, A_DEADLY_WOUND / 2) - _gravity(fight, attacker, taken)
    clash = weigh_clash(fight, blow, defence.counter)
    if clash.winner is blow:
        burnt = sum(each.physical + each.spiritual for each in blow.techniques)
        dealt = _gravity(fight, target, clash.harm)
        is_wasted = dealt <= FEEBLE and not is_desperate(fight, attacker)
        return LOST_ACTION + dealt - (A_POINT_WASTED * burnt if is_wasted else 0)
    return LOST_ACTION - _gravity(fight, attacker, clash.harm)


def _gravity(fight: GezoFight, fighter: Fighter, harm: Harm | None) -> float:
    return max(hurt(fight, fighter, harm), A_DEADLY_WOUND if fells(fight, fighter, harm) else 0)


def _grabs(
    fight: GezoFight, fighter: Fighter, target: Fighter, to_beat: float
) -> list[tuple[float, Blow]]:
    """A grab for the neck, if it would catch and hold, and its crushes outdo any blow."""

    def crushing(region: Region) -> float:
        crush = impact_of(fight, blow_at(fight, fighter, target, CRUSH, region))
        return SPENT_CRUSHING * hurt(fight, target, harm_of(fight, target, crush))

    if holds_of(fight, fighter) or holds_of(fight, target) or why_not_ready(fight, fighter, GRAB):
        return []
    lag = stat(fight, target, "strength").total - stat(fight, fighter, "strength").total
    if lag > fight.rules.grabs.leeway or crushing("neck") <= to_beat:
        return []
    grab = blow_at(fight, fighter, target, GRAB, "neck")
    caught_by = expected_defence(fight, grab, counters=False).held_by
    return [(worth, grab)] if caught_by and (worth := crushing(caught_by)) > to_beat else []


def _catches_allies(fight: GezoFight, fighter: Fighter, target: Fighter, means: Means) -> bool:
    caught = caught_in(fight, fighter, Area.about(fighter, means, target)) if means.is_area else []
    return any(each.side == fighter.side for each in caught)


def _worth_trying(fight: GezoFight, blow: Blow) -> bool:
    """A blow that will hardly tell still builds pressure, if it costs no reserves.

    One that could barely scratch only invites a trade, unless the foe is as harmless.
    """
    attacker, target, means = blow.attacker, blow.target, blow.means
    engaged = any(assault.real for assault in attacker.turn.assaults.values())
    if engaged and why_out_of_reach(fight, attacker, target, means):
        return False
    if means.technique:
        return _stings(fight, blow) and not _stings(fight, _plain_blow(fight, attacker, target))
    return _stings(fight, blow) or not _stings(fight, _plain_blow(fight, target, attacker))


def _plain_blow(fight: GezoFight, attacker: Fighter, target: Fighter) -> Blow:
    means = basic_means(fight, attacker)[0]
    return blow_at(fight, attacker, target, means, _weak_point(fight, target))


def _stings(fight: GezoFight, blow: Blow) -> bool:
    return hurt(fight, blow.target, harm_of(fight, blow.target, impact_of(fight, blow))) > FEEBLE


def _weak_point(fight: GezoFight, target: Fighter) -> Region:
    regions: tuple[Region, ...] = ("torso", "head", "neck")
    return next((each for each in regions if not armour_on(fight, target, each)), "torso")


def _worth(fight: GezoFight, blow: Blow) -> float:
    user, technique = blow.attacker, blow.means.technique
    harm = harm_of(fight, blow.target, impact_of(fight, blow))
    worth = (hurt(fight, blow.target, harm) + lasting_cost(fight, blow)) * _share_through(
        fight, blow
    )
    for check in (jam_check(fight, user, blow.means), accuracy_check(fight, blow)):
        worth *= check.chance if check else 1
    if technique is None:
        return worth
    if blow.centre is not None:
        caught = caught_in(fight, user, Area.about(user, blow.means, blow.target))
        worth *= sum(each.present for each in caught)
    worth *= technique.hits / max(1, actions.action_cost(user, technique))
    return worth - A_POINT_OF_RESERVE * (technique.physical + technique.spiritual)


def openness(fight: GezoFight, fighter: Fighter, foe: Fighter) -> float:
    """How much of the fighter's usual attack would get through."""
    means = basic_means(fight, fighter)[0]
    if means is UNARMED:
        means = next(iter(technique_means(fighter)), means)
    return _share_through(fight, blow_at(fight, fighter, foe, means))


def _share_through(fight: GezoFight, blow: Blow) -> float:
    reading = read(fight, blow)
    if blow.centre is None:
        return TELLING["full-miss" if _futile(fight, blow, reading) else reading.band]
    dash = dash_from(fight, blow, blow.centre, reading)
    return 0 if dash.is_clean else dash.share or 1


def feint_or_strike(fight: GezoFight, blow: Blow) -> Suggestion:
    fighter, target, reading = blow.attacker, blow.target, read(fight, blow)
    chants = any(technique.phase == "chant" for technique in blow.techniques)
    opening = not (fighter.turn.assaults or blow.riposte or chants)
    if opening and _futile(fight, blow, reading) and not why_not_feint(fight, fighter, target):
        return Suggestion(f"feint {quote(target.name)}", f"feint at {target.name}")
    if TELLING[reading.band] >= TELLING["pressured"] and blow.means is not GRAB:
        blow = _linked(blow)
    label = f"{blow.means.noun} at {target.name}'s {blow.region}"
    return Suggestion(command_for(blow), label, title(reading.band))


def _futile(fight: GezoFight, blow: Blow, reading: BandReading) -> bool:
    """Whether the target gets off for nothing, so that only more pressure will tell."""
    free = fight.rules.bands[reading.band].free
    return "dodge" in free or (
        "parry" in free and weigh_parry(fight, blow, reading).result != "fails"
    )


def _linked(blow: Blow) -> Blow:
    for technique in blow.attacker.techniques:
        if "link" in technique.tags and technique.phase == "none":
            linked = blow._replace(link=technique)
            if not actions.why_not_use(blow.attacker, *linked.techniques):
                return linked
    return blow
