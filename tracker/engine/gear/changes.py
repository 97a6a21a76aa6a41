"""What a change of gear would come to. Nothing here alters the fight."""

from collections.abc import Mapping

from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight, Fight
from tracker.engine.gear.catalogues import Piece, piece_named
from tracker.engine.gear.definitions import plain_thing, with_figures
from tracker.engine.gear.owners import equipment_of, owners_of
from tracker.engine.text import listing


def every_piece(fight: AnyFight) -> list[Piece]:
    """The fight's gear, and then whatever the GM has made elsewhere since it began."""
    equipment = fight.system.equipment
    here = equipment.pieces(fight.rules) if equipment else []
    own = fight.library.own_gear(fight.system.name)
    return here + [piece for piece in own if not piece_named(here, piece.name)]


def defined(fight: AnyFight, name: str, like: str | None, figures: Mapping[str, str]) -> Piece:
    """What `gear` would make."""
    equipment, known = equipment_of(fight), every_piece(fight)
    old = piece_named(known, name)
    pattern = piece_named(known, like or name) or plain_thing(equipment, name)
    if old and old.catalogue != pattern.catalogue:
        require_spare(fight, old, "become another type of gear")
    return with_figures(pattern._replace(name=old.name if old else name), figures)


def require_spare(fight: AnyFight, piece: Piece, to: str) -> None:
    if equipment_of(fight).find(fight.library.shipped_rules(fight.system.name), piece.name):
        raise Refusal(f"{piece.name} comes with the game, so it cannot {to}")
    if owners := [fighter.name for fighter in owners_of(fight, piece.name)]:
        raise Refusal(f"{piece.name} cannot {to} while it is with {listing(owners[:4])}")


def worked_out(fight: AnyFight, piece: Piece) -> list[str]:
    """Its figures with an ordinary fighter."""
    system, equipment = fight.system, equipment_of(fight)
    rules = equipment.with_pieces(fight.rules, [piece])
    trial: AnyFight = Fight(system, system.state_type(), rules, fight.library)
    fighter = trial.state.combatants["c1"] = system.fighter_type(id="c1")
    system.adjust(trial, fighter, [])
    system.arrive(trial, fighter, [])
    return equipment.work_out(trial, fighter, piece)
