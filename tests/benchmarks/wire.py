"""A client that never waits for an answer, for benchmarks that keep many requests open."""

import itertools
import math

import zmq

from bridge_protocol.codec import decode, encode

_NOW = int(zmq.DONTWAIT)


class Wire:
    def __init__(self, connection, **options):
        self._ids = itertools.count()
        self._socket = zmq.Context.instance().socket(zmq.DEALER)
        for name, value in {"linger": 0, "sndhwm": 0, **options}.items():
            setattr(self._socket, name, value)
        self._socket.connect(connection.endpoint)
        self._poller = zmq.Poller()
        self._poller.register(self._socket, zmq.POLLIN)
        hello = self.send("hello", token=connection.token)
        while decode(self._socket.recv()).get("id") != hello:
            pass

    def send(self, op, /, **fields):
        request = next(self._ids)
        self._socket.send(encode({"id": request, "op": op, **fields}))
        return request

    def read(self, seconds=0, most=200):
        """What has come, after waiting up to `seconds` for the first message."""
        try:
            for _ in range(most if self._poller.poll(math.ceil(max(seconds, 0) * 1000)) else 0):
                yield decode(self._socket.recv(_NOW))
        except zmq.Again:
            return

    def close(self):
        self._socket.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
