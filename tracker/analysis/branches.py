"""The lines of play taken together: their tree, and two outcomes side by side."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from tracker.analysis.recording import LineOfPlay
from tracker.analysis.report import FighterRecord, Report, report_on
from tracker.engine.encounter import Encounter


class BranchRow(NamedTuple):
    """A branch, in its place in the tree."""

    branch: int
    name: str
    parent: int | None  # The branch that it left.
    level: int  # How many branchings lead to it.
    shared: int  # How many steps it has in common with its parent.
    steps: int
    first_command: str  # The first that is its own.
    outcome: str
    current: bool


class BranchComparison(NamedTuple):
    """One row of a comparison. Without a fighter's name it is about the whole fight."""

    fighter: str
    what: str
    left: str
    right: str

    @property
    def differs(self) -> bool:
        return self.left != self.right


def tree(encounter: Encounter) -> list[BranchRow]:
    """Every branch, each followed by those that left it, the earliest to leave first."""
    place = encounter.history.place
    lines = [LineOfPlay(encounter, branch) for branch in range(len(place.branches))]
    limbs = []
    for branch, line in enumerate(lines):
        in_common = [shared_steps(line, earlier) for earlier in lines[:branch]]
        shared = max(in_common, default=0)
        first = line.command(shared + 1) if in_common and shared < line.last else ""
        board = line.view(line.last).board
        limb = BranchRow(
            branch=branch,
            name=place.branches[branch].name,
            parent=in_common.index(shared) if in_common else None,
            level=0,
            shared=shared,
            steps=line.last,
            first_command=first,
            outcome=board.verdict or board.clock,
            current=branch == place.branch,
        )
        limbs.append(limb)
    return list(_in_order(limbs))


def _in_order(limbs: list[BranchRow]) -> Iterator[BranchRow]:
    waiting = limbs[:1]
    while waiting:
        limb = waiting.pop()
        yield limb
        children = [each for each in limbs if each.parent == limb.branch]
        children.sort(key=lambda each: (each.shared, each.branch), reverse=True)
        waiting += [each._replace(level=limb.level + 1) for each in children]


def shared_steps(one: LineOfPlay, other: LineOfPlay) -> int:
    pairs = zip(one.ids[1:], other.ids[1:], strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def compare(left: LineOfPlay, right: LineOfPlay) -> list[BranchComparison]:
    """How two lines of play came out. Fighters are matched by name."""
    ours, theirs = _facts(report_on(left)), _facts(report_on(right))
    fighters = list(dict.fromkeys(fighter for fighter, _ in ours | theirs))
    rows = [BranchComparison(*key, ours.get(key, ""), theirs.get(key, "")) for key in ours | theirs]
    return sorted(rows, key=lambda row: fighters.index(row.fighter))


def _facts(report: Report) -> dict[tuple[str, str], str]:
    facts = {
        ("", "Outcome"): report.outcome,
        ("", "Rounds"): str(report.rounds),
        ("", "Steps"): str(report.steps),
    }
    for record in report.fighters:
        facts |= {(record.name, what): text for what, text in _facts_about(record).items()}
    return facts


def _facts_about(record: FighterRecord) -> dict[str, str]:
    return {
        "Fate": record.fate,
        **record.gauges,
        "Harm": "; ".join(record.wounds) or "none",
        "Hits": f"{record.hits} of {record.attacks}",
    }
