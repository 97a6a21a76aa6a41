"""Summons, which fight as anyone does, with pressure of their own (line 74)."""

from tracker.engine.commands.fighters import add, remove
from tracker.engine.fighters.sheets import as_text
from tracker.engine.text import spelled_as
from tracker.systems.gezo.mobility.tiles import around, can_dash_to
from tracker.systems.gezo.sheet import Fighter, Summoning
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.techniques.definition import Technique

FURTHEST_ARRIVAL = 3


def _entry_of(fight: GezoFight, technique: Technique) -> str | None:
    return spelled_as(technique.summons, fight.library.sheets(fight.system.name))


def why_not_summon(fight: GezoFight, user: Fighter, technique: Technique) -> str | None:
    if "summon" not in technique.effect:
        return None
    if user.summoning:
        return f"{user.name} is a summon, and cannot summon another"
    if _entry_of(fight, technique) is None:
        return f"The roster has no sheet named {technique.summons}"
    return None


def summons_of(fight: GezoFight, summoner: Fighter) -> dict[str, Fighter]:
    """By the techniques that brought them."""
    return {
        each.summoning.name: each
        for each in fight.fighters
        if each.summoning and each.summoning.summoner == summoner.id and each.status != "dead"
    }


def summon(fight: GezoFight, user: Fighter, technique: Technique, beside: Fighter) -> None:
    """It needs no wait to join, and takes the place of the last that this technique brought."""
    if "summon" not in technique.effect or (entry := _entry_of(fight, technique)) is None:
        return
    if old := summons_of(fight, user).get(technique.name):
        dismiss(fight, old)
    near = (spot for tiles in range(FURTHEST_ARRIVAL) for spot in around(beside.at, tiles + 1))
    at = next((spot for spot in near if can_dash_to(fight, beside, spot)), beside.at)
    keys = {
        "side": user.side,
        "at": str(at),
        "joins_in": "0",
        "player": "off",
        "defence": user.defence,
        "hidden": as_text(user.hidden),
    }
    add(fight, entry, copies=1, from_=entry, keys=keys)
    fight.fighters[-1].summoning = Summoning(
        name=technique.name,
        summoner=user.id,
        turns=technique.turns or None,
        upkeep=technique.upkeep,
        reserve=technique.upkeep_reserve,
    )


def keep_up(fight: GezoFight, fighter: Fighter) -> None:
    """As a summon's own turn ends, it runs down, and its summoner pays for the next."""
    summoning = fighter.summoning
    if summoning is None or (summoner := fight.find(summoning.summoner)) is None:
        return
    if summoning.turns is not None:
        summoning.turns -= 1
    if summoning.turns == 0 or summoning.upkeep > summoner.left_in(summoning.reserve):
        dismiss(fight, fighter)
    else:
        summoner.draw_on(summoning.reserve, summoning.upkeep)


def dismiss_the_masterless(fight: GezoFight) -> None:
    for fighter in [each for each in fight.fighters if each.summoning and each.status != "dead"]:
        summoner = fight.find(fighter.summoning.summoner) if fighter.summoning else None
        if summoner is None or not summoner.takes_turns:
            dismiss(fight, fighter)


def dismiss(fight: GezoFight, fighter: Fighter) -> None:
    remove(fight, [fighter])
