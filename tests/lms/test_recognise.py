import unicodedata
from datetime import datetime

import pytest

from linreg_grader.lms import TITLES, recognise

from .downloads import LMS_NAMES, HandIn, download_files, people


def one(path):
    return recognise([path])[path]


@pytest.mark.parametrize(
    ("path", "label", "filename"),
    [
        ("doejane_4821_99310_01_mse.ipynb", "doejane_4821", "01_mse.ipynb"),
        ("roerick_LATE_4822_99377_10_20_mse-1.ipynb", "roerick_4822", "10_20_mse-1.ipynb"),
        ("doejane_4821_text.html", "doejane_4821", ""),
        ("LATE_anon_x7Kq2_99310_a.ipynb", "anon_x7Kq2", "a.ipynb"),
        ("शर्मा_4821_99310_a.ipynb", "शर्मा_4821", "a.ipynb"),
        ("Jane Doe_70312_assignsubmission_file/01_mse.ipynb", "Jane Doe_70312", "01_mse.ipynb"),
        ("Jane Doe_70312_assignsubmission_file_/a/b.ipynb", "Jane Doe_70312", "a/b.ipynb"),
        ("Jane Doe_70312_assignsubmission_file_01_mse.ipynb", "Jane Doe_70312", "01_mse.ipynb"),
        ("Jane Doe_70312_assignsubmission_onlinetext/onlinetext.html", "Jane Doe_70312", ""),
        ("01_mse_jdoe3_attempt_2026-09-14-21-05-33_01_mse.ipynb", "jdoe3", "01_mse.ipynb"),
        ("Lab 1_jdoe3_poging_2026-09-14-21-05-33.txt", "jdoe3", ""),
        (
            "30211-88410 - Jane Doe - Sep 14, 2026 905 PM/a - b.ipynb",
            "Jane Doe_30211",
            "a - b.ipynb",
        ),
        ("30211-88410 - Jo Li-Ng - Sep 14, 2026 905 PM - 01.ipynb", "Jo Li-Ng_30211", "01.ipynb"),
    ],
)
@pytest.mark.parametrize("wrapper", ["", "week 1/", "a/b/"])
def test_a_path_gives_the_student_and_their_file(wrapper, path, label, filename):
    sender = one(wrapper + path)
    assert (sender.label, sender.filename) == (label, filename)


@pytest.mark.parametrize("lms", LMS_NAMES)
def test_a_class_is_known_by_shape(lms):
    files = download_files(lms, [HandIn(p, {"a.ipynb": b"", "b.ipynb": b""}) for p in people(3)])
    senders = recognise([*files, "notes.ipynb"])
    assert set(senders) == set(files) - {"index.html"}
    assert {sender.lms for sender in senders.values()} == {lms}
    assert len({sender.key for sender in senders.values()}) == 3
    assert TITLES[lms].lower() == lms


@pytest.mark.parametrize(
    "paths",
    [
        [],
        ["01_mse.ipynb"],
        ["jane_2024_01_mse.ipynb", "rick_2024_01_mse.ipynb"],
        ["jane_2024_10_mse.ipynb"],
        ["jane_101_3_mse.ipynb", "rick_101_3_mse.ipynb"],
        ["jane_55501_2024_mse.ipynb", "rick_55502_2024_mse.ipynb"],
        ["jane/01_mse/01_mse.ipynb", "rick/01_mse/01_mse.ipynb"],
        ["jane/doejane_4821_99310_01_mse.ipynb", "rick/01_mse.ipynb"],
        ["doejane_4821_99310_01_mse.ipynb", "rick.ipynb", "sam.ipynb"],
        ["jane_mse_backup_2026-09-14-21-05-33_a.ipynb"],
    ],
)
def test_folders_from_no_lms_are_not_taken_for_one(paths):
    assert recognise(paths) == {}


def test_canvas_tells_lateness_and_order_but_keeps_one_key():
    first, second = one("doejane_4821_99310_a.ipynb"), one("doejane_LATE_4821_100001_a.ipynb")
    assert (first.late, second.late) == (False, True)
    assert first.order < second.order
    assert first.key == second.key


def test_moodle_merges_on_neither_number_nor_name_alone():
    heads = ["Jane Doe_1", "Jane Doe_2", "Rick Roe_1"]
    assert len({one(f"{head}_assignsubmission_file/a.ipynb").key for head in heads}) == 3


def test_both_unicode_forms_are_one_student():
    path = "Zoë Müller_7_assignsubmission_file/a.ipynb"
    assert one(unicodedata.normalize("NFD", path)) == one(path)


def test_blackboard_usernames_may_hold_underscores():
    paths = [f"Lab_1_{user}_attempt_2026-09-14-21-05-33_a.ipynb" for user in ("j_doe", "rroe")]
    senders = recognise(paths).values()
    assert [sender.lms_id for sender in senders] == ["j_doe", "rroe"]
    assert {sender.time for sender in senders} == {datetime(2026, 9, 14, 21, 5, 33)}


@pytest.mark.parametrize(
    ("clock", "time"),
    [
        ("Sep 14, 2026 126 PM", datetime(2026, 9, 14, 13, 26)),
        ("Sep 4, 2026 1205 AM", datetime(2026, 9, 4, 0, 5)),
        ("Sep 4, 2026 1205\u202fPM", datetime(2026, 9, 4, 12, 5)),
        ("Sep 4, 2026 905PM", datetime(2026, 9, 4, 21, 5)),
        ("Sep 4, 2026 9_05 PM", datetime(2026, 9, 4, 21, 5)),
        ("14 September, 2026 2105", datetime(2026, 9, 14, 21, 5)),
        ("14 août 2026 2105", None),
    ],
)
def test_brightspace_times(clock, time):
    assert one(f"30211-88410 - Jane Doe - {clock}/a.ipynb").time == time
