from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from sidecar.inference import kv_cache
from sidecar.inference.kv_cache import KvCache


def cache_of(budget):
    return KvCache(layers=1, heads=1, head_size=2, budget_tokens=budget)


def compute(cache, prompts, background=False):
    """Stands in for the model: a position's value depends on every token up to it. Returns the tokens computed."""
    computed = 0
    for block, prompt in zip(cache.open(prompts, 0, background), prompts, strict=False):
        assert block.tokens == prompt[: len(block.tokens)]
        values = [hash(tuple(prompt[: position + 1])) % 1000 for position in range(len(prompt))]
        known = len(block.tokens)
        assert block.array[0, 0, 0, 0, :known, 0].tolist() == values[:known]
        block.array[0, 0, 0, 0, known : len(prompt), 0] = values[known:]
        block.extend(prompt[known:])
        computed += len(prompt) - known
    return computed


def test_a_prompt_is_extended_and_rewound():
    cache, persona = cache_of(1000), list(range(100))
    assert compute(cache, [[*persona, 1, 2, 3]]) == 103
    assert compute(cache, [[*persona, 1, 2, 3, 4]]) == 1
    assert compute(cache, [[*persona, 1, 9]]) == 1


def test_another_npc_borrows_the_shared_start_and_overwrites_nothing():
    cache = cache_of(1000)
    chen, mabel = [0] * 20 + [1] * 80, [0] * 20 + [2] * 80
    assert [compute(cache, [prompt]) for prompt in (chen, mabel, chen, mabel)] == [100, 80, 0, 0]


def test_the_least_recently_used_goes_first():
    cache = cache_of(200)
    first, second, third = ([number] * 96 for number in range(3))
    for prompt in (first, second, first, third):
        compute(cache, [prompt])
    assert [cache.holds(prompt) for prompt in (first, second, third)] == [True, False, True]


def test_barks_never_push_out_the_conversation():
    cache, conversation = cache_of(300), [0] * 160
    compute(cache, [conversation])
    for number in range(1, 30, 8):
        assert len(cache.open([[number + row] * 48 for row in range(8)], 0, background=True)) == 2
        compute(cache, [[0] * 150 + [number]], background=True)
    assert cache.holds(conversation)


PROMPTS = st.lists(st.sampled_from([[0] * 20, [1] * 7, [2]]), min_size=1, max_size=5).map(lambda p: sum(p, []))  # noqa: RUF017


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.lists(PROMPTS, min_size=1, max_size=4), st.booleans()), max_size=12))
def test_what_is_reused_is_right_and_the_budget_holds(steps):
    cache = cache_of(400)
    for prompts, background in steps:
        compute(cache, prompts if background else prompts[:1], background)
        assert cache.resident_tokens <= 400


def test_barks_spare_the_conversation_when_its_questions_were_computed_after_it():
    cache, conversation, questions = cache_of(900), [0] * 480, [[1] * 64, [2] * 64]
    for prompt in ([9] * 256, conversation, *questions):
        compute(cache, [prompt])
    for number in range(10, 50, 8):
        compute(cache, [[number + row] * 96 for row in range(8)], background=True)
    assert [cache.holds(prompt) for prompt in (conversation, *questions, [9] * 256)] == [True, True, True, False]


def test_a_bark_that_joins_a_batch_takes_no_block_in_use():
    cache, prompt = cache_of(200), [1] * 64
    busy = cache.open([prompt], 16, background=True)
    busy[0].extend(prompt)
    (joining,) = cache.open([prompt, prompt], 16, True, busy)
    assert (joining is not busy[0], joining.tokens) == (True, prompt)


def test_prompts_that_have_lain_unused_are_forgotten(monkeypatch):
    cache = cache_of(1000)
    for now in (1, 2):
        monkeypatch.setattr(kv_cache, "time", SimpleNamespace(monotonic=lambda now=now: now))
        compute(cache, [[now] * 32])
    cache.forget(unused_since=1.5)
    assert [cache.holds([now] * 32) for now in (1, 2)] == [False, True]
