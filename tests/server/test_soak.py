from tests.benchmarks.soak import soak


def test_mixed_requests_each_end_once_and_lose_nothing(tmp_path, embedder_folder):
    run, _ = soak(tmp_path, 400, seed=1)
    assert not run.faults
    assert len(run.succeeded) > 0.8 * len(run.ops)
