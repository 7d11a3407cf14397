"""Run every single-file lesson, solved, on the libraries of Colab and of Pyodide.

python -m scripts.hosted_libraries [PYTHON]    PYTHON makes the environments; Colab has 3.13
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.course import LESSONS
from tests.kernel import kernel
from tests.single_files import run_solved

LIBRARIES = {
    # From pip-freeze.txt in googlecolab/backend-info.
    "Colab": "ipywidgets==7.7.1 ipython==7.34.0 ipykernel==6.17.1 traitlets==5.7.1 numpy==2.1.3 "
    "matplotlib==3.10.0 pillow==11.3.0 sympy==1.14.0",
    # From pyodide-lock.json in Pyodide 314.0.8.
    "Pyodide": "ipywidgets ipython==9.12.0;python_version>='3.12' ipykernel numpy==2.4.6 "
    "matplotlib==3.10.8 pillow==12.2.0 sympy==1.14.0",
}


def main(base_python: str = sys.executable) -> None:
    for host, libraries in LIBRARIES.items():
        with tempfile.TemporaryDirectory() as scratch:
            python = Path(scratch, "env", "bin", "python")
            subprocess.run([base_python, "-m", "venv", python.parents[1]], check=True)
            install = [python, "-m", "pip", "install", "--quiet", "--no-compile"]
            subprocess.run([*install, *libraries.split()], check=True)
            for name in LESSONS:
                with kernel(Path(scratch), python, PYTHONPATH="") as execute:
                    sliders = run_solved(name, execute)
                print(f"{host}: {name} runs clean, with {sliders} sliders.", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
