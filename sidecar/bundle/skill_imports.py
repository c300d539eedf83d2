"""A skill may import what its author has installed, and a player has only what is in the bundle."""

import ast
import sys
from collections.abc import Iterable, Iterator

from sidecar.bundle.recipe import matches, recipe
from sidecar.content import Problem
from sidecar.content.problems import quoted
from sidecar.content.skills import SkillCode
from sidecar.paths import BUNDLED_PACKAGES


def missing_imports(skills: Iterable[SkillCode], shipped: Iterable[str]) -> Iterator[Problem]:
    """`shipped` is the paths in the bundle."""
    omitted = recipe().interpreter
    patterns = (*omitted.files, *omitted.extensions)
    available = {
        name for name in sys.stdlib_module_names if not any(matches(name + end, patterns) for end in ("/", ".so"))
    }
    packages = (path.removeprefix(f"{BUNDLED_PACKAGES}/") for path in shipped if path.startswith(BUNDLED_PACKAGES))
    available |= {"sidecar", *map(_top_level, packages)}
    for skill in skills:
        own = set(map(_top_level, skill.files))
        for file, source in skill.files.items():
            for name, line in _imports(ast.parse(source)) if file.endswith(".py") else ():
                if name not in available and name not in own:
                    hint = "copy the module into the skill's folder, or import it inside `try`"
                    yield Problem(str(skill.folder / file), line, f"a bundle has no module {quoted(name)}", hint)


def _top_level(name: str) -> str:
    return name.partition("/")[0].partition(".")[0]


def _imports(tree: ast.AST) -> Iterator[tuple[str, int]]:
    """Those in the body of a `try` are left out, since their author has a way to do without."""
    unvisited = [tree]
    while unvisited:
        node = unvisited.pop()
        if isinstance(node, ast.Import):
            yield from ((_top_level(alias.name), node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield _top_level(node.module), node.lineno
        guarded = node.body if isinstance(node, ast.Try) and node.handlers else []
        unvisited += [child for child in ast.iter_child_nodes(node) if child not in guarded]
