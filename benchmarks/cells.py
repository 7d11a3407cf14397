"""Print the CPU seconds that the cells of the given notebooks take, with their imports warm."""

import json
import os
import sys
import time
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

os.environ.update(MPLBACKEND="agg", OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")


def run(path: Path) -> float:
    os.chdir(path.parent)
    cells = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
    names, start = {"__name__": "__main__"}, time.process_time()
    for cell in cells:
        lines = [line for line in cell["source"] if not line.startswith(("%", "!"))]
        with suppress(Exception):
            exec("".join(lines), names)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
    return time.process_time() - start


if __name__ == "__main__":
    sys.path[0] = ""
    paths = [Path(name) for name in sys.argv[1:]]
    with (
        Path(os.devnull).open("r+") as sys.stdin,
        redirect_stdout(sys.stdin),
        redirect_stderr(sys.stdin),
    ):
        seconds = [sum(map(run, paths)) for _ in range(2)]
    print(seconds[-1])
