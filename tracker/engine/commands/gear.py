"""Defining gear in a fight, and taking it out. `Table` keeps the result for later fights."""

from collections.abc import Mapping

from tracker.engine.fight import AnyFight
from tracker.engine.gear.catalogues import without_piece
from tracker.engine.gear.changes import defined, every_piece, require_spare
from tracker.engine.gear.definitions import described, read_name, unlike
from tracker.engine.gear.owners import equipment_of, owners_of, require_known_gear
from tracker.engine.language.arguments import keyword, pairs, required
from tracker.engine.language.commands import Commands, Result
from tracker.engine.language.kinds import TEXT, Kind, named, one_of
from tracker.engine.language.words import quote
from tracker.engine.log.entries import Ruled

COMMANDS = Commands()


def _every_name(fight: AnyFight) -> list[str]:
    return [piece.name for piece in every_piece(fight)]


def _figure_names(fight: AnyFight) -> list[str]:
    rows = [piece.catalogue.row for piece in every_piece(fight)]
    return list(dict.fromkeys(name for row in rows for name in row.model_fields))


NEW_NAME = Kind(
    lambda fight, word: read_name(equipment_of(fight), word.text),
    lambda fight: map(quote, _every_name(fight)),
)


@COMMANDS.declare(
    "gear",
    required("name", NEW_NAME),
    keyword("like", named("gear", _every_name), "ITEM"),
    pairs("figures", Kind(TEXT.read, _figure_names)),
)
def gear(
    fight: AnyFight, name: str, like: str | None = None, figures: Mapping[str, str] | None = None
) -> Result:
    """Define gear of your own, or change any. With no `like`, it is a plain thing to carry."""
    equipment = equipment_of(fight)
    old, piece = equipment.find(fight.rules, name), defined(fight, name, like, figures or {})
    fight.rules = equipment.with_pieces(fight.rules, [piece])
    for owner in owners_of(fight, piece.name):
        require_known_gear(fight, owner)
        fight.system.adjust(fight, owner, [])
    if old and old != piece:
        text = f"{piece.name} has {unlike(piece, old)} (was {unlike(old, piece)})"
    else:
        text = f"{piece.name} ({described(piece)})"
    fight.log(f"Gear: {text}", event=Ruled())
    return Result(piece.name)


@COMMANDS.declare("gear off", required("name", one_of("gear", _every_name)))
def gear_off(fight: AnyFight, name: str) -> Result:
    """Delete gear of your own that nobody has."""
    piece = next(piece for piece in every_piece(fight) if piece.name == name)
    require_spare(fight, piece, "be deleted")
    fight.rules = without_piece(fight.rules, piece)
    fight.log(f"Gear: {name} is deleted ({described(piece)})", event=Ruled())
    return Result(name)
