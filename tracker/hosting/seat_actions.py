"""Carrying out a seat's action or answer."""

from contextlib import suppress
from random import Random

from tracker.engine.actions.perform import carry_out
from tracker.engine.actions.runner import answer_text, run_unattended
from tracker.engine.commands.encounter import run_call
from tracker.engine.encounter import RULES_CHANGED, Outcome
from tracker.engine.errors import Refusal
from tracker.engine.language.calls import Call
from tracker.engine.language.words import quote, split_line
from tracker.engine.views.choices_by_viewer import options_for
from tracker.engine.views.known_fight import copy_without
from tracker.hosting.permissions import NOT_NOW, permitted
from tracker.hosting.seat_view import Revision, SeatView
from tracker.table import Table

ORDERS = ("order", "set")


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("The fight has moved on; look again first", "question")


def real_call(table: Table, seat: SeatView, call: Call, seen: Revision | None) -> Call:
    """What the seat's call comes to, if it may be given now. Without `seen`, nothing is stale."""
    if call.command.name == "answer" and not call.forced:
        return _real_answer(table, seat, call, seen)
    real = permitted(call, seat.fight, seat.known, seat.viewer)
    if seen and _is_stale(call, seen, seat.revision):
        raise Stale
    if seat.encounter.question and not call.command.aside:
        raise Refusal(seat.why_wait, "question") if seat.why_wait else Refusal(NOT_NOW)
    return real


def _is_stale(call: Call, seen: Revision, now: Revision) -> bool:
    """What several players do at once, such as declaring in secret, holds for a whole round."""
    if call.command.name in ORDERS:
        return False
    if call.command.secret or call.command.aside:
        return seen.round != now.round
    return seen.scene != now.scene


def _real_answer(table: Table, seat: SeatView, call: Call, seen: Revision | None) -> Call:
    if seat.question is None or table.question is None or table.question is RULES_CHANGED:
        raise Refusal("No question is open", "question")
    if not seat.is_asked:
        raise Refusal(f"That question is for {seat.question.who}")
    if seen and seen.question != seat.revision.question:
        raise Stale
    if not call.arguments:
        raise Refusal("The answer is empty", "value")
    text = answer_text(seat.question, " ".join(word.text for word in call.arguments))
    options = options_for(seat.fight, table.question, seat.viewer)
    real = next((word for word, shown in options.items() if shown.word == text), text)
    return table.resolve(split_line(f"answer {quote(real)}"))


def run_for_seat(seat: SeatView, call: Call, real: Call) -> Outcome:
    """Within `Table.change`. The rules word their refusals for the GM, so none is passed on."""
    is_a_throw = seat.question and seat.question.throw and call.command.name == "answer"
    try:
        return run_call(seat.encounter, real)
    except Refusal as refusal:
        if is_a_throw and refusal.code == "value":
            raise
        raise refusal_as_known(seat, call) or Refusal(NOT_NOW) from None


def refusal_as_known(seat: SeatView, call: Call) -> Refusal | None:
    """Why the call would be refused, were the fight no more than the seat knows."""
    if call.scope != "fight":
        return None
    trial = copy_without(seat.known, ())
    # That copy is made for menus, and a rule may stumble on what it lacks.
    with suppress(Exception):
        try:
            run_unattended(carry_out(trial, call), Random(0))
        except Refusal as refusal:
            return Refusal(refusal.message.removesuffix(" (force overrides this)"), refusal.code)
    return None
