"""How often one link may ask."""

import time

from tracker.hosting import limits


class Allowance:
    """It fills at a steady rate, up to a limit, and each request takes one from it."""

    def __init__(self) -> None:
        self._left = float(limits.REQUESTS_AT_ONCE)
        self._at = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        gained = (now - self._at) * limits.REQUESTS_A_SECOND
        self._left, self._at = min(limits.REQUESTS_AT_ONCE, self._left + gained), now
        if self._left < 1:
            return False
        self._left -= 1
        return True
