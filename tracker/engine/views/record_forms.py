"""How the named things in a list on a sheet, such as techniques, are made and changed."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from tracker.engine.state import F
from tracker.engine.views.forms import Blank

Record = Mapping[str, Any]  # As plain JSON. It has a "name".
Texts = Mapping[str, str]  # By key.

GameFight = TypeVar("GameFight")


class Sample(NamedTuple):
    """What a new record may start from."""

    name: str
    about: str
    record: Record


class RecordForm(ABC, Generic[GameFight, F]):
    """The roster and the fight screen both draw it. None of these may change the fight."""

    noun: str

    @abstractmethod
    def samples(self) -> list[Sample]: ...

    @abstractmethod
    def outline(self, record: Record) -> str:
        """One line, for a list."""

    @abstractmethod
    def texts(self, record: Record) -> dict[str, str]:
        """Every key, as it would be typed."""

    @abstractmethod
    def blanks(self, fight: GameFight, texts: Texts) -> list[Blank]:
        """Those that matter as the texts now stand, each with its `key`. It never refuses."""

    @abstractmethod
    def record(self, texts: Texts) -> dict[str, Any]:
        """What the texts come to. A refusal begins with the key at fault, if there is one."""

    @abstractmethod
    def work_out(self, fight: GameFight, fighter: F, record: Record) -> list[str]:
        """Its figures in this fighter's hands. A line that begins with "!" is a warning."""

    @abstractmethod
    def command(self, fighter: F, old: Record | None, new: Record) -> str:
        """What makes the change in a fight."""

    @abstractmethod
    def removal(self, fighter: F, record: Record) -> str: ...
