"""A static JupyterLite site that serves the single-file lessons, for any host and any path."""

import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from importlib.metadata import distribution
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

from linreg_grader.authoring.handout import lessons_to_release
from linreg_grader.authoring.single_file import TEMPLATES, single_files
from linreg_helpers import SUBTITLE, TITLE
from linreg_helpers.errors import LinregError
from linreg_helpers.notebook.lesson import Lesson

# Lists what the last build wrote, so that the next replaces that and leaves the rest alone.
_RECORD = "linreg-site.json"
_HOSTS_FILES = ("CNAME",)
_EXTENSIONS = ("@jupyterlite/pyodide-kernel-extension", "@jupyter-widgets/jupyterlab-manager")
# Pyodide lacks these. The site serves the versions that match its widget front end.
_WHEELS = ("comm", "ipywidgets", "jupyterlab_widgets")
_CONFIG = {
    "appName": TITLE,
    "exposeAppInBrowser": True,  # for lesson.js
    "disabledExtensions": [
        # Autosave makes no checkpoints, so their date would say that nothing is saved.
        "@jupyter-notebook/notebook-extension:checkpoints",
        "@jupyter-notebook/notebook-extension:kernel-logo",
        "@jupyter-notebook/notebook-extension:tab-icon",  # its icons are not in JupyterLite
        # It saves a workspace layout, which one notebook lacks, and delays opening by a second.
        "@jupyterlite/application-extension:resolver",
    ],
    "litePluginSettings": {
        "@jupyterlite/pyodide-kernel-extension:kernel": {
            "pyodideUrl": "./start_pyodide.js",
            "loadPyodideOptions": {
                "indexURL": f"{PYODIDE_CDN_URL}/",
                # These download while Python starts, and not one after another.
                "packages": ["micropip", "ipython", "jedi", "numpy", "matplotlib"],
            },
        }
    },
}
_SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 1},
    # The lessons name the kernel `python3`, and Pyodide's is `python`.
    "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
}


def write_site(course: Path, folder: Path, wanted: Sequence[str] = ()) -> list[str]:
    """Write `wanted` and the first lesson, or all of them, and return the lines to print."""
    lessons = lessons_to_release(course, wanted)
    before = _earlier_build(folder)
    with tempfile.TemporaryDirectory() as scratch:
        built = _build(Path(scratch), single_files(course, lessons))
        _add_pages(built, lessons)
        entries = sorted(path.name for path in built.iterdir())
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _RECORD).write_text(json.dumps({"entries": entries, "lessons": list(lessons)}))
        for path in [path for path in folder.iterdir() if path.name in before["entries"]]:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        shutil.copytree(built, folder, dirs_exist_ok=True)
    lines = [f"Wrote a site in {folder.resolve()} with {', '.join(lessons)}."]
    if dropped := [name for name in before["lessons"] if name not in lessons]:
        lines.append(f"It no longer has {', '.join(dropped)}: name every lesson released so far.")
    return [*lines, "Publish it at the same address each time: browsers keep work by address."]


def _earlier_build(folder: Path) -> dict[str, list[str]]:
    if folder.exists() and not folder.is_dir():
        raise LinregError(f"{folder} is a file: give -o a folder for the site.")
    try:
        record = json.loads((folder / _RECORD).read_bytes())
        return {key: list(record[key]) for key in ("entries", "lessons")}
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        others = [path.name for path in folder.glob("[!.]*") if path.name not in _HOSTS_FILES]
    if others:
        raise LinregError(
            f"{folder} holds other files, such as {min(others)}, which would be published too: "
            "give -o a new folder."
        )
    return {"entries": [], "lessons": []}


def _build(scratch: Path, notebooks: Mapping[str, bytes]) -> Path:
    """Run JupyterLite's builder in a folder that holds only what is to be published."""
    for name in ("files", "pypi"):
        (scratch / name).mkdir()
    for name, content in notebooks.items():
        (scratch / "files" / f"{name}.ipynb").write_bytes(content)
    for name in _WHEELS:
        _write_wheel(name, scratch / "pypi")
    build = {
        "apps": ["notebooks", "tree", "edit"],
        "output_dir": "site",
        "no_sourcemaps": True,
        # Otherwise it takes every installed extension, nbgrader's among them.
        "ignore_sys_prefix": True,
        "federated_extensions": [str(_extension_folder(name)) for name in _EXTENSIONS],
    }
    for name, text in {
        "jupyter_lite_config.json": json.dumps({"LiteBuildConfig": build}),
        "jupyter-lite.json": json.dumps({"jupyter-config-data": _CONFIG}),
        "overrides.json": json.dumps(_SETTINGS),
    }.items():
        (scratch / name).write_text(text)
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise LinregError(f"JupyterLite could not build the site:\n{done.stderr[-2000:].strip()}")
    return scratch / "site"


def _extension_folder(name: str) -> Path:
    from jupyter_core.paths import jupyter_path

    folders = [Path(place, name) for place in jupyter_path("labextensions")]
    own = Path(sys.prefix, "share", "jupyter", "labextensions", name)
    if found := next((folder for folder in [own, *folders] if folder.is_dir()), None):
        return found
    raise LinregError(f"A site needs {name}: run `pip install -e .` in the course again.")


def _write_wheel(name: str, folder: Path) -> None:
    """Pack an installed library again, so that a build needs no network."""
    installed = distribution(name)
    if not installed.files:
        raise LinregError(f"{name} was installed with no list of its files: install it with pip.")
    path = folder / f"{name}-{installed.version}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as wheel:
        for file in installed.files:
            is_local = file.suffix == ".pyc" or file.name == "direct_url.json"
            if ".." not in file.parts and not is_local:
                wheel.writestr(file.as_posix(), file.read_binary())


def _add_pages(site: Path, lessons: Mapping[str, Lesson]) -> None:
    front = TEMPLATES.get_template("index.html.j2").render(
        title=TITLE, subtitle=SUBTITLE, lessons=lessons.values()
    )
    (site / "index.html").write_text(front, encoding="utf-8")
    for name in ("lesson.js", "lesson.css", "start_pyodide.js"):
        shutil.copyfile(Path(__file__).with_name("templates") / name, site / name)
    page = site / "notebooks" / "index.html"
    ours = (
        '<link rel="stylesheet" href="../lesson.css">'
        '<script type="module" src="../lesson.js"></script></head>'
    )
    page.write_bytes(page.read_bytes().replace(b"</head>", ours.encode(), 1))
    (site / ".nojekyll").touch()  # GitHub Pages would leave out names that begin with "_"
