"""A save file: a SQLite database that is the current snapshot and carries the previous one, compressed."""

import re
import secrets
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec
from sqlite_utils import Database

from bridge_protocol.errors import ErrorCode, TownsfolkError
from sidecar.memory import schema
from sidecar.memory.database import connect

_MAGIC = b"SQLite format 3\0"
_HEADER_BYTES = 100
# Places in SQLite's file header.
_JOURNAL_VERSIONS = slice(18, 20)
_CHANGE_COUNTER = slice(24, 28)
_USER_VERSION = slice(60, 64)
_APPLICATION_ID = slice(68, 72)
# SQLite checks its structure but not what is in it, so a checksum follows the last page, where SQLite does not look.
# It names the change counter too, and so lapses when somebody edits the file with a SQLite tool.
_SEAL = b"seal"
_SEAL_BYTES = 12
MAX_IMAGE_BYTES = 2**30
_HAS_FORGOTTEN = "SELECT 1 FROM sqlite_sequence WHERE name = 'memories' AND seq > (SELECT count(*) FROM memories)"
_DOCUMENTS = ("settings", "facts", "npc_states", "flows", "skill_states", "reactions", "acts")
_JSON_COLUMNS = [*((table, "value") for table in _DOCUMENTS), ("log", "detail")]


class Snapshot(msgspec.Struct, frozen=True):
    id: str
    slot: str | None
    saved_at: float
    game_time: float


def new_snapshot(slot: str | None, game_time: float) -> Snapshot:
    return Snapshot(secrets.token_hex(8), slot, time.time(), game_time)


def is_ours(path: Path) -> bool:
    return _is_our_header(_header(path))


def refuse_newer(path: Path) -> None:
    """A damaged file may be replaced, since that is how a player recovers. A newer one may not."""
    if path.is_file() and is_ours(path):
        _check_header(path, _header(path))


def check_working_file(path: Path) -> None:
    """It is never flushed, so a power cut can tear it, and the next save would seal the damage into a slot."""
    with _damage_reported(path), closing(connect(path)) as db:
        if db.execute("PRAGMA application_id").fetchone() != (schema.APPLICATION_ID,):
            raise ValueError("it holds no play")
        _check_integrity(db)


def list_snapshots(path: Path) -> list[Snapshot]:
    """The current one first. Reads only the file's first pages."""
    _check_header(path, _header(path))
    # SQLite takes no host in a URI, so a Windows share has to be part of the path.
    uri = re.sub("^file://(?!/)", "file:////", path.resolve().as_uri())
    with _damage_reported(path), closing(connect(f"{uri}?immutable=1")) as db:
        return _snapshots(db)


def read_snapshot(path: Path, wanted: str | None) -> tuple[Database, Snapshot]:
    """A checked and migrated copy in memory. The file is only read."""
    db = _open(path)
    with _damage_reported(path):
        snapshots = _snapshots(db)
        found = next((snapshot for snapshot in snapshots if wanted in (None, snapshot.id)), None)
        if found is None:
            held = " and ".join(f"`{snapshot.id}`" for snapshot in snapshots)
            raise TownsfolkError(
                ErrorCode.SAVE_MISMATCH,
                f"{path} holds {held}, not the snapshot `{wanted}`. The game's save and this file are from different "
                "moments. Load without `snapshot` to take the newest.",
            )
        if found is not snapshots[0]:
            db = _unpack(db, found.id)
        schema.migrate(db)
        _check_tables(db)
        db.execute("PRAGMA secure_delete = OFF")
        db.execute("DELETE FROM snapshots")
    return db, found


def snapshot_bytes(
    content: Database, snapshot: Snapshot, replacing: Path, loaded: str | None
) -> tuple[bytes, str | None]:
    """The file for `content`, and the id of the snapshot that it replaces and keeps.

    It also keeps the one called `loaded` if that is there: a game that had to go back to the previous snapshot still
    holds that id until its own next save is written.
    """
    with closing(connect()) as db:
        content.conn.backup(db.conn)
        if db.execute(_HAS_FORGOTTEN).fetchone():
            # FTS5 only marks a row as deleted, and its words stay in the index until that is rewritten.
            db.execute("INSERT INTO words (words) VALUES ('optimize')")
        rows = [(*msgspec.structs.astuple(snapshot), None), *_carried_over(replacing, snapshot.id, loaded)]
        db.conn.executemany("INSERT INTO snapshots VALUES (?, ?, ?, ?, ?)", rows)
        return _sealed(db), rows[1][0] if len(rows) > 1 else None


def renamed_bytes(path: Path, slot: str) -> bytes:
    with closing(_open(path)) as db, _damage_reported(path):
        db.execute("UPDATE snapshots SET slot = ?", [slot])
        return _sealed(db)


