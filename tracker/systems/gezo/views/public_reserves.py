"""The fight as players believe it to stand: as if nobody else knew a Trap, or had paid for one."""

from tracker.engine.views.game_views import as_if
from tracker.engine.views.viewer import Viewer
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.techniques.traps import traps_of


def without_traps(fight: GezoFight, viewer: Viewer) -> GezoFight:
    owners = {trap.owner for trap in fight.state.traps}
    owners |= {each.id for each in fight.fighters if any(own.is_trap for own in each.techniques)}
    owners -= viewer.own
    if not owners:
        return fight
    fighters = {
        each.id: _refunded(fight, each) if each.id in owners else each for each in fight.fighters
    }
    own = [trap for trap in fight.state.traps if trap.owner in viewer.own]
    return as_if(fight, combatants=fighters, traps=own)


def _refunded(fight: GezoFight, owner: Fighter) -> Fighter:
    seeming = owner.model_copy(deep=True)
    seeming.techniques = [each for each in seeming.techniques if not each.is_trap]
    seeming.turn.spent -= owner.turn.trap_actions
    for slot in owner.turn.trap_slots:
        seeming.turn.slots.remove(slot)
    for trap in traps_of(fight, owner):
        for reserve, paid in trap.paid.items():
            spent = seeming.size_of(reserve) - seeming.left_in(reserve)
            seeming.draw_on(reserve, -min(paid, spent))
    return seeming
