"""The socket loop, the handshake, dispatch and the process's lifetime."""
