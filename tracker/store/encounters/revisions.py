"""Telling a later save of a file from an older or diverged copy, without asking any clock."""

import os
import re
from typing import NamedTuple

REMEMBERED = 16
MARK_LENGTH = 8
_WRITTEN = re.compile(r"([0-9]{1,15}):(.+)")


class Revision(NamedTuple):
    """It is written as `3:c.b.a`: the count of saves, and a random mark for each of the last."""

    saves: int
    marks: tuple[str, ...]

    @classmethod
    def read(cls, text: str) -> "Revision":
        if written := _WRITTEN.fullmatch(text):
            return cls(int(written[1]), tuple(written[2].split(".")))
        return cls(0, (text[:MARK_LENGTH],) if text else ())

    def __str__(self) -> str:
        return f"{self.saves}:{'.'.join(self.marks)}"

    def next(self) -> "Revision":
        mark = os.urandom(MARK_LENGTH // 2).hex()
        return Revision(self.saves + 1, (mark, *self.marks)[:REMEMBERED])

    def comes_from(self, earlier: "Revision") -> bool:
        """Whether this is that save, or is known to have been made from it."""
        gap = self.saves - earlier.saves
        return gap >= 0 and self.marks[gap : gap + 1] == earlier.marks[:1]

    def may_come_from(self, earlier: "Revision") -> bool:
        return self.comes_from(earlier) or self.saves - earlier.saves >= len(self.marks)
