import pytest

from bridge_protocol.errors import TownsfolkError
from sidecar.inference.scheduler import MAX_BATCH, MAX_QUEUED, Job, Priority, Scheduler


def queue(*jobs):
    scheduler = Scheduler()
    for job in jobs:
        scheduler.add(job)
    return scheduler


def test_the_player_goes_first_then_the_nearest_barks_together():
    turn, prepare = Job(priority=Priority.TURN), Job(priority=Priority.PREPARE)
    barks = [Job(priority=Priority.BARK, batches=True, distance=distance) for distance in range(MAX_BATCH + 1)]
    scheduler = queue(*reversed(barks), prepare, turn)
    assert [scheduler.take() for _ in range(5)] == [[turn], [prepare], barks[:-1], barks[-1:], []]


def test_background_work_gives_way_and_a_turn_does_not():
    scheduler = queue(Job(priority=Priority.TURN))
    assert scheduler.should_stop([Job(priority=Priority.BARK)])
    assert scheduler.should_stop([Job(priority=Priority.PREPARE)])
    assert not scheduler.should_stop([Job(priority=Priority.PREPARE, protected=True)])
    assert not scheduler.should_stop([Job(priority=Priority.TURN)])
    assert scheduler.should_stop([Job(priority=Priority.TURN, cancelled=True)])


def test_a_newer_draft_replaces_the_waiting_one_even_if_that_was_put_back():
    old, new = (Job(priority=Priority.PREPARE, key="chen") for _ in range(2))
    assert queue(old, new).waiting == [new]
    scheduler = queue(new)
    scheduler.put_back([old])
    assert scheduler.waiting == [new]


def test_barks_expire():
    stale, fresh = Job(priority=Priority.BARK, expires=5), Job(priority=Priority.BARK, expires=9)
    scheduler = queue(stale, fresh)
    assert scheduler.take_expired(now=6) == [stale]
    assert scheduler.take() == [fresh]


def test_a_full_queue_is_busy_but_not_for_the_player():
    scheduler = queue(*(Job(priority=Priority.BARK) for _ in range(MAX_QUEUED)))
    with pytest.raises(TownsfolkError) as refusal:
        scheduler.add(Job(priority=Priority.BARK))
    assert refusal.value.code == "busy"
    scheduler.add(Job(priority=Priority.TURN))


def test_a_batch_holds_one_models_jobs_and_none_joins_it_past_a_nearer_one():
    near, other, far = (Job(priority=Priority.BARK, batches=True, model=m, distance=d) for d, m in enumerate((1, 2, 1)))
    assert queue(near, other, far).take() == [near, far]
    assert queue(other, far).take_beside([near]) == []
    assert queue(far).take_beside([near]) == [far]
    assert queue(far).take_beside([near] * MAX_BATCH) == []
