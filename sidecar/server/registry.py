"""Which function answers each request, and when it runs."""

import inspect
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
    takes_exchange: bool
    waits: bool


OPS: dict[type[Request], Op] = {}


def op(kind: type[Request], order: Order = Order.IN_ORDER) -> Callable[[Handler], Handler]:
    """A handler takes the service, the request and, if it has a third parameter, the exchange. It returns a result."""

    def register(handler: Handler) -> Handler:
        takes_exchange = len(inspect.signature(handler).parameters) == 3
        OPS[kind] = Op(handler, order, takes_exchange, inspect.iscoroutinefunction(handler))
        return handler

    return register
