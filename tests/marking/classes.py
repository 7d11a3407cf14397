"""Graded classes for the marking page."""

import base64
import io
import shutil

import pytest
from PIL import Image

from tests.instructor import remove_cells
from tests.lms.downloads import HandIn, Person, people, write_download
from tests.students import add_cell, as_bytes, cell, definition, linreg, worked, wrong

HOSTILE = (
    "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
    "</textarea><!--<link rel=stylesheet href=style.css>"
)
SIXTY = people(60)


def with_picture(text, colour):
    notebook = worked(why_squares=f"{text}\n\n![image.png](attachment:image.png)")
    Image.new("RGB", (40, 30), colour).save(png := io.BytesIO(), "PNG")
    picture = {"image/png": base64.b64encode(png.getvalue()).decode()}
    cell(notebook, "why_squares")["attachments"] = {"image.png": picture}
    return notebook


def mixed_files():
    """By first name: one of each kind of thing that the page shows."""
    hostile = f"Hostile {HOSTILE} ${HOSTILE}$ [more](javascript:window.ran=1) ![](pixel.png)"
    untraced = remove_cells(worked(why_squares=None), "mse", "mse_test")
    notebooks = {
        "Ann": worked(why_squares="Ann thinks that $\\sum_i r_i = 0$.", mse=wrong("mse")),
        "Bob": worked(why_squares="They cancel."),
        "Cat": worked(why_squares="They cancel.\n"),
        "Dan": worked(why_squares=None),
        "Eve": worked(why_squares=hostile, mse=definition("mse", f"raise ValueError({HOSTILE!r})")),
        "Fay": with_picture("See my sketch.", "red"),
        "Gus": with_picture("See my sketch.", "blue"),
        "Hal": add_cell(untraced, f"my_own_loss = {HOSTILE!r}", after="why_squares"),
    }
    files = {name: {"01_mse.ipynb": as_bytes(one)} for name, one in notebooks.items()}
    return files | {"Ivy": {"Ivy's work.pdf": b"%PDF-1.4 my work"}}


def mixed_class():
    files = mixed_files()
    return [HandIn(Person(name, "Oak", 11 + n), files[name]) for n, name in enumerate(files)]


def class_of_sixty():
    """Each answer holds its student's number."""
    notebooks = (worked(why_squares=f"Misses cancel, says number {one.number}.") for one in SIXTY)
    return [HandIn(p, {"01_mse.ipynb": as_bytes(n)}) for p, n in zip(SIXTY, notebooks, strict=True)]


def graded(folder, hand_ins, name="lab.zip"):
    """Blackboard labels each student u11, u12 and so on."""
    download = write_download(folder.with_name(name), "blackboard", hand_ins)
    linreg("grade", download, "--dir", folder)
    return folder


@pytest.fixture(scope="session")
def mixed(tmp_path_factory):
    return graded(tmp_path_factory.mktemp("mixed") / "grading", mixed_class())


@pytest.fixture
def folder(mixed, tmp_path):
    """The mixed class, graded, for one test to mark."""
    return shutil.copytree(mixed, tmp_path / "grading")
