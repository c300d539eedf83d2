"""Decides what the model does next. It is a queue and nothing more: no model, no thread, no clock."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from itertools import takewhile
from typing import Generic, TypeVar

from bridge_protocol.errors import ErrorCode, TownsfolkError

MAX_QUEUED = 64
MAX_BATCH = 8


class Priority(IntEnum):
    CONTROL = 0  # freeing any model, and loading the main one
    TURN = 1
    PREPARE = 2
    LOAD = 3  # of a further model
    BARK = 4
    TIDY = 5


@dataclass(eq=False, kw_only=True)
class Job:
    priority: Priority
    model: object = None
    batches: bool = False  # it can run together with its like on the same model
    distance: float = 0
    expires: float = math.inf
    key: str = ""  # a newer job with the same key and model replaces a waiting one
    cancelled: bool = False
    protected: bool = False  # the waiting turn needs this very work, so it is left to finish

    @property
    def in_background(self) -> bool:
        return self.priority == Priority.BARK

    def replaces(self, other: "Job") -> bool:
        return bool(self.key) and self.key == other.key and self.model is other.model


AnyJob = TypeVar("AnyJob", bound=Job)


class Scheduler(Generic[AnyJob]):
    def __init__(self) -> None:
        self.waiting: list[AnyJob] = []

    def add(self, job: AnyJob) -> None:
        """Each priority has its own bound, so that a crowd of barks cannot make the player's turn `busy`."""
        self.waiting = [old for old in self.waiting if not old.cancelled and not job.replaces(old)]
        if sum(old.priority == job.priority for old in self.waiting) >= MAX_QUEUED:
            raise TownsfolkError(
                ErrorCode.BUSY, f"{MAX_QUEUED} such requests are already waiting for the model. Try again later."
            )
        self.waiting.append(job)

    def put_back(self, jobs: list[AnyJob]) -> None:
        self.waiting[:0] = [job for job in jobs if not any(newer.replaces(job) for newer in self.waiting)]

    def take(self, allowed: Callable[[AnyJob], bool] = lambda _: True) -> list[AnyJob]:
        """The most urgent job, or the nearest barks of one model together."""
        live = [job for job in self._in_order() if allowed(job)]
        return self._remove([job for job in live if job is live[0] or _batch_with(job, live[0])][:MAX_BATCH])

    def take_beside(self, running: list[AnyJob]) -> list[AnyJob]:
        """Jobs that can join a batch under way. None passes a more urgent job that cannot."""
        room = MAX_BATCH - sum(not job.cancelled for job in running)
        return self._remove(list(takewhile(lambda job: _batch_with(job, running[0]), self._in_order()))[:room])

    def take_expired(self, now: float) -> list[AnyJob]:
        expired = [job for job in self.waiting if job.expires <= now]
        self.waiting = [job for job in self.waiting if job.expires > now]
        return expired

    def should_stop(self, running: list[AnyJob]) -> bool:
        """Background work gives way to anything more urgent. A turn, once begun, is never put off."""
        live = [job for job in running if not job.cancelled]
        if not live:
            return True
        priority = live[0].priority
        waiting = [job.priority for job in self.waiting if not job.cancelled]
        return priority > Priority.TURN and not live[0].protected and min(waiting, default=priority) < priority

    def _in_order(self) -> list[AnyJob]:
        self.waiting = [job for job in self.waiting if not job.cancelled]
        return sorted(self.waiting, key=lambda job: (job.priority, job.distance))

    def _remove(self, jobs: list[AnyJob]) -> list[AnyJob]:
        self.waiting = [job for job in self.waiting if job not in jobs]
        return jobs


def _batch_with(job: Job, other: Job) -> bool:
    return job.batches and other.batches and job.model is other.model
