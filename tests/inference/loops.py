import asyncio
import functools


def in_a_loop(test):
    return functools.wraps(test)(lambda *args, **named: asyncio.run(asyncio.wait_for(test(*args, **named), 60)))


async def until(holds):
    while not holds():
        await asyncio.sleep(0.002)
