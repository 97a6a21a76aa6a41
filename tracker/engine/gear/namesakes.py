"""Gear that arrives where its name may mean something else. It always keeps its figures."""

from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.gear.catalogues import Piece, piece_named
from tracker.engine.gear.definitions import unlike


class Arrival(NamedTuple):
    pieces: list[Piece]  # To be added, or put in the place of their namesakes.
    names: dict[str, str]  # What each newcomer is called from here on.
    remarks: list[str]  # Each reads on from "Ada's".


def arrival_of(
    newcomers: Sequence[Piece], known: Sequence[Piece], spare: Collection[str]
) -> Arrival:
    """A newcomer replaces a namesake that is spare, and takes a number beside any other."""
    arrival = Arrival([], {}, [])
    # Those with no namesake go first, so that a numbered name is never one that is yet to come.
    for newcomer in sorted(newcomers, key=lambda each: bool(piece_named(known, each.name))):
        here = [*arrival.pieces, *known]
        piece = piece_named(here, newcomer.name)
        if piece is None:
            piece = newcomer
        elif piece.row != newcomer.row:
            figures = f"({unlike(newcomer, piece)}; the other has {unlike(piece, newcomer)})"
            if piece.name in spare and piece.name not in arrival.names.values():
                piece = newcomer._replace(name=piece.name)
                remark = "replaces another of that name, which nobody else has"
            else:
                piece = _numbered(newcomer, here)
                remark = f"is not the one already here, so it is named {piece.name}"
            arrival.remarks.append(f"{newcomer.name} {remark} {figures}")
        if piece not in here:
            arrival.pieces.append(piece)
        arrival.names[newcomer.name] = piece.name
    return arrival


def _numbered(newcomer: Piece, known: Sequence[Piece]) -> Piece:
    """With the first number that is free, or that an earlier copy of it was given."""
    stem = newcomer.name[: limits.NAME_LENGTH - len(" 9999")]
    numbered = (newcomer._replace(name=f"{stem} {number}") for number in count(2))
    candidates = (piece_named(known, each.name) or each for each in numbered)
    return next(each for each in candidates if each.row == newcomer.row)
