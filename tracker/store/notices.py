"""What has happened to the GM's files, until a screen or a script tells of it."""


class Notices:
    def __init__(self) -> None:
        self._waiting: list[str] = []
        self._told: set[str] = set()

    def add(self, notice: str) -> None:
        self._waiting.append(notice)

    def add_once(self, notice: str) -> None:
        """For a fault that lasts, and would otherwise be told at every step."""
        if notice and notice not in self._told:
            self._told.add(notice)
            self.add(notice)

    def take(self) -> list[str]:
        taken, self._waiting = self._waiting, []
        return taken
