"""Results that are gathered on another thread, for a screen to take when it is ready."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from queue import SimpleQueue
from typing import Generic, TypeVar

from textual.dom import DOMNode

T = TypeVar("T")


class Background(Generic[T]):
    """Whoever starts the work must also end it: the app waits for it on leaving."""

    def __init__(self, screen: DOMNode, work: Callable[[], Iterable[T]]) -> None:
        self.is_over = False
        # Each result, and at last None or whatever went wrong.
        self._news: SimpleQueue[T | Exception | None] = SimpleQueue()
        screen.run_worker(partial(self._gather, work), thread=True)

    @property
    def has_news(self) -> bool:
        return not self._news.empty()

    def arrived(self) -> Iterator[T]:
        """The results that have not been taken yet. Whatever ended the work early is raised."""
        while self.has_news:
            news = self._news.get()
            if isinstance(news, Exception):
                self.is_over = True
                raise news
            if news is None:
                self.is_over = True
            else:
                yield news

    def _gather(self, work: Callable[[], Iterable[T]]) -> None:
        try:
            for result in work():
                self._news.put(result)
        except Exception as error:
            self._news.put(error)
        else:
            self._news.put(None)
