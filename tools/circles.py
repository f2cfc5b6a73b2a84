"""A contract for import-linter: no files import each other in a circle.

Its own `acyclic_siblings` compares the children of each package. So it misses a circle through an `__init__.py`,
such as a part of a game that imports the game's entry.
"""

from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, output


class NoCircles(Contract):
    def check(self, graph: ImportGraph, verbose: bool, **kwargs: Any) -> ContractCheck:
        imports = {module: graph.find_modules_directly_imported_by(module) for module in sorted(graph.modules)}
        circles = []
        while circle := _some_circle(imports):
            circles.append(circle)
            for importer, imported in pairwise(circle):
                imports[importer].remove(imported)
        return ContractCheck(kept=not circles, metadata={"circles": circles})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for circle in check.metadata["circles"]:
            output.print_error(" -> ".join(circle))


def _some_circle(imports: dict[str, set[str]]) -> list[str]:
    """Modules of which each imports the next, and whose last is the first again. Empty if there is no circle."""
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []
