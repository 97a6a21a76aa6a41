"""Blows that have been declared, and wait for their targets' own turns (lines 29 and 32)."""

from tracker.systems.gezo.offence.attack_means import Means, speed_of
from tracker.systems.gezo.offence.blows import Blow, impact_of
from tracker.systems.gezo.state import ComingBlow, GezoFight


def must_wait(fight: GezoFight, blow: Blow) -> bool:
    """The fallen write no posts, so a blow at one of them lands at once."""
    return fight.rules.posts and blow.target.present


def keep_for_later(fight: GezoFight, blow: Blow) -> None:
    fight.state.coming.append(stored(fight, blow))
    fight.log(f"{blow.title} comes at {blow.target.name}'s {blow.region}", public=True)


def stored(fight: GezoFight, blow: Blow) -> ComingBlow:
    """A declaration binds, so the blow keeps its speed and force, whatever befalls its maker."""
    means = blow.means
    return ComingBlow(
        attacker=blow.attacker.id,
        target=blow.target.id,
        means=means.name,
        style=means.style,
        technique=means.technique,
        link=blow.link,
        region=blow.region,
        precise=blow.precise,
        riposte=blow.riposte,
        ruled_band=blow.ruled_band,
        centre=blow.centre,
        origin=blow.origin,
        hits_made=blow.hits_made,
        speed=blow.speed or speed_of(fight, blow.attacker, means),
        force=impact_of(fight, blow).power,
    )


def restored(fight: GezoFight, coming: ComingBlow) -> Blow:
    everyone = fight.state.combatants
    weapon = None if coming.technique else fight.rules.weapons.get(coming.means)
    return Blow(
        attacker=everyone[coming.attacker],
        target=everyone[coming.target],
        means=Means(coming.means, coming.style, weapon, coming.technique),
        link=coming.link,
        region=coming.region,
        precise=coming.precise,
        riposte=coming.riposte,
        ruled_band=coming.ruled_band,
        centre=coming.centre,
        origin=coming.origin,
        hits_made=coming.hits_made,
        speed=coming.speed,
        force=coming.force,
    )


def unanswered(fight: GezoFight) -> list[ComingBlow]:
    """The blow whose defence is being chosen, and then all that wait."""
    incoming = fight.state.incoming
    first = [incoming.blow] if incoming and incoming.blow and incoming.can_wait else []
    return [*first, *fight.state.coming]


def put_off(fight: GezoFight) -> None:
    """Withdraw the open question of defence. Its blow waits, ahead of the others."""
    fight.state.coming = unanswered(fight)
    fight.state.incoming = None
