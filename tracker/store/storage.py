"""Our TinyDB storage. The stock one can leave a file unreadable if it is cut off mid-write."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json
from tinydb.storages import Storage

from tracker.engine.errors import Refusal
from tracker.store.files import refusing_os_errors, write_atomically

Tables = dict[str, dict[str, Any]]


class Damaged(Refusal):
    """A file that cannot be read. It is never written over."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path.name} is damaged: {cause}", "storage")
        self.path = path


class AtomicStorage(Storage):
    """Writes a table a line, and then a document a line for the one table that grows long.

    It is still plain JSON, which stock TinyDB opens.
    """

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> Tables | None:
        return self.decode(self.read_bytes()) if self.path.exists() else None

    def write(self, data: Tables) -> None:
        self.write_with(data, None, [])

    def read_bytes(self) -> bytes:
        with refusing_os_errors(f"read {self.path.name}"):
            return self.path.read_bytes()

    def decode(self, content: bytes) -> Tables:
        if not content.strip():
            raise Damaged(self.path, "it is empty")
        try:
            tables = from_json(content.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
        except ValueError as error:
            raise Damaged(self.path, f"it is not JSON ({error})") from None
        if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
            raise Damaged(self.path, "it does not hold TinyDB tables")
        return tables

    def read_with(self, long_table: str) -> tuple[Tables, list[bytes]]:
        """The short tables, and the long one's documents still encoded."""
        content = self.read_bytes()
        short, found, rest = content.partition(b',\n"%s": {\n' % long_table.encode())
        if found and rest.endswith(b"\n}}\n"):
            lines = rest[:-4].split(b",\n") if len(rest) > 4 else []
            if not lines or lines[-1].startswith(b'"%d": {' % len(lines)):
                return self.decode(short + b"}"), [line[line.find(b"{") :] for line in lines]
        # Something else has written the file, in a layout of its own.
        tables = self.decode(content)
        documents = tables.pop(long_table, {})
        ids = [str(number) for number in range(1, len(documents) + 1)]
        if set(ids) != set(documents):
            raise Damaged(self.path, f"its {long_table} are not numbered from 1 without gaps")
        return tables, [to_json(documents[each]) for each in ids]

    def write_with(
        self, tables: Mapping[str, Any], long_table: str | None, documents: list[bytes]
    ) -> None:
        with refusing_os_errors(f"save {self.path.name}"):
            write_atomically(self.path, _lay_out(tables, long_table, documents))


def _lay_out(
    tables: Mapping[str, Any], long_table: str | None, documents: list[bytes]
) -> Iterator[bytes]:
    yield b"{" + b",\n".join(to_json(name) + b": " + to_json(tables[name]) for name in tables)
    if long_table is not None:
        yield b',\n"%s": {\n' % long_table.encode()
        yield b",\n".join([b'"%d": %b' % numbered for numbered in enumerate(documents, 1)])
        yield b"\n}"
    yield b"}\n"
