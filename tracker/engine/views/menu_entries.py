"""All that lies within some menus, as one list to search."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.engine.views.choices import Choice, Menu

# Some menus multiply out to thousands of entries. The shallowest are searched.
MOST_ENTRIES = 600


class MenuEntry(NamedTuple):
    above: Sequence[str]  # The labels that lead to it.
    choice: Choice


def entries_within(top: Sequence[Choice]) -> Iterator[MenuEntry]:
    """Whatever lies in a barred menu is barred too."""
    waiting = deque(MenuEntry([], choice) for choice in top)
    count = 0
    while waiting and count < MOST_ENTRIES:
        above, parent = waiting.popleft()
        if not isinstance(parent.does, Menu):
            continue
        path = [*above, parent.label]
        for choice in parent.does.choices():
            entry = MenuEntry(path, choice._replace(refusal=parent.refusal or choice.refusal))
            waiting.append(entry)
            count += 1
            yield entry
