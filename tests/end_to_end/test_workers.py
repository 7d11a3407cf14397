"""A class large enough to be unpacked and published by workers gets what one process gives it."""

from tests.confinement import needs_confinement
from tests.course import ROOT
from tests.lms.downloads import HandIn, people, write_download
from tests.students import as_bytes, linreg, read_csv, worked, wrong, zipped

pytestmark = needs_confinement


def test_every_output_is_the_same_with_one_worker_or_two(tmp_path):
    right, mistaken = as_bytes(worked()), as_bytes(worked(mse=wrong("mse")))
    kinds = [
        {"01_mse.ipynb": right},
        {"work.zip": zipped({"inner/mine.ipynb": mistaken, "notes.txt": b"notes"})},
        {"01_mse.ipynb": right[:500]},
        {"01_mse.pdf": b"%PDF-1.7"},
    ]
    hand_ins = [HandIn(person, kinds[n % 4]) for n, person in enumerate(people(60))]
    write_download(tmp_path / "class.zip", "canvas", hand_ins)
    outputs = []
    for jobs in ("1", "2"):
        linreg("grade", "class.zip", "--course", ROOT, "--dir", jobs, "-j", jobs, cwd=tmp_path)
        folder = tmp_path / jobs
        paths = [*folder.glob("*.csv"), *folder.glob("originals/*/*"), *folder.glob("*/*/*/*.*")]
        outputs.append({path.relative_to(folder): path.read_bytes() for path in paths})
    assert outputs[0] == outputs[1]
    statuses = [
        row["status"] for row in read_csv(folder / "scores.csv") if row["exercise"] == "mse"
    ]
    assert [statuses.count(one) for one in ("passed", "failed", "unreadable")] == [15, 15, 30]
    assert len(list(folder.glob("feedback/*/*/*.html"))) == 60
