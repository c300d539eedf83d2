"""The working database, which holds everything that play changes."""

import sqlite3
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import msgspec
from sqlite_utils import Database

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.memory.schema import migrate

_READ_BY_EVERY_TURN = ("settings", "facts")
_DOCUMENTS_KEPT, _SHORT = 4096, 1000


def connect(path: Path | str = ":memory:") -> Database:
    """A connection that one thread may hand to another."""
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False, uri=isinstance(path, str))
    # A save may come from a stranger, and a forgotten line must not linger in a free page.
    connection.executescript("PRAGMA trusted_schema = OFF; PRAGMA secure_delete = ON")
    # Or VACUUM, even of a database in memory, needs room in the system's temporary folder.
    connection.execute("PRAGMA temp_store = MEMORY")
    return Database(connection, execute_plugins=False)


@contextmanager
def storage_errors(action: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.DatabaseError) as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else error
        raise TownsfolkError(
            ErrorCode.STORAGE, f"Could not {action}: {cause}. Check the free space and the folder's permissions."
        ) from error


def to_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


class WorkingDatabase:
    def __init__(self, path: Path) -> None:
        self.path = path
        # Counts the times that the whole content was replaced, so that work begun before one can be dropped.
        self.epoch = 0
        self._decoded: dict[str, dict[str, Any]] = {}
        # The documents written last, which the next turn is likely to read.
        self._written: OrderedDict[tuple[str, str], str] = OrderedDict()
        self.db = connect(path)
        # A commit reaches the operating system before it returns, which is all that surviving a kill takes.
        # A power cut ends the game too, and then it is the slots that count.
        self.db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; PRAGMA journal_size_limit = 8000000"
        )
        migrate(self.db)

    def rows(self, sql: str, *parameters: Any) -> list[Any]:
        return self.db.conn.execute(sql, parameters).fetchall()

    def value(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    def transaction(self) -> AbstractContextManager[None]:
        """One that is opened inside another is part of it, so an error must be let out of them all."""
        return nullcontext() if self.db.conn.in_transaction else self._outermost_transaction()

    def write(self, sql: str, *parameters: Any) -> int:
        """Returns the id of the row that it inserted."""
        if self.db.conn.in_transaction:
            return self.db.conn.execute(sql, parameters).lastrowid or 0
        with self._outermost_transaction():
            return self.write(sql, *parameters)

    def document(self, table: str, key: str) -> Any:
        if table in _READ_BY_EVERY_TURN:
            return self.documents(table).get(key)
        if (text := self._written.get((table, key))) is None:
            text = self.value(f"SELECT value FROM {table} WHERE key = ?", key)
        return None if text is None else msgspec.json.decode(text)

    def documents(self, table: str) -> dict[str, Any]:
        """Not to be changed by the caller, and never changed by a later write."""
        return self.kept(table, self._read_documents) if table in _READ_BY_EVERY_TURN else self._read_documents(table)

    def kept(self, table: str, read: Callable[[str], dict[str, Any]]) -> dict[str, Any]:
        """A table that stays in RAM until a load or a rollback. Whoever writes to it mends this too."""
        if table not in self._decoded:
            self._decoded[table] = read(table)
        return self._decoded[table]

    def read_afresh(self) -> None:
        """After a change that what is kept in RAM knows nothing of."""
        self._decoded.clear()
        self._written.clear()

    def set_document(self, table: str, key: str, value: Any) -> None:
        self.set_documents(table, {key: value})

    def set_documents(self, table: str, values: Mapping[str, Any]) -> None:
        """None removes one."""
        texts = {key: None if value is None else to_json(value) for key, value in values.items()}
        with self.transaction():
            for key, text in texts.items():
                if text is None:
                    self.write(f"DELETE FROM {table} WHERE key = ?", key)
                else:
                    # Unlike REPLACE, this leaves the key's index alone, and the rows in their order.
                    upsert = "ON CONFLICT (key) DO UPDATE SET value = excluded.value"
                    self.write(f"INSERT INTO {table} VALUES (?, ?) {upsert}", key, text)
        if table in _READ_BY_EVERY_TURN:
            self._mend(table, texts)
        else:
            for key, text in texts.items():
                self._written.pop((table, key), None)
                if text and len(text) <= _SHORT:
                    self._written[table, key] = text
            while len(self._written) > _DOCUMENTS_KEPT:
                self._written.popitem(last=False)

    def _mend(self, table: str, texts: Mapping[str, str | None]) -> None:
        if table in self._decoded:
            self._decoded[table] = decoded = dict(self._decoded[table])
            for key, text in texts.items():
                if text is None:
                    decoded.pop(key, None)
                else:
                    decoded[key] = msgspec.json.decode(text)

    def frozen(self) -> Database:
        """A second connection that goes on seeing this moment, whatever is written meanwhile."""
        reader = connect(self.path)
        reader.begin()
        reader.execute("SELECT count(*) FROM settings").fetchall()
        return reader

    def replace_with(self, content: Database) -> None:
        """One transaction, so a kill or a full disk leaves either the old state or the new."""
        with storage_errors(f"write to {self.path}"):
            # In WAL mode it takes no backup with pages of another size, which a SQLite tool may have given a save.
            if content.execute("PRAGMA page_size").fetchone()[0] != self.value("PRAGMA page_size"):
                self.rows("PRAGMA journal_mode = DELETE")
            content.conn.backup(self.db.conn)
            self.epoch += 1
            self.read_afresh()
            self.rows("PRAGMA journal_mode = WAL")

    def close(self) -> None:
        self.db.close()

    def _read_documents(self, table: str) -> dict[str, Any]:
        return {key: msgspec.json.decode(text) for key, text in self.rows(f"SELECT key, value FROM {table}")}

    @contextmanager
    def _outermost_transaction(self) -> Iterator[None]:
        try:
            with self.db.atomic():
                yield
        except BaseException:
            self.read_afresh()
            with storage_errors(f"write to {self.path}"):
                raise
