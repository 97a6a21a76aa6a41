"""Moving through history: back, forward, and from one line of play to another."""

from tracker.engine.encounter import Encounter, Outcome
from tracker.engine.errors import Refusal
from tracker.engine.history.steps import History
from tracker.engine.language.arguments import keyword, many, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import TEXT, Kind, read_label, whole
from tracker.engine.language.words import Word, quote
from tracker.engine.text import counted, fold, pick

COMMANDS = Commands()


def _read_branch(encounter: Encounter, word: Word) -> int:
    """A branch's number, as its index."""
    number: int = whole(1).read(encounter, word)
    if number > len(encounter.history.place.branches):
        raise Refusal(f"There is no branch {number}; branch lists them", "value")
    return number - 1


BRANCH = Kind(_read_branch)


@COMMANDS.declare("undo")
def undo(encounter: Encounter) -> Outcome:
    """Take back the last step, or cancel an action that is waiting for an answer."""
    if encounter.unfinished:
        return encounter.cancel()
    history = encounter.history
    if history.depth == 0:
        raise Refusal("There is nothing to undo")
    step = history.step(history.place.head)
    history.move_to(step.parent)
    return Outcome(lines=[f"Undone: {encounter.with_whose_turn(step.command)}"])


@COMMANDS.declare("redo")
def redo(encounter: Encounter) -> Outcome:
    """Take the next step again, along the line last visited."""
    encounter.require_no_question()
    history = encounter.history
    ahead = history.line()[history.depth + 1 :]
    if not ahead:
        raise Refusal("There is nothing to redo")
    step = encounter.with_whose_turn(history.step(ahead[0]).command)
    history.move_to(ahead[0])
    return Outcome(lines=[f"Redone: {step}"])


@COMMANDS.declare("goto", required("depth", whole(), "N"), keyword("branch", BRANCH, "BRANCH"))
def goto(encounter: Encounter, depth: int, branch: int | None = None) -> Outcome:
    """Go to step N of the current line of play, or of a numbered branch."""
    encounter.require_no_question()
    history = encounter.history
    history.move_to(history.id_at(depth, branch), branch)
    return Outcome(lines=[f"At step {depth} of {len(history.line()) - 1}"])


@COMMANDS.declare("branch", looks=True)
def list_branches(encounter: Encounter) -> Outcome:
    """List the lines of play. Playing on from an earlier step starts a new one."""
    history = encounter.history
    branches, lines = [], []
    for index, (name, tip) in enumerate(history.place.branches):
        steps, current = history.depth_of(tip), index == history.place.branch
        branches.append({"name": name, "steps": steps, "current": current})
        mark = " (current)" if current else ""
        lines.append(f"{index + 1}. {name}: {counted(steps, 'step')}{mark}")
    return Outcome(branches, lines=lines)


@COMMANDS.declare("branch name", many("words", TEXT, "NAME"))
def name_branch(encounter: Encounter, words: list[str]) -> Outcome:
    """Name the current line of play."""
    name = _rename(encounter.history, encounter.history.place.branch, words)
    return Outcome(lines=[f"This branch is now {name}"])


@COMMANDS.declare("branch rename", required("branch", BRANCH), many("words", TEXT, "NAME"))
def rename_branch(encounter: Encounter, branch: int, words: list[str]) -> Outcome:
    """Name a numbered branch, without going to it."""
    name = _rename(encounter.history, branch, words)
    return Outcome(lines=[f"Branch {branch + 1} is now {name}"])


def _rename(history: History, branch: int, words: list[str]) -> str:
    name, branches = read_label(" ".join(words)), list(history.place.branches)
    if any(fold(other.name) == fold(name) for other in branches[:branch] + branches[branch + 1 :]):
        raise Refusal(f"Another branch is already named {name}", "name")
    branches[branch] = branches[branch]._replace(name=name)
    history.place = history.place._replace(branches=tuple(branches))
    return name


def _branch_names(encounter: Encounter) -> list[str]:
    return [branch.name for branch in encounter.history.place.branches]


@COMMANDS.declare(
    "branch switch",
    many("words", Kind(TEXT.read, lambda encounter: map(quote, _branch_names(encounter))), "NAME"),
)
def switch_branch(encounter: Encounter, words: list[str]) -> Outcome:
    """Go to the end of another line of play, by its name or number."""
    encounter.require_no_question()
    names, typed = _branch_names(encounter), " ".join(words)
    numbers = [str(number) for number in range(1, len(names) + 1)]
    by_number = typed in numbers and typed not in names
    index = int(typed) - 1 if by_number else names.index(pick("branch", typed, names))
    encounter.history.move_to(encounter.history.place.branches[index].tip, index)
    return Outcome(lines=[f"At the end of {names[index]}"])
