"""Who goes first in a round, and who declares next (lines 426-435, 534-537)."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from operator import attrgetter

from tracker.engine.actions.questions import Rule, roll
from tracker.engine.dice.rolls import Pool
from tracker.engine.dice.sums import Sum, Term
from tracker.engine.text import listing
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.countdown.rates import movement_of
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter

TIE_DIE = Pool(10)
MOST_NAMED = 6


def _scores(fight: CountdownFight, fighter: Fighter) -> tuple[float, ...]:
    abilities = abilities_of(fight.rules, fighter)
    sums = (
        movement_of(fight.rules, fighter),
        abilities.motor,
        abilities.strength,
        abilities.melee,
        abilities.missile,
    )
    return (*(each.total for each in sums), fighter.endurance, fighter.willpower)


def set_order(fight: CountdownFight) -> Rule[None]:
    """Those who tie on every score roll until they differ, and keep their rolls."""
    standing = [each for each in fight.fighters if each.takes_turns]
    scores = {each.id: _scores(fight, each) for each in standing}

    def place(fighter: Fighter) -> tuple[float, ...]:
        return (*scores[fighter.id], *fighter.tie_rolls)

    rolled: set[str] = set()
    while True:
        begun = Counter(key[:end] for key in map(place, standing) for end in range(len(key) + 1))
        if not (tied := [each for each in standing if begun[place(each)] > 1]):
            break
        for fighter in tied:
            die = yield from roll("initiative", fighter, TIE_DIE, "to break a tie for initiative")
            fighter.tie_rolls.append(die.total)
            rolled.add(fighter.id)
    standing.sort(key=place, reverse=True)
    fight.state.order = [each.id for each in standing]
    _log_ties(fight, [each for each in standing if each.id in rolled])


def _log_ties(fight: CountdownFight, rollers: list[Fighter]) -> None:
    if 0 < len(rollers) <= MOST_NAMED:
        dice = [
            Sum.of(each.name, *(Term("d10", face) for face in each.tie_rolls)) for each in rollers
        ]
        fight.log(
            f"The dice break a tie: {listing((each.name for each in rollers), 'then')}", sums=dice
        )


def first_in_turn(fight: CountdownFight, fighters: list[Fighter]) -> Fighter:
    """The first of `in_turn`, found without ranking the rest."""
    longest_ago = min([each.last_turn for each in fighters])
    tied = {each.id: each for each in fighters if each.last_turn == longest_ago}
    ranked = next((each for each in fight.state.order if each in tied), None)
    return tied[ranked] if ranked else next(iter(tied.values()))


def everyone_in_turn(fight: CountdownFight) -> list[Fighter]:
    """As `in_turn` gives them, but with no Python run for each, which a crowd would feel."""
    everyone = fight.state.combatants
    ids = dict.fromkeys(chain(fight.state.order, everyone))
    return sorted(filter(None, map(everyone.get, ids)), key=attrgetter("last_turn"))


def in_turn(fight: CountdownFight, fighters: Iterable[Fighter]) -> list[Fighter]:
    """Of those with equal points, whoever had a turn most lately comes last."""
    places = {fighter_id: place for place, fighter_id in enumerate(fight.state.order)}
    return sorted(fighters, key=lambda each: (each.last_turn, places.get(each.id, len(places))))
