"""The search that `/` opens."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from screens.toolkit.modes.picker import NO_MATCH, WORD_MATCH, Item, Picker, rank_of
from screens.toolkit.screen import BaseScreen
from tracker.engine.text import unaccented


class Findable(NamedTuple):
    items: list[Item]
    otherwise: list[Item]  # What is offered when nothing matches.


class Finder(Picker):
    """The best match is marked even if it is barred, so that Enter never does something else.

    `deeper` gives what lies within menus. That takes a while, so it waits for the first letter.
    None of it comes before a key that has the word in its name.
    """

    def __init__(
        self,
        screen: BaseScreen,
        findable: Callable[[], Findable],
        deeper: Callable[[], Sequence[Item]],
    ) -> None:
        items, self.otherwise = findable()
        super().__init__(screen, "Find", items, searched=True)
        self.findable, self.deeper = findable, deeper

    def renew(self) -> None:
        """Make the same search of what can be done now."""
        self.all_items, self.otherwise = self.findable()
        vars(self).pop("deep_items", None)
        self._narrow()

    @cached_property
    def deep_items(self) -> Sequence[Item]:
        self.unlisted = self.deeper()
        return self.unlisted

    def _narrow(self) -> None:
        words = [unaccented(word) for word in self.search.split()]
        self.items, self.index = self.all_items, 0
        if words:
            ranked = [(rank_of(item, words), item) for item in self.all_items]
            # Actions come before further menus, and otherwise keep the order of their own.
            deep = sorted(self.deep_items, key=lambda item: item.label.endswith("…"))
            ranked += [(max(rank_of(item, words), WORD_MATCH), item) for item in deep]
            ranked.sort(key=lambda each: (each[0], each[1].refusal is not None))
            self.items = [item for rank, item in ranked if rank < NO_MATCH] or self.otherwise
