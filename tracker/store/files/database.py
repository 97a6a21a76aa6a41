"""A small TinyDB file, a table for each kind of record, that several programs may write at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel
from tinydb import TinyDB
from tinydb.table import Document

from tracker.engine.errors import Refusal
from tracker.engine.validation import M, validated
from tracker.store.encounters.formats import format_of, latest_format
from tracker.store.files.read_write import locked, sweep
from tracker.store.files.tinydb_storage import AtomicStorage, Damaged

N = TypeVar("N", bound=BaseModel)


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
        with self._writing() as database:
            records = self._records(database)
            yield records
            self._replace(database, records)

    @contextmanager
    def editing_with(self, other: "Database[N]") -> Iterator[tuple[list[M], list[N]]]:
        """As `editing`, with another table of the same file, which is left out while empty."""
        with self._writing() as database:
            records, others = self._records(database), other._records(database)
            yield records, others
            self._replace(database, records)
            if others:
                other._replace(database, others)
            else:
                database.drop_table(other.table)

    @contextmanager
    def _writing(self) -> Iterator[TinyDB]:
        with locked(self.path), self._opened() as (database, storage):
            yield database
            database.table("header").upsert(Document({"format": latest_format()}, doc_id=1))
            sweep(self.path)
            storage.flush()

    def _replace(self, database: TinyDB, records: list[M]) -> None:
        table = database.table(self.table)
        table.truncate()
        table.insert_multiple(record.model_dump(mode="json") for record in records)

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