def _carried_over(path: Path, new: str, loaded: str | None) -> list[tuple[Any, ...]]:
    try:
        with closing(_open(path)) as old, _damage_reported(path):
            current = _snapshots(old)[0]
            earlier = old.execute("SELECT * FROM snapshots WHERE image NOT NULL ORDER BY rowid").fetchall()
            if current.id == new:
                return earlier
            return [(*msgspec.structs.astuple(current), _pack(old)), *(row for row in earlier if row[0] == loaded)]
    except FileNotFoundError:
        return []
    except TownsfolkError as error:
        if error.code != ErrorCode.SAVE_DAMAGED:
            raise
        return []


def _pack(db: Database) -> bytes:
    """Without vectors, which are most of a save and which the newer snapshot mostly has too."""
    db.executescript("PRAGMA secure_delete = OFF; DELETE FROM vectors; DELETE FROM snapshots; VACUUM")
    return zlib.compress(db.conn.serialize(), 1)


def _unpack(current: Database, snapshot: str) -> Database:
    (image,) = current.execute("SELECT image FROM snapshots WHERE id = ?", [snapshot]).fetchone()
    db = _from_bytes(zlib.decompressobj().decompress(image, MAX_IMAGE_BYTES))
    for each in (db, current):
        schema.migrate(each)
    needed = {digest for (digest,) in db.execute("SELECT digest FROM memories")}
    with closing(current), db.atomic():
        db.execute("DELETE FROM settings WHERE key = 'embedder'")
        db.conn.executemany(
            "INSERT INTO settings VALUES (?, ?)", current.execute("SELECT * FROM settings WHERE key = 'embedder'")
        )
        vectors = current.execute("SELECT digest, vector FROM vectors")
        db.conn.executemany("INSERT INTO vectors VALUES (NULL, ?, ?)", (row for row in vectors if row[0] in needed))
    return db


def _open(path: Path) -> Database:
    _check_header(path, _header(path))
    data = bytearray(path.read_bytes())
    with _damage_reported(path):
        seal = data[-_SEAL_BYTES:]
        if seal.startswith(_SEAL):
            del data[-_SEAL_BYTES:]
        if seal.startswith(_SEAL + data[_CHANGE_COUNTER]):
            if seal != _seal(data):
                raise ValueError("its checksum is wrong")
            return _from_bytes(data)
        data[_JOURNAL_VERSIONS] = b"\1\1"
        db = _from_bytes(data)
        _check_integrity(db)
        return db


def _check_integrity(db: Database) -> None:
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise ValueError(verdict.splitlines()[-1])


def _from_bytes(data: bytes | bytearray) -> Database:
    db = connect()
    db.conn.deserialize(data)
    return db


def _sealed(db: Database) -> bytes:
    data = bytearray(db.conn.serialize())
    # Out of WAL mode, or opening the file would put two more beside it.
    data[_JOURNAL_VERSIONS] = b"\1\1"
    return bytes(data + _seal(data))


def _seal(data: bytearray) -> bytes:
    return _SEAL + data[_CHANGE_COUNTER] + zlib.crc32(data).to_bytes(4)


def _snapshots(db: Database) -> list[Snapshot]:
    rows = db.execute("SELECT id, slot, saved_at, game_time FROM snapshots ORDER BY rowid").fetchall()
    if not rows:
        raise ValueError("it holds no snapshot")
    return [Snapshot(*row) for row in rows]


def _check_tables(db: Database) -> None:
    if db.triggers or db.view_names():
        raise ValueError("it holds a trigger or a view, which no save does")
    with closing(connect()) as empty:
        schema.migrate(empty)
        for table in empty.table_names():
            if db.table(table).columns_dict != empty.table(table).columns_dict:
                raise ValueError(f"its table `{table}` is missing or changed")
    for table, column in _JSON_COLUMNS:
        if db.execute(f"SELECT 1 FROM {table} WHERE {column} IS NULL OR NOT json_valid({column})").fetchone():
            raise ValueError(f"a `{column}` in its table `{table}` is not JSON")


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEADER_BYTES)


def _is_our_header(header: bytes) -> bool:
    return header.startswith(_MAGIC) and int.from_bytes(header[_APPLICATION_ID]) == schema.APPLICATION_ID


def _check_header(path: Path, header: bytes) -> None:
    with _damage_reported(path):
        if not _is_our_header(header):
            raise ValueError("it does not begin like a Townsfolk save")
    version, known = int.from_bytes(header[_USER_VERSION]), len(schema.MIGRATIONS)
    if version > known:
        raise TownsfolkError(
            ErrorCode.SAVE_TOO_NEW,
            f"{path} has save format {version}, and this version reads up to {known}. Update the game to use it. "
            "The file was left as it is.",
        )


@contextmanager
def _damage_reported(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, zlib.error, ValueError) as error:
        raise TownsfolkError(
            ErrorCode.SAVE_DAMAGED, f"{path} is damaged: {error}. It was left as it is. Load another save."
        ) from error
