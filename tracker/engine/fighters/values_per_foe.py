"""Values that depend on a second fighter, worked out only for the one who is asked about."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Generic, TypeVar

from tracker.engine.state import F

T = TypeVar("T")


class ByName(Mapping[str, T], Generic[F, T]):
    """A value for each of these fighters, as in `ada.now.attack_against.bran`."""

    def __init__(self, fighters: Iterable[F], value_for: Callable[[F], T]) -> None:
        self._fighters = {fighter.name: fighter for fighter in fighters}
        self._value_for = value_for

    def __getitem__(self, name: str) -> T:
        return self._value_for(self._fighters[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._fighters)

    def __len__(self) -> int:
        return len(self._fighters)
