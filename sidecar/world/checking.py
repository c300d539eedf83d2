"""All that `check` finds, and that stops a bundle."""

from sidecar.content import Library, Problem
from sidecar.content.review import review
from sidecar.dialogue.persona_prompt import estimate_tokens


def all_problems(library: Library) -> list[Problem]:
    problems = review(library, estimate_tokens)
    if library.snapshot.skills:
        # Only here, since it is slow to import.
        from sidecar.world.skills.trial import loading_problems

        problems += loading_problems(library.snapshot)
    return sorted(problems)
