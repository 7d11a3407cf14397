"""The server that `linreg review` starts: who may use it, and what it takes."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

import psutil
import pytest

from tests.browser.marking import reviewing
from tests.students import linreg


@pytest.fixture(scope="module")
def server(mixed, tmp_path_factory):
    folder = shutil.copytree(mixed, tmp_path_factory.mktemp("served") / "grading")
    with reviewing(folder) as address:
        yield urlsplit(address)


def ask(server, path, body=None, **headers):
    headers = {"Authorization": server.query.replace("token=", "Bearer ")} | headers
    connection = HTTPConnection(server.netloc)
    connection.request("POST" if body else "GET", path, body, headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def first_item(server):
    return json.loads(ask(server, "/api/listing")[1])["piles"][0]["items"][0]


def mark(server, **after):
    item = first_item(server)
    place = {"lesson": "01_mse", "task": "why_squares", "stamp": item["stamp"]}
    marks = {"before": item["given"], "after": item["given"] | {"score": 1} | after}
    return json.dumps(place | marks | {"people": [one["id"] for one in item["people"]]})


def test_it_listens_on_loopback_alone(server):
    sockets = [one for child in psutil.Process().children() for one in child.net_connections()]
    listening = [one.laddr for one in sockets if one.status == psutil.CONN_LISTEN]
    assert listening == [("127.0.0.1", server.port)]


@pytest.mark.parametrize("token", ["", "wrong", "%C3%A9"])
def test_it_needs_its_token(server, token):
    assert ask(server, f"/?{server.query}")[0] == 200
    for path in (f"/?token={token}", f"/?launch={token}", "/api/listing", "/api/original"):
        assert ask(server, path, Authorization=f"Bearer {token}")[0] == 403
    assert ask(server, "/api/mark", mark(server), Authorization=f"Bearer {token}")[0] == 403
    assert first_item(server)["given"]["score"] is None


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}, {"Host": "other.invalid"}]
)
def test_it_refuses_other_origins_even_with_the_token(server, headers):
    assert ask(server, "/api/listing", Origin=f"http://{server.netloc}")[0] == 200
    assert ask(server, "/api/listing", **headers)[0] == 403
    assert ask(server, "/api/mark", mark(server), **headers)[0] == 403
    assert first_item(server)["given"]["score"] is None


@pytest.mark.parametrize(
    ("after", "cause"),
    [
        *[({"score": score}, "outside 0 to 3") for score in (3.01, -1, float("nan"))],
        ({"score": "many"}, "not a mark"),
        ({"comment": 7}, "not a mark"),
        ({"comment": "x" * 10_001}, "over 10,000 characters"),
    ],
)
def test_it_checks_a_mark_itself(server, after, cause):
    assert cause in ask(server, "/api/mark", mark(server, **after))[1]
    assert first_item(server)["given"]["score"] is None


def test_a_port_in_use_and_an_unknown_lesson_are_named(server, folder):
    review = "review", "--dir", folder, "--no-browser"
    assert "is in use" in linreg(*review, "--port", server.port, succeeds=False)
    assert "Choose from 01_mse" in linreg(*review, "--lesson", 2, succeeds=False)


def test_the_browser_gets_a_key_that_works_once_and_not_the_token(folder, tmp_path, monkeypatch):
    os.mkfifo(pipe := tmp_path / "address")
    monkeypatch.setenv("BROWSER", f"""sh -c 'echo "$0" > "$1"' %s {pipe}""")
    with reviewing(folder, browser=True) as address:
        server, opened = urlsplit(address), urlsplit(pipe.read_text().strip())
        assert "token" not in opened.query
        assert [ask(server, f"/?{opened.query}")[0] for _ in range(2)] == [302, 403]


def test_stopping_amid_requests_is_calm(folder):
    def keep_asking(server):
        with suppress(ConnectionError, HTTPException):
            while True:
                replies.append(ask(server, "/api/listing")[0])

    replies = []
    with ThreadPoolExecutor() as tabs, reviewing(folder) as address:
        for _ in range(4):
            tabs.submit(keep_asking, urlsplit(address))
        assert ask(urlsplit(address), "/api/listing")[0] == 200
    assert set(replies) <= {200}
