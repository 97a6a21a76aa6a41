"""Where a defender may choose to end a dodge (lines 137-140 and 146-150)."""

from tracker.engine.actions.questions import Ask, Option, Rule, ask
from tracker.engine.space.geometry import Point
from tracker.systems.gezo.defence.areas import ways_out_of
from tracker.systems.gezo.defence.defences import Defence, step_distance
from tracker.systems.gezo.mobility.facing import bearing
from tracker.systems.gezo.mobility.tiles import around, can_dash_to, tiles_between
from tracker.systems.gezo.offence.blows import Blow
from tracker.systems.gezo.state import GezoFight

# It begins as no other defence does, so that their words can be shortened as before.
EVADE = "evade"
HOP = Option("up", "up", "a quick hop")


def evade_option(dodge: Defence) -> Option:
    detail = "choose where to dodge"
    return Option(EVADE, "evade…", f"{detail} · gives up attacks" if dodge.commits else detail)


def choose_goal(fight: GezoFight, blow: Blow, dodge: Defence) -> Rule[Defence]:
    """The same dodge, to a tile of the defender's choosing."""
    dodger = blow.target

    def question() -> Ask | None:
        goals = _goals(fight, blow)
        options = [Option(word, word.upper(), f"to {goal}") for word, goal in goals.items()]
        if dodge.kind == "step" and not dodger.altitude:
            options.append(HOP)
        if not options:
            return None
        usual = next((word for word in goals if goals[word] == dodge.goal), options[0].word)
        text = f"Where does {dodger.name} dodge to?"
        return Ask("where", dodger, text, options, usual, text)

    word = yield from ask(question)
    if word == HOP.word:
        return dodge._replace(goal=None, hops=True)
    return dodge._replace(goal=_goals(fight, blow).get(word or "", dodge.goal))


def _goals(fight: GezoFight, blow: Blow) -> dict[str, Point]:
    """By their words: 'ne', or 'ne 3' for a tile that is three away."""
    dodger = blow.target
    if blow.centre is not None:
        spots = ways_out_of(fight, blow, blow.centre)
    else:
        distances = range(1, step_distance(dodger) + 1)
        near = [spot for distance in distances for spot in around(dodger.at, distance)]
        spots = [spot for spot in near if can_dash_to(fight, dodger, spot)]
    goals: dict[str, Point] = {}
    for spot in spots:
        word, tiles = bearing(dodger.at, spot), tiles_between(dodger.at, spot)
        goals.setdefault(word if tiles == 1 else f"{word} {tiles}", spot)
    return goals
