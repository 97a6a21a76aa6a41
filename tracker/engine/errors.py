"""The one way to say no."""

from typing import Literal

Code = Literal["syntax", "name", "value", "rule", "question", "storage", "internal"]


class Refusal(Exception):
    """A command that was not carried out. The message is one line that names the cause."""

    def __init__(self, message: str, code: Code = "rule") -> None:
        super().__init__(message)
        self.message = message
        self.code: Code = code


class UnusableFile(Refusal):
    """The fault lies in a file that the GM gave, and not in saving the fight."""
