"""Which function answers each request, and when it runs."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from bridge_protocol.requests import Request

Handler = TypeVar("Handler", bound=Callable[..., Any])


class Order(Enum):
    AT_ONCE = auto()  # never waits behind anything
    IN_ORDER = auto()  # runs to its end before the next request starts
    CONCURRENT = auto()  # starts in order and then runs beside others; can be cancelled, and a load ends it


class Op(NamedTuple):
    handler: Callable[..., Any]
    order: Order


OPS: dict[type[Request], Op] = {}


def op(kind: type[Request], order: Order = Order.IN_ORDER) -> Callable[[Handler], Handler]:
    """A handler takes the service and the request, and if CONCURRENT the exchange too. It returns the result."""

    def register(handler: Handler) -> Handler:
        OPS[kind] = Op(handler, order)
        return handler

    return register
