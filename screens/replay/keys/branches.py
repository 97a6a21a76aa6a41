"""What if: taking over from any step, the tree of branches, and two outcomes side by side."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from screens.toolkit.drawing.cells import fit, fit_name, padded, width_of
from screens.toolkit.keys import Hint, Keys
from screens.toolkit.modes.picker import Item, Picker, confirm
from screens.toolkit.modes.text_input import TextInput
from screens.toolkit.modes.text_popup import WIDEST, TextPopup
from tracker.analysis.branches import BranchComparison, BranchRow, compare, shared_steps, tree
from tracker.analysis.recording import LineOfPlay
from tracker.engine.errors import Refusal
from tracker.engine.language.words import quote
from tracker.engine.text import counted
from tracker.engine.views.elements import Line, Span, line

if TYPE_CHECKING:
    from screens.replay.screen import ReplayScreen

BRANCH_KEYS = Keys(group="What if")

BORDERS_AND_GAPS = 10


@BRANCH_KEYS.on("take_over", "o")
def take_over(screen: "ReplayScreen") -> None:
    """Play on from this step. Whatever came after it stays, as a branch of its own."""
    position, branch = screen.cursor.position, screen.line.branch
    step_id, encounter = screen.line.ids[position], screen.encounter
    if (step_id, branch) == encounter.history.place[:2]:
        screen.lunge.navigation.return_to_fight(screen.table)
        return

    def agree() -> None:
        cancel = ["undo"] if encounter.unfinished else []
        screen.run(*cancel, f"goto {position} branch={branch + 1}")
        screen.lunge.navigation.return_to_fight(screen.table)

    yes = "Yes, play on from here" if screen.cursor.at_end else "Yes, play on as a new branch"
    if encounter.unfinished:
        yes = "Yes, and cancel the open question"
    confirm(screen, f"Take over at step {position}?", yes, agree)


@BRANCH_KEYS.on("branches", "b")
def branches(screen: "ReplayScreen") -> None:
    """Show the tree of branches: look at one, name it, or compare it with this one."""
    screen.open(BranchTree(screen, screen.line.branch))


class BranchTree(Picker):
    def __init__(self, screen: "ReplayScreen", branch: int) -> None:
        self.replay_screen = screen
        self.branch_rows = tree(screen.encounter)
        # Each keeps the number that the commands know it by.
        items = [
            Item(
                f"{lines}{row.name}",
                partial(self._look, row),
                f"{'▶' if row.current else ' '} {row.outcome}",
                key=str(row.branch + 1),
                note=_note(row),
            )
            for row, lines in zip(self.branch_rows, _tree_lines(self.branch_rows), strict=True)
        ]
        start = [row.branch for row in self.branch_rows].index(branch)
        super().__init__(screen, "Branches", items, start=start)

    def press(self, key: str) -> bool:
        if action := {"n": self._name, "c": self._compare}.get(key):
            action(self.branch_rows[self.index])
            return True
        return super().press(key)

    def hints(self) -> list[Hint]:
        own = [Hint("enter", "look"), Hint("c", "compare"), Hint("n", "name")]
        return [Hint("↑↓", "move"), *own, Hint("escape", "close")]

    def _look(self, row: BranchRow) -> None:
        """From where the two part, or from the same step if that comes earlier."""
        screen = self.replay_screen
        other = LineOfPlay(screen.encounter, row.branch)
        screen.look_at(
            row.branch, min(screen.cursor.position, shared_steps(screen.line, other) + 1)
        )

    def _name(self, row: BranchRow) -> None:
        screen = self.replay_screen

        def submit(name: str) -> None:
            screen.run(f"branch rename {row.branch + 1} {quote(name)}")
            screen.look_at(screen.line.branch, screen.cursor.position)
            screen.open(BranchTree(screen, row.branch))

        screen.open(TextInput(screen, "Name", submit, row.name, "A name for this branch"))

    def _compare(self, row: BranchRow) -> None:
        """With the branch on screen, or if it is that one, with the one that it left."""
        screen, names = self.replay_screen, {each.branch: each.name for each in self.branch_rows}
        candidates = [screen.line.branch, row.parent, *names]
        other = next((each for each in candidates if each not in (None, row.branch)), None)
        if other is None:
            raise Refusal(
                f"There is one branch so far; {screen.key_for('take_over')} starts another"
            )
        pair = sorted([other, row.branch])
        left, right = (LineOfPlay(screen.encounter, branch) for branch in pair)
        room = min(screen.app.size.width, WIDEST)
        lines = _side_by_side([names[branch] for branch in pair], compare(left, right), room)
        screen.open(TextPopup(screen, f"They part after step {shared_steps(left, right)}", lines))


def _tree_lines(rows: Sequence[BranchRow]) -> Iterator[str]:
    """The lines that join each branch to the one that it left."""
    for index, row in enumerate(rows):
        later = rows[index + 1 :]
        lines = ["│ " if _goes_on(level, later) else "  " for level in range(1, row.level)]
        if row.level:
            lines.append("├ " if _goes_on(row.level, later) else "╰ ")
        yield "".join(lines)


def _goes_on(level: int, later: Sequence[BranchRow]) -> bool:
    return next((each.level for each in later if each.level <= level), 0) == level


def _note(row: BranchRow) -> str:
    note = f"{row.name}: {counted(row.steps, 'step')}; {row.outcome}."
    if row.parent is not None:
        note += f" It branches off after step {row.shared}, with: {row.first_command}."
    return f"{note} ▶ The fight is on this branch." if row.current else note


def _label(row: BranchComparison) -> str:
    if row.what == "Fate":
        return row.fighter
    return f"  {row.what}" if row.fighter else row.what


def _side_by_side(names: list[str], rows: list[BranchComparison], room: int) -> list[Line]:
    """What differs is marked, and of what does not, only each fighter's fate is given."""
    rows = [row for row in rows if row.differs or row.what == "Fate" or not row.fighter]
    left = max(map(width_of, [names[0], *(row.left for row in rows)]))
    right = max(map(width_of, [names[1], *(row.right for row in rows)]))
    # Labels have a third of the room, and whatever more the values can spare.
    most_labels = max(room // 3, room - BORDERS_AND_GAPS - 2 * max(left, right))
    labels = min(most_labels, max(width_of(_label(row)) for row in rows))
    most = (room - labels - BORDERS_AND_GAPS) // 2
    width = min(most, left)

    def column(text: str, cells: int) -> str:
        return padded(fit_name(text, cells), cells + 2)

    heading = column("", labels + 2) + column(names[0], width) + fit(names[1], most)
    lines = [line(heading, "accent")]
    for row in rows:
        values = column(row.left or "-", width) + fit(row.right or "-", most)
        lines.append(
            [
                Span(column(_label(row), labels), "strong" if row.what == "Fate" else "dim"),
                Span("± " if row.differs else "  ", "warn"),
                Span(values, "plain" if row.differs else "dim"),
            ]
        )
    return lines
