import pytest
import zmq

from bridge_protocol import codec


class RawClient:
    """Sends any bytes at all to a sidecar that the test started."""

    def __init__(self, connection, **options):
        self.connection = connection
        self.socket = zmq.Context.instance().socket(zmq.DEALER)
        for name, value in {"linger": 0, "rcvtimeo": 60_000, **options}.items():
            setattr(self.socket, name, value)
        self.socket.connect(connection.endpoint)

    def send(self, **message):
        self.socket.send(codec.encode(message))

    def receive(self):
        while (message := codec.decode(self.socket.recv()))["type"] == "state":
            pass
        return message

    def ask(self, **message):
        self.send(**message)
        return self.receive()

    def hello(self):
        assert self.ask(id=0, op="hello", token=self.connection.token)["type"] == "result"
        return self


@pytest.fixture
def raw():
    opened = []
    yield lambda sidecar, **options: opened.append(RawClient(sidecar.connection, **options)) or opened[-1]
    for client in opened:
        client.socket.close()
