"""What a post says of the blows that are coming: their working, and the defences left open."""

from collections.abc import Iterator

from tracker.engine.text import counted
from tracker.engine.views.elements import Bullet
from tracker.engine.views.viewer import PLAYERS
from tracker.systems.gezo.defence.defence_question import whence
from tracker.systems.gezo.defence.defences import Defence, defences
from tracker.systems.gezo.offence.blows import Blow, impact_of, read
from tracker.systems.gezo.offence.coming_blows import restored
from tracker.systems.gezo.sheet import CONCEALED
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.views.public_reserves import without_traps
from tracker.systems.gezo.words import title
from tracker.systems.gezo.working import must_show, working_of


def coming_blows(fight: GezoFight) -> list[Bullet]:
    # An Action spent on a Trap must not show as a trade that is missing.
    fight = without_traps(fight, PLAYERS)
    incoming = fight.state.incoming
    coming = [(incoming.blow, incoming.can_wait)] if incoming and incoming.blow else []
    coming += [(each, True) for each in fight.state.coming]
    blows = [(restored(fight, each), counters) for each, counters in coming]
    return [
        Bullet(_headline(fight, blow), list(_details(fight, blow, counters)))
        for blow, counters in blows
        if not (blow.attacker.unseen or blow.target.unseen)
    ]


def _headline(fight: GezoFight, blow: Blow) -> str:
    attacker, target = blow.attacker.public_name, blow.target.public_name
    text = f"{attacker}'s {blow.means.noun} at {target}'s {blow.region}{whence(fight, blow)}"
    if blow.centre is not None:
        text += ", over an area"
    if (technique := blow.means.technique) and (hits := technique.hits - blow.hits_made) > 1:
        text += f", {counted(hits, 'hit')}"
    return text


def _details(fight: GezoFight, blow: Blow, counters: bool) -> Iterator[str]:
    attacker, target, reading = blow.attacker, blow.target, read(fight, blow)
    options = defences(fight, blow, reading, counters)
    impact = impact_of(fight, blow)
    wounds = blow.means.wounds and blow.means.style != "grab"
    own = [reading.speed, impact.power] if wounds else [reading.speed]
    own += [each.parry.theirs for each in options if each.parry and not target.has(CONCEALED)]
    if lines := working_of(fight, own, attacker):
        yield from (each.in_full for each in blow.techniques)
        yield from lines
        if wounds:
            yield f"Against {title(impact.against)}, and {title(impact.cap)} at most"
    # A band, or the defences that it leaves, would give a closed sheet's Reflex away.
    if not must_show(fight, target):
        return
    yield from (
        f"{target.public_name}'s {each}" for each in working_of(fight, [reading.reflex], target)
    )
    yield f"Band: {reading if must_show(fight, attacker) else title(reading.band)}"
    yield f"Options: {_listed([each for each in options if not each.commits])}"
    if committed := _listed([each for each in options if each.commits]):
        yield f"Or, giving up the turn's attacks: {committed}"


def _listed(options: list[Defence]) -> str:
    """A defender's techniques go unnamed until they are used."""
    words = (each.word if each.kind == "redirect" else each.kind for each in options)
    return ", ".join(dict.fromkeys(words))
