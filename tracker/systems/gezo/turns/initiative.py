"""Which side has the first phase (lines 30-33)."""

from tracker.engine.actions.questions import Rule, roll
from tracker.engine.dice.rolls import Pool
from tracker.engine.numbers import figure
from tracker.systems.gezo.sheet import UNAWARE, Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.turns.rerolls import screws_the_dice

HANDS = ("rock", "paper", "scissors")  # Each beats the one before it.


def lead_of(fighters: list[Fighter], side: str) -> Fighter:
    team = [fighter for fighter in fighters if fighter.side == side and fighter.takes_turns]
    return max(team, key=lambda fighter: (fighter.present, fighter.lead, fighter.speed))


def surprised(fighter: Fighter) -> bool:
    return fighter.has(UNAWARE) and "battle-instinct" not in fighter.perks


def rank_sides(fight: GezoFight) -> Rule[list[str]]:
    leads: list[Fighter] = []
    for side in fight.sides_left():
        lead, place = lead_of(fight.fighters, side), len(leads)
        while place and (yield from _goes_before(fight, lead, leads[place - 1])):
            place -= 1
        leads.insert(place, lead)
    for lead in filter(surprised, leads):
        fight.log(f"{lead.name} is taken by surprise", public=True)
    _announce(fight, leads)
    for fighter in fight.fighters:
        fighter.lose(UNAWARE)
    return [lead.side for lead in leads]


def _announce(fight: GezoFight, leads: list[Fighter]) -> None:
    """To players, the first side in sight is led by the best of it whom they can see."""
    seen = [each for each in fight.fighters if each.takes_turns and not each.unseen]
    seeming = [lead_of(seen, lead.side) for lead in leads if any(e.side == lead.side for e in seen)]
    text = f"{_takes_it(leads[0])} (Speed {figure(leads[0].speed)})"
    fight.log(text, public=_takes_it(seeming[0]) if seeming else False, about=seeming[:1])


def _takes_it(lead: Fighter) -> str:
    return f"{lead.name} takes the initiative for {lead.side}"


def _goes_before(fight: GezoFight, lead: Fighter, rival: Fighter) -> Rule[bool]:
    if surprised(lead) != surprised(rival):
        return surprised(rival)
    if lead.speed != rival.speed:
        return lead.speed > rival.speed
    while True:
        theirs = yield from _show_hand(rival)
        own = yield from _show_hand(lead)
        text = f"Roshambo: {rival.name} shows {HANDS[theirs]}, {lead.name} {HANDS[own]}"
        fight.log(text, public=True)
        if own == theirs:
            continue
        wins = own == (theirs + 1) % len(HANDS)
        loser = rival if wins else lead
        if not (yield from screws_the_dice(fight, loser, f"{loser.name} loses at Roshambo")):
            return wins


def _show_hand(fighter: Fighter) -> Rule[int]:
    purpose = "for Roshambo (1 rock, 2 paper, 3 scissors)"
    rolled = yield from roll("roshambo", fighter, Pool(len(HANDS)), purpose)
    return rolled.total - 1
