"""A small TinyDB file of one kind of record, which several programs may write at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic

from tinydb import TinyDB
from tinydb.table import Document

from tracker.engine.errors import Refusal
from tracker.engine.validation import M, validated
from tracker.store.encounters.formats import format_of, latest_format
from tracker.store.files.read_write import locked, sweep
from tracker.store.files.tinydb_storage import AtomicStorage, Damaged


class Database(Generic[M]):
    """It is opened afresh for each use, since TinyDB's caches know nothing of other writers."""

    def __init__(self, path: Path, table: str, model: type[M]) -> None:
        self.path = path
        self.table = table
        self.model = model

    def read(self) -> list[M]:
        with self._opened() as (database, _):
            return self._records(database)

    @contextmanager
    def editing(self) -> Iterator[list[M]]:
        """The latest records, under the lock. The list is saved in one write, or not at all."""
        with locked(self.path), self._opened() as (database, storage):
            records = self._records(database)
            yield records
            database.table("header").upsert(Document({"format": latest_format()}, doc_id=1))
            table = database.table(self.table)
            table.truncate()
            table.insert_multiple(record.model_dump(mode="json") for record in records)
            sweep(self.path)
            storage.flush()

    @contextmanager
    def _opened(self) -> Iterator[tuple[TinyDB, AtomicStorage]]:
        with TinyDB(self.path, storage=AtomicStorage) as database:
            storage = database.storage
            assert isinstance(storage, AtomicStorage)
            existed = storage.exists()
            with storage.held() as tables:
                if existed:
                    format_of(self.path, tables)
                yield database, storage

    def _records(self, database: TinyDB) -> list[M]:
        try:
            return [validated(self.model, dict(each)) for each in database.table(self.table)]
        except Refusal as fault:
            raise Damaged(self.path, f"in its {self.table} table, {fault.message}") from None
