"""What came of amending a step, in parts that a screen can lay out."""

from typing import Literal, NamedTuple


class Remark(NamedTuple):
    """`advice` names a command to type. `was` and `now` are lines of a step's log."""

    kind: Literal["plain", "stopped", "advice", "was", "now"]
    text: str
    step: int | None = None

    @property
    def label(self) -> str:
        return "" if self.step is None else f"Step {self.step} {self.kind}"

    @property
    def line(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text
