"""A saved fight, open on the GM's screen, with every seat connected."""

from contextlib import asynccontextmanager
from functools import partial

import pytest

from screens.fight.seats import hosted_fight, key_guard
from tests.support.hosting import DUEL
from tests.support.screen import playing
from tests.support.seated_table import Evening, MockHost, saved


@pytest.fixture
def evening(home, monkeypatch):
    monkeypatch.setattr(hosted_fight, "HostProcess", MockHost)
    monkeypatch.setattr(key_guard, "REACTION_SECONDS", 0)

    @asynccontextmanager
    async def begin(script=DUEL, keys=("@", "escape")):
        async with playing(saved(home, script)) as gm:
            gm.app.config.pace = 0
            await gm.press(*keys)
            yield Evening(gm)

    return begin


@pytest.fixture
def slow_to_react(evening, monkeypatch):
    return partial(monkeypatch.setattr, key_guard, "REACTION_SECONDS")
