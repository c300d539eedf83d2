"""Error codes. A code never changes its meaning; the message is for people and names the cause and the fix."""

from enum import StrEnum


class ErrorCode(StrEnum):
    MALFORMED = "malformed"
    TOO_LARGE = "too_large"
    BAD_REQUEST = "bad_request"
    UNAUTHORIZED = "unauthorized"
    UNSUPPORTED_PROTOCOL = "unsupported_protocol"
    UNKNOWN_OP = "unknown_op"
    UNKNOWN_NPC = "unknown_npc"
    UNKNOWN_CALL = "unknown_call"
    UNKNOWN_MEMORY = "unknown_memory"
    UNKNOWN_SLOT = "unknown_slot"
    UNKNOWN_FLOW = "unknown_flow"
    BUSY = "busy"
    EXPIRED = "expired"
    CANCELLED = "cancelled"
    SUPERSEDED = "superseded"
    BAD_CONTENT = "bad_content"
    MODEL_MISSING = "model_missing"
    MODEL_FAILED = "model_failed"
    SAVES_LOCKED = "saves_locked"
    SAVE_MISMATCH = "save_mismatch"
    SAVE_DAMAGED = "save_damaged"
    SAVE_TOO_NEW = "save_too_new"
    LOAD_REQUIRED = "load_required"
    STORAGE = "storage"
    SIDECAR_DOWN = "sidecar_down"
    BUNDLE_FAILED = "bundle_failed"
    INTERNAL = "internal"


class TownsfolkError(Exception):
    """A refusal that a user can act on. It becomes an `error` message on the wire and one line at a terminal."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
