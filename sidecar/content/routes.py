"""Faults in the `models` and `routes` of game.yaml."""

from collections.abc import Collection, Iterator

from sidecar.content.problems import Finding, did_you_mean, one_of, quoted
from sidecar.content.schema import Route, Settings

MAIN, AUTHORED = BUILT_IN = ("main", "authored")


def unknown_models(settings: Settings) -> Iterator[Finding]:
    for name, model in settings.models.items():
        if name in BUILT_IN:
            yield ("models", name), f"`{name}` has a meaning of its own in `routes`", "give this model another name"
        elif not model:
            yield ("models", name), f"{quoted(name)} names no model", "give a preset, an added model or a folder"
    known = [*BUILT_IN, *settings.models]
    for index, route in enumerate(settings.routes):
        if route.model not in known:
            cause = f"the route names {quoted(route.model)}, which is not in `models`"
            yield ("routes", index, "model"), cause, one_of(route.model, known)


def unknown_personas(settings: Settings, personas: Collection[str]) -> Iterator[Finding]:
    for index, route in enumerate(settings.routes):
        for name in route.personas:
            if name not in personas:
                hint = did_you_mean(name, personas, "give a persona's id, which is its file's name")
                yield ("routes", index, "personas"), f"the route names {quoted(name)}, which is not a persona", hint


def doubts(settings: Settings) -> Iterator[Finding]:
    for index, route in enumerate(settings.routes):
        if any(_covers(earlier, route) for earlier in settings.routes[:index]):
            yield ("routes", index), "this route is never taken, since one above it fits all that it does", "move it up"
    if settings.engine == "openai" and not settings.openai.base_url:
        yield ("engine",), "the `openai` engine has no address", "add `openai: {base_url: ...}`"


def _covers(earlier: Route, later: Route) -> bool:
    lists = ((earlier.personas, later.personas), (earlier.tasks, later.tasks))
    reaches = not earlier.within or 0 < later.within <= earlier.within
    return reaches and all(not wide or (narrow and set(narrow) <= set(wide)) for wide, narrow in lists)
