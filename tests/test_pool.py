"""Workers outlive each other's deaths, and give each job's own result."""

import itertools
import os
from functools import partial

import pytest

from linreg_grader.pool import Pool, WorkerDied
from tests.waiting import wait_for


@pytest.fixture
def pool():
    with Pool(2) as pool:
        yield pool


def job(gate, name):
    if name == "slow":
        wait_for(gate.exists)
    return name


def test_one_slow_notebook_holds_up_no_other(pool, tmp_path):
    results = pool.run(partial(job, tmp_path / "gate"), ["slow", *range(30)])
    assert {result for _, result in itertools.islice(results, 30)} == set(range(30))
    (tmp_path / "gate").touch()
    assert list(results) == [("slow", "slow")]


def test_a_job_that_always_fails_takes_no_other_with_it(pool):
    dies, raises = "__import__('os')._exit(1)", "1 / 0"
    results = dict(pool.run(eval, [dies, raises, "1", "2"]))
    assert isinstance(results.pop(dies), WorkerDied)
    assert isinstance(results.pop(raises), ZeroDivisionError)
    assert results == {"1": 1, "2": 2}


@pytest.mark.parametrize("code", ["{}['key']", "exec('class E(Exception): pass\\nraise E(7)', {})"])
def test_an_error_in_a_worker_brings_its_traceback(pool, code):
    ((_, error),) = pool.run(eval, [code])
    (note,) = error.__notes__
    assert note.startswith("Traceback")
    assert 'File "<string>", line 1' in note
    assert note.endswith(("KeyError: 'key'", "E: 7"))


def test_quick_jobs_keep_their_order_and_each_call_its_function(pool):
    for function in (str, hex, str):
        assert list(pool.map(function, range(300))) == [function(n) for n in range(300)]


def test_only_many_quick_jobs_go_to_workers(pool):
    code = "__import__('os').getpid()"
    assert set(pool.map(eval, [code] * 3)) == {os.getpid()}
    assert os.getpid() not in set(pool.map(eval, [code] * 300))


def test_a_quick_jobs_error_is_raised(pool, tmp_path):
    with pytest.raises(FileNotFoundError) as raised:
        list(pool.map(os.stat, [tmp_path] * 99 + [tmp_path / "gone"]))
    assert raised.value.filename == str(tmp_path / "gone")
