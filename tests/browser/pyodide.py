"""A copy of Pyodide for a site under test, from npm and pip, in place of the one on its CDN.

Matplotlib and Pillow have no wheel for Pyodide there, so a mock stands in for them. It is enough
for the one figure that is made of text; `.github/workflows/hosted.yml` draws the others.
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
_NEEDED = ("micropip", "ipython", "jedi", "numpy", "sympy")
_MOCK = """
import sys
from unittest.mock import MagicMock
parts = "artist axes backends backends.backend_agg figure style".split()
for name in ["PIL", "cycler", *(f"matplotlib.{part}" for part in parts)]:
    sys.modules[name] = MagicMock()
style = sys.modules["matplotlib.style"]
style.context.return_value.__exit__.return_value = False
"""


def serve_pyodide_from(site):
    """Point `site` at the copy, and forbid it any other source of packages."""
    (site / "pyodide").unlink(missing_ok=True)
    (site / "pyodide").symlink_to(_cached())
    path = site / "jupyter-lite.json"
    config = json.loads(path.read_bytes())
    settings = config["jupyter-config-data"]["litePluginSettings"][KERNEL]
    settings["loadPyodideOptions"]["indexURL"] = "./pyodide/"
    settings["disablePyPIFallback"] = True
    path.write_text(json.dumps(config))


def _cached():
    recipe = hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:8]
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "linreg-tests")
    folder = cache / f"pyodide-{PYODIDE_VERSION}-{recipe}"
    if not folder.is_dir():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            fetched = _fetch(Path(scratch))
            if not folder.is_dir():  # another test process may have been quicker
                fetched.rename(folder)
    return folder


def _fetch(scratch):
    npm = [shutil.which("npm") or "npm", "pack", "--silent", f"pyodide@{PYODIDE_VERSION}"]
    subprocess.run(npm, cwd=scratch, check=True)
    shutil.unpack_archive(next(scratch.glob("*.tgz")), scratch)
    folder = scratch / "package"
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    known, packages, waiting = lock["packages"], {}, list(_NEEDED)
    while waiting:
        name = waiting.pop().replace("_", "-")
        packages[name] = known[name]
        waiting += known[name]["depends"]
    pip = [
        *(sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"),
        f"--platform=pyemscripten_{lock['info']['abi_version']}_wasm32",
        f"--python-version={PYODIDE_PYTHON_VERSION}",
        # NumPy publishes wheels for Pyodide only from a later release than Pyodide's own.
        *(
            name if name == "numpy" else f"{name}=={one['version']}"
            for name, one in packages.items()
        ),
    ]
    subprocess.run(pip, cwd=folder, check=True)
    packages["matplotlib"] = {**known["matplotlib"], "depends": []}
    _write_mock(folder, known["matplotlib"]["version"])
    for wheel in folder.glob("*.whl"):
        name, version = wheel.name.lower().split("-")[:2]
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        packages[name.replace("_", "-")] |= {
            "file_name": wheel.name,
            "version": version,
            "sha256": digest,
        }
    (folder / "pyodide-lock.json").write_text(json.dumps({**lock, "packages": packages}))
    return folder


def _write_mock(folder, version):
    with zipfile.ZipFile(folder / f"matplotlib-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr("matplotlib/__init__.py", _MOCK)
        metadata = f"Metadata-Version: 2.1\nName: matplotlib\nVersion: {version}\n"
        wheel.writestr(f"matplotlib-{version}.dist-info/METADATA", metadata)
