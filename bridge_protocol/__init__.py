"""The wire between a game and the sidecar. docs/protocol.md is its specification."""

PROTOCOL_VERSION = 1
