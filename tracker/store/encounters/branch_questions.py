"""Questions that were open in another copy of an encounter. Each waits at the end of a branch."""

from contextlib import suppress

from tracker.engine.encounter import Encounter, Memento, UnfinishedAction
from tracker.engine.errors import Refusal
from tracker.engine.history.diff import MISFITS
from tracker.engine.history.steps import History
from tracker.engine.state import Model
from tracker.engine.validation import validated
from tracker.store.encounters.integrity import check_fight
from tracker.store.files.tinydb_storage import Tables

TABLE = "questions"


class BranchQuestion(Model):
    step: int  # The id of the step after which the action began.
    unfinished: UnfinishedAction


def read_questions(extras: Tables, history: History) -> list[BranchQuestion]:
    """One that makes no sense is passed over."""
    found = []
    for document in extras.get(TABLE, {}).values():
        with suppress(Refusal):
            found.append(validated(BranchQuestion, document))
    return [each for each in found if 0 <= each.step <= len(history.encoded)]


def write_questions(extras: Tables, questions: list[BranchQuestion]) -> None:
    extras.pop(TABLE, None)
    if questions:
        documents = (each.model_dump(mode="json") for each in questions)
        extras[TABLE] = {str(number): each for number, each in enumerate(documents, 1)}


def resume_question(encounter: Encounter, extras: Tables, before: Memento) -> None:
    """If the GM has just gone to the end of a branch where a question waits, open it again."""
    history = encounter.history
    head, branch, branches, _ = history.place
    has_moved = (head, branch) != (before.place.head, before.place.branch)
    if encounter.unfinished or not has_moved or head != branches[branch].tip:
        return
    questions = read_questions(extras, history)
    if waiting := next((each for each in questions if each.step == head), None):
        encounter.unfinished = waiting.unfinished
        try:
            check_fight(encounter)
        except (Refusal, *MISFITS):
            encounter.unfinished = None
        else:
            write_questions(extras, [each for each in questions if each is not waiting])
