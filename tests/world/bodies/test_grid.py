import math
import random

import pytest

from sidecar.world.bodies.grid import Balls, Points


@pytest.mark.parametrize("unit", [1e-3, 1, 1e9])
def test_the_indexes_agree_with_a_scan(unit):
    rng = random.Random(1)
    points, balls, at, reach = Points(), Balls(), {}, {}

    def anywhere():
        return tuple(unit * rng.choice([rng.uniform(-40, 40), rng.randrange(-4, 4) * 8, 0]) for _ in range(3))

    def any_reach():
        return unit * rng.choice([0, 0.01, 1, 4, 8, 10, 16, 33, 500])

    for _ in range(600):
        key = str(rng.randrange(40))
        if rng.random() < 0.1:
            at.pop(key, None), reach.pop(key, None), points.remove(key), balls.remove(key)
            continue
        if key not in reach or rng.random() < 0.1:
            reach[key] = any_reach()
            balls.add(key, reach[key])
        at[key] = anywhere()
        points.put(key, at[key]), balls.move(key, at[key])
        centre, asked = anywhere(), any_reach()
        ranked = sorted((math.dist(centre, point), key) for key, point in at.items())
        assert points.near(centre, asked) == [each for each in ranked if each[0] <= asked]
        assert balls.holding(centre) == [key for distance, key in ranked if distance <= reach[key]]


def test_a_query_measures_only_what_is_near(monkeypatch):
    points, measured = Points(), []
    for number in range(2500):
        points.put(str(number), (number % 50 * 10, 0, number // 50 * 10))
    monkeypatch.setattr(math, "dist", lambda a, b, dist=math.dist: measured.append(b) or dist(a, b))
    assert len(points.near((250, 0, 250), 10)) == 5
    assert len(measured) < 60
