import numpy as np

from sidecar.inference.engine import Generation, Prompt
from sidecar.inference.sampling import Sampler
from sidecar.inference.speculation import copied_continuation


def picks(shares, count, **settings):
    logits = np.full(500, -30, np.float32)
    logits[100 : 100 + len(shares)] = np.log(shares)
    sampler = Sampler(Generation(Prompt("", ()), 1, **settings))
    chosen = [sampler.pick(logits.copy(), position)[0] - 100 for position in range(count)]
    return np.bincount(chosen, minlength=len(shares)) / count


def test_tokens_come_as_often_as_they_are_likely_with_the_tail_cut():
    found = picks([0.5, 0.3, 0.15, 0.05], 3000, temperature=1, seed=-3)
    assert np.allclose(found, np.array([0.5, 0.3, 0.15, 0]) / 0.95, atol=0.025)
    assert found[3] == 0


def test_temperature_sharpens():
    assert np.allclose(picks([0.6, 0.4], 2000, temperature=0.5), [9 / 13, 4 / 13], atol=0.03)
    assert picks([0.51, 0.49], 20, temperature=0).tolist() == [1, 0]


def test_a_banned_token_never_comes():
    assert picks([0.99, 0.01], 20, temperature=1, banned=(100,)).tolist() == [0, 1]


def test_a_repeated_phrase_is_guessed_from_the_prompt():
    assert copied_continuation([1, 2, 3, 4, 5, 6, 9, 1, 2, 3]) == [4, 5, 6]
    assert copied_continuation([1, 2, 3, 4, 2, 3]) == []
