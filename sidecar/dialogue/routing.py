"""Level of detail: which model speaks, by persona, task and distance."""

from collections.abc import Iterator

from sidecar.dialogue.npc import Npc
from sidecar.dialogue.plan import Plan


def routed_to(npc: Npc, plan: Plan) -> Iterator[str]:
    """The model of each route that fits, in order, so that one which cannot run hands over to the next."""
    for route in npc.settings.routes:
        if (
            (not route.personas or npc.persona_id in route.personas)
            and (not route.tasks or plan.task in route.tasks)
            and (not route.within or (plan.distance or 0) <= route.within)
        ):
            yield route.model
