"""Not an import-linter contract, since only all of those at once can leave out TYPE_CHECKING."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def test_no_module_imports_itself_by_way_of_others():
    """An import inside a function counts, so that none can hide a cycle."""
    graph = grimp.build_graph(
        "screens", "tracker", exclude_type_checking_imports=True, cache_dir=None
    )
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "screens.fight.screen" in imports["screens.navigation"]
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as cycle:
        pytest.fail(" is imported by ".join(cycle.args[1]))
