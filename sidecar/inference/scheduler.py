"""Decides what the model does next. It is a queue and nothing more: no model, no thread, no clock."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import Generic, TypeVar

from bridge_protocol.errors import ErrorCode, TownsfolkError

MAX_QUEUED = 64
MAX_BATCH = 8


class Priority(IntEnum):
    CONTROL = 0  # loading and releasing the model
    TURN = 1
    PREPARE = 2
    BARK = 3


@dataclass(eq=False, kw_only=True)
class Job:
    priority: Priority
    distance: float = 0
    expires: float = math.inf
    key: str = ""  # a newer job with the same key replaces a waiting one
    cancelled: bool = False
    protected: bool = False  # the waiting turn needs this very work, so it is left to finish


AnyJob = TypeVar("AnyJob", bound=Job)


class Scheduler(Generic[AnyJob]):
    def __init__(self) -> None:
        self.waiting: list[AnyJob] = []

    def add(self, job: AnyJob) -> None:
        """Each priority has its own bound, so that a crowd of barks cannot make the player's turn `busy`."""
        self.waiting = [old for old in self.waiting if not old.cancelled and not (job.key and old.key == job.key)]
        if sum(old.priority == job.priority for old in self.waiting) >= MAX_QUEUED:
            raise TownsfolkError(
                ErrorCode.BUSY, f"{MAX_QUEUED} such requests are already waiting for the model. Try again later."
            )
        self.waiting.append(job)

    def put_back(self, jobs: list[AnyJob]) -> None:
        replaced = {job.key for job in self.waiting if job.key}
        self.waiting[:0] = [job for job in jobs if job.key not in replaced]

    def take(self) -> list[AnyJob]:
        """The most urgent job, or the nearest barks together."""
        live = sorted((job for job in self.waiting if not job.cancelled), key=_urgency)
        count = MAX_BATCH if live and live[0].priority == Priority.BARK else 1
        taken = [job for job in live[:count] if job.priority == live[0].priority]
        self.waiting = live[len(taken) :]
        return taken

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


def _urgency(job: Job) -> tuple[int, float]:
    return job.priority, job.distance
