"""`check` in a real kernel."""

import time

from tests.course import LESSONS
from tests.kernel import kernel
from tests.waiting import PATIENCE

IS_LOADED = "import sys; print('sympy' in sys.modules)"


def test_sympy_loads_by_itself_after_the_first_cell(tmp_path):
    first = next(cell for cell in LESSONS["02_chain_rule"].cells if cell.cell_type == "code")
    with kernel(tmp_path) as execute:
        assert execute(f"{first.source}\n{IS_LOADED}").endswith("False\n")
        deadline = time.monotonic() + PATIENCE
        while execute(IS_LOADED) != "True\n":
            assert time.monotonic() < deadline
