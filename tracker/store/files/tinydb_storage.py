"""Our TinyDB storage. The stock one can leave a file unreadable if it is cut off mid-write."""

import codecs
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import from_json
from tinydb.storages import Storage

from tracker.engine.errors import Refusal
from tracker.engine.json_text import to_json
from tracker.engine.text import printable
from tracker.store.files.read_write import MEGABYTE, read_file, refusing_os_errors, write_atomically

Tables = dict[str, dict[str, Any]]

LARGEST_MEGABYTES = 256
_LINE = b'"%d": %b'  # Of a long table: a document's number, and the document.


class Damaged(Refusal):
    """A file that cannot be read. It is never written over."""

    def __init__(self, path: Path, cause: str, way_out: str = "") -> None:
        told = f"{cause}. {way_out}" if way_out else cause
        super().__init__(printable(f"{path.name} is damaged: {told}"), "storage")
        self.path = path
        self.cause = cause


class LongTable(NamedTuple):
    """A table that only ever grows, kept as its lines so that a save lays out only the new ones."""

    name: str
    length: int = 0
    chunks: tuple[bytes, ...] = ()
    checksum: int = 0

    def grown_to(self, documents: list[bytes]) -> "LongTable":
        if len(documents) == self.length:
            return self
        new = enumerate(documents[self.length :], self.length + 1)
        chunk = (b",\n" if self.length else b"") + b",\n".join([_LINE % each for each in new])
        checksum = zlib.crc32(chunk, self.checksum)
        return LongTable(self.name, len(documents), (*self.chunks, chunk), checksum)


def checksums_as_it_grew(documents: list[bytes]) -> Iterator[int]:
    """What a long table's checksum was with one of these documents, with two, and so on."""
    checksum = 0
    for number, document in enumerate(documents, 1):
        separator = b",\n" if number > 1 else b""
        checksum = zlib.crc32(separator + _LINE % (number, document), checksum)
        yield checksum


class AtomicStorage(Storage):
    """Writes a table a line, and then a document a line for the one table that grows long.

    It is still plain JSON, which stock TinyDB opens.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._held: Tables | None = None

    def read(self) -> Tables | None:
        if self._held is not None:
            return self._held
        return self.decode(self.read_bytes()) if self.exists() else None

    def write(self, data: Tables) -> None:
        if self._held is None:
            self.write_with(data)
        else:
            self._held = data

    @contextmanager
    def held(self) -> Iterator[Tables]:
        """Read the file once, and keep TinyDB's writes in memory. Only `flush` saves them."""
        self._held = self.read() or {}
        try:
            yield self._held
        finally:
            self._held = None

    def flush(self) -> None:
        """Write what is held."""
        if self._held is not None:
            self.write_with(self._held)

    def exists(self) -> bool:
        with refusing_os_errors(f"read {self.path.name}"):
            return self.path.exists()

    def read_bytes(self) -> bytes:
        return read_file(self.path, LARGEST_MEGABYTES)

    def decode(self, content: bytes) -> Tables:
        if not content.strip():
            raise Damaged(self.path, "it is empty")
        try:
            tables = from_json(content.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
        except ValueError as error:
            raise Damaged(self.path, f"it is not JSON ({error})") from None
        if not isinstance(tables, dict) or not all(map(is_table, tables.values())):
            raise Damaged(self.path, "it does not hold TinyDB tables")
        return tables

    def read_with(self, name: str) -> tuple[Tables, LongTable, list[bytes]]:
        """The short tables, the long one, and its documents still encoded.

        The long table is passed over unparsed only if the header holds its checksum.
        """
        content = self.read_bytes()
        short, found, rest = content.partition(b',\n"%s": {\n' % name.encode())
        if found and rest.endswith(b"\n}}\n"):
            tables, body = self.decode(short + b"}"), rest[:-4]
            checksum = zlib.crc32(body)
            if tables.get("header", {}).get("1", {}).get("checksum") == checksum:
                lines = body.split(b",\n") if body else []
                table = LongTable(name, len(lines), (body,), checksum)
                return tables, table, [line[line.find(b"{") :] for line in lines]
        # Something else has written the file.
        tables = self.decode(content)
        documents = tables.pop(name, {})
        ids = [str(number) for number in range(1, len(documents) + 1)]
        if set(ids) != set(documents):
            raise Damaged(self.path, f"its {name} are not numbered from 1 without gaps")
        return tables, LongTable(name), [to_json(documents[each]) for each in ids]

    def write_with(self, tables: Mapping[str, Any], long_table: LongTable | None = None) -> None:
        chunks = list(lay_out(tables, long_table))
        if sum(map(len, chunks)) > LARGEST_MEGABYTES * MEGABYTE:
            message = f"{self.path.name} would pass the limit of {LARGEST_MEGABYTES} MB"
            raise Refusal(message, "storage")
        with refusing_os_errors(f"save {self.path.name}"):
            write_atomically(self.path, chunks)


def is_table(table: object) -> bool:
    return isinstance(table, dict) and all(
        number.isdecimal() and len(number) < 20 and isinstance(document, dict)
        for number, document in table.items()
    )


def lay_out(tables: Mapping[str, Any], long_table: LongTable | None) -> Iterator[bytes]:
    """A table may have been encoded already."""
    encoded = (each if isinstance(each, bytes) else to_json(each) for each in tables.values())
    lines = (to_json(name) + b": " + table for name, table in zip(tables, encoded, strict=True))
    yield b"{" + b",\n".join(lines)
    if long_table is not None:
        yield b',\n"%s": {\n' % long_table.name.encode()
        yield from long_table.chunks
        yield b"\n}"
    yield b"}\n"
