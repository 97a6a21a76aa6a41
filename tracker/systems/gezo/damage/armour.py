"""Armour: one set for the whole body, or light pieces that each wear out alone (lines 258-265)."""

from typing import NamedTuple, TypeGuard

from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.words import SUITS, OuterPiece, Piece, Region, Suit


class Armour(NamedTuple):
    piece: Piece | Suit
    durability: float
    hp: int


def _is_outer(piece: str) -> TypeGuard[OuterPiece]:
    return piece not in (*SUITS, "torso")


def _figures(fighter: Fighter, piece: Piece | Suit) -> Armour:
    durability, hp = fighter.armour_durability, fighter.armour_hp
    if not _is_outer(piece):
        return Armour(piece, durability, hp)
    return Armour(
        piece, fighter.piece_durability.get(piece, durability), fighter.piece_hp.get(piece, hp)
    )


def suit_of(fighter: Fighter) -> Suit | None:
    return next((suit for suit in SUITS if suit in fighter.armour), None)


def sound_armour(fighter: Fighter) -> list[Armour]:
    """What they wear that is not broken. Nothing is worn with a set."""
    if suit := suit_of(fighter):
        worn = [_figures(fighter, suit)]
    else:
        worn = [_figures(fighter, piece) for piece in dict.fromkeys(fighter.armour)]
    return [armour for armour in worn if armour.hp]


def armour_on(fight: GezoFight, fighter: Fighter, region: Region) -> Armour | None:
    part = fight.rules.part(region)
    if not (fighter.armour_hp or fighter.piece_hp) or region == "mind" or part.within != "none":
        return None
    if suit := suit_of(fighter):
        armour = _figures(fighter, suit)
    elif part.piece != "none" and part.piece in fighter.armour:
        armour = _figures(fighter, part.piece)
    else:
        return None
    return armour if armour.hp else None


def wear_down(fighter: Fighter, armour: Armour, loss: int) -> None:
    if _is_outer(armour.piece):
        fighter.piece_hp[armour.piece] = armour.hp - loss
        return
    # A piece that took its HP from `armour_hp` keeps it.
    for piece, _, hp in sound_armour(fighter):
        if _is_outer(piece):
            fighter.piece_hp[piece] = hp
    fighter.armour_hp -= loss
