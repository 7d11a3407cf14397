import unicodedata
from datetime import datetime

import pytest

from linreg_grader import lms as lmss
from linreg_grader.lms import LMSS
from linreg_grader.lms.base import Clues
from linreg_helpers.errors import LinregError
from tests.lms.downloads import LMS_NAMES, HandIn, download_files, people


def recognise(paths, **clues):
    return lmss.recognise(paths, Clues(**{"titles": ["01_mse_"]} | clues))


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
    assert (sender.account.label, sender.filename) == (label, filename)


@pytest.mark.parametrize("lms", LMS_NAMES)
def test_a_class_is_known_by_shape(lms):
    files = download_files(lms, [HandIn(p, {"a.ipynb": b"", "b.ipynb": b""}) for p in people(3)])
    senders = recognise([*files, "notes.ipynb"])
    assert set(senders) == set(files) - {"index.html"}
    assert {sender.account.lms for sender in senders.values()} == {lms}
    assert len({sender.account.key for sender in senders.values()}) == 3
    assert LMSS[lms].title.lower() == lms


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
    assert first.account.key == second.account.key


def test_moodle_merges_on_neither_number_nor_name_alone():
    heads = ["Jane Doe_1", "Jane Doe_2", "Rick Roe_1"]
    assert len({one(f"{head}_assignsubmission_file/a.ipynb").account.key for head in heads}) == 3


def test_both_unicode_forms_are_one_student():
    path = "Zoë Müller_7_assignsubmission_file/a.ipynb"
    assert one(unicodedata.normalize("NFD", path)) == one(path)


def test_blackboard_usernames_may_hold_underscores():
    paths = [f"Lab_1_{user}_attempt_2026-09-14-21-05-33_a.ipynb" for user in ("j_doe", "rroe")]
    senders = recognise(paths).values()
    assert [sender.account.lms_id for sender in senders] == ["j_doe", "rroe"]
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
        ("14 août 2026 2105", datetime(2026, 8, 14, 21, 5)),
        ("1 Okt 2026 0905", datetime(2026, 10, 1, 9, 5)),
        ("1. März 2026 2015", datetime(2026, 3, 1, 20, 15)),
        ("3 juil. 2026 21h05", datetime(2026, 7, 3, 21, 5)),
        ("3 juin 2026 21 h 05", datetime(2026, 6, 3, 21, 5)),
        ("3 de dic. de 2026 905 p. m.", datetime(2026, 12, 3, 21, 5)),
        ("5 mrt 2026 0905", datetime(2026, 3, 5, 9, 5)),
        ("2026年9月14日 下午905", datetime(2026, 9, 14, 21, 5)),
        ("2026-09-14 2105", datetime(2026, 9, 14, 21, 5)),
        *[(text, None) for text in ("3 jui 2026 2105", "03.04.2026 2105", "4 Xyz 2026 905")],
        *[(text, None) for text in ("Sep 4, 2026 905 XM", "Sep 31, 2026 905 PM", "Sep 4, 2026")],
    ],
)
def test_brightspace_times(clock, time):
    upload = one(f"30211-88410 - Jane Doe - {clock}/a.ipynb")
    assert (upload.time, upload.unread_time) == (time, "" if time else clock)


@pytest.mark.parametrize("name", ["Declan Roe", "May Marsh", "Jan", "Jo Li-Ng", "Al April - Jones"])
@pytest.mark.parametrize("form", ["N0123457 - {}- ", "N0123457 - {} - ", "{} - "])
def test_a_brightspace_name_is_never_read_as_a_month(name, form):
    upload = one(f"302111-88410 - {form.format(name)}13 September 2026 905 PM - a.ipynb")
    assert (upload.account.name, upload.time) == (name, datetime(2026, 9, 13, 21, 5))
    assert upload.account.username == "N0123457" * form.startswith("N")


JANE = "Lab 1_jane_doe_attempt_2026-09-14-21-05-33"


@pytest.mark.parametrize(
    "clues",
    [
        {"files": {f"{JANE}.txt": lambda: b"Name: Jane Doe (jane_doe)"}},
        {"titles": ["Lab 1_"]},
        {"usernames": ["jane_doe", "rroe"]},
    ],
)
def test_one_blackboard_username_is_settled_by_evidence(clues):
    uploads = recognise([f"{JANE}.txt", f"{JANE}_a.ipynb"], **clues).values()
    assert {upload.account.label for upload in uploads} == {"jane_doe"}


@pytest.mark.parametrize("usernames", [[], ["jane_doe", "doe"]])
def test_without_evidence_blackboard_asks(usernames):
    with pytest.raises(LinregError, match=r"could be from jane_doe or doe\. Grade the whole"):
        recognise([f"{JANE}_a.ipynb"], usernames=usernames)
