"""The definitions that come with a sheet, under the heading `own_gear`."""

from tracker.engine.errors import Refusal
from tracker.engine.gear.catalogues import MOST_CARRIED, Piece
from tracker.engine.gear.definitions import read_piece
from tracker.store.files.plain_text import require_tame
from tracker.store.importing.cells import is_empty, read_value
from tracker.store.importing.records import HeadedValue, fault_at, quoted
from tracker.store.roster.sheet_preview import SheetPreviewer

EXAMPLE = '{"katana": {"like": "sword", "length": 40}}'


def read_own_gear(previewer: SheetPreviewer, field: HeadedValue | None) -> list[Piece]:
    equipment = previewer.system.equipment
    if equipment is None or field is None or is_empty(field.value):
        return []
    try:
        table = read_value(field.value, {}, False, "")
        require_tame(table)
    except Refusal as fault:
        raise fault_at(field.where, fault.message) from None
    if not isinstance(table, dict):
        raise fault_at(field.where, f"this must be a table of gear by name, such as {EXAMPLE}")
    if len(table) > 2 * MOST_CARRIED:
        raise fault_at(field.where, f"a sheet brings at most {2 * MOST_CARRIED} pieces of gear")
    pieces, known = [], equipment.pieces(previewer.rules)
    for name, definition in table.items():
        try:
            pieces.append(read_piece(equipment, name, definition, known))
        except Refusal as fault:
            raise fault_at(f"{field.where}, {quoted(name)}", fault.message) from None
    return pieces
