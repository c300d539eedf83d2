"""The save format. A file's `user_version` is the number of migrations that it has had."""

from collections.abc import Callable

from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"Town")


def _create_tables(db: Database) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.table("settings").create({"key": str, "value": str}, pk="key")
    db.table("facts").create({"key": str, "value": str}, pk="key")
    db.table("npc_states").create({"key": str, "value": str}, pk="key")
    db.table("spawned").create({"npc": str, "persona": str, "name": str}, pk="npc")
    # A turn's two lines are kept once, as the memories `heard` and `said`.
    db.table("log").create(
        {"id": int, "kind": str, "npc": str, "time": float, "detail": str}
        | {"heard": int, "said": int, "interrupted": bool},
        pk="id",
    )
    db.table("log").create_index(["npc"])
    db.table("tool_calls").create(
        {"call": str, "npc": str, "name": str, "arguments": str, "ok": bool, "result": str, "time": float}
        | {"after_entry": int},
        pk="call",
    )
    # AUTOINCREMENT, so that the id of a forgotten memory never names another.
    db.execute(
        """CREATE TABLE memories (
            id INTEGER PRIMARY KEY AUTOINCREMENT, npc TEXT NOT NULL, text TEXT NOT NULL, source TEXT NOT NULL,
            speaker TEXT, time REAL NOT NULL, label TEXT, importance REAL NOT NULL, kind TEXT NOT NULL,
            pinned INTEGER NOT NULL, turn INTEGER, digest INTEGER NOT NULL, traits INTEGER NOT NULL
        )"""
    )
    db.table("memories").create_index(["npc"])
    db.table("claims").create({"memory": int, "npc": str, "kind": str, "topic": str, "value": str, "own": bool})
    db.table("claims").create_index(["memory"])
    db.table("claims").create_index(["npc", "topic"])
    # Only which memories hold a word is kept. Scoring is done outside, since each NPC has its own word counts.
    db.execute(
        "CREATE VIRTUAL TABLE words USING fts5(terms, content='', detail=none, columnsize=0, tokenize='porter ascii')"
    )
    # Found by the digest of a text, so witnesses and repeats share a vector, and so do a slot's snapshots.
    db.table("vectors").create({"id": int, "digest": int, "vector": bytes}, pk="id")
    db.table("vectors").create_index(["digest"], unique=True)
    # Filled in a slot only. The current snapshot is the file itself and has no image.
    db.table("snapshots").create(
        {"id": str, "slot": str, "saved_at": float, "game_time": float, "image": bytes}, pk="id"
    )


def _add_the_town(db: Database) -> None:
    db.table("flows").create({"key": str, "value": str}, pk="key")
    db.table("skill_states").create({"key": str, "value": str}, pk="key")
    db.table("reactions").create({"key": str, "value": str}, pk="key")
    db.table("acts").create({"key": str, "value": str}, pk="key")
    db.execute("ALTER TABLE memories ADD COLUMN secret INTEGER NOT NULL DEFAULT 0")
    # For hearsay: who said it first.
    db.execute("ALTER TABLE memories ADD COLUMN origin TEXT")
    # Until now each memory was in `words` at once.
    db.execute("INSERT INTO settings SELECT 'words_up_to', last FROM (SELECT max(id) AS last FROM memories) WHERE last")
    # Until now the log did not say which memories the game told, and replay must know up to where.
    db.execute(
        "INSERT INTO log (kind, time, detail) SELECT 'upgraded', latest, json_object('last_memory', last) "
        "FROM (SELECT max(time) AS latest, max(id) AS last FROM memories) WHERE last NOT NULL"
    )


# Append only: a released migration never changes.
MIGRATIONS: list[Callable[[Database], None]] = [_create_tables, _add_the_town]


def migrate(db: Database) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    for number, migration in enumerate(MIGRATIONS[version:], version + 1):
        with db.atomic():
            migration(db)
            db.execute(f"PRAGMA user_version = {number}")
